"""The journal's rows, newest first: evenings' headings, entries, and runs of them folded."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tracker.engine.history.runs import foldable, run_kind
from tracker.engine.model.calendar import Calendar
from tracker.engine.play import EntrySummary
from tracker.storage.journal import Filter, Journal
from tracker.text.dates import evening_title
from tracker.text.journal import entry_lines
from tracker.text.runs import run_line
from tracker.text.spans import Line, Span, Style
from tracker.ui.widgets.passage import Passage

_FAR, _MOST_SEARCHES = 50, 200


class Kind(Enum):
    HEADING = auto()
    ENTRY = auto()
    FOLD = auto()
    LATER = auto()  # the way back, after a jump


class JournalRow(NamedTuple):
    kind: Kind
    position: int  # of the entry, or the newest that it stands for
    passage: Passage


class _Run(NamedTuple):
    start: int
    folded: range
    line: Line | None


class Rows:
    """Reads only as far as it is asked, and keeps what it has read until told to forget it."""

    def __init__(
        self, journal: Journal, calendar: Calendar | None, kilometres: bool, wanted: Filter
    ) -> None:
        self.calendar, self.kilometres, self.wanted = calendar, kilometres, wanted
        self.opened: set[int] = set()  # the positions of open folds
        self._journal = journal
        self._entries: dict[int, Passage] = {}
        self._runs: dict[int, _Run] = {}  # by their newest position
        self._found: dict[int, int | None] = {}  # the first match below a position

    def keep_only(self, positions: range) -> None:
        self._entries = {at: each for at, each in self._entries.items() if at in positions}
        self._runs = {at: each for at, each in self._runs.items() if at in positions}
        still_true = [item for item in self._found.items() if item[0] <= positions.stop]
        self._found = dict(sorted(still_true)[-_MOST_SEARCHES:])

    def before(self, stop: int, unfolded_from: int) -> Iterator[JournalRow]:
        if stop < self._journal.end:
            yield JournalRow(
                Kind.LATER, stop, Passage([Line([Span("▴ Later evenings", Style.MUTED)])])
            )
        start = stop  # of the evening whose heading was the last
        for row in self._under_headings(stop, unfolded_from if self.wanted == Filter() else 0):
            if row.position < start:
                evening = self._journal.evening_at(row.position)
                start = evening.start if evening else 0
                if evening or self._journal.evening_at(self._journal.end):
                    title = evening_title(evening.time) if evening else "Before the first evening"
                    heading = Passage([Line([Span(title, Style.HEADING)])])
                    yield JournalRow(Kind.HEADING, row.position, heading)
            yield row

    def _position_before(self, stop: int) -> int | None:
        """A search is never made twice, since one for a rare word reads the whole journal."""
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
                arrow = Span("▾ " if is_open else "▸ ", Style.HEADING)
                yield JournalRow(Kind.FOLD, position, Passage([Line([arrow, *run.line.spans])]))
                if not is_open:
                    stop = run.folded.start
                    continue
            yield JournalRow(Kind.ENTRY, position, self._passage(position))

    def _passage(self, position: int) -> Passage:
        if position not in self._entries:
            lines = entry_lines(self._journal.entry(position), self.calendar, self.kilometres)
            self._entries[position] = Passage(lines)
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
        return _Run(start, positions, line)

    def _alike_up_to(self, position: int) -> Sequence[EntrySummary]:
        """Oldest first, and never from an earlier evening."""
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
