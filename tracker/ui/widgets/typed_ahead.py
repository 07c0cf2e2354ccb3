"""Keys meant for the line that arrived while a dialog had the keyboard."""

from collections import deque
from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget
from shiboken6 import isValid

from tracker.ui.widgets.focus import home_of
from tracker.ui.widgets.keys import ENTER_KEYS, typed_text

_ASK_AGAIN = 30  # milliseconds


class _WaitingKeys(QObject):
    """Gives the line its keys, in the order typed, as soon as no dialog is in the way."""

    not_played = Signal(object)  # lines that were typed behind something that did not go through
    arriving = Signal()
    _added = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.is_sending = False
        self._keys = deque[tuple[QLineEdit, QKeyEvent]]()
        self._added.connect(self._send, Qt.ConnectionType.QueuedConnection)

    def add(self, line: QLineEdit, keys: list[QKeyEvent]) -> None:
        self._keys += ((line, key) for key in keys)
        self._added.emit()

    @Slot()
    def _send(self) -> None:
        if self.is_sending or not self._keys:  # a line that it sent may have opened a dialog
            return
        if QApplication.activeModalWidget():
            QTimer.singleShot(_ASK_AGAIN, self, self._send)
            return
        self.arriving.emit()
        self.is_sending = True
        try:
            while self._keys:
                line, key = self._keys.popleft()
                if isValid(line):
                    QApplication.sendEvent(line, key)
        finally:
            self.is_sending = False


waiting_keys = cache(_WaitingKeys)


class TypedAhead:
    def __init__(self, behind: QWidget | None) -> None:
        """Prepare to keep keys for the line of the window that `behind` is, or stands over."""
        self._line = None
        while behind and not self._line:
            self._line, behind = home_of(behind), behind.window().parentWidget()
        self.keys: list[QKeyEvent] = []

    @property
    def text(self) -> str:
        return "".join("⏎" if key.key() in ENTER_KEYS else key.text() for key in self.keys)

    @property
    def is_mid_line(self) -> bool:
        return bool(self.keys) and self.keys[-1].key() not in ENTER_KEYS

    def take(self, event: QKeyEvent) -> None:
        held, key = event.modifiers(), event.key()
        ends_a_line = key in ENTER_KEYS and not held & Qt.KeyboardModifier.ControlModifier
        if key == Qt.Key.Key_Backspace:
            del self.keys[-1:]
        elif (typed_text(event) or ends_a_line) and not event.isAutoRepeat():
            self.keys.append(QKeyEvent(QEvent.Type.KeyPress, key, held, event.text()))

    def hand_on(self, *, to_be_played: bool) -> None:
        """Send the kept keys to the line or, after a failure, report them as not played."""
        if self._line and to_be_played:
            waiting_keys().add(self._line, self.keys)
        elif lines := list(filter(str.strip, self.text.split("⏎"))):
            waiting_keys().not_played.emit(lines)
