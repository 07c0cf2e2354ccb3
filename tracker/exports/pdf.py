"""The summary on paper."""

import sys
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import count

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

from tracker.engine.errors import Refused
from tracker.engine.progress import Work
from tracker.exports.html import print_page
from tracker.exports.pdf_journal import paint_journal
from tracker.exports.summary import Profile, Summary

_DPI = 96
_TEXT_SIZES = (16, 15, 14, 13, 12, 11, 10, 9, 8)  # pixels
_SIZE_ON_SEVERAL_PAGES = 12
_MOST_ON_A_PAGE = 32  # members; no more fit in the smallest type, and trying is slow
_MARGINS = QMarginsF(14, 14, 14, 14)
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI"}


def page_layout() -> QPageLayout:
    letter = QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES
    size = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    return QPageLayout(
        size, QPageLayout.Orientation.Portrait, _MARGINS, QPageLayout.Unit.Millimeter
    )


def pdf(summary: Summary, layout: QPageLayout | None = None) -> Iterator[bytes]:
    """Through a buffer that is emptied as it fills, since Qt says nothing when a write fails."""
    if QGuiApplication.instance() is None:
        _application_without_windows()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DPI)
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
    page = QSizeF(device.pageLayout().paintRectPixels(_DPI).size())
    size, sheets = yield from _deal_out(summary, page)
    painter, pages = QPainter(), count()
    if not painter.begin(device):
        raise Refused("The printer did not take the job.")

    def new_page() -> None:
        if next(pages):
            device.newPage()
        painter.resetTransform()
        painter.scale(device.logicalDpiX() / _DPI, device.logicalDpiY() / _DPI)

    try:
        for profiles in sheets:
            document = _document(summary, profiles, size, page)
            for number in range(document.pageCount()):
                yield 0
                new_page()
                painter.translate(0, -number * page.height())
                document.drawContents(painter, QRectF(QPointF(0, number * page.height()), page))
            yield 0
        if summary.journal:
            for _ in paint_journal(summary.journal, painter, page, new_page):
                yield summary.share_read
    finally:
        painter.end()


def _deal_out(summary: Summary, page: QSizeF) -> Work[tuple[int, list[list[Profile]]]]:
    """The largest type that puts the party on one page or, if none does, who is on each page."""

    def fits(profiles: list[Profile], size: int) -> bool:
        return _document(summary, profiles, size, page).pageCount() == 1

    for size in _TEXT_SIZES if len(summary.profiles) <= _MOST_ON_A_PAGE else ():
        yield 0
        if fits(summary.profiles, size):
            return size, [summary.profiles]
    sheets: list[list[Profile]] = [[]]  # Qt would break a page in the middle of a member
    for profile in summary.profiles:
        yield 0
        if sheets[-1] and not fits([*sheets[-1], profile], _SIZE_ON_SEVERAL_PAGES):
            sheets.append([])
        sheets[-1].append(profile)
    return _SIZE_ON_SEVERAL_PAGES, sheets


def _document(summary: Summary, profiles: list[Profile], size: int, page: QSizeF) -> QTextDocument:
    document = QTextDocument()
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(print_page(summary._replace(profiles=profiles, journal=None), size))
    document.setPageSize(page)
    return document


@cache
def _application_without_windows() -> QGuiApplication:
    # Elsewhere the usual platform needs no display, and the offscreen one finds no fonts.
    return QGuiApplication(
        ["wayworn", *(["-platform", "offscreen"] if sys.platform == "linux" else [])]
    )
