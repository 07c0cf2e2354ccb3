"""A small table of plain text."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem


class TextTable(QTableWidget):
    row_padding = 3
    most_letters = 30  # in a column that does not stretch
    most_rows = 14  # before it scrolls

    def __init__(self, name: str, headings: Sequence[str], stretch: int = 0) -> None:
        super().__init__(0, len(headings))
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels(list(headings))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # a name's end tells namesakes apart
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(8 * self.fontMetrics().averageCharWidth())
        header.setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)
        self._stretch = stretch
        self._fit()

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self.setRowCount(len(rows))
        for line, cells in enumerate(rows):
            for place, text in enumerate(cells):
                self.show_cell(line, place, text)
        self._fit()

    def show_cell(self, line: int, place: int, text: str) -> None:
        self.setItem(line, place, QTableWidgetItem(text))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + self.row_padding)
        widest = self.most_letters * self.fontMetrics().averageCharWidth()
        for place in set(range(self.columnCount())) - {self._stretch}:
            self.resizeColumnToContents(place)
            self.setColumnWidth(place, min(self.columnWidth(place) + 10, widest))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        rows = min(self.rowCount(), self.most_rows) * self.verticalHeader().defaultSectionSize()
        return QSize(200, rows + self.horizontalHeader().sizeHint().height() + 4)
