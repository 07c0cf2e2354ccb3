"""Wrapped lines of spans, laid out and drawn, with dice as chips."""

from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from tracker.drawing.colors import Colors
from tracker.drawing.icons import draw_icon
from tracker.text.spans import BOLD_STYLES, Line, Span, Spans, Style, utf16_length
from tracker.ui.widgets.text import shortened

_CHIPS = (Style.DIE, Style.HARMING_DIE, Style.ALARM)
_UNBROKEN = (*_CHIPS, Style.HARM, Style.GOOD)
_PAD, _INDENT, _LEADING = 3, 14, 3


class Look(NamedTuple):
    font: QFont
    colors: Colors
    width: int
    line_height: int
    link_width: int = 0  # kept free beside the first line
    is_narrow: bool = False  # so that a line's working is left out


class Passage:
    """Some lines of spans to be drawn. Each is laid out when it first comes into view."""

    def __init__(self, lines: Sequence[Line], *, is_ruled: bool = False) -> None:
        self.lines, self.is_ruled = lines, is_ruled  # whether a line is drawn above it
        self._look: Look | None = None
        self._blocks: dict[int, list[_Block]] = {}  # by line
        self._heights: list[float] = []
        self._tab = 0
        self._shows_working = False  # even where it is narrow

    def toggle_working(self) -> None:
        self._shows_working, self._look = not self._shows_working, None

    def is_brief(self, look: Look) -> bool:
        return look.is_narrow and not self._shows_working

    def height(self, look: Look) -> int:
        """Return the height, counting any line not yet laid out as one that does not wrap."""
        laid_out = self._look is look
        lines = sum(self._heights) if laid_out else len(self.lines) * (look.line_height + _LEADING)
        return ceil(lines) + 2 * _PAD - _LEADING + 1

    def lay_out(self, look: Look, top: int, bottom: int) -> list[tuple[float, "_Block"]]:
        """Lay out what lies between two heights, and return each block after its own top."""
        if self._look is not look:
            self._look, self._blocks = look, {}
            self._heights = [look.line_height + _LEADING] * len(self.lines)
            labels = ["Unharmed", *map(_label, self.lines)]
            self._tab = _INDENT + 8 + max(map(QFontMetrics(look.font).horizontalAdvance, labels))
        found, y = [], float(_PAD)
        for index, line in enumerate(self.lines):
            if y < bottom and y + self._heights[index] > top:
                if index not in self._blocks:
                    self._blocks[index] = self._set(line, look, 0 if index else look.link_width)
                    self._heights[index] = self._blocks[index][-1].bottom
                found += [(y, block) for block in self._blocks[index]]
            y += self._heights[index]
        return found

    def _set(self, line: Line, look: Look, kept_free: int) -> list["_Block"]:
        font, colors, width = look.font, look.colors, look.width - kept_free
        left = self._tab if line.label else _PAD
        spans = line.brief if line.brief and self.is_brief(look) else line.spans
        text = _Block(spans, font, colors, QRectF(left, 0, max(40, width - left - _PAD), 0))
        if not line.label:
            return [text]
        return [_Block([Span(_label(line))], font, colors, QRectF(_INDENT, 0, width, 0)), text]


def _label(line: Line) -> str:
    return shortened(line.label, 18)


class _Block:
    def __init__(self, spans: Spans, font: QFont, colors: Colors, area: QRectF) -> None:
        text, end, formats, chips, icons = "", 0, [], [], []
        metrics = QFontMetrics(font)
        self._icon_size = round(1.6 * metrics.capHeight())
        for span in spans:
            shown = span.text.replace("\n", "\u2028")
            if span.style is Style.ICON:
                shown = "\u00a0" * ceil((self._icon_size + _PAD) / metrics.horizontalAdvance(" "))
                icons.append((end, end + len(shown), span.text))
            if span.style in _CHIPS:
                shown = f" {shown} "
            if span.style in _UNBROKEN:
                shown = shown.replace(" ", "\u00a0")
            start, end, text = end, end + utf16_length(shown), text + shown
            formats.append(_format(start, end - start, span.style, colors))
            if span.style in _CHIPS:
                chips.append((start, end, span.style))
        self.layout = QTextLayout(text, font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.layout.setTextOption(option)
        self.layout.setFormats(formats)
        self.layout.setCacheEnabled(True)
        self.bottom = area.top()
        self.layout.beginLayout()
        hang = metrics.horizontalAdvance(text[: icons[0][1]]) if icons and not icons[0][0] else 0
        while (line := self.layout.createLine()).isValid():
            indent = hang if line.lineNumber() else 0  # so that no words stand under a first icon
            line.setLineWidth(area.width() - indent)
            line.setPosition(QPointF(area.left() + indent, self.bottom))
            self.bottom += line.height() + _LEADING
        self.layout.endLayout()
        self.icons = [(self._rect(start, end), name) for start, end, name in icons]
        self.chips = [(self._rect(start, end), style) for start, end, style in chips]

    def draw(self, painter: QPainter, colors: Colors, top: float) -> None:
        for rect, style in self.chips:
            outline = style is Style.DIE
            painter.setPen(QColor(colors.edge if outline else colors.alarm))
            painter.setBrush(Qt.BrushStyle.NoBrush if outline else QColor(colors.alarm))
            painter.drawRoundedRect(rect.translated(0, top), 3, 3)
        for rect, name in self.icons:
            line = rect.translated(0, top).toRect()
            draw_icon(painter, name, colors.muted, line.left(), line, self._icon_size)
        self.layout.draw(painter, QPointF(0, top))

    def _rect(self, start: int, end: int) -> QRectF:
        line = self.layout.lineForTextPosition(start)
        left, right = sorted(line.cursorToX(place)[0] for place in (start, end))  # type: ignore[index, unused-ignore]
        return QRectF(round(left) + 0.5, line.y() + 1.5, round(right - left) - 1, line.height() - 2)


def _format(start: int, length: int, style: Style, colors: Colors) -> QTextLayout.FormatRange:
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = start, length, _look(style, colors)  # type: ignore[attr-defined, unused-ignore]
    return span


@cache
def _look(style: Style, colors: Colors) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(colors.of(style)))
    look.setFontItalic(style is Style.QUOTE)
    if style in BOLD_STYLES:
        look.setFontWeight(QFont.Weight.Bold)
    return look
