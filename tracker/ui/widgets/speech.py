"""Telling a screen reader what the window has just said, wherever the focus is."""

from PySide6 import QtGui  # naming its accessibility classes here would build them at launch
from PySide6.QtCore import QTimer, Slot
from PySide6.QtWidgets import QWidget

_TYPING_PAUSE = 600  # milliseconds


class Voice(QTimer):
    """Announces text to screen readers for one widget, and is silent while that is hidden."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget, self._text = widget, ""
        self.setSingleShot(True)
        self.timeout.connect(self._speak)

    def say(self, text: str) -> None:
        self._text = text
        self.stop()
        self._speak()

    def say_after_a_pause(self, text: str, pause: int = _TYPING_PAUSE) -> None:
        """Announce text after a pause, unless newer text replaces it first."""
        self._text = text
        self.start(pause)

    @Slot()
    def _speak(self) -> None:
        if self._text and self._widget.isVisible():
            announcement = QtGui.QAccessibleAnnouncementEvent(self._widget, self._text)
            QtGui.QAccessible.updateAccessibility(announcement)
