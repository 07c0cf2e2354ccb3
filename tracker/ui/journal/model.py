"""The journal as a list, a page at a time."""

from collections.abc import Iterator
from itertools import dropwhile, islice

from PySide6.QtCore import QModelIndex, Qt

from tracker.campaign.campaign import Campaign
from tracker.engine.model.commands import March, Night
from tracker.storage.journal import Filter
from tracker.ui.journal.rows import JournalRow, Kind, Rows
from tracker.ui.widgets.passage_view import Index, PassageModel
from tracker.ui.widgets.rows import replace_rows

PAGE = 11
_LARGEST_PAGE = 300  # pages grow, so that a long way back takes few of them
_ONE_DAY = 3  # entries: the end of a fight, a march and a night


class JournalModel(PassageModel):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.rows: list[JournalRow] = []
        self.stop = 0  # the position that the list starts below
        self._campaign = campaign
        self._source = Rows(campaign.journal, campaign.calendar, campaign.kilometres, Filter())
        self._unread: Iterator[JournalRow] | None = None
        self.reload_from(0)

    def set_filter(self, wanted: Filter) -> None:
        """Show the rows that match, in the campaign's present calendar and unit."""
        campaign, source = self._campaign, self._source
        view = campaign.calendar, campaign.kilometres, wanted
        if view != (source.calendar, source.kilometres, source.wanted):
            self._source = Rows(campaign.journal, *view)
            self.reload_from(0)

    def reload_from(self, start: int) -> None:
        """Read only what is new, and a run that it may join, and keep no more than a page."""
        oldest = self.rows[:PAGE][-1].position if self.rows else start
        self._source.keep_only(range(oldest, start))
        self._source.opened.clear()
        self.show_before(self._campaign.journal.end)

    def show_before(self, stop: int) -> None:
        rows, self._unread = self._rows_before(stop), None
        page = list(islice(rows, PAGE))
        self.stop = stop
        self.replacing.emit()
        replace_rows(self, self.rows, page, self._store_rows)
        self._unread = rows if len(page) == PAGE else None

    def is_open(self, line: int) -> bool:
        return self.rows[line].position in self._source.opened

    def toggle(self, line: int) -> None:
        """Open the fold at this line, or close it."""
        position = self.rows[line].position
        self._source.opened ^= {position}
        if line + 1 < len(self.rows):
            self._unread = None  # a view may ask for more while it is told of these
            self.beginRemoveRows(QModelIndex(), line + 1, len(self.rows) - 1)
            del self.rows[line + 1 :], self.passages[line + 1 :]
            self.endRemoveRows()
        rows = self._rows_before(self.stop)
        rest = dropwhile(lambda row: (row.kind, row.position) != (Kind.FOLD, position), rows)
        self.rows[line] = next(rest)
        self.passages[line] = self.rows[line].passage
        self.dataChanged.emit(self.index(line), self.index(line))
        self._unread = rest
        self._append(3 * PAGE)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        text = super().data(index, role)
        is_spoken = text and role == Qt.ItemDataRole.AccessibleTextRole
        if is_spoken and self.rows[index.row()].kind is Kind.FOLD:
            return f"{'Open' if self.is_open(index.row()) else 'Folded'}: {text}"
        return text

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and self._unread is not None

    def fetchMore(self, parent: Index) -> None:
        if self.canFetchMore(parent):
            self._append(max(PAGE, min(3 * self.rowCount(), _LARGEST_PAGE)))

    def _store_rows(self, rows: list[JournalRow]) -> None:
        self.rows, self.passages = rows, [row.passage for row in rows]

    def _rows_before(self, stop: int) -> Iterator[JournalRow]:
        """Yield the rows before a position. A day just played stays unfolded, so its dice show."""
        step, end = self._campaign.to_undo, self._campaign.journal.end
        latest = self._campaign.latest
        is_travel = latest and isinstance(latest.command, March | Night)
        is_one_day = is_travel and step and step.size <= _ONE_DAY and step.start + step.size == end
        return self._source.before(stop, step.start if step and is_one_day else end)

    def _read(self, most: int) -> list[JournalRow]:
        rows = list(islice(self._unread or (), most))
        if len(rows) < most:
            self._unread = None
        return rows

    def _append(self, most: int) -> None:
        if rows := self._read(most):
            unread, self._unread = self._unread, None  # as for a removal
            self.beginInsertRows(QModelIndex(), self.rowCount(), self.rowCount() + len(rows) - 1)
            self.rows += rows
            self.passages += (row.passage for row in rows)
            self.endInsertRows()
            self._unread = unread
