"""Putting the keyboard and the pointer right after a click."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLineEdit, QWidget

HOME = "home"  # the object name of the field that typing goes to after a click


def home_of(widget: QWidget) -> QLineEdit | None:
    home: QLineEdit | None = widget.window().findChild(QLineEdit, HOME)
    return home


def hand_focus_home(widget: QWidget) -> None:
    """Give the keyboard back to the line after a click. In a dialog it does nothing."""
    if home := home_of(widget):
        home.setFocus()


def check_pointer(widget: QWidget) -> None:
    """Stop a widget from looking pointed at if the pointer has gone.

    Qt does not tell it when that happens under a menu or a popup, or while it is hidden.
    """
    if widget.underMouse() and not widget.rect().contains(widget.mapFromGlobal(QCursor.pos())):
        widget.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    widget.update()  # even if Qt has noticed, since it then does not repaint
