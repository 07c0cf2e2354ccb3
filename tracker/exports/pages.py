"""Pages, filled from the top a line at a time, so that no more than a line is ever held."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from tracker.drawing.colors import LIGHT
from tracker.drawing.typeface import scalable_font, serif_font
from tracker.text.spans import BOLD_STYLES, Line, Span, Spans, Style, utf16_length

DPI = 96
_FILLED = Style.ALARM, Style.HARMING_DIE  # on the screen; on paper they are only coloured
_TEXT, _IN_A_TABLE, _TITLE, _GAP, _INDENT = 13, 12, 24, 6, 18  # pixels


class Pages:
    def __init__(
        self, painter: QPainter, size: QSizeF, turn: Callable[[], object], *, is_paper: bool = True
    ) -> None:
        """Paint on pages of this size, at 96 pixels to the inch. `turn` begins the next."""
        self.painter, self.size, self.is_paper = painter, size, is_paper
        self.top = 0.0
        self._turn = turn

    def make_room(self, height: float) -> bool:
        """Start a new page if this height would not fit, and return whether it did so."""
        if is_full := self.top > 0 and self.top + height > self.size.height():
            self._turn()
            self.top = 0
        return is_full

    @contextmanager
    def scaled(self, scale: float) -> Iterator[None]:
        """Let the block paint at this scale, from the top left of the room that is left."""
        self.painter.save()
        self.painter.translate(0, self.top)
        self.painter.scale(scale, scale)
        yield
        self.painter.restore()

    def title(self, text: str) -> None:
        self.make_room(5 * _TITLE)
        self.painter.setFont(serif_font(_TITLE))
        self.painter.setPen(LIGHT.primary)
        self.top += _TITLE * (1.6 if self.top else 1)
        self.painter.drawText(QPointF(0, self.top), text)
        self.top += _GAP

    def lines(self, lines: Iterable[Line | None], size: int = _TEXT) -> Iterator[None]:
        for line in lines:
            if line:
                self._line(line, size)
            yield

    def _line(self, line: Line, size: int) -> None:
        is_under = bool(line.label) or line.has_bullet
        left = _INDENT if is_under else 0
        self.top += 2 * _GAP if line.is_heading else _GAP / 3 if is_under else _GAP
        self.make_room(0 if is_under else 4 * size)  # so that it stays with what is under it
        spans = [Span(f"{line.label}: " if line.label else ""), *line.spans]
        layout = _wrapped(spans, size, self.size.width() - left)
        for row in map(layout.lineAt, range(layout.lineCount())):
            self.make_room(row.height())
            if line.has_bullet and not row.lineNumber():
                _wrapped([Span("•")], size, _INDENT).draw(self.painter, QPointF(_GAP, self.top))
            row.draw(self.painter, QPointF(left, self.top - row.y()))
            self.top += row.height()

    def table(
        self, headings: Sequence[str], weights: Sequence[int], rows: Iterable[Sequence[str]]
    ) -> Iterator[None]:
        """Paint a table, with its headings again on each page."""
        widths = [self.size.width() * weight / sum(weights) for weight in weights]

        def laid_out(cells: Sequence[str], style: Style) -> list[QTextLayout]:
            pairs = zip(cells, widths, strict=True)
            return [_wrapped([Span(text, style)], _IN_A_TABLE, w - _GAP) for text, w in pairs]

        head = laid_out(headings, Style.HEADING)
        self._row(head, widths)
        for cells in rows:
            row = laid_out(cells, Style.PLAIN)
            if self.make_room(_height_of(row)):
                self._row(head, widths)
            self._row(row, widths)
            yield

    def _row(self, cells: Sequence[QTextLayout], widths: Sequence[float]) -> None:
        for index, cell in enumerate(cells):
            cell.draw(self.painter, QPointF(sum(widths[:index]), self.top + _GAP / 2))
        self.top += _height_of(cells)
        self.painter.setPen(LIGHT.line)
        self.painter.drawLine(QPointF(0, self.top), QPointF(self.size.width(), self.top))


def _height_of(cells: Sequence[QTextLayout]) -> float:
    return max(cell.boundingRect().height() for cell in cells) + _GAP


def _wrapped(spans: Spans, size: int, width: float) -> QTextLayout:
    layout, top = _layout(spans, scalable_font(size)), 0.0
    layout.beginLayout()
    while (row := layout.createLine()).isValid():
        row.setLineWidth(width)
        row.setPosition(QPointF(0, top))
        top += row.height()
    layout.endLayout()
    return layout


def _layout(spans: Spans, font: QFont) -> QTextLayout:
    formats, end = [], 0
    for span in spans:
        part = QTextLayout.FormatRange()
        length = utf16_length(span.plain)
        part.start, part.length, part.format = end, length, _look(span.style)  # type: ignore[attr-defined, unused-ignore]
        formats.append(part)
        end += length
    layout = QTextLayout("".join(span.plain for span in spans).replace("\n", "\u2028"), font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    return layout


@cache
def _look(style: Style) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(LIGHT.harm if style in _FILLED else LIGHT.of(style)))
    look.setFontItalic(style is Style.QUOTE)
    if style in BOLD_STYLES:
        look.setFontWeight(QFont.Weight.Bold)
    return look
