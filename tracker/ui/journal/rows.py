"""The journal's rows, newest first: headings for evenings and days, entries, and folded runs."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tracker.engine.history.runs import Quiet, foldable, is_a_quiet_night, run_kind
from tracker.engine.model.calendar import Calendar
from tracker.engine.play import EntrySummary
from tracker.storage.journal import Filter, Journal
from tracker.text.dates import evening_title
from tracker.text.journal import entry_lines
from tracker.text.runs import run_line
from tracker.text.spans import Line, Span, Style
from tracker.ui.journal.day_heading import day_heading
from tracker.ui.widgets.passage import Passage

_FAR, _MOST_SEARCHES = 50, 200


class Kind(Enum):
    EVENING = auto()
    DAY = auto()
    ENTRY = auto()
    FOLD = auto()
    LATER = auto()  # the way back, after a jump


class JournalRow(NamedTuple):
    kind: Kind
    position: int  # of the entry, or the newest that it stands for
    passage: Passage
    day: int | None = None  # of an entry, or of folded turns
    is_quiet_night: bool = False  # which its day's heading stands for

    @property
    def has_an_entry(self) -> bool:
        return self.kind is Kind.ENTRY or self.is_quiet_night


class _Run(NamedTuple):
    start: int
    folded: range
    line: Line | None
    day: int | None = None  # if it stands under a day's heading


class Rows:
    """The source of rows. It reads only as far as it is asked, and keeps what it has read."""

    def __init__(
        self, journal: Journal, calendar: Calendar | None, kilometres: bool, wanted: Filter
    ) -> None:
        self.calendar, self.kilometres, self.wanted = calendar, kilometres, wanted
        self.opened: set[int] = set()  # the positions of open folds
        self._journal = journal
        self._entries: dict[int, JournalRow] = {}
        self._runs: dict[int, _Run] = {}  # by their newest position
        self._found: dict[int, int | None] = {}  # the first match below a position

    def keep_only(self, positions: range) -> None:
        self._entries = {at: each for at, each in self._entries.items() if at in positions}
        self._runs = {at: each for at, each in self._runs.items() if at in positions}
        still_true = [item for item in self._found.items() if item[0] <= positions.stop]
        self._found = dict(sorted(still_true)[-_MOST_SEARCHES:])

    def before(self, stop: int, unfolded_from: int) -> Iterator[JournalRow]:
        """Yield the rows before position `stop`. Nothing from `unfolded_from` on is folded."""
        if stop < self._journal.end:
            way_back = Line([Span("chevron-up", Style.ICON), Span("Later evenings", Style.MUTED)])
            yield JournalRow(Kind.LATER, stop, Passage([way_back]))
        start, day = stop, None  # of the evening and the day whose headings were the last
        for row in self._under_headings(stop, unfolded_from if self.wanted == Filter() else 0):
            if row.position < start:
                evening = self._journal.evening_at(row.position)
                start, day = evening.start if evening else 0, None
                if evening or self._journal.evening_at(self._journal.end):
                    title = evening_title(evening.time) if evening else "Before the first evening"
                    heading = Passage([Line([Span(title, Style.HEADING)])], is_ruled=True)
                    yield JournalRow(Kind.EVENING, row.position, heading)
            is_headed = row.day not in (None, day)
            is_left_out = is_headed and row.is_quiet_night and self.wanted == Filter()
            if is_headed:
                yield self._day_row(row)._replace(is_quiet_night=is_left_out)
            day = row.day
            if not is_left_out:
                yield row

    def _day_row(self, newest: JournalRow) -> JournalRow:
        assert newest.day is not None
        heading = day_heading(self._journal, newest.day, self.calendar)
        return JournalRow(Kind.DAY, newest.position, Passage([heading], is_ruled=True))

    def _position_before(self, stop: int) -> int | None:
        """Return the position of the last match before `stop`.

        A long search is never made twice, since one for a rare word reads the whole journal.
        """
        searched = max((each for each in self._found if each <= stop), default=0)
        found = self._journal.position_before(stop, self.wanted, searched)
        found = self._found.get(searched) if found is None else found
        if stop - (found or 0) > _FAR:
            self._found[stop] = found
        return found

    def _under_headings(self, stop: int, unfolded_from: int) -> Iterator[JournalRow]:
        run = _Run(unfolded_from, range(0), None)
        while (position := self._position_before(stop)) is not None:
            if position < run.start:
                run = self._runs[position] = self._runs.get(position) or self._run_to(position)
            stop = position
            if run.line and position == run.folded[-1]:
                is_open = position in self.opened
                arrow = Span("chevron-down" if is_open else "chevron-right", Style.ICON)
                fold = Passage([Line([arrow, *run.line.spans])], is_ruled=True)
                yield JournalRow(Kind.FOLD, position, fold, run.day)
                if not is_open:
                    stop = run.folded.start
                    continue
            yield self._entry_row(position)

    def _entry_row(self, position: int) -> JournalRow:
        if position not in self._entries:
            entry = self._journal.entry(position)
            lines = entry_lines(entry, self.calendar, self.kilometres, dated=False)
            row = JournalRow(
                Kind.ENTRY, position, Passage(lines), entry.day, is_a_quiet_night(entry)
            )
            self._entries[position] = row
        return self._entries[position]

    def _run_to(self, position: int) -> _Run:
        journal = self._journal
        run = self._alike_up_to(position)
        start = run[0].position if run else position
        folded = foldable(run, journal.state_before(start)) if len(run) > 1 else ()
        if not folded:
            return _Run(start, range(0), None)
        positions = range(folded[0].position, folded[-1].position + 1)
        line = run_line(
            folded, journal.state_before(positions.stop), self.calendar, self.kilometres
        )
        return _Run(start, positions, line, run[0].day if run_kind(run[0]) is Quiet.TURNS else None)

    def _alike_up_to(self, position: int) -> Sequence[EntrySummary]:
        """List the like entries that end at a position, oldest first and within one evening."""
        run: list[EntrySummary] = []
        wanted = None
        for summary in self._journal.summaries_before(position + 1):
            kind = run_kind(summary)
            if kind is None or kind != (wanted := wanted or kind):
                break
            run.append(summary)
            if summary.begins_evening:
                break
        return run[::-1]
