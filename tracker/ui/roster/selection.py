"""Keeping the roster's selected rows and the bridge's selected members the same."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QObject, Slot
from PySide6.QtWidgets import QTableView

from tracker.ui.bridge import Bridge
from tracker.ui.roster.cells import Column
from tracker.ui.roster.model import RosterModel

_Flag = QItemSelectionModel.SelectionFlag


class Selection(QObject):
    def __init__(self, view: QTableView, model: RosterModel, bridge: Bridge) -> None:
        super().__init__(view)
        self._rows, self._model, self._bridge = view.selectionModel(), model, bridge
        self._is_showing = False
        self._rows.selectionChanged.connect(self._share)
        view.pressed.connect(self._share)  # which may only move the current row
        model.replacing.connect(self._rows.reset)
        model.replaced.connect(self._show)
        bridge.selection_changed.connect(self._show)

    def move_cursor_to(self, line: int) -> None:
        self._rows.setCurrentIndex(self._model.index(line, Column.NAME), _Flag.NoUpdate)

    def drop_the_hidden(self) -> None:
        """Unselect anyone who is folded away, so that a bare number hits nobody unseen."""
        shown = {row.member.id for row in self._model.member_rows.values()}
        selected = [member.id for member in self._bridge.selected]
        if not shown.issuperset(selected):
            self._bridge.select([who for who in selected if who in shown])

    @Slot()
    def _show(self) -> None:
        lines = self._model.lines_of({member.id for member in self._bridge.selected})
        if set(lines) == {index.row() for index in self._rows.selectedRows()}:
            return
        selection = QItemSelection()
        for line in lines:
            selection.select(self._model.index(line, 0), self._model.index(line, max(Column)))
        self._is_showing = True
        if lines:
            self.move_cursor_to(lines[0])
        self._rows.select(selection, _Flag.ClearAndSelect)
        self._is_showing = False

    @Slot()
    def _share(self) -> None:
        if not self._is_showing:
            current = self._rows.currentIndex().row()
            lines = {index.row() for index in self._rows.selectedIndexes()}
            in_order = sorted(lines, key=lambda line: (line != current, line))
            members = filter(None, map(self._model.member_at, in_order))
            self._bridge.select([member.id for member in members])
