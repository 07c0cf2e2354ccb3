"""Pages, filled from the top a line at a time, so that no more than a line is ever held."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QPagedPaintDevice,
    QPainter,
    QTextCharFormat,
    QTextDocument,
    QTextLayout,
    QTextOption,
)

from tracker.exports.html import GREEN, INK, INKS
from tracker.text.spans import BOLD_STYLES, Line, Span, Spans, Style, utf16_length

DPI = 96
_TEXT, _IN_A_TABLE, _TITLE, _GAP, _INDENT = 13, 12, 24, 6, 18  # pixels
_RULE = "#c9c3b4"


class Pages:
    def __init__(self, painter: QPainter, device: QPagedPaintDevice, size: QSizeF) -> None:
        self.painter, self.size = painter, size
        self.top = 0.0
        self._device = device
        self._scale()

    def make_room(self, height: float) -> bool:
        """Start a new page if this height would not fit, and return whether it did so."""
        if is_full := self.top > 0 and self.top + height > self.size.height():
            self._device.newPage()
            self._scale()
            self.top = 0
        return is_full

    def document(self, document: QTextDocument) -> Iterator[None]:
        """Paint a document, starting at the top of a page."""
        height = self.size.height()
        for number in range(document.pageCount()):
            yield
            self.make_room(height)
            self.painter.translate(0, -number * height)
            document.drawContents(self.painter, QRectF(QPointF(0, number * height), self.size))
            self._scale()
            self.top = height
        last_line = document.documentLayout().blockBoundingRect(document.lastBlock())
        self.top = last_line.bottom() % height or height

    def title(self, text: str) -> None:
        self.make_room(5 * _TITLE)
        font = QFont(["Georgia", "Noto Serif", "serif"], weight=QFont.Weight.Bold)
        font.setPixelSize(_TITLE)
        self.painter.setFont(font)
        self.painter.setPen(QColor(GREEN))
        self.top += _TITLE * (1.6 if self.top else 1)
        self.painter.drawText(QPointF(0, self.top), text)
        self.top += _GAP

    def lines(self, lines: Iterable[Line | None], size: int = _TEXT) -> Iterator[None]:
        for line in lines:
            if line:
                left = _INDENT if line.label else 0
                gap = 2 * _GAP if line.is_heading else _GAP
                self.top += 0 if line.label else gap
                self.make_room(4 * size if line.is_heading else 0)
                spans = [Span(f"{line.label}: " if line.label else ""), *line.spans]
                layout = _wrapped(spans, size, self.size.width() - left)
                for row in map(layout.lineAt, range(layout.lineCount())):
                    self.make_room(row.height())
                    row.draw(self.painter, QPointF(left, self.top - row.y()))
                    self.top += row.height()
            yield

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
        self.painter.setPen(QColor(_RULE))
        self.painter.drawLine(QPointF(0, self.top), QPointF(self.size.width(), self.top))

    def _scale(self) -> None:
        self.painter.resetTransform()
        self.painter.scale(self._device.logicalDpiX() / DPI, self._device.logicalDpiY() / DPI)


def font_of(size: int) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _height_of(cells: Sequence[QTextLayout]) -> float:
    return max(cell.boundingRect().height() for cell in cells) + _GAP


def _wrapped(spans: Spans, size: int, width: float) -> QTextLayout:
    layout, top = _layout(spans, font_of(size)), 0.0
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
    look.setForeground(QColor(INKS.get(style, INK)))
    look.setFontItalic(style is Style.QUOTE)
    if style in BOLD_STYLES:
        look.setFontWeight(QFont.Weight.Bold)
    return look
