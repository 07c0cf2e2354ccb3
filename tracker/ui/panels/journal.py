"""The journal, with its filter and search."""

from PySide6.QtCore import QPoint, Qt, QTimer, Slot
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from tracker.campaign import Change
from tracker.engine.commands import AddNote
from tracker.storage.journal import Filter
from tracker.ui import dialogs, options
from tracker.ui.bridge import Bridge
from tracker.ui.models.journal import JournalModel
from tracker.ui.models.lines import PassageView
from tracker.ui.widgets.controls import Button, Dropdown, TextField
from tracker.ui.widgets.layout import column, row
from tracker.ui.widgets.text import Label

_TYPING_PAUSE = 120  # milliseconds


class JournalPanel(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.model = JournalModel(bridge.campaign.journal)
        self.view = PassageView("Journal", self.model)
        self.title = Label("Journal", "heading")
        self.member = Dropdown[str | None]("Show entries about")
        self.search = TextField("Search the journal", hint="Search")
        self.search.about = ""
        self._nothing = Label("No entry matches.", "muted")
        note = Button("Note…", self.add_note, "link", "Add a free note (Ctrl+J)")
        correct = Button(
            "Correct…", self.correct, "link", "The selected entry, or the latest (Ctrl+R)"
        )
        tools = row(self.title, self.member, self.search, note, correct, spacing=4)
        self.setLayout(column(tools, self._nothing, self.view, spacing=4))
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._filter)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self.view.activated.connect(self.correct)
        self.member.activated.connect(self._filter)
        self.search.textChanged.connect(self._typed)
        bridge.changed.connect(self._changed)
        self._changed(None)

    @Slot()
    def add_note(self) -> None:
        dialogs.CommandDialog(self._bridge, "Add a note", AddNote(""), "Add").run()

    @Slot()
    def correct(self) -> None:
        if self.model.positions:
            dialogs.CorrectDialog(self._bridge, self.model.positions[self._line]).run()

    @Slot()
    def copy(self) -> None:
        if self.model.positions:
            QApplication.clipboard().setText(str(self.model.index(self._line).data()))

    @property
    def _line(self) -> int:
        """The selected entry or, with none, the latest."""
        return max(0, self.view.currentIndex().row())

    @Slot(QPoint)
    def _show_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Correct…").triggered.connect(
            self.correct, Qt.ConnectionType.QueuedConnection
        )
        menu.addAction("Copy as text").triggered.connect(self.copy)
        menu.popup(self.view.viewport().mapToGlobal(point))

    @Slot()
    def _typed(self) -> None:
        self._pause.start(_TYPING_PAUSE)

    @Slot()
    def _filter(self) -> None:
        wanted = Filter(self.member.value, self.search.text().strip())
        self.model.set_filter(wanted)
        self._nothing.setVisible(wanted != Filter() and not self.model.positions)

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        chosen = self.member.value if self.member.count() else None
        self.member.offer([(None, "Everyone"), *options.members(self._bridge.state.members)])
        self.member.select(chosen)
        if change is not None:
            self.model.reload_from(change.start)
            self.view.scrollToTop()
        self._filter()
