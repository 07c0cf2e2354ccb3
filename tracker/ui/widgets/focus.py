"""Putting the keyboard and the pointer right after a click."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

HOME = "home"  # the object name of the field that typing goes to after a click


def home_of(widget: QWidget) -> QLineEdit | None:
    home: QLineEdit | None = widget.window().findChild(QLineEdit, HOME)
    return home


def hand_focus_home(widget: QWidget) -> None:
    """Give the keyboard back to the line after a click. In a dialog it does nothing."""
    if home := home_of(widget):
        home.setFocus()


def pass_key_to(window: QWidget, event: QKeyEvent) -> None:
    """Have a window act on a key that another received, and ask that it gets the next itself."""
    window = QApplication.activeModalWidget() or window
    window.activateWindow()  # which Wayland may refuse
    field, keys = window.focusWidget() or window, QKeySequence(event.keyCombination())
    action = next((each for each in window.actions() if keys in each.shortcuts()), None)
    claim = QKeyEvent(QEvent.Type.ShortcutOverride, event.key(), event.modifiers(), event.text())
    QApplication.sendEvent(field, claim)  # as Qt does, so that Ctrl+Z can undo typing
    if action is None or claim.isAccepted():
        QApplication.sendEvent(field, event)
    elif not event.isAutoRepeat():
        action.trigger()


def swallow_closing_click(popup: QWidget) -> None:
    """Keep the click that closes a popup from acting on what is under it, as it does on Windows."""
    popup.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)


def check_pointer(widget: QWidget) -> None:
    """Stop a widget from looking pointed at if the pointer has gone.

    Qt does not tell it when that happens under a menu or a popup, or while it is hidden.
    """
    if widget.underMouse() and not widget.rect().contains(widget.mapFromGlobal(QCursor.pos())):
        widget.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    widget.update()  # even if Qt has noticed, since it then does not repaint
