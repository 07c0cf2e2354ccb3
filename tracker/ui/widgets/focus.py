"""Giving the keyboard back to the line, so that typing after a click is never lost."""

from PySide6.QtWidgets import QLineEdit, QWidget

HOME = "home"  # the object name of the field that typing goes to after a click


def home_of(widget: QWidget) -> QLineEdit | None:
    home: QLineEdit | None = widget.window().findChild(QLineEdit, HOME)
    return home


def hand_focus_home(widget: QWidget) -> None:
    """Give the keyboard back to the line after a click. In a dialog it does nothing."""
    if home := home_of(widget):
        home.setFocus()
