"""The journal, with its filter and search."""

from PySide6.QtCore import Qt, QTimer, Slot
from PySide6.QtWidgets import QApplication, QWidget

from tracker.campaign.change import Change
from tracker.line.dates import days_named
from tracker.storage.journal import Filter
from tracker.ui import dropdown_options
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.journal.model import JournalModel
from tracker.ui.widgets.controls import ActionButton, Dropdown, TextField
from tracker.ui.widgets.layout import column, row
from tracker.ui.widgets.passage_view import PassageView
from tracker.ui.widgets.text import Label

_TYPING_PAUSE = 120  # milliseconds


class JournalPanel(QWidget):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__()
        self._bridge = bridge
        self.model = JournalModel(bridge.campaign.journal, bridge.campaign.calendar)
        self.view = PassageView("Journal", self.model)
        self.title = Label("Journal", "heading")
        self.member = Dropdown[str | None]("Show entries about")
        self.search = TextField("Search the journal")
        self.search.about = ""
        self._nothing = Label("No entry matches.", "muted")
        note = ActionButton(actions.add_note, "Note…", "link", "Add a free note")
        correct = ActionButton(
            actions.correct, "Correct…", "link", "The selected entry, or the latest"
        )
        tools = row(self.title, self.member, self.search, note, correct, spacing=4)
        self.setLayout(column(tools, self._nothing, self.view, spacing=4))
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._filter)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.view.addActions([actions.correct, actions.copy_entry])
        actions.correct.triggered.connect(self.correct)
        actions.copy_entry.triggered.connect(self.copy)
        self.view.activated.connect(self.correct)
        self.member.activated.connect(self._filter)
        self.search.textChanged.connect(self._typed)
        bridge.changed.connect(self._changed)
        self._changed(None)

    @Slot()
    def correct(self) -> None:
        from tracker.ui.journal.correct_dialog import CorrectDialog

        if self.model.positions:
            CorrectDialog(self._bridge, self.model.positions[self._line]).run()

    @Slot()
    def copy(self) -> None:
        if self.model.positions:
            QApplication.clipboard().setText(str(self.model.index(self._line).data()))

    @property
    def _line(self) -> int:
        """The selected entry or, with none, the latest."""
        return max(0, self.view.currentIndex().row())

    @Slot()
    def _typed(self) -> None:
        self._pause.start(_TYPING_PAUSE)

    @Slot()
    def _filter(self) -> None:
        text, calendar = self.search.text().strip(), self._bridge.campaign.calendar
        wanted = Filter(self.member.value, text, days_named(text, calendar, self._bridge.state.day))
        self.model.set_filter(wanted, calendar)
        self.search.setPlaceholderText("Words, or a date" if calendar else "Search")
        self._nothing.setVisible(wanted != Filter() and not self.model.positions)

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        chosen = self.member.value if self.member.count() else None
        self.member.offer(
            [(None, "Everyone"), *dropdown_options.members(self._bridge.state.members)]
        )
        self.member.select(chosen)
        if change is not None:
            self.model.reload_from(change.start)
            self.view.scrollToTop()
        self._filter()
