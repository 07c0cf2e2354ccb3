"""A summary as images: one picture to be read on a phone, or the first of its pages of paper."""

from collections.abc import Iterator
from contextlib import closing
from math import ceil

from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from tracker.drawing.colors import LIGHT
from tracker.engine.errors import Refused
from tracker.engine.progress import Work
from tracker.exports.pages import DPI, Pages
from tracker.exports.painted_summary import paint_summary, start_qt_if_need_be
from tracker.exports.pdf import page_layout
from tracker.exports.summary import Summary

PHONE_WIDTH, _MARGIN, _TALLEST = 420, 14, 12_000  # pixels of a phone's screen
_SHARPNESS = 2  # of the picture's pixels to each of those
_PAGE_SHARPNESS = 1.5


def picture_for_a_phone(summary: Summary) -> Work[QImage]:
    """Paint the summary as one narrow picture. Raises `Refused` if it would be too tall."""
    start_qt_if_need_be()
    room = QSizeF(PHONE_WIDTH - 2 * _MARGIN, _TALLEST)

    def painting_on(image: QImage) -> Work[float]:
        with QPainter(image) as painter:
            _prepare(painter, _SHARPNESS, QPointF(_MARGIN, _MARGIN))
            pages = Pages(painter, room, _refuse_another_page, is_paper=False)
            for _ in paint_summary(summary, pages):
                yield 0
        return pages.top

    height = yield from painting_on(_blank(QSizeF(1, 1)))  # only to measure it
    picture = _blank(QSizeF(PHONE_WIDTH, height + 2 * _MARGIN) * _SHARPNESS)
    yield from painting_on(picture)
    return picture


def png(summary: Summary) -> Iterator[bytes]:
    with closing(picture_for_a_phone(summary)) as painting:
        try:
            while True:
                next(painting)
                yield b""
        except StopIteration as done:
            picture = done.value
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, b"png").write(picture)
    yield bytes(buffer.data().data())


def first_pages(summary: Summary, most: int) -> Work[tuple[list[QImage], bool]]:
    """Paint the first pages just as the PDF has them. Also return whether there are more."""
    layout, painter, images = page_layout(), QPainter(), list[QImage]()
    room = QRectF(layout.paintRectPixels(DPI))

    def turn() -> None:
        if painter.isActive():
            painter.end()
        images.append(_blank(QSizeF(layout.fullRectPixels(DPI).size()) * _PAGE_SHARPNESS))
        painter.begin(images[-1])
        _prepare(painter, _PAGE_SHARPNESS, room.topLeft())

    turn()
    try:
        for _ in paint_summary(summary, Pages(painter, room.size(), turn)):
            if len(images) > most:
                break
            yield 0
    finally:
        painter.end()
    return images[:most], len(images) > most


def _blank(size: QSizeF) -> QImage:
    image = QImage(ceil(size.width()), ceil(size.height()), QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.card))
    return image


def _prepare(painter: QPainter, scale: float, corner: QPointF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(scale, scale)
    painter.translate(corner)


def _refuse_another_page() -> None:
    raise Refused("That is too long for one picture. Choose fewer days or members, or save a PDF.")
