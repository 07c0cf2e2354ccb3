"""Buttons, ticks, dropdowns and fields, each with an accessible name and without Qt's traps."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Slot
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from tracker.engine.errors import Refused
from tracker.engine.limits import Length, Range
from tracker.ui.widgets.keys import ENTER_KEYS, key_text
from tracker.ui.widgets.text import literal, set_tip

T = TypeVar("T")
_Key = QKeySequence.StandardKey
HOME = "home"  # the object name of the field that typing goes to after a click
_HISTORY_KEYS = (_Key.Undo, _Key.Redo)
_EDITING_KEYS = (_Key.SelectAll, _Key.Cut, _Key.Copy, _Key.Paste)


class BadEntry(Refused):
    """A refusal that knows which field to stand beside."""

    def __init__(self, message: str, widget: QWidget) -> None:
        super().__init__(message)
        self.widget = widget


@contextmanager
def beside(field: QWidget) -> Iterator[None]:
    """Make any refusal from the block stand beside this field."""
    try:
        yield
    except Refused as refusal:
        raise BadEntry(str(refusal), field) from None


def home_of(widget: QWidget) -> QLineEdit | None:
    home: QLineEdit | None = widget.window().findChild(QLineEdit, HOME)
    return home


def hand_focus_home(widget: QWidget) -> None:
    """Give the keyboard back to the line after a click. In a dialog it does nothing."""
    if home := home_of(widget):
        home.setFocus()


def _name_button(button: QWidget, text: str, name: str, tip: str) -> None:
    """Name a button for screen readers.

    The name hides the text, so a text that says more becomes the description.
    """
    button.setAccessibleName(name or text)
    button.setAccessibleDescription(tip if text in (name or text) else text)


class Button(QPushButton):
    repeats = False  # whether the second click of a double click is another press

    def __init__(
        self, text: str, slot: Callable[[], object] | None = None, look: str = "", tip: str = ""
    ) -> None:
        super().__init__()
        self.setObjectName(look)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._tip = tip
        set_tip(self, tip)
        self.say(text)
        if slot is not None:
            self.clicked.connect(slot)

    def say(self, text: str, name: str = "") -> None:
        self.setText(literal(text))
        _name_button(self, text, name, self._tip)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter press the button that has the focus, and not a dialog's default."""
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hand_focus_home(self)
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second click of a double click."""
        if self.repeats:
            super().mouseDoubleClickEvent(event)

    def with_menu(self) -> QMenu:
        menu = QMenu(self)
        self.setMenu(menu)
        self.setObjectName(self.objectName() or "dropdown")
        return menu


class ActionButton(Button):
    """Does what a menu item does, and is disabled with it.

    A panel may disable the button alone, so that the item's key can still say why it is refused.
    """

    _follows_check = False

    def __init__(self, action: QAction, text: str, look: str = "", tip: str = "") -> None:
        keys = key_text(action)
        super().__init__(
            text, action.trigger, look, f"{tip} ({keys})" if tip and keys else tip or keys
        )
        self.setEnabled(action.isEnabled())
        action.enabledChanged.connect(self.setEnabled)

    def follow_check(self, action: QAction) -> None:
        self._follows_check = True
        self.setCheckable(True)
        self.setChecked(action.isChecked())
        action.toggled.connect(self.setChecked)

    def nextCheckState(self) -> None:
        if not self._follows_check:  # then the action decides
            super().nextCheckState()


class Tick(QCheckBox):
    def __init__(self, text: str, on: bool = False, name: str = "", tip: str = "") -> None:
        super().__init__(literal(text))
        self.setChecked(on)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self, tip)
        _name_button(self, text, name, tip)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hand_focus_home(self)
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """A double click ticks it once."""


class Dropdown(QComboBox, Generic[T]):
    """A dropdown whose values are kept in Python, since Qt's item data changes their types."""

    def __init__(self, name: str, options: Iterable[tuple[T, str]] = ()) -> None:
        super().__init__()
        self._options: list[tuple[T, str]] = []
        self._by_mouse = self._has_opened = False
        self.setAccessibleName(name)
        self.setAccessibleDescription(name)  # on Linux and a Mac, Qt gives its value as its name
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.offer(options)

    @property
    def value(self) -> T:
        return self._options[self.currentIndex()][0]

    def offer(self, options: Iterable[tuple[T, str]]) -> None:
        if (options := list(options)) != self._options:
            self._options = options
            self.clear()
            self.addItems([text for _, text in options])

    def select(self, value: T) -> "Dropdown[T]":
        values = [each for each, _ in self._options]
        self.setCurrentIndex(values.index(value) if value in values else 0)
        return self

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        widest = max((metrics.horizontalAdvance(text) for _, text in self._options), default=0)
        return QSize(min(widest, 40 * metrics.averageCharWidth()) + 40, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(12 * self.fontMetrics().averageCharWidth(), super().minimumSizeHint().height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.sizeHint().width())
        if not self._has_opened:
            self._has_opened = True
            self.view().pressed.connect(self._note_mouse)  # the list is slow to make any sooner
        super().showPopup()

    def hidePopup(self) -> None:
        super().hidePopup()
        if self._by_mouse:
            self._by_mouse = False
            hand_focus_home(self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_mouse = event.button() is Qt.MouseButton.LeftButton
        super().mousePressEvent(event)
        if not self._by_mouse:
            hand_focus_home(self)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        hand_focus_home(self)  # its first click was on whatever stood here before

    @Slot()
    def _note_mouse(self) -> None:
        self._by_mouse = True

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel is for scrolling, and must not change a choice on the way


class TextField(QLineEdit):
    def __init__(self, name: str, text: str = "", hint: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.about = name  # what its words are kept under if they go unsaved; blank keeps none
        self._given = text

    @property
    def unsaved_text(self) -> str:
        return self.text().strip() if self.isModified() and self.text() != self._given else ""

    def give(self, text: str) -> None:
        """Show text that is saved already."""
        self._given = text
        self.setText(text)

    def type_over(self, text: str) -> None:
        self.selectAll()
        self.insert(text)

    @Slot()
    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def checked(self, length: Length) -> str:
        with beside(self):
            return length.check(self.text())

    def event(self, event: QEvent) -> bool:
        is_press = event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
        if is_press and isinstance(event, QKeyEvent) and self._leaves_to_window(event):
            event.ignore()
            return False
        return super().event(event)

    def _leaves_to_window(self, event: QKeyEvent) -> bool:
        """Return whether a key is for the window's actions, though Qt would give it to the field.

        That is undo while no edit is pending, and Ctrl with most letters.
        """
        if any(map(event.matches, _HISTORY_KEYS)):
            return not (self.isModified() and self.text())
        is_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
        with_control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        return is_letter and with_control and not any(map(event.matches, _EDITING_KEYS))


class NumberField(TextField):
    """A field for a whole number. A spin box would clamp a wrong number in silence."""

    digits = 4  # that it has room for

    def __init__(self, limit: Range, value: int | None = None, name: str = "") -> None:
        super().__init__(name or limit.label, "" if value is None else str(value))
        self.limit, self.about = limit, ""
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    @property
    def value(self) -> int:
        return self.parsed(self.limit, self.text())

    @property
    def value_if_any(self) -> int | None:
        return self.value if self.text().strip() else None

    def parsed(self, limit: Range, text: str) -> int:
        with beside(self):
            return limit.parse(text)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("0" * self.digits) + 16
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class TextArea(QPlainTextEdit):
    def __init__(self, name: str, text: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.about = name
        self._given = self.toPlainText()

    @property
    def unsaved_text(self) -> str:
        changed = not self.isReadOnly() and self.toPlainText() != self._given
        return self.toPlainText().strip() if changed else ""

    def give(self, text: str) -> None:
        """Show text that is saved already."""
        self._given = text
        self.setPlainText(text)

    def type_over(self, text: str) -> None:
        self.selectAll()
        self.insertPlainText(text)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 5 * self.fontMetrics().lineSpacing())
