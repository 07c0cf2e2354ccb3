"""What a party summary holds, whatever its format."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tracker.engine.chronicle import Chronicle, WoundRecord
from tracker.engine.commands import AddNote, WritePrivateNote
from tracker.engine.play import Entry
from tracker.engine.settings import Rules
from tracker.engine.state import Member, Stat, State
from tracker.reports import words
from tracker.reports.journal import entry_lines
from tracker.reports.outlook import fit_sentence
from tracker.reports.spans import Line, plain
from tracker.reports.story import wound_line


class Score(NamedTuple):
    name: str
    text: str
    lowered: bool


class Profile(NamedTuple):
    member: Member
    calling: str
    hit_points: str
    scores: list[Score]
    condition: str
    fit: str
    wounds: list[WoundRecord]  # still open
    scars: list[WoundRecord]
    epitaph: str
    note: str | None  # None unless GM notes were asked for

    @property
    def has_scores(self) -> bool:
        return any(score.text != words.BLANK for score in self.scores)

    @property
    def story(self) -> list[tuple[str, str]]:
        """Headed lines for the documents. An open wound's own line tells of its scar."""
        lines = [("Wound", plain(wound_line(record))) for record in self.wounds]
        lines += [("Scar", scar_text(record)) for record in self.scars if not record.open_points]
        extras = (("Epitaph", self.epitaph), ("GM note", self.note))
        return lines + [(heading, text) for heading, text in extras if text]

    @property
    def bar(self) -> tuple[int, int, int]:
        return words.hp_shares(self.member)


class Summary(NamedTuple):
    campaign: str
    day: int
    rules: Rules
    profiles: list[Profile]
    journal: list[list[Line]]


def scar_text(record: WoundRecord) -> str:
    origin = ", ".join(filter(None, (record.wound.cause, f"day {record.wound.day}")))
    return f"{record.description or f'An old {record.wound.stat.name} wound'} ({origin})"


def summarise(
    name: str,
    state: State,
    chronicle_of: Callable[[str], Chronicle],
    entries: Iterable[Entry],
    with_notes: bool,
) -> Summary:
    """Notes in the journal are the GM's too, and are left out with the rest."""
    hidden = WritePrivateNote if with_notes else WritePrivateNote | AddNote
    profiles = [_profile(m, state.rules, chronicle_of(m.id), with_notes) for m in state.members]
    journal = [entry_lines(entry) for entry in entries if not isinstance(entry.command, hidden)]
    return Summary(name, state.day, state.rules, profiles, journal)


def _profile(member: Member, rules: Rules, chronicle: Chronicle, with_notes: bool) -> Profile:
    records = chronicle.wounds.values()
    return Profile(
        member,
        words.calling(member),
        words.hit_points(member),
        [Score(stat.name, words.score(member, stat), member.lost(stat) > 0) for stat in Stat],
        words.condition(member),
        fit_sentence(member, rules),
        [record for record in records if record.open_points],
        [record for record in records if record.scar],
        "" if member.alive else chronicle.epitaph,
        chronicle.private_note if with_notes else None,
    )
