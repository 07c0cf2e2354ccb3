"""What is handed out, whatever its format: the party, a recap, a travel log or the journal."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.engine.bidi import isolated
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.state import State
from tracker.engine.progress import Work
from tracker.exports.excerpt import Excerpt, ExcerptPart, row_of
from tracker.exports.profile import Profile
from tracker.exports.recap import Recap
from tracker.exports.sheet import Sheet, sheet_of_party
from tracker.text.dates import day_name, day_title
from tracker.text.places import dateline_facts
from tracker.text.recap.travel_log import TravelLog
from tracker.text.spans import Line, plain

# Room in a preview is counted in spans, which cost Qt about the same to lay out.
_PREVIEW_ROOM, _SPANS_IN_A_PROFILE, _SPAN_LENGTH = 1_500, 50, 20
_PREVIEW_ROWS = 30


class Summary(NamedTuple):
    campaign: str
    state: State
    calendar: Calendar | None
    profiles: list[Profile] | None = None  # None, here and below, if it was not asked for
    others: Sequence[Profile] = ()  # who are only named
    chronicle: Sequence[Line] = ()  # on one member's sheet
    recap: Recap | None = None
    log: TravelLog | None = None
    journal: Iterable[ExcerptPart] | None = None

    def with_recap_text(self, text: str) -> "Summary":
        return self._replace(recap=self.recap and self.recap._replace(text=text))

    @property
    def title(self) -> str:
        when = self.recap.days if self.recap else self.date
        return f"{isolated(self.campaign)}, {when}"

    @property
    def date(self) -> str:
        return day_name(self.state.day, self.calendar)

    @property
    def dateline(self) -> str:
        """The line under the title: a recap's days, or else today's place, miles and food."""
        if self.recap:
            return self.recap.heading
        return " · ".join(
            [day_title(self.state.day, self.calendar), *filter(None, dateline_facts(self.state))]
        )

    @property
    def sheet(self) -> Sheet | None:
        if self.profiles is None:
            return None
        return sheet_of_party(self.profiles, self.others, self.state, is_own=bool(self.chronicle))

    @property
    def share_read(self) -> float:
        return self.journal.share_read if isinstance(self.journal, Excerpt) else 0


def opening_of(summary: Summary) -> Work[tuple[Summary, bool]]:
    """Return the start of a summary for a preview of its text, and whether any was left out.

    It is as much as can be laid out in a moment.
    """
    room, profiles, lines = _PREVIEW_ROOM, list[Profile](), list[Line]()
    for profile in summary.profiles or ():
        if room < 0:
            return summary._replace(profiles=profiles, journal=None), True
        profiles.append(profile)
        room -= _SPANS_IN_A_PROFILE + sum(len(text) for _, text in profile.story) // _SPAN_LENGTH
    if len(summary.chronicle) > _PREVIEW_ROWS:
        return summary._replace(chronicle=summary.chronicle[:_PREVIEW_ROWS], journal=None), True
    if summary.log and len(summary.log.folded) > _PREVIEW_ROWS:
        log = summary.log._replace(folded=summary.log.folded[:_PREVIEW_ROWS])
        return summary._replace(log=log, journal=None), True
    room = max(room, _PREVIEW_ROOM // 4)
    for line in map(row_of, summary.journal or ()):
        if line and room < 0:
            return summary._replace(journal=lines), True
        if line:
            lines.append(line)
            room -= len(line.spans) + len(plain(line.spans)) // _SPAN_LENGTH
        yield 0
    return summary._replace(journal=lines), False
