"""Dragging a member to another place in the roster, by the grip beside their name."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QTableView

from tracker.ui.roster.model import RosterModel


class Dragging(QObject):
    """Follows a drag for the view, since Qt's drag and drop would have the model move the rows."""

    dropped = Signal(str, str)  # the member, and the one whose place they take

    def __init__(self, view: QTableView, model: RosterModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._from = self._to = -1

    @property
    def is_under_way(self) -> bool:
        return self._from >= 0

    @property
    def gap(self) -> int | None:
        """The height at which the member would land, or None if they would not move."""
        if self._to == self._from:
            return None
        top = self._view.rowViewportPosition(self._to)
        return top + self._view.rowHeight(self._to) if self._to > self._from else top

    def start(self, line: int) -> None:
        self._from = self._to = line

    def move_to(self, y: int) -> None:
        """Aim as near to this height as the member's own part of the roster reaches."""
        line = self._view.rowAt(y)
        if line < 0 <= y:
            line = self._model.rowCount()
        step, self._to = 1 if line > self._from else -1, self._from
        while self._to != line and self._model.member_at(self._to + step):
            self._to += step
        self._view.scrollTo(self._model.index(self._to, 0))
        self._view.viewport().update()

    def drop(self) -> None:
        moved, target = (self._model.member_at(line) for line in (self._from, self._to))
        self._from = self._to = -1
        self._view.viewport().update()
        if moved and target and moved is not target:
            self.dropped.emit(moved.id, target.id)
