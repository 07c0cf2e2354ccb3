"""What a party summary holds, whatever its format."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.bidi import isolated
from tracker.engine.calendar import Calendar
from tracker.engine.chronicle import Chronicle, WoundRecord
from tracker.engine.progress import Work
from tracker.engine.state import Member, Stat, State
from tracker.exports.excerpt import Excerpt
from tracker.text import vocabulary
from tracker.text.chronicle import wound_line
from tracker.text.dates import day_name, day_title
from tracker.text.journey import whereabouts
from tracker.text.previews import fit_sentence
from tracker.text.spans import Line, plain

# Room in a preview is counted in spans, which cost Qt about the same to lay out.
_PREVIEW_ROOM, _SPANS_IN_A_PROFILE, _SPAN_LENGTH = 1_500, 50, 20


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
    calendar: Calendar | None

    @property
    def wound_lines(self) -> list[str]:
        return [plain(wound_line(record, self.calendar)) for record in self.wounds]

    @property
    def has_scores(self) -> bool:
        return any(score.text != vocabulary.BLANK for score in self.scores)

    @property
    def story(self) -> list[tuple[str, str]]:
        """Headed lines for the documents. An open wound's own line tells of its scar."""
        lines = [("Wound", line) for line in self.wound_lines]
        lines += [("Scar", scar_text(r, self.calendar)) for r in self.scars if not r.open_points]
        extras = (
            ("Away", self.member.away_reason),
            ("Epitaph", self.epitaph),
            ("GM note", self.note),
        )
        return lines + [(heading, isolated(text)) for heading, text in extras if text]

    @property
    def bar(self) -> tuple[int, int, int]:
        return vocabulary.hp_shares(self.member)


class Summary(NamedTuple):
    campaign: str
    state: State
    calendar: Calendar | None
    profiles: list[Profile]
    journal: Iterable[Line | None] | None

    @property
    def title(self) -> str:
        return f"{isolated(self.campaign)}, {self.date}"

    @property
    def date(self) -> str:
        return day_name(self.state.day, self.calendar)

    @property
    def dateline(self) -> str:
        """The day, and what the campaign keeps of the journey."""
        return " · ".join(
            [day_title(self.state.day, self.calendar), *filter(None, whereabouts(self.state))]
        )

    @property
    def share_read(self) -> float:
        return self.journal.share_read if isinstance(self.journal, Excerpt) else 0


def scar_text(record: WoundRecord, calendar: Calendar | None) -> str:
    origin = ", ".join(
        filter(None, (isolated(record.wound.cause), day_name(record.wound.day, calendar)))
    )
    return f"{isolated(record.description) or f'An old {record.wound.stat.name} wound'} ({origin})"


def opening_of(summary: Summary) -> Work[tuple[Summary, bool]]:
    """As much as can be laid out in a moment, for a preview, and whether any was left out."""
    room, profiles, lines = _PREVIEW_ROOM, list[Profile](), list[Line]()
    for profile in summary.profiles:
        if room < 0:
            return summary._replace(profiles=profiles, journal=None), True
        profiles.append(profile)
        room -= _SPANS_IN_A_PROFILE + sum(len(text) for _, text in profile.story) // _SPAN_LENGTH
    room = max(room, _PREVIEW_ROOM // 4)
    for line in summary.journal or ():
        if line and room < 0:
            return summary._replace(journal=lines), True
        if line:
            lines.append(line)
            room -= len(line.spans) + len(plain(line.spans)) // _SPAN_LENGTH
        yield 0
    return summary._replace(journal=lines), False


def profile_of(
    member: Member, state: State, calendar: Calendar | None, chronicle: Chronicle, with_notes: bool
) -> Profile:
    records = chronicle.wounds.values()
    return Profile(
        member,
        vocabulary.calling(member),
        vocabulary.hit_points(member),
        [Score(stat.name, vocabulary.score(member, stat), member.lost(stat) > 0) for stat in Stat],
        vocabulary.condition(member),
        fit_sentence(member, state, calendar),
        [record for record in records if record.open_points],
        [record for record in records if record.scar],
        "" if member.alive else chronicle.epitaph,
        chronicle.private_note if with_notes else None,
        calendar,
    )
