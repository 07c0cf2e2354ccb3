"""What a summary says of one member."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.bidi import isolated
from tracker.engine.history.chronicle import Chronicle, WoundRecord
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.state import Member, Stat, State
from tracker.engine.rules.bonuses import modifier
from tracker.text import vocabulary
from tracker.text.chronicle import wound_line
from tracker.text.conditions import condition_in_full
from tracker.text.dates import day_name
from tracker.text.previews import fit_sentence
from tracker.text.spans import plain


class Score(NamedTuple):
    name: str
    text: str
    lowered: bool
    modifier_text: str  # blank unless it has changed, or this is the member's own sheet
    modifier: int | None
    base_modifier: int | None

    @property
    def in_full(self) -> str:
        return self.text + self.in_brackets

    @property
    def in_brackets(self) -> str:
        return f" ({self.modifier_text})" if self.modifier_text else ""


class Profile(NamedTuple):
    member: Member
    class_and_level: str
    hit_points: str
    scores: list[Score]
    standing: str
    fit: str
    wounds: list[WoundRecord]  # still open
    scars: list[WoundRecord]
    cause_of_death: str
    epitaph: str
    note: str | None  # None unless GM notes were asked for
    calendar: Calendar | None

    @property
    def wound_lines(self) -> list[str]:
        return [plain(wound_line(record, self.calendar)) for record in self.wounds]

    @property
    def condition_lines(self) -> list[str]:
        return [condition_in_full(each) for each in self.member.conditions]

    @property
    def particulars(self) -> str:
        """The class and level, with any AC and player."""
        ac, player = isolated(self.member.ac), isolated(self.member.player)
        parts = self.class_and_level, ac and f"AC {ac}", player and f"played by {player}"
        return ", ".join(filter(None, parts))

    @property
    def has_scores(self) -> bool:
        return any(score.text != vocabulary.BLANK for score in self.scores)

    @property
    def story(self) -> list[tuple[str, str]]:
        """The member's wounds, scars and notes, each after a heading.

        An open wound's own line tells of its scar.
        """
        lines = [("Condition", line) for line in self.condition_lines]
        lines += [("Wound", line) for line in self.wound_lines]
        lines += [("Scar", scar_text(r, self.calendar)) for r in self.scars if not r.open_points]
        extras = (
            ("Away", self.member.away_reason),
            ("Cause of death", self.cause_of_death),
            ("Epitaph", self.epitaph),
            ("GM note", self.note),
        )
        return lines + [(heading, isolated(text)) for heading, text in extras if text]

    @property
    def bar(self) -> tuple[int, int, int]:
        return vocabulary.hp_shares(self.member)

    @property
    def warning(self) -> str:
        return vocabulary.hp_warning(self.member)


def footnote(profiles: Sequence[Profile]) -> str:
    """Explain the lowered scores and the wear of these members, as far as they have any."""
    scores = [score for profile in profiles for score in profile.scores]
    notes = {
        "A lowered score reads current/base.": any(score.lowered for score in scores),
        "Under a score is its modifier.": any(score.modifier_text for score in scores),
        "Wear, the hatched part of a bar, comes back only slowly.": any(
            profile.member.wear and profile.member.alive for profile in profiles
        ),
    }
    return " ".join(note for note, applies in notes.items() if applies)


def scar_text(record: WoundRecord, calendar: Calendar | None) -> str:
    origin = ", ".join(
        filter(None, (isolated(record.wound.cause), day_name(record.wound.day, calendar)))
    )
    return f"{isolated(record.description) or f'An old {record.wound.stat.name} wound'} ({origin})"


def profile_of(
    member: Member,
    state: State,
    calendar: Calendar | None,
    chronicle: Chronicle,
    with_notes: bool,
    on_sheet: bool,
) -> Profile:
    records = chronicle.wounds.values()
    return Profile(
        member,
        vocabulary.class_and_level(member),
        vocabulary.hit_points(member),
        [_score(member, stat, state, on_sheet) for stat in Stat],
        vocabulary.standing(member),
        fit_sentence(member, state, calendar),
        [record for record in records if record.open_points],
        [record for record in records if record.scar],
        "" if member.alive else chronicle.cause_of_death,
        "" if member.alive else chronicle.epitaph,
        chronicle.private_note if with_notes else None,
        calendar,
    )


def _score(member: Member, stat: Stat, state: State, on_sheet: bool) -> Score:
    table = state.rules.bonus_table
    now, base = (modifier(table, stat, each) for each in (member.score(stat), member.base(stat)))
    shown = ""
    if now is not None and base is not None and (on_sheet or now != base):
        shown = vocabulary.signed(now) + (f", was {vocabulary.signed(base)}" if now != base else "")
    return Score(
        stat.name, vocabulary.score(member, stat), member.is_lowered(stat), shown, now, base
    )
