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
from tracker.reports.summary import Profile, Summary

_DPI = 96
_TEXT_SIZES = (16, 15, 14, 13, 12, 11, 10, 9, 8)  # pixels
_SIZE_ON_SEVERAL_PAGES = 12
_MARGINS = QMarginsF(14, 14, 14, 14)
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI"}


def page_layout() -> QPageLayout:
    letter = QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES
    size = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    return QPageLayout(
        size, QPageLayout.Orientation.Portrait, _MARGINS, QPageLayout.Unit.Millimeter
    )


def pdf(summary: Summary, layout: QPageLayout | None = None) -> bytes:
    """Made in memory, since Qt says nothing when it fails to write a file."""
    if QGuiApplication.instance() is None:
        _application_without_windows()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DPI)
    writer.setPageLayout(layout or page_layout())
    writer.setTitle(f"{summary.campaign}, day {summary.day}")
    writer.setCreator("Wayworn")
    paint(summary, writer)
    # Qt 6.8.0 leaves this dictionary unclosed. The mend is as long, so the file's offsets hold.
    return bytes(buffer.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1)


def _on_paper(summary: Summary, layout: QPageLayout) -> QTextDocument:
    """In the largest type that puts the party on one page or, if none does, on several."""
    page = QSizeF(layout.paintRectPixels(_DPI).size())

    def fits(profiles: list[Profile], size: int) -> bool:
        part = summary._replace(profiles=profiles, journal=[])
        return _document(print_page(part, size), page).pageCount() == 1

    if size := next((size for size in _TEXT_SIZES if fits(summary.profiles, size)), None):
        return _document(print_page(summary, size), page)
    sheets: list[list[Profile]] = [[]]  # Qt would break a page in the middle of a member
    for profile in summary.profiles:
        if sheets[-1] and not fits([*sheets[-1], profile], _SIZE_ON_SEVERAL_PAGES):
            sheets.append([])
        sheets[-1].append(profile)
    return _document(print_page(summary, _SIZE_ON_SEVERAL_PAGES, sheets), page)


def paint(summary: Summary, device: QPagedPaintDevice) -> bool:
    """False if the device could not be started."""
    document = _on_paper(summary, device.pageLayout())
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


def _document(html: str, page: QSizeF) -> QTextDocument:
    document = QTextDocument()
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(html)
    document.setPageSize(page)
    return document


@cache
def _application_without_windows() -> QGuiApplication:
    # Elsewhere the usual platform needs no display, and the offscreen one finds no fonts.
    return QGuiApplication(
        ["wayworn", *(["-platform", "offscreen"] if sys.platform == "linux" else [])]
    )
