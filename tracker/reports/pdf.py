"""The summary on paper."""

import sys
from functools import cache

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import (
    QGuiApplication,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
)

from tracker.reports.pages import print_page
from tracker.reports.summary import Summary

_DPI = 96
_TEXT_SIZES = (16, 15, 14, 13, 12, 11, 10, 9, 8)  # pixels
_MARGINS = QMarginsF(14, 14, 14, 14)
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI"}


def page_layout() -> QPageLayout:
    letter = QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES
    size = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    return QPageLayout(
        size, QPageLayout.Orientation.Portrait, _MARGINS, QPageLayout.Unit.Millimeter
    )


def pdf(summary: Summary) -> bytes:
    """Made in memory, since Qt says nothing when it fails to write a file."""
    if QGuiApplication.instance() is None:
        _application_without_windows()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DPI)
    writer.setPageLayout(page_layout())
    writer.setTitle(f"{summary.campaign}, day {summary.day}")
    writer.setCreator("Wayworn")
    paint(summary, writer)
    # Qt 6.8.0 leaves this dictionary unclosed. The mend is as long, so the file's offsets hold.
    return bytes(buffer.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1)


def paper_document(summary: Summary, layout: QPageLayout) -> QTextDocument:
    """In the largest type that puts the party on one page, if any does."""
    page = QSizeF(layout.paintRectPixels(_DPI).size())
    party = summary._replace(journal=[])
    fitting = (size for size in _TEXT_SIZES if _document(party, size, page).pageCount() == 1)
    return _document(summary, next(fitting, 12), page)


def paint(summary: Summary, device: QPagedPaintDevice) -> bool:
    """False if the device could not be started."""
    document = paper_document(summary, device.pageLayout())
    page = document.pageSize()
    painter = QPainter()
    if not painter.begin(device):
        return False
    for number in range(document.pageCount()):
        if number:
            device.newPage()
        painter.resetTransform()
        painter.scale(device.logicalDpiX() / _DPI, device.logicalDpiY() / _DPI)
        painter.translate(0, -number * page.height())
        document.drawContents(painter, QRectF(QPointF(0, number * page.height()), page))
    return painter.end()


def _document(summary: Summary, text_size: int, page: QSizeF) -> QTextDocument:
    document = QTextDocument()
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(print_page(summary, text_size))
    document.setPageSize(page)
    return document


@cache
def _application_without_windows() -> QGuiApplication:
    # Elsewhere the usual platform needs no display, and the offscreen one finds no fonts.
    return QGuiApplication(
        ["wayworn", *(["-platform", "offscreen"] if sys.platform == "linux" else [])]
    )
