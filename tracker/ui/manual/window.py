"""The manual's window: its contents and a search, beside the page or in its place."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tracker.ui.manual import pages
from tracker.ui.manual.reader import Reader
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import TextField
from tracker.ui.widgets.keys import CLOSE_KEYS
from tracker.ui.widgets.layout import column, padded, row
from tracker.ui.widgets.measures import em
from tracker.ui.widgets.screens import room_on
from tracker.ui.widgets.text import Label

_ADDRESS = Qt.ItemDataRole.UserRole
_USUAL_WIDTH, _LEAST_WIDTH, _LIST_WIDTH, _BOTH_FROM = 35, 28, 16, 56  # ems


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget | None) -> None:
        """Make a narrow window at the edge of the screen, so that play can go on beside it."""
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual – Wayworn")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.reader, self.entries = Reader(), QListWidget()
        self.search = TextField("Search the manual", hint="Search", icon="search")
        self.search.about = ""  # it is not kept among the unsaved words
        self._nothing = Label(look="muted", wrap=True)
        self._back = Button("Back", self._go_back, "quiet", icon="arrow-left")
        self._back.show_words(False).setEnabled(False)
        self._listing = Button("Contents", self._arrange, icon="list")
        self._listing.setCheckable(True)
        self.entries.setAccessibleName("Pages")
        self.entries.setWordWrap(True)
        self.entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tools, body = row(self._back, self._listing, self.search), row(self.entries, self.reader)
        tools.setStretch(2, 1)
        self.setLayout(padded(column(tools, self._nothing, body), 6, 6))
        self.setMinimumWidth(_LEAST_WIDTH * em(self))
        place = room_on(self.screen())
        place.setLeft(max(place.left(), place.right() - _USUAL_WIDTH * em(self)))
        self.setGeometry(place)

        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._open_the_first)
        self.entries.currentItemChanged.connect(self._show_entry)
        self.entries.itemClicked.connect(self._open_entry)
        self.entries.itemActivated.connect(self._open_entry)
        self.reader.backwardAvailable.connect(self._back.setEnabled)
        self.reader.sourceChanged.connect(self._point_at_the_page)
        find = QShortcut(QKeySequence(QKeySequence.StandardKey.Find), self)
        find.activated.connect(self.search.take_focus)
        for keys in ("Escape", CLOSE_KEYS):
            QShortcut(QKeySequence(keys), self).activated.connect(self.close)
        self._search()

    def open_at(self, address: str) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.search.clear()
        self.show()  # first, since a heading can be scrolled to only once the page has its width
        self._show_list(False)
        self.reader.show_page(address)
        self.reader.setFocus()
        self.raise_()
        self.activateWindow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def _show_list(self, is_wanted: bool) -> None:
        self._listing.setChecked(is_wanted)
        self._arrange()

    @Slot()
    def _arrange(self) -> None:
        """Put the list beside the page if there is room, and else show one of the two."""
        has_both, is_listing = self.width() >= _BOTH_FROM * em(self), self._listing.isChecked()
        self._listing.setVisible(not has_both)
        self.entries.setMaximumWidth(_LIST_WIDTH * em(self) if has_both else self.width())
        self.entries.setVisible(has_both or is_listing)
        self.reader.setVisible(has_both or not is_listing)
        if layout := self.layout():
            layout.activate()

    @Slot()
    def _search(self) -> None:
        """List the sections that the search finds or, with none typed, the pages."""
        if query := self.search.text().strip():
            entries = [(part.address, _heading(page, part)) for page, part in pages.search(query)]
        else:
            entries = [(name, pages.page(name).title) for name in pages.contents()]
        self.entries.blockSignals(True)
        while self.entries.count():  # clearing it would be a reset
            self.entries.takeItem(self.entries.count() - 1)
        for address, title in entries:
            QListWidgetItem(title, self.entries).setData(_ADDRESS, address)
        self.entries.blockSignals(False)
        self._nothing.answer("" if entries else "No part of the manual has all of those words.")
        self._nothing.setVisible(not entries)
        self._show_list(bool(query) or self._listing.isChecked())
        self._point_at_the_page()

    @Slot()
    def _point_at_the_page(self) -> None:
        if not self.search.text().strip():
            names, name = pages.contents(), self.reader.page_name
            self.entries.blockSignals(True)
            self.entries.setCurrentRow(names.index(name) if name in names else -1)
            self.entries.blockSignals(False)

    @Slot()
    def _show_entry(self) -> None:
        if self.reader.isVisible() and (item := self.entries.currentItem()):
            self.reader.show_page(item.data(_ADDRESS), self.search.text().split())

    @Slot()
    def _open_entry(self) -> None:
        self._show_list(False)
        self._show_entry()

    @Slot()
    def _open_the_first(self) -> None:
        if self.entries.count():
            self.entries.setCurrentRow(0)
            self._open_entry()

    @Slot()
    def _go_back(self) -> None:
        self._show_list(False)
        self.reader.backward()


def _heading(page: pages.ManualPage, section: pages.Section) -> str:
    return page.title if section.title == page.title else f"{page.title}: {section.title}"
