"""The manual's window: its contents and a search, beside the page."""

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tracker.ui.manual import pages
from tracker.ui.manual.reader import Reader
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import TextField
from tracker.ui.widgets.layout import box, column, padded, row
from tracker.ui.widgets.measures import em
from tracker.ui.widgets.screens import room_on
from tracker.ui.widgets.text import Label

_ADDRESS = Qt.ItemDataRole.UserRole


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        """Make a window that play can go on beside. Over a dialog, give that as its `parent`."""
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual – Wayworn")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.reader, self.entries = Reader(), QListWidget()
        self.search = TextField("Search the manual", hint="Search", icon="search")
        self.search.about = ""  # it is not kept among the unsaved words
        self._nothing = Label(look="muted", wrap=True)
        self._back = Button("Back", self.reader.backward, "quiet", icon="arrow-left")
        self._back.show_words(False).setEnabled(False)
        self.entries.setAccessibleName("Contents")
        self.entries.setWordWrap(True)
        self.entries.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.entries.setSpacing(2)
        self.entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side = box(column(row(self._back, self.search, spacing=2), self._nothing, self.entries))
        side.setFixedWidth(15 * em(self))
        self.setLayout(padded(row(side, self.reader, spacing=8), 8, 8))
        self.resize(QSize(66 * em(self), 50 * em(self)).boundedTo(room_on(self.screen()).size()))

        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._open_the_first)
        self.entries.currentItemChanged.connect(self._open)
        self.entries.itemClicked.connect(self._open)
        self.reader.backwardAvailable.connect(self._back.setEnabled)
        self.reader.sourceChanged.connect(self._point_at_the_page)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Find), self).activated.connect(
            self.search.take_focus
        )
        QShortcut(QKeySequence("Escape"), self).activated.connect(self.close)
        self._list()

    def open_at(self, address: str) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()  # first, since a heading can be scrolled to only once the page has its width
        self.search.clear()
        self.reader.show_page(address)
        self.reader.setFocus()
        self.raise_()
        self.activateWindow()

    @Slot()
    def _list(self) -> None:
        """List the pages or, while there is a search, the sections that it finds."""
        query = self.search.text().strip()
        if query:
            found = pages.search(query)
            entries = [(section.address, _heading(page, section)) for page, section in found]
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
        self._point_at_the_page()

    @Slot()
    def _point_at_the_page(self) -> None:
        if not self.search.text().strip():
            names, name = pages.contents(), self.reader.page_name
            self.entries.blockSignals(True)
            self.entries.setCurrentRow(names.index(name) if name in names else -1)
            self.entries.blockSignals(False)

    @Slot()
    def _open(self) -> None:
        if item := self.entries.currentItem():
            self.reader.show_page(item.data(_ADDRESS), self.search.text().split())

    @Slot()
    def _open_the_first(self) -> None:
        self.entries.setCurrentRow(-1)  # so that it is a change even if the first is open
        self.entries.setCurrentRow(0)


def _heading(page: pages.ManualPage, section: pages.Section) -> str:
    return page.title if section.title == page.title else f"{page.title}: {section.title}"
