"""Stopping a held shortcut from repeating where Qt cannot tell that it is held."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent


class HeldShortcuts(QObject):
    """An event filter for a window's handle, which drops the repeats of a held shortcut.

    X11 sends a held key as a release and a press at the same instant. Qt pairs them only if the
    press is already waiting, which on a busy machine it may not be.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._released = 0, 0  # the key, and when

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        key = event.key(), event.timestamp()
        if event.type() == QEvent.Type.KeyRelease:
            self._released = key
            return False
        is_shortcut = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        is_missed = event.timestamp() and key == self._released and not event.isAutoRepeat()
        if is_shortcut and is_missed:
            event.accept()
            return True
        return False
