"""A small panel that drops from a button, and closes at a click elsewhere."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from tracker.ui.manual.opening import show_help
from tracker.ui.manual.topics import page_for
from tracker.ui.widgets.focus import check_pointer, hand_focus_home, swallow_closing_click
from tracker.ui.widgets.keys import is_help_key
from tracker.ui.widgets.layout import Scroller, box, column, measure_afresh, order_tabs, padded
from tracker.ui.widgets.screens import fitted_into, is_wayland

_GAP = 4  # pixels


class Popup(QFrame):
    closed = Signal()

    def __init__(self, button: QWidget, name: str) -> None:
        super().__init__(button, Qt.WindowType.Popup)
        self._button = button
        self.setObjectName("popup")
        self.setAccessibleName(name)
        swallow_closing_click(self)

    def hold(self, content: QLayout) -> None:
        self._content = box(content, margins=(12, 10))
        self.setLayout(padded(column(Scroller(self._content)), 0, 0))

    def drop(self) -> None:
        """Open under the button or else beside it, so that a double click cannot land inside."""
        self.ensurePolished()
        order_tabs(self)
        room = self._room()
        button = QRect(self._button.mapToGlobal(QPoint()), self._button.size())
        rect = QRect(button.bottomLeft() + QPoint(0, _GAP), self._wanted_size())
        if rect.bottom() <= room.bottom():
            rect.moveLeft(max(button.right() - rect.width(), self._button.window().x()))
        elif button.right() + _GAP + rect.width() <= room.right():
            rect.moveLeft(button.right() + _GAP)
        else:
            rect.moveRight(button.left() - _GAP)
        self.setGeometry(fitted_into(room, rect))
        self.show()

    def grow(self) -> None:
        """Make room for what has changed. It never shrinks while it is open."""
        if self.isVisible():
            rect = QRect(self.pos(), QSize(self.width(), self._wanted_size().height()))
            self.setGeometry(fitted_into(self._room(), rect.united(self.geometry())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_help_key(event):  # a popup shuts out the window's shortcuts
            self.hide()
            show_help(page_for(self))
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        hand_focus_home(self._button)
        check_pointer(self._button)
        self.closed.emit()

    def _room(self) -> QRect:
        """Return the screen's area or, where only that is known to be on it, the window's."""
        if not is_wayland():
            return self._button.screen().availableGeometry()
        room = self._button.window().geometry()
        return QRect(room.topLeft(), room.size().expandedTo(QSize(self._wanted_size().width(), 0)))

    def _wanted_size(self) -> QSize:
        measure_afresh(self)
        size = self._content.sizeHint()
        if self._content.hasHeightForWidth():
            size.setHeight(self._content.heightForWidth(size.width()))
        return size + QSize(2, 2) * self.frameWidth()
