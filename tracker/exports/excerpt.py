"""A part of the journal, read a line at a time as it is wanted."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.history.period import Period
from tracker.engine.history.runs import RunKind, foldable, run_kind
from tracker.engine.history.secrets import for_players
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import BeginEvening, WritePrivateNote
from tracker.engine.play import Entry, EntrySummary
from tracker.storage.journal import Journal
from tracker.text.dates import evening_title
from tracker.text.journal import entry_lines
from tracker.text.runs import run_line
from tracker.text.spans import Line, Span, Style


class FoldedLines(NamedTuple):
    line: Line
    inside: Iterator[Line | None]  # for a format in which it can open


ExcerptPart = Line | FoldedLines | None
"""None stands for an entry that has been read and gave nothing yet, so that no wait is long."""


class Excerpt:
    def __init__(
        self,
        journal: Journal,
        period: Period,
        with_notes: bool,
        calendar: Calendar | None,
        kilometres: bool,
    ) -> None:
        self._journal, self._period = journal, period
        self._with_notes, self._calendar, self._kilometres = with_notes, calendar, kilometres
        self.share_read = 0.0

    def __iter__(self) -> Iterator[ExcerptPart]:
        """Yield the period's lines and folds.

        Secrets are taken out before anything is folded, so that the folds cannot give one away.
        """
        run: list[EntrySummary] = []
        kind: RunKind = None
        evening: str | None = None  # whose heading waits for something to stand over
        for position, whole in self._journal.read(*self._period.bounds):
            self.share_read = self._period.share_before(position)
            evening = whole.time if whole.begins_evening else evening
            if (entry := self._as_shown(whole)) is None:
                yield None
                continue
            summary = EntrySummary(
                position, entry.day, entry.command, entry.events, entry.begins_evening
            )
            kind, before = run_kind(summary), kind
            if kind != before or evening is not None:
                yield from self._run(run)
                run = []
            if evening is not None:
                yield Line([Span(evening_title(evening), Style.HEADING)])
                evening = None
            if kind:
                run.append(summary)
            yield from [None] if kind else entry_lines(entry, self._calendar, self._kilometres)
        yield from self._run(run)

    def _run(self, run: list[EntrySummary]) -> Iterator[ExcerptPart]:
        if not run:
            return
        start, stop = run[0].position, run[-1].position + 1
        if folded := foldable(run, self._journal.state_before(start)):
            first, end = folded[0].position, folded[-1].position + 1
            yield from self._lines(start, first)
            line = run_line(
                folded, self._journal.state_before(end), self._calendar, self._kilometres
            )
            yield FoldedLines(line, self._lines(first, end))
            start = end
        yield from self._lines(start, stop)

    def _lines(self, start: int, stop: int) -> Iterator[Line | None]:
        for _, whole in self._journal.read(start, stop):
            entry = self._as_shown(whole)
            yield from entry_lines(entry, self._calendar, self._kilometres) if entry else [None]

    def _as_shown(self, entry: Entry) -> Entry | None:
        told_elsewhere = isinstance(entry.command, BeginEvening | WritePrivateNote)
        if told_elsewhere or not self._period.has_day(entry.day):
            return None
        return entry if self._with_notes else for_players(entry)


def row_of(part: ExcerptPart) -> Line | None:
    """Return a part as one line, for a format in which a fold cannot open."""
    return part.line if isinstance(part, FoldedLines) else part
