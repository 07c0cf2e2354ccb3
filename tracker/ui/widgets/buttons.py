"""Buttons with an icon beside their words, which give up the icon before they cut the words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Slot
from PySide6.QtGui import (
    QAction,
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QShowEvent,
)
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QSizePolicy

from tracker.drawing.colors import Colors
from tracker.drawing.icons import draw_icon
from tracker.drawing.typeface import restyled
from tracker.ui import theme
from tracker.ui.widgets.focus import check_pointer, hand_focus_home
from tracker.ui.widgets.keys import ENTER_KEYS, key_text
from tracker.ui.widgets.layout import padded, row
from tracker.ui.widgets.measures import control_height, em, icon_size
from tracker.ui.widgets.menu import Menu, icon_name
from tracker.ui.widgets.text import literal, name_control, set_tip

_GAP, _LEAST_PADDING, _RADIUS = 5, 4, 6  # pixels


class _Look(NamedTuple):
    """How a button is painted. Each colour is the name of one of the theme's, or blank for none."""

    ink: str
    fill: str = ""
    border: str = ""
    bold: bool = False


_LOOKS = {
    "": _Look("ink", "card", "edge"),
    "primary": _Look("on_fill", "primary", "primary", bold=True),
    "danger": _Look("on_fill", "alarm", "alarm", bold=True),
    "good": _Look("good", "card", "edge"),
    "destroys": _Look("harm", "card", "harm"),
    "link": _Look("good"),
    "harm": _Look("harm"),
    "quiet": _Look("ink"),
    "segment": _Look("ink"),
    "row": _Look("ink", "tile"),
}
_CHOSEN = _Look("good", "card", "good", bold=True)


class Button(QPushButton):
    repeats = False  # whether the second click of a double click is another press
    has_arrow = False  # whether it shows that something drops from it
    alignment = Qt.AlignmentFlag.AlignHCenter

    def __init__(
        self,
        text: str,
        slot: Callable[[], object] | None = None,
        look: str = "",
        tip: str = "",
        icon: str = "",
    ) -> None:
        super().__init__()
        self.look, self.icon_name, self._tip = look, icon, tip
        self._words, self._has_words = "", True
        self._room_for: Sequence[str] = ()
        self.setAutoDefault(False)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        set_tip(self, tip)
        self.say(text)
        if slot is not None:
            self.clicked.connect(slot)

    def say(self, text: str, name: str = "") -> None:
        self._words = text
        self.setText(literal(text))
        name_control(self, text, name, self._tip)

    def restyle(self, look: str, icon: str = "") -> None:
        if (look, icon) != (self.look, self.icon_name):
            self.look, self.icon_name = look, icon
            self.update()

    def show_words(self, shown: bool) -> "Button":
        """Show the words beside the icon, or else the icon alone with the words as its tooltip."""
        if shown != self._has_words:
            self._has_words = shown
            tip = "\n".join(filter(None, ("" if shown else self.accessibleName(), self._tip)))
            set_tip(self, tip)
            self.updateGeometry()
        return self

    def keep_room_for(self, *texts: str) -> None:
        """Stay as wide as the widest of these texts, so that its neighbours hold still."""
        self._room_for = texts
        self.updateGeometry()

    def with_menu(self, menu: Menu | None = None) -> Menu:
        menu = menu or Menu(self)
        self.setMenu(menu)
        menu.aboutToHide.connect(self._check_pointer)
        self.has_arrow = True
        return menu

    def sizeHint(self) -> QSize:
        is_boxed = bool(_LOOKS[self.look].border)
        padding = round(0.8 * em(self)) if is_boxed and self._has_words else _LEAST_PADDING + 2
        height = control_height(self) - (em(self) // 2 if self.look == "link" else 0)
        return QSize(self._content_width(with_icon=True) + 2 * padding, height)

    def minimumSizeHint(self) -> QSize:
        width = self._content_width(with_icon=not self._has_words) + 2 * _LEAST_PADDING
        return QSize(width, self.sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter press the button that has the focus, and not a dialog's default."""
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hand_focus_home(self)
        super().mousePressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._check_pointer()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second click of a double click."""
        if self.repeats:
            super().mouseDoubleClickEvent(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        look = _CHOSEN if self.isChecked() else _LOOKS[self.look]
        colors = theme.colors()
        with QPainter(self) as painter:
            self._paint_box(painter, look, colors)
            font = restyled(self.font(), bold=look.bold)
            font.setUnderline(self.hasFocus())
            painter.setFont(font)
            self.paint_content(painter, getattr(colors, look.ink if self.isEnabled() else "edge"))

    def paint_content(self, painter: QPainter, ink: str) -> None:
        size, room = icon_size(self), self.width() - 2 * _LEAST_PADDING
        has_icon = self.icon_name and (not self._has_words or self._content_width(True) <= room)
        before = size + _GAP if has_icon else 0
        after = size if self.has_arrow and self._has_words else 0
        metrics, text = painter.fontMetrics(), self._words if self._has_words else ""
        if metrics.horizontalAdvance(text) > room - before - after:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room - before - after)
        words = metrics.horizontalAdvance(text) if text else -_GAP
        spare = self.width() - before - words - after
        left = (
            spare - _LEAST_PADDING if self.alignment is Qt.AlignmentFlag.AlignRight else spare // 2
        )
        if has_icon:
            draw_icon(painter, self.icon_name, ink, left, self.rect(), size)
        painter.setPen(QColor(ink))
        line = QRect(left + before, 0, self.width(), self.height())
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)
        if after:
            draw_icon(painter, "chevron-down", ink, left + before + words + 3, line, size - 3)

    @Slot()
    def _check_pointer(self) -> None:
        check_pointer(self)

    def _paint_box(self, painter: QPainter, look: _Look, colors: Colors) -> None:
        fill, border = (QColor(getattr(colors, name, "transparent")) for name in look[1:3])
        is_filled = look.ink == "on_fill"
        if not self.isEnabled():
            fill, border = QColor("transparent"), QColor(colors.line) if look.border else border
        elif self.underMouse() or self.isDown():
            fill = fill.darker(115) if is_filled else QColor(colors.selected)
        if self.hasFocus():
            border = QColor(colors.ink if is_filled else colors.good)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(border, 1))
        painter.setBrush(fill)
        painter.drawRoundedRect(
            QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), _RADIUS, _RADIUS
        )

    def _content_width(self, with_icon: bool) -> int:
        if not self._has_words:
            return icon_size(self)
        metrics = QFontMetrics(self._widest_font())
        words = max(map(metrics.horizontalAdvance, self._room_for or [self._words]))
        icon = icon_size(self) + _GAP if with_icon and self.icon_name else 0
        return icon + words + (icon_size(self) if self.has_arrow else 0)

    def _widest_font(self) -> QFont:
        return restyled(self.font(), bold=_LOOKS[self.look].bold or self.isCheckable())


class ActionButton(Button):
    """A button that does what a menu item does, has its icon, and is greyed with it."""

    _follows_check = False

    def __init__(self, action: QAction, text: str, look: str = "", tip: str = "") -> None:
        keys = key_text(action)
        tip = f"{tip} ({keys})" if tip and keys else tip or keys
        is_bare = look in ("link", "primary")
        super().__init__(text, action.trigger, look, tip, "" if is_bare else icon_name(action))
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


class Segments(QFrame):
    """A row of buttons, of which one is chosen."""

    def __init__(self, buttons: Sequence[Button]) -> None:
        super().__init__()
        self.setObjectName("segments")
        self.buttons, self.group = buttons, QButtonGroup(self)
        for index, button in enumerate(buttons):
            button.setCheckable(True)
            self.group.addButton(button, index)
        self.setLayout(padded(row(*buttons, spacing=0), 0, 0))
