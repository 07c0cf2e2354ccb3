"""Qt's own viewer, given the manual's pages in the theme's colours and pictures that fit."""

import posixpath
from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, QUrl, Slot
from PySide6.QtGui import QColor, QDesktopServices, QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from tracker.storage import bundled
from tracker.ui import theme
from tracker.ui.manual.pages import page
from tracker.ui.widgets.layout import SCROLL_BAR

_Resource = QTextDocument.ResourceType
_MARGIN = 8  # pixels
_STYLE = """
h1, h2, h3 {{ color: {c.good}; }}
h2 {{ margin-top: 22px; margin-bottom: 4px; }}
p, li {{ margin-top: 5px; margin-bottom: 5px; }}
a {{ color: {c.good}; }}
code {{ background-color: {c.tile}; }}
pre {{ background-color: {c.tile}; white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 6px; }}
td, th {{ padding: 4px 10px 4px 0; border-bottom: 1px solid {c.line}; text-align: left; }}
"""


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.page_name = ""  # `source` still names the last page while the next one loads
        self._pictures: dict[str, QImage] = {}  # at their own size, by address
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)  # all of it wraps
        self.document().setDocumentMargin(_MARGIN)
        self.anchorClicked.connect(self._follow)
        self._take_the_colours()

    def show_page(self, address: str, marked: Sequence[str] = ()) -> None:
        """Go to a page or to a heading on it, and mark these words there."""
        self.setSource(QUrl(f"manual:/{address}"), _Resource.HtmlResource)
        self.setExtraSelections([mark for word in marked for mark in self._marks_on(word)])

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != _Resource.ImageResource.value:
            self.page_name = QUrl(name).path().lstrip("/")
            self._fit_pictures()  # the document keeps those of a page that it has shown before
            return page(self.page_name).html
        path = bundled.manual_folder() / self._from_the_top(QUrl(name).path())
        picture = self._pictures[QUrl(name).toString()] = QImage(str(path))
        return self._scaled_to_fit(picture)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.page_name and event.size().width() != event.oldSize().width():
            self._fit_pictures()
            self.document().markContentsDirty(0, self.document().characterCount())
        super().resizeEvent(event)

    def _fit_pictures(self) -> None:
        for address, picture in self._pictures.items():
            if address in page(self.page_name).html:
                scaled = self._scaled_to_fit(picture)
                self.document().addResource(_Resource.ImageResource, QUrl(address), scaled)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._take_the_colours()

    def _take_the_colours(self) -> None:
        style, document = _STYLE.format(c=theme.colors()), self.document()
        if style != document.defaultStyleSheet():
            document.setDefaultStyleSheet(style)
            if self.page_name:
                place = self.verticalScrollBar().value()
                self.reload()
                self.verticalScrollBar().setValue(place)

    def _scaled_to_fit(self, picture: QImage) -> QImage:
        """Shrink a picture that is wider than the page, keeping all that the screen can show."""
        room = self.width() - 2 * _MARGIN - 3 * SCROLL_BAR
        if picture.width() <= room:
            return picture
        pixels = min(picture.width(), round(room * self.devicePixelRatio()))
        scaled = picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        scaled.setDevicePixelRatio(pixels / room)
        return scaled

    def _from_the_top(self, link: str) -> str:
        """Turn a path that is relative to this page into one from the manual's folder."""
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.page_name), link)).lstrip(
            "/"
        )

    @Slot(QUrl)
    def _follow(self, link: QUrl) -> None:
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
        else:
            name = self._from_the_top(link.path()) if link.path() else self.page_name
            self.show_page(f"{name}#{link.fragment()}".rstrip("#"))

    def _marks_on(self, word: str) -> list[QTextEdit.ExtraSelection]:
        marks, found = [], QTextCursor()
        while not (found := self.document().find(word, found)).isNull():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = found  # type: ignore[attr-defined, unused-ignore]
            mark.format.setBackground(QColor(theme.colors().good_tint))  # type: ignore[attr-defined, unused-ignore]
            marks.append(mark)
        return marks
