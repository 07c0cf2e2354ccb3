"""Labels that never take a user's text for markup."""

import re
from functools import cached_property
from html import escape

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from tracker.drawing.icons import draw_icon
from tracker.engine.bidi import closed, isolated, without_isolates
from tracker.text.spans import BOLD_STYLES, Spans, Style, plain
from tracker.ui import theme
from tracker.ui.widgets.measures import icon_size
from tracker.ui.widgets.speech import Voice

_BEFORE_A_LAST_NUMBER = re.compile(r" (?=\(?\d+\)?$)")


def literal(text: str) -> str:
    """Escape text for a button, tick or menu, where `&` would make a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    """Set a tooltip, and a plain description so that a screen reader is not given markup."""
    widget.setToolTip(tooltip(text))
    widget.setAccessibleDescription(text)


def name_control(control: QWidget, text: str, name: str, tip: str) -> None:
    """Name a button or a tick for screen readers.

    The name hides the text, so a text that says more becomes the description.
    """
    control.setAccessibleName(name or text)
    control.setAccessibleDescription(tip if text in (name or text) else text)


def shortened(text: str, most: int = 24) -> str:
    """Shorten a text in the middle, keeping whole words and the end that tells namesakes apart."""
    if len(text) <= most:
        return text
    bare = without_isolates(text)
    end = bare.rpartition(" ")[2]
    end = end if 4 <= len(end) <= most // 3 else bare[-4:]
    start = text[: most - len(end)]
    words = start.rpartition(" ")[0]
    return f"{closed(words if len(words) >= most // 2 else start[:-1])}…{isolated(end)}"


class Label(QLabel):
    def __init__(self, text: str = "", look: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(look)
        self.setWordWrap(wrap)
        self.setText(text)

    def restyle(self, look: str) -> None:
        if look != self.objectName():
            self.setObjectName(look)
            self.style().unpolish(self)
            self.style().polish(self)

    @cached_property
    def voice(self) -> Voice:
        return Voice(self)

    def answer(self, text: str) -> None:
        """Show and announce text that answers what the GM has just done or typed."""
        if text != self.text() and self.window().isVisible():
            self.voice.say_after_a_pause(text)
        self.setText(text)


class Problem(Label):
    """A message beside a field, which takes no room until there is one."""

    def __init__(self) -> None:
        super().__init__(look="problem", wrap=True)
        self.hide()

    def tell(self, message: str = "") -> None:
        if message != self.text():
            self.voice.say_after_a_pause(message, 0)  # once, and when its dialog has opened
        self.setText(message)
        self.setVisible(bool(message))


class ElidedLabel(Label):
    """A label that is cut short with an ellipsis where it has no room."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class IconLabel(Label):
    def __init__(self, icon: str) -> None:
        super().__init__()
        self.icon_name = icon

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.text()) + self._indent + 1
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_icon(painter, self.icon_name, theme.colors().ink, 0, self.rect(), icon_size(self))
            words = self.rect().adjusted(self._indent, 0, 0, 0)
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self.text())

    @property
    def _indent(self) -> int:
        return icon_size(self) + 5


class SpanLabel(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self._spans: Spans = []
        self._scale = 1.0
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self.setSizePolicy(policy)

    @property
    def plain(self) -> str:
        return plain(self._spans)

    def show_spans(self, spans: Spans, scale: float = 1) -> None:
        if (spans, scale) != (self._spans, self._scale):
            self._spans, self._scale = spans, scale
            self.setAccessibleName(self.plain)  # its own text is markup
            self._render()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in theme.LOOK_CHANGES:
            self._render()
        super().changeEvent(event)

    def _render(self) -> None:
        colors, parts = theme.colors(), []
        for span in self._spans:
            css = f"color: {colors.of(span.style)}; white-space: pre-wrap;"
            css += "font-weight: bold;" if span.style in BOLD_STYLES else ""
            css += "font-style: italic;" if span.style is Style.QUOTE else ""
            text = escape(span.plain).replace("\n", "<br>")
            text = _BEFORE_A_LAST_NUMBER.sub("&nbsp;", text)  # as in "Guard 2"
            if span.style is Style.ALARM:
                css, text = f"{css}background: {colors.alarm};", f"&nbsp;{text}&nbsp;"
            elif span.text == " ":  # it ties a name to its number, and that to its dice
                text = "&nbsp;"
            elif span.is_die:
                ground = colors.alarm if span.style is Style.HARMING_DIE else colors.line
                css += f"background: {ground};"
                css += f"color: {colors.ink};" if span.style is Style.DIE else ""
                text = f"&#8239;{escape(span.text)}&#8239;"
            parts.append(f"<span style='{css}'>{text}</span>")
        size = self.font().pointSizeF() * self._scale
        self.setText(f"<div style='font-size: {size:.1f}pt'>{''.join(parts)}</div>")
