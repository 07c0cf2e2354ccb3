"""The Settings window. A page is made when it is first shown, and Save takes them all."""

from PySide6.QtCore import QSize, Slot

from tracker.engine.errors import Refused
from tracker.storage.codec import TypedTexts
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Context
from tracker.ui.dialogs.unsaved_text import typed_into
from tracker.ui.settings.pages import PAGES, Changes, Read
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.measures import em
from tracker.ui.widgets.tab_bar import TabBar


class SettingsDialog(Dialog):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Settings", "Save")
        self._bridge = bridge
        self._pages: dict[int, tuple[Form, Read]] = {}
        self._unused: TypedTexts = []
        self.tabs = TabBar("Pages", PAGES)
        self.frame.insertWidget(0, self.tabs)
        self.form.hide()
        self.tabs.currentChanged.connect(self._show_page)
        self._show_page(0)

    @property
    def form_in_view(self) -> Form:
        return self._pages[self.tabs.currentIndex()][0]

    def submit(self) -> bool:
        """Read every page before saving any, so that a bad entry leaves all as it was."""
        pages = {place: self._read(place) for place in sorted(self._pages)}
        forms = (self._pages[place][0] for place, each in pages.items() if not each.keeps_its_words)
        self._unused = [words for form in forms for words in typed_into(form)]
        commands = [command for changes in pages.values() for command in changes.commands]
        writes = (changes.write for changes in pages.values() if changes.write)
        return self._bridge.do(*commands) and all(map(self._bridge.save, writes))

    def unused_words(self) -> TypedTexts:
        return self._unused

    def sizeHint(self) -> QSize:
        """Return one height for every page, and a width that fits beside a map if it can."""
        has_tables = list(PAGES.values())[self.tabs.currentIndex()].has_tables
        width = max(
            66 * em(self) if has_tables else self.usual_width, self.tabs.sizeHint().width() + 28
        )
        return QSize(width, 47 * em(self)).boundedTo(self.room)

    def _read(self, place: int) -> Changes:
        try:
            return self._pages[place][1]()
        except Refused:
            self.tabs.setCurrentIndex(place)
            raise

    @Slot(int)
    def _show_page(self, place: int) -> None:
        self.help_page = list(PAGES.values())[place].help_page
        for each, (form, _) in self._pages.items():
            form.setVisible(each == place)
        if place not in self._pages:
            campaign, form = self._bridge.campaign, Form()
            context = Context(form, campaign.state, campaign.land, campaign.calendar)
            self._pages[place] = form, list(PAGES.values())[place].fill(context, self._bridge)
            self.body.insertWidget(0, form)
            form.grew.connect(self.grow)
            form.show()
        self.resize(self.sizeHint().width(), self.height())
        self.grow()
