"""The summary on paper."""

import sys
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import chain

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF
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
from tracker.exports.excerpt import row_of
from tracker.exports.html import print_page
from tracker.exports.pdf_pages import DPI, Pages
from tracker.exports.pdf_picture import paint_picture
from tracker.exports.profile import Profile
from tracker.exports.summary import Summary

_TEXT_SIZES = (16, 15, 14, 13, 12)  # pixels; the small print is one less, and 11 is 8.25 points
_SIZE_ON_SEVERAL_PAGES = 13
_RECAP_SIZE = 14
_LOG_WIDTHS = (20, 29, 19, 21, 9, 12, 22)
_MOST_ON_A_PAGE = 24  # members; no more fit in the smallest type, and trying is slow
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
    if QGuiApplication.instance() is None:
        _application_without_windows()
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
    page = QSizeF(device.pageLayout().paintRectPixels(DPI).size())
    size, sheets = yield from _deal_out(summary, page)
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer did not take the job.")
    try:
        pages = Pages(painter, device, page)
        documents = (_document(summary, profiles, size, page) for profiles in sheets)
        for _ in chain(chain.from_iterable(map(pages.document, documents)), _rest(summary, pages)):
            yield summary.share_read
    finally:
        painter.end()


def _rest(summary: Summary, pages: Pages) -> Iterator[None]:
    """Paint all that follows the heading and the party."""
    if summary.recap:
        if summary.recap.picture:
            pages.top += _RECAP_SIZE
            yield from paint_picture(summary.recap.picture, pages)
        yield from pages.lines(summary.recap.lines, _RECAP_SIZE)
    if summary.chronicle:
        pages.title("Chronicle")
        yield from pages.lines(summary.chronicle)
    if log := summary.log:
        pages.title("Travel log")
        widths = [_LOG_WIDTHS[index] for index in log.headings]
        yield from pages.table(list(log.headings.values()), widths, log.table())
    if summary.journal:
        pages.title("Journal")
        yield from pages.lines(map(row_of, summary.journal))


def _deal_out(summary: Summary, page: QSizeF) -> Work[tuple[int, list[list[Profile]]]]:
    """Return the size of type, and who is on each page.

    The size is the largest that puts the whole party on one page, if any does.
    """

    def fits(profiles: list[Profile], size: int) -> bool:
        return _document(summary, profiles, size, page).pageCount() == 1

    everyone = summary.profiles or []
    for size in _TEXT_SIZES if len(everyone) <= _MOST_ON_A_PAGE else ():
        yield 0
        if fits(everyone, size):
            return size, [everyone]
    sheets: list[list[Profile]] = [[]]  # Qt would break a page in the middle of a member
    for profile in everyone:
        yield 0
        if sheets[-1] and not fits([*sheets[-1], profile], _SIZE_ON_SEVERAL_PAGES):
            sheets.append([])
        sheets[-1].append(profile)
    return _SIZE_ON_SEVERAL_PAGES, sheets


def _document(summary: Summary, profiles: list[Profile], size: int, page: QSizeF) -> QTextDocument:
    """Lay out the heading and these members."""
    has_party = summary.profiles is not None
    is_last = not summary.profiles or profiles[-1] is summary.profiles[-1]
    part = Summary(summary.campaign, summary.state, summary.calendar)
    others = summary.others if is_last else ""
    part = part._replace(profiles=profiles if has_party else None, others=others)
    document = QTextDocument()
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(print_page(part, size, summary.dateline))
    document.setPageSize(page)
    return document


@cache
def _application_without_windows() -> QGuiApplication:
    # Elsewhere the usual platform needs no display, and the offscreen one finds no fonts.
    return QGuiApplication(
        ["wayworn", *(["-platform", "offscreen"] if sys.platform == "linux" else [])]
    )
