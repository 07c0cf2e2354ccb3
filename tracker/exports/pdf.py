"""The summary on paper."""

from collections.abc import Iterator
from contextlib import closing

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF
from PySide6.QtGui import (
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from tracker.engine.errors import Refused
from tracker.engine.progress import Work
from tracker.exports.pages import DPI, Pages
from tracker.exports.painted_summary import paint_summary, start_qt_if_need_be
from tracker.exports.summary import Summary

_MARGINS = QMarginsF(14, 14, 14, 14)
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI"}


def page_layout() -> QPageLayout:
    letter = QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES
    size = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    return QPageLayout(
        size, QPageLayout.Orientation.Portrait, _MARGINS, QPageLayout.Unit.Millimeter
    )


def pdf(summary: Summary, layout: QPageLayout | None = None) -> Iterator[bytes]:
    """Yield a PDF piece by piece.

    It goes through a buffer that is emptied as it fills, since Qt says nothing when a write to a
    file fails.
    """
    start_qt_if_need_be()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    writer.setPageLayout(layout or page_layout())
    writer.setTitle(summary.title)
    writer.setCreator("Wayworn")
    with closing(painting(summary, writer)) as strokes:
        for _ in strokes:
            yield _drained(buffer)
    yield _drained(buffer)


def _drained(buffer: QBuffer) -> bytes:
    if not buffer.pos():
        return b""
    data = bytes(buffer.data().data()[: buffer.pos()])
    buffer.seek(0)
    # Qt 6.8.0 leaves this dictionary unclosed. The mend is as long, so the file's offsets hold.
    return data.replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1)


def painting(summary: Summary, device: QPagedPaintDevice) -> Work[None]:
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer did not take the job.")
    try:
        painter.scale(device.logicalDpiX() / DPI, device.logicalDpiY() / DPI)
        size = QSizeF(device.pageLayout().paintRectPixels(DPI).size())
        for _ in paint_summary(summary, Pages(painter, size, device.newPage)):
            yield summary.share_read
    finally:
        painter.end()
