"""Keys meant for the line that arrived while a dialog had the keyboard."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.ui.widgets.focus import home_of
from tracker.ui.widgets.keys import ENTER_KEYS, typed_text


class TypedAhead:
    def __init__(self, behind: QWidget | None) -> None:
        """Prepare to keep keys for the line of the window `behind`, before the dialog shows."""
        self.line = behind and home_of(QApplication.activeModalWidget() or behind)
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

    def hand_on(self, *, with_enter: bool) -> None:
        """Send the kept keys to the line. After a failure, leave out Enter so that nothing acts."""
        for key in self.keys:
            if self.line and (with_enter or key.key() not in ENTER_KEYS):
                QApplication.postEvent(self.line, key)
