"""The journal, newest first and a page at a time."""

from PySide6.QtCore import QModelIndex

from tracker.engine.calendar import Calendar
from tracker.storage.journal import Filter, Journal
from tracker.text.journal import entry_lines
from tracker.ui.widgets.passage import Passage
from tracker.ui.widgets.passage_view import Index, PassageModel

PAGE = 8
_LARGEST_PAGE = 500  # pages grow, so that a long way back takes few of them


class JournalModel(PassageModel):
    def __init__(self, journal: Journal, calendar: Calendar | None) -> None:
        super().__init__()
        self.positions: list[int] = []
        self._journal, self._calendar = journal, calendar
        self._filter = Filter()
        self._fetching = False
        self._unread = 0  # the positions below this have not been looked at
        self.reload_from(0)

    def set_filter(self, wanted: Filter, calendar: Calendar | None) -> None:
        if (wanted, calendar) != (self._filter, self._calendar):
            self._filter, self._calendar = wanted, calendar
            self.reload_from(0)

    def reload_from(self, start: int) -> None:
        """Read only what is new, and keep no more than a page, so the cost never grows."""
        rows = self._read(start, self._journal.end, PAGE)
        if len(rows) < PAGE:
            rows |= {p: r for p, r in zip(self.positions, self.passages, strict=True) if p < start}
            self._unread = min(self._unread, start)
        self.positions = list(rows)[:PAGE]
        if len(rows) >= PAGE:
            self._unread = self.positions[-1]
        self.show([rows[position] for position in self.positions])

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and self._unread > 0 and not self._fetching

    def fetchMore(self, parent: Index) -> None:
        if not self.canFetchMore(parent):
            return
        most = max(PAGE, min(3 * self.rowCount(), _LARGEST_PAGE))
        rows = self._read(0, self._unread, most)
        self._unread = min(rows) if len(rows) == most else 0
        if rows:
            self._fetching = True  # a view may ask for more while it is told of these
            self.beginInsertRows(QModelIndex(), self.rowCount(), self.rowCount() + len(rows) - 1)
            self.positions += rows
            self.passages += rows.values()
            self.endInsertRows()
            self._fetching = False

    def _read(self, start: int, stop: int, most: int) -> dict[int, Passage]:
        found = self._journal.newest(start, stop, self._filter, most)
        return {position: Passage(entry_lines(entry, self._calendar)) for position, entry in found}
