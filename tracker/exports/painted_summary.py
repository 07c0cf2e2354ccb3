"""A whole summary, painted by Qt: for paper, for a picture and for the preview of either."""

import sys
from collections.abc import Iterator
from functools import cache

from PySide6.QtGui import QGuiApplication

from tracker.exports.excerpt import row_of
from tracker.exports.pages import Pages
from tracker.exports.painted_picture import paint_picture
from tracker.exports.painted_sheet import paint_sheet
from tracker.exports.summary import Summary

_RECAP_SIZE = 14  # pixels
_LOG_WIDTHS = (20, 29, 19, 21, 9, 12, 22)


def paint_summary(summary: Summary, pages: Pages) -> Iterator[None]:
    yield from paint_sheet(summary, pages)
    if summary.recap:
        if summary.recap.picture:
            yield from paint_picture(summary.recap.picture, pages)
        for line in summary.recap.lines:
            pages.top += 0 if line.has_bullet else _RECAP_SIZE / 2
            yield from pages.lines([line], _RECAP_SIZE)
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


def start_qt_if_need_be() -> None:
    """Make an application with no windows, since Qt can set no text without one."""
    if QGuiApplication.instance() is None:
        _application_without_windows()


@cache
def _application_without_windows() -> QGuiApplication:
    # Elsewhere the usual platform needs no display, and the offscreen one finds no fonts.
    return QGuiApplication(
        ["wayworn", *(["-platform", "offscreen"] if sys.platform == "linux" else [])]
    )
