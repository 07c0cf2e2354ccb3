"""Ticks, dropdowns and fields, each with an accessible name and without Qt's traps."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Slot
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from tracker.drawing.icons import draw_icon
from tracker.engine.errors import Refused
from tracker.engine.limits import Length, Range
from tracker.ui import theme
from tracker.ui.widgets.focus import hand_focus_home, swallow_closing_click
from tracker.ui.widgets.keys import pastes_a_table
from tracker.ui.widgets.measures import control_height, icon_size
from tracker.ui.widgets.text import literal, name_control, set_tip

T = TypeVar("T")
_Key = QKeySequence.StandardKey
_INSET = 7  # pixels between a border and what it holds
_HISTORY_KEYS = (_Key.Undo, _Key.Redo)
IMPORTS_TABLES = "imports_tables"  # the property of a window that takes a pasted table itself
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


class Tick(QCheckBox):
    def __init__(self, text: str, on: bool = False, name: str = "", tip: str = "") -> None:
        super().__init__(literal(text))
        self.setChecked(on)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self, tip)
        name_control(self, text, name, tip)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hand_focus_home(self)
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """A double click ticks it once."""


class Dropdown(QComboBox, Generic[T]):
    """A dropdown whose values are kept in Python, since Qt's item data changes their types."""

    least_letters = 10  # that it shows of a long choice when it is short of room

    def __init__(
        self,
        name: str,
        options: Iterable[tuple[T, str]] = (),
        icon: Callable[[T], str] | None = None,
    ) -> None:
        """Make the dropdown. `icon` names the icon that stands before a chosen value."""
        super().__init__()
        self._icon = icon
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
            self.updateGeometry()

    def select(self, value: T) -> "Dropdown[T]":
        values = [each for each, _ in self._options]
        self.setCurrentIndex(values.index(value) if value in values else 0)
        return self

    def snug(self) -> "Dropdown[T]":
        """Be no wider than the longest choice."""
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        return self

    def sizeHint(self) -> QSize:
        icon = icon_size(self) + _INSET if self._icon else 0
        return QSize(self._width_for(40) + icon, control_height(self))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._width_for(self.least_letters), control_height(self))

    def paintEvent(self, _event: QPaintEvent) -> None:
        """Paint the choice, and its icon if both fit."""
        size, metrics, text = icon_size(self), self.fontMetrics(), self.currentText()
        ink = theme.colors().ink if self.isEnabled() else theme.colors().edge
        room = self.rect().adjusted(_INSET, 0, -size - 3, 0)
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        with QPainter(self) as painter:
            self.style().drawComplexControl(
                QStyle.ComplexControl.CC_ComboBox, option, painter, self
            )
            draw_icon(painter, "chevron-down", ink, room.right() + 2, room, size - 3)
            spare = room.width() - metrics.horizontalAdvance(text)
            if self._icon and self._options and spare >= size + _INSET:
                draw_icon(painter, self._icon(self.value), ink, _INSET, room, size)
                room.setLeft(size + 2 * _INSET)
            elif spare < 0:
                text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room.width())
            painter.setPen(ink)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)

    def _width_for(self, letters: int) -> int:
        """Return the width that shows so many letters of any choice."""
        widths = (self.fontMetrics().horizontalAdvance(t[:letters]) for _, t in self._options)
        return max(widths, default=0) + icon_size(self) + _INSET + 4

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(_Key.Paste):  # which Qt would take for a letter to search by
            event.ignore()
        else:
            super().keyPressEvent(event)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.sizeHint().width())
        if not self._has_opened:
            self._has_opened = True
            self.view().pressed.connect(self._note_mouse)  # the list is slow to make any sooner
        super().showPopup()
        swallow_closing_click(self.view().window())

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
    selects_on_click = False  # as a number should, since it is typed over and not added to

    def __init__(self, name: str, text: str = "", hint: str = "", icon: str = "") -> None:
        super().__init__(text)
        self._icon, self._lead = icon, ""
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

    def show_unless_edited(self, text: str) -> None:
        if not self.isModified() and self.text() != text:
            self.give(text)

    def lead_with(self, name: str) -> None:
        """Give the field this name, and show it inside, between the icon and the text."""
        if name != self._lead:
            self._lead = name
            self.setAccessibleName(name)
            self._make_room_for_the_icon()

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

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), control_height(self))

    def minimumSizeHint(self) -> QSize:
        return QSize(5 * self.fontMetrics().averageCharWidth(), control_height(self))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.window().property(IMPORTS_TABLES) and pastes_a_table(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self.selects_on_click and not self.hasSelectedText():
            self.selectAll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room_for_the_icon()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._icon:
            with QPainter(self) as painter:
                colors, size = theme.colors(), icon_size(self)
                draw_icon(painter, self._icon, colors.ink, _INSET, self.rect(), size)
                painter.setPen(colors.muted)
                lead = self.rect().adjusted(size + 2 * _INSET, 0, 0, 0)
                painter.drawText(lead, Qt.AlignmentFlag.AlignVCenter, self._lead)

    def _make_room_for_the_icon(self) -> None:
        if self._icon:
            lead = self.fontMetrics().horizontalAdvance(f"{self._lead} ") if self._lead else 0
            self.setTextMargins(icon_size(self) + _INSET + lead, 0, 0, 0)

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
    selects_on_click = True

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
        width = self.fontMetrics().horizontalAdvance("0" * self.digits) + 20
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
