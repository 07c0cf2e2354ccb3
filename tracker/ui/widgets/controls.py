"""Buttons, ticks, dropdowns and fields, each with an accessible name and without Qt's traps."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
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
from tracker.ui.widgets.text import literal, tooltip

T = TypeVar("T")
_Key = QKeySequence.StandardKey
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_HISTORY_KEYS = (_Key.Undo, _Key.Redo)
_EDITING_KEYS = (_Key.SelectAll, _Key.Cut, _Key.Copy, _Key.Paste)


class BadEntry(Refused):
    """A refusal that knows which field to stand beside."""

    def __init__(self, message: str, widget: QWidget) -> None:
        super().__init__(message)
        self.widget = widget


class Button(QPushButton):
    def __init__(
        self, text: str, slot: Callable[[], object] | None = None, look: str = "", tip: str = ""
    ) -> None:
        super().__init__()
        self.setObjectName(look)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the cursor where it was
        self.setToolTip(tooltip(tip))
        self.say(text)
        if slot is not None:
            self.clicked.connect(slot)

    def say(self, text: str, name: str = "") -> None:
        self.setText(literal(text))
        self.setAccessibleName(name or text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, not a dialog's default."""
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def with_menu(self) -> QMenu:
        menu = QMenu(self)
        self.setMenu(menu)
        self.setObjectName(self.objectName() or "dropdown")
        return menu


class Tick(QCheckBox):
    def __init__(self, text: str, on: bool = False, name: str = "", tip: str = "") -> None:
        super().__init__(literal(text))
        self.setChecked(on)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(name or text)
        self.setToolTip(tooltip(tip))


class Dropdown(QComboBox, Generic[T]):
    """Keeps its values in Python, since item data does not come back as it went in."""

    def __init__(self, name: str, options: Iterable[tuple[T, str]] = ()) -> None:
        super().__init__()
        self._options: list[tuple[T, str]] = []
        self.setAccessibleName(name)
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
        super().showPopup()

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

    def type_over(self, text: str) -> None:
        self.selectAll()
        self.insert(text)

    def checked(self, length: Length) -> str:
        try:
            return length.check(self.text())
        except Refused as refusal:
            raise BadEntry(str(refusal), self) from None

    def event(self, event: QEvent) -> bool:
        is_press = event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
        if is_press and isinstance(event, QKeyEvent) and self._leaves_to_window(event):
            event.ignore()
            return False
        return super().event(event)

    def _leaves_to_window(self, event: QKeyEvent) -> bool:
        """With no edit pending, undo is the campaign's. Qt also claims Ctrl+E and its kin."""
        if any(map(event.matches, _HISTORY_KEYS)):
            return not (self.isModified() and self.text())
        is_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
        with_control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        return is_letter and with_control and not any(map(event.matches, _EDITING_KEYS))


class NumberField(TextField):
    """Not a spin box, which would clamp a wrong number in silence."""

    def __init__(self, limit: Range, value: int | None = None, name: str = "") -> None:
        super().__init__(name or limit.label, "" if value is None else str(value))
        self._limit, self.about = limit, ""
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    @property
    def value(self) -> int:
        try:
            return self._limit.parse(self.text())
        except Refused as refusal:
            raise BadEntry(str(refusal), self) from None

    @property
    def value_or_none(self) -> int | None:
        return self.value if self.text().strip() else None

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("0000") + 16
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

    def type_over(self, text: str) -> None:
        self.selectAll()
        self.insertPlainText(text)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 5 * self.fontMetrics().lineSpacing())
