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

from tracker.reports.spans import Line, Span, Spans, Style
from tracker.ui import theme
from tracker.ui.widgets.text import shortened

_CHIPS = (Style.DIE, Style.HARMING_DIE, Style.ALARM)
_UNBROKEN = (*_CHIPS, Style.HARM, Style.GOOD)
_PAD, _INDENT, _LEADING = 4, 12, 2


class Look(NamedTuple):
    font: QFont
    colors: theme.Colors
    width: int


class Passage:
    """Keeps its layout for as long as it is given the very same look."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self._look: Look | None = None
        self._blocks: list[_Block] = []
        self._height = 0

    def height(self, look: Look, line_height: int) -> int:
        """A guess that no line wraps, until it has been laid out."""
        guess = len(self.lines) * (line_height + _LEADING) + 2 * _PAD - _LEADING + 1
        return self._height if self._look is look else guess

    def lay_out(self, look: Look) -> int:
        if self._look is not look:
            self._look, self._blocks = look, []
            font, colors, width = look
            labels = [shortened(line.label, 18) for line in self.lines]
            tab = (
                _INDENT + 8 + max(map(QFontMetrics(font).horizontalAdvance, [*labels, "Unharmed"]))
            )
            top = float(_PAD)
            for line, label in zip(self.lines, labels, strict=True):
                left = tab if label else _PAD
                if label:
                    self._blocks.append(
                        _Block([Span(label)], font, colors, QRectF(_INDENT, top, width, 0))
                    )
                area = QRectF(left, top, max(40, width - left - _PAD), 0)
                self._blocks.append(_Block(line.spans, font, colors, area))
                top = self._blocks[-1].bottom
            self._height = ceil(top) + _PAD - _LEADING + 1
        return self._height

    def draw(self, painter: QPainter, colors: theme.Colors) -> None:
        for block in self._blocks:
            block.draw(painter, colors)


class _Block:
    def __init__(self, spans: Spans, font: QFont, colors: theme.Colors, area: QRectF) -> None:
        text, end, formats, chips = "", 0, [], []
        for span in spans:
            shown = span.text.replace("\n", "\u2028")
            if span.style in _CHIPS:
                shown = f" {shown} "
            if span.style in _UNBROKEN:
                shown = shown.replace(" ", "\u00a0")
            start, end, text = end, end + _length(shown), text + shown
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
        while (line := self.layout.createLine()).isValid():
            line.setLineWidth(area.width())
            line.setPosition(QPointF(area.left(), self.bottom))
            self.bottom += line.height() + _LEADING
        self.layout.endLayout()
        self.chips = [(self._rect(start, end), style) for start, end, style in chips]

    def draw(self, painter: QPainter, colors: theme.Colors) -> None:
        for rect, style in self.chips:
            outline = style is Style.DIE
            painter.setPen(QColor(colors.edge if outline else colors.alarm))
            painter.setBrush(Qt.BrushStyle.NoBrush if outline else QColor(colors.alarm))
            painter.drawRoundedRect(rect, 3, 3)
        self.layout.draw(painter, QPointF())

    def _rect(self, start: int, end: int) -> QRectF:
        line = self.layout.lineForTextPosition(start)
        left, right = sorted(line.cursorToX(place)[0] for place in (start, end))  # type: ignore[index, unused-ignore]
        return QRectF(round(left) + 0.5, line.y() + 1.5, round(right - left) - 1, line.height() - 2)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # as Qt counts


def _format(start: int, length: int, style: Style, colors: theme.Colors) -> QTextLayout.FormatRange:
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = start, length, _look(style, colors)  # type: ignore[attr-defined, unused-ignore]
    return span


@cache
def _look(style: Style, colors: theme.Colors) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(colors.of(style)))
    look.setFontItalic(style is Style.QUOTE)
    if style in theme.BOLD_STYLES:
        look.setFontWeight(QFont.Weight.Bold)
    return look
