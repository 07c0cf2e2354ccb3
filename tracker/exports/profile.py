"""What a summary says of one member."""

from typing import NamedTuple

from tracker.engine.bidi import isolated
from tracker.engine.history.chronicle import Chronicle, WoundRecord
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.state import Member, State, Status
from tracker.text import vocabulary
from tracker.text.cards import (
    Card,
    CardLine,
    Score,
    card_line,
    card_of,
    scar_on_a_card,
    scores_of,
    wound_on_a_card,
)
from tracker.text.chronicle import wound_line
from tracker.text.conditions import condition_in_full
from tracker.text.dates import day_ahead, day_name
from tracker.text.previews.outlooks import fit_sentence
from tracker.text.spans import Span, Style, plain


class Profile(NamedTuple):
    member: Member
    scores: list[Score]
    fit: str
    recovery: str  # the same, but only if it is worth saying, and in full only on their own sheet
    wounds: list[WoundRecord]  # still open
    scars: list[WoundRecord]
    cause_of_death: str
    epitaph: str
    note: str | None  # None unless GM notes were asked for
    calendar: Calendar | None
    today: int

    @property
    def hit_points(self) -> str:
        return vocabulary.hit_points(self.member)

    @property
    def standing(self) -> str:
        """The words for a member who is laid out or elsewhere, and else a blank."""
        is_plain = self.member.status is Status.TRAVELLING and not self.member.laid_out
        return "" if is_plain else vocabulary.standing(self.member)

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
        calling = vocabulary.class_and_level(self.member)
        return ", ".join(
            filter(None, (calling, ac and f"AC {ac}", player and f"played by {player}"))
        )

    @property
    def story(self) -> list[tuple[str, str]]:
        """The member's wounds, scars and notes, each after a heading, for a format with no cards.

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
    def last_words(self) -> CardLine:
        """A dead member's cause and day of death, and their epitaph."""
        died = self.member.died_on
        return card_line(
            "skull",
            Span(isolated(self.cause_of_death)),
            Span(day_ahead(died, self.today, self.calendar) if died else "", Style.MUTED),
            Span(isolated(self.epitaph), Style.QUOTE),
            Span(f"GM note: {isolated(' '.join(self.note.split()))}" if self.note else ""),
        )

    def card(self, *, with_status: bool) -> Card:
        member, noted = self.member, (self.note or "").splitlines()
        lines = (
            card_line("signpost", Span(isolated(member.away_reason))),
            *(wound_on_a_card(record, self.today, self.calendar) for record in self.wounds),
            *(scar_on_a_card(record) for record in self.scars if not record.open_points),
            card_line("bed", Span(self.recovery if self.has_scores else "", Style.MUTED)),
            *(
                (card_line("lock", Span(text and f"GM note: {isolated(text)}")) for text in noted)
                if member.alive
                else [self.last_words]
            ),
        )
        given = (line for line in lines if line.phrases)
        return card_of(member, self.scores, given, with_status=with_status)

    @property
    def has_scores(self) -> bool:
        return any(score.text != vocabulary.BLANK for score in self.scores)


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
    fit, in_brief = (fit_sentence(member, state, calendar, briefly=each) for each in (False, True))
    return Profile(
        member,
        scores_of(member, state.rules.bonus_table, with_modifiers=on_sheet),
        fit,
        fit if on_sheet and in_brief else in_brief,
        [record for record in records if record.open_points],
        [record for record in records if record.scar],
        "" if member.alive else chronicle.cause_of_death,
        "" if member.alive else chronicle.epitaph,
        chronicle.private_note if with_notes else None,
        calendar,
        state.day,
    )
