"""The picture of the journey, drawn by Qt."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from tracker.drawing.typeface import scalable_font
from tracker.exports.pages import Pages
from tracker.exports.picture import TEXT_SIZE, TONES, Band, Picture, Point, Symbol
from tracker.text.spans import Line, Span, Style

_ENDINGS, _GAP, _KEY, _A_SYMBOL = 54, 4, 22, 90  # pixels
_NAMES = 0.2  # of the width
_ALIGN = Qt.AlignmentFlag
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def paint_picture(picture: Picture, pages: Pages) -> Iterator[None]:
    """Paint the picture of the journey, with its dates again on each new page."""
    days, width = picture.bands[0], pages.size.width()
    for band in picture.bands:
        for each in (days, band) if pages.make_room(band.height) else (band,):
            _band(each, pages.painter, pages.top, width)
            pages.top += each.height + _GAP
        yield
    if picture.symbols:
        pages.make_room(_KEY)
        _key(picture, pages.painter, pages.top)
        pages.top += _KEY
    yield from pages.lines([Line([Span(picture.key, Style.MUTED)])], TEXT_SIZE)


def _band(band: Band, painter: QPainter, top: float, whole: float) -> None:
    names = whole * _NAMES
    width = whole - names - _ENDINGS
    row = QRectF(0, top, whole, band.height)
    painter.setFont(scalable_font(TEXT_SIZE))
    metrics = QFontMetricsF(painter.font())
    for box in band.boxes:
        across = width * (box.right - box.left)
        rect = QRectF(names + width * box.left, top, across - (across > 8), band.height)
        painter.fillRect(rect, _colour(box.tone))
    if band.area:
        _polygon(painter, ((names + width * x, top + y) for x, y in band.area), "hp", "")
    for caption in band.captions:
        if caption.shows_at(width):
            back = metrics.horizontalAdvance(caption.text) * _ANCHORS[caption.anchor]
            painter.setPen(_colour(caption.tone))
            painter.drawText(QPointF(names + width * caption.x - back, top + 14), caption.text)
    for x, symbol in band.marks:
        _symbol(painter, symbol, names + width * x, top + symbol.y)
    painter.setPen(_colour("ink"))
    first, _, rest = band.label.partition(" ")
    is_long = rest and metrics.horizontalAdvance(band.label) > names - _GAP
    lines = (first, rest) if is_long else (band.label,)
    for index, line in enumerate(lines):
        name = metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, names - _GAP)
        part = QRectF(0, top + index * band.height / 2, names, band.height / len(lines))
        painter.drawText(part, _ALIGN.AlignVCenter | _ALIGN.AlignLeft, name)
    painter.drawText(row, _ALIGN.AlignVCenter | _ALIGN.AlignRight, band.ending)


def _key(picture: Picture, painter: QPainter, top: float) -> None:
    painter.setFont(scalable_font(TEXT_SIZE))
    painter.setPen(_colour("ink"))
    for index, symbol in enumerate(picture.symbols):
        _symbol(painter, symbol, _A_SYMBOL * index + 7, top + 11)
        painter.drawText(QPointF(_A_SYMBOL * index + 18, top + 15), symbol.meaning)


def _symbol(painter: QPainter, symbol: Symbol, x: float, y: float) -> None:
    _polygon(painter, ((x + dx, y + dy) for dx, dy in symbol.outline), symbol.fill, symbol.edge)


def _polygon(painter: QPainter, points: Iterable[Point], fill: str, edge: str) -> None:
    painter.save()
    painter.setPen(_colour(edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(_colour(fill))
    painter.drawPolygon([QPointF(*point) for point in points])
    painter.restore()


def _colour(tone: str) -> QColor:
    return QColor(TONES[tone][0])
