"""Keeping a window, with its frame, on a screen."""

from PySide6.QtCore import QMargins, QRect
from PySide6.QtGui import QGuiApplication, QScreen

# Allowed for, since a window's own frame is not known until after it has been shown.
_FRAME = QMargins(4, 28, 4, 6)


def room_on(screen: QScreen) -> QRect:
    return screen.availableGeometry().marginsRemoved(_FRAME)


def is_wayland() -> bool:
    """Return whether this is Wayland, where a window can neither learn nor choose its place."""
    return QGuiApplication.platformName().startswith("wayland")


def fitted_into(room: QRect, wanted: QRect) -> QRect:
    rect = QRect(wanted.topLeft(), wanted.size().boundedTo(room.size()))
    rect.moveLeft(max(room.left(), min(rect.left(), room.right() - rect.width() + 1)))
    rect.moveTop(max(room.top(), min(rect.top(), room.bottom() - rect.height() + 1)))
    return rect
