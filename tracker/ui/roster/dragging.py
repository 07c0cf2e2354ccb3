"""Dragging a member to another place in the roster."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTableView

from tracker.ui.roster.model import RosterModel


class Dragging(QObject):
    """Follows the mouse itself: Qt's drag and drop would have the model move the rows."""

    dropped = Signal(str, str)  # the member, and the one whose place they take

    def __init__(self, view: QTableView, model: RosterModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._from = self._to = -1
        view.viewport().installEventFilter(self)

    @property
    def gap(self) -> int | None:
        """The height at which the member would land."""
        if self._to < 0 or self._to == self._from:
            return None
        top = self._view.rowViewportPosition(self._to)
        return top + self._view.rowHeight(self._to) * (self._to > self._from)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        line = self._view.rowAt(round(event.position().y()))
        if event.type() == QEvent.Type.MouseButtonPress:
            is_plain = event.button() is Qt.MouseButton.LeftButton and not event.modifiers()
            self._from, self._to = line if is_plain and self._model.member_at(line) else -1, -1
        elif event.type() == QEvent.Type.MouseMove and self._from >= 0:
            self._aim_at(line if line >= 0 or event.position().y() < 0 else self._model.rowCount())
            return True
        elif event.type() == QEvent.Type.MouseButtonRelease:
            return self._drop()
        return False

    def _aim_at(self, line: int) -> None:
        """As near to it as the member's own part of the roster reaches."""
        step, self._to = 1 if line > self._from else -1, self._from
        while self._to != line and self._model.member_at(self._to + step):
            self._to += step
        self._view.scrollTo(self._model.index(self._to, 0))
        self._view.viewport().update()

    def _drop(self) -> bool:
        moved, target = (self._model.member_at(line) for line in (self._from, self._to))
        self._from = self._to = -1
        self._view.viewport().update()
        if moved and target and moved is not target:
            self.dropped.emit(moved.id, target.id)
        return False
