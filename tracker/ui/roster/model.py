"""The party as a table."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal

from tracker.engine.model.state import Member
from tracker.text import vocabulary
from tracker.text.report import RowNews
from tracker.text.spans import Style, plain
from tracker.ui.roster.cells import HEADINGS, Column, Row, fold_cell
from tracker.ui.roster.folding import FoldLine
from tracker.ui.widgets.passage_view import Index
from tracker.ui.widgets.rows import replace_rows
from tracker.ui.widgets.text import tooltip

_Role = Qt.ItemDataRole
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TEXT_ROLES = (_Role.DisplayRole.value, _Role.AccessibleTextRole.value)
_NO_NEWS = RowNews()
_HOW_TO_PICK = "Click to pick. Click the number to add to those picked, or to drop."
_RISK_TIP = "The risk is their chance of being laid out by today's travel."


class RosterModel(QAbstractTableModel):
    replacing = Signal()  # its rows are about to be other members, or in another order
    replaced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: Sequence[Row | FoldLine] = []
        self._news: Mapping[str, RowNews] = {}

    def show(self, rows: Sequence[Row | FoldLine]) -> None:
        if list(map(_identity, rows)) != list(map(_identity, self.rows)):
            self.replacing.emit()
            replace_rows(self, self.rows, rows, self._store, len(HEADINGS))
            self.replaced.emit()
        else:
            changed = [line for line, row in enumerate(rows) if row != self.rows[line]]
            self.rows = rows
            self._redraw(changed, Column.NAME, Column.NOTES)

    def show_news(self, news: Mapping[str, RowNews]) -> None:
        """Show news by member id. Only what differs is redrawn, since this follows each key."""
        old, self._news = self._news, news
        pairs = {
            line: (old.get(row.member.id, _NO_NEWS), self.news_of(row.member))
            for line, row in self.member_rows.items()
        }
        moved = (line for line, (was, now) in pairs.items() if was.hit_points != now.hit_points)
        self._redraw(moved, Column.HP, Column.HP)
        noted = (line for line, (was, now) in pairs.items() if was[1:] != now[1:])
        self._redraw(noted, Column.NOTES, Column.NOTES)

    def news_of(self, member: Member) -> RowNews:
        return self._news.get(member.id, _NO_NEWS)

    @property
    def member_rows(self) -> dict[int, Row]:
        """The rows that are members and not folds, by line."""
        return {line: row for line, row in enumerate(self.rows) if isinstance(row, Row)}

    def member_at(self, line: int) -> Member | None:
        row = self.rows[line] if 0 <= line < len(self.rows) else None
        return row.member if isinstance(row, Row) else None

    def fold_at(self, line: int) -> FoldLine | None:
        row = self.rows[line] if 0 <= line < len(self.rows) else None
        return row if isinstance(row, FoldLine) else None

    def lines_of(self, member_ids: Collection[str]) -> list[int]:
        return [line for line, row in self.member_rows.items() if row.member.id in member_ids]

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        is_heading = role in _TEXT_ROLES and orientation is Qt.Orientation.Horizontal
        return HEADINGS[section] if is_heading else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled if self.fold_at(index.row()) else _SELECTABLE

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], Column(index.column())
        if isinstance(row, FoldLine):
            text = f"{'Open' if row.is_open else 'Folded'}: {plain(fold_cell(row))}"
            return text if role in _TEXT_ROLES and column is Column.NAME else None
        if role in _TEXT_ROLES:
            return self._in_words(row, column)
        if role == _Role.CheckStateRole and column is Column.GEAR:
            return Qt.CheckState.Checked if row.member.gear else Qt.CheckState.Unchecked
        return tooltip(self._tip(row, column)) if role == _Role.ToolTipRole else None

    def _store(self, rows: Sequence[Row | FoldLine]) -> None:
        self.rows = rows

    def _in_words(self, row: Row, column: Column) -> str:
        """Return all that a cell draws, for a screen reader."""
        news, text = self.news_of(row.member), plain(row.cells[column])
        match column:
            case Column.NAME:
                parts = [f"{row.number} {text}" if row.number else text]
            case Column.HP:
                wear = f"{row.member.wear} wear" if row.member.wear else ""
                parts = [text, wear, *(span.text for span in news.hit_points)]
            case Column.NOTES:
                notes = (span.text for span in (*row.cells[column], *row.wounded_scores))
                parts = [news._replace(hit_points=()).plain, *notes]
            case _:
                parts = [text]
        return " · ".join(filter(None, parts))

    def _tip(self, row: Row, column: Column) -> str:
        member = row.member
        match column:
            case Column.NAME:
                return f"{plain(row.cells[column])}\n{_HOW_TO_PICK}"
            case Column.HP:
                loss = f"{member.superficial} superficial, {member.wear} wear"
                return f"{vocabulary.hit_points(member)}: {loss}"
            case Column.GEAR:
                return vocabulary.CLOAK_HELP
            case Column.NOTES if any(remark.style is Style.HARM for remark in row.remarks):
                return f"{self._in_words(row, column)}\n{_RISK_TIP}"
        return self._in_words(row, column)

    def _redraw(self, lines: Iterable[int], first: Column, last: Column) -> None:
        if lines := list(lines):
            self.dataChanged.emit(self.index(lines[0], first), self.index(lines[-1], last))


def _identity(row: Row | FoldLine) -> object:
    return row.fold if isinstance(row, FoldLine) else row.member.id
