"""The picture of the journey, drawn by Qt: on paper, and for a preview."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from tracker.exports.pdf_pages import Pages, font_of
from tracker.exports.picture import TEXT_SIZE, TONES, Band, Picture, Point, Symbol

_NAMES, _ENDINGS, _GAP, _KEY = 110, 62, 4, 58  # pixels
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
    pages.make_room(_KEY)
    _key(picture, pages.painter, pages.top, width)
    pages.top += _KEY


def picture_image(picture: Picture, width: int, pixel_ratio: float) -> QImage:
    height = sum(band.height + _GAP for band in picture.bands) + _KEY
    image = QImage(int(width * pixel_ratio), int(height * pixel_ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(_colour("paper"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        top = 0
        for band in picture.bands:
            _band(band, painter, top, width)
            top += band.height + _GAP
        _key(picture, painter, top, width)
    return image


def _band(band: Band, painter: QPainter, top: float, whole: float) -> None:
    width = whole - _NAMES - _ENDINGS
    row = QRectF(0, top, whole, band.height)
    painter.setFont(font_of(TEXT_SIZE))
    metrics = QFontMetricsF(painter.font())
    for box in band.boxes:
        across = width * (box.right - box.left)
        rect = QRectF(_NAMES + width * box.left, top, across - (across > 8), band.height)
        painter.fillRect(rect, _colour(box.tone))
    if band.area:
        _polygon(painter, ((_NAMES + width * x, top + y) for x, y in band.area), "hp", "")
    for caption in band.captions:
        if caption.shows_at(width):
            back = metrics.horizontalAdvance(caption.text) * _ANCHORS[caption.anchor]
            painter.setPen(_colour(caption.tone))
            painter.drawText(QPointF(_NAMES + width * caption.x - back, top + 14), caption.text)
    for x, symbol in band.marks:
        _symbol(painter, symbol, _NAMES + width * x, top + symbol.y)
    painter.setPen(_colour("ink"))
    name = metrics.elidedText(band.label, Qt.TextElideMode.ElideMiddle, _NAMES - 8)
    painter.drawText(row, _ALIGN.AlignVCenter | _ALIGN.AlignLeft, name)
    painter.drawText(row, _ALIGN.AlignVCenter | _ALIGN.AlignRight, band.ending)


def _key(picture: Picture, painter: QPainter, top: float, width: float) -> None:
    painter.setFont(font_of(TEXT_SIZE))
    for index, symbol in enumerate(picture.symbols):
        left = _NAMES + 90 * index
        _symbol(painter, symbol, left + 7, top + 11)
        painter.setPen(_colour("ink"))
        painter.drawText(QPointF(left + 18, top + 15), symbol.meaning)
    painter.setPen(_colour("ink"))
    below = 26 if picture.symbols else 0
    painter.drawText(QRectF(_NAMES, top + below, width - _NAMES, _KEY - below), picture.key)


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
