"""The journal, with its filter and search."""

from PySide6.QtCore import Qt, QTimer, Slot
from PySide6.QtWidgets import QApplication, QWidget

from tracker.campaign.change import Change
from tracker.engine.history.secrets import for_players
from tracker.engine.model.commands import AddNote
from tracker.line.dates import days_named
from tracker.storage.journal import Filter
from tracker.text.journal import entry_lines
from tracker.text.journey import in_the_other_unit
from tracker.text.spans import as_text
from tracker.ui import dropdown_options
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.journal.correct_dialog import CorrectDialog
from tracker.ui.journal.evenings import Evenings
from tracker.ui.journal.model import JournalModel
from tracker.ui.journal.note_form import note_form
from tracker.ui.journal.rows import JournalRow, Kind
from tracker.ui.journal.view import JournalView
from tracker.ui.widgets.buttons import ActionButton, Button
from tracker.ui.widgets.controls import Dropdown, TextField
from tracker.ui.widgets.layout import box, column, row
from tracker.ui.widgets.text import Label

_TYPING_PAUSE = 120  # milliseconds


class JournalPanel(QWidget):
    help_page = "mistakes.md"

    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__()
        self._bridge, self._actions = bridge, actions
        self.model = JournalModel(bridge.campaign)
        self.view = JournalView(self.model)
        self.member = Dropdown[str | None]("Show entries about")
        self.member.least_letters = len("Everyone")
        self.search = TextField("Search the journal")
        self.search.about = ""
        self._nothing = Label(look="muted")
        note = ActionButton(actions.add_note, "Note", "link", "Add a note to the journal.")
        note.restyle("link", "pencil-line")
        self._finder = Button("Search and filter", self._toggle_filters, "quiet", icon="search")
        self._finder.show_words(False).setCheckable(True)
        self.evenings = Button("Go to an evening of play", look="quiet", icon="calendar-range")
        Evenings(
            bridge, actions, self.model, self.view, self.evenings.show_words(False).with_menu()
        )
        filters = row(self.search, self.member, self.evenings, spacing=4)
        filters.setStretch(0, 1)
        self._filters = box(filters)
        self._filters.hide()
        self.tools = box(row(note, self._finder, spacing=2))  # for the window to place
        self.setLayout(column(self._filters, self._nothing, self.view, spacing=4))

        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._filter)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.view.addActions([actions.correct, actions.copy_entry])
        self.view.addActions([actions.evening_began_here, actions.join_evenings])
        actions.add_note.chosen.connect(self._add_note)
        actions.correct.chosen.connect(self._correct)
        actions.copy_entry.chosen.connect(self._copy)
        self.view.copy_wanted.connect(actions.copy_entry.trigger)
        self.view.activated.connect(self._activated)
        self.view.link_clicked.connect(actions.correct.trigger)
        self.member.activated.connect(self._filter)
        self.search.textChanged.connect(self._typed)
        bridge.changed.connect(self._changed)
        self._changed(None)

    def start_searching(self) -> None:
        self._finder.setChecked(True)
        self._filters.show()
        self.search.take_focus()

    @Slot()
    def _toggle_filters(self) -> None:
        """Open the search, or else close it and show every entry again."""
        if self._finder.isChecked():
            self.start_searching()
        else:
            self._filters.hide()
            self.search.clear()
            self.member.select(None)
            self._filter()

    @Slot()
    def _add_note(self) -> None:
        dialog = CommandDialog(self._bridge, "Add a note", note_form, AddNote(""), "Add")
        dialog.about(self.help_page).run()

    @Slot()
    def _correct(self) -> None:
        row = self.view.selected_row
        if row and (row.has_an_entry or not self.view.currentIndex().isValid()):
            CorrectDialog(self._bridge, row.position).run()
        elif row:
            self._bridge.told.emit("Pick a single entry to correct. A click opens a folded row.")

    @Slot()
    def _copy(self) -> None:
        if row := self.view.selected_row:
            text, news = self._copy_of(row)
            if text:
                QApplication.clipboard().setText(text)
            (self._bridge.noted if text else self._bridge.told).emit(news)

    def _copy_of(self, row: JournalRow) -> tuple[str, str]:
        """Return the text for the clipboard, blank if there is none, and what to tell the GM."""
        if row.kind is not Kind.ENTRY:  # a heading or a fold holds no secret
            return as_text(row.passage.lines), "The row is copied."
        campaign = self._bridge.campaign
        whole = campaign.journal.entry(row.position)
        shown = as_text(entry_lines(whole, campaign.calendar, campaign.kilometres))
        if entry := for_players(whole):
            text = as_text(entry_lines(entry, campaign.calendar, campaign.kilometres))
            return text, "The entry is copied" + (
                "." if text == shown else ", without its secrets."
            )
        if isinstance(whole.command, AddNote):
            return (
                f"Secret · {shown}",
                "The note is copied. It is secret, so mind where you paste it.",
            )
        return "", "Nothing is copied: that entry has nothing that the players may see."

    @Slot()
    def _activated(self) -> None:
        row = self.view.selected_row
        if row and row.kind is Kind.EVENING and self._bridge.may_read():
            from tracker.ui.exchange.export_dialog import ExportDialog
            from tracker.ui.exchange.export_options import What

            ExportDialog(self._bridge, What.RECAP, row.position).run()
        elif row and row.has_an_entry:
            self._actions.correct.trigger()

    @Slot()
    def _typed(self) -> None:
        self._pause.start(_TYPING_PAUSE)

    @Slot()
    def _filter(self) -> None:
        text, calendar = self.search.text().strip(), self._bridge.campaign.calendar
        days = days_named(text, calendar, self._bridge.state.day)
        other_text = in_the_other_unit(text, self._bridge.campaign.kilometres)
        wanted = Filter(self.member.value, text, days, other_text)
        with self._bridge.on_its_own():
            self.model.set_filter(wanted)
        self.search.setPlaceholderText("Words, or a date" if calendar else "Search")
        is_empty = wanted != Filter() and not self.model.rows
        self._nothing.answer("No entry matches." if is_empty else "")
        self._nothing.setVisible(is_empty)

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
        is_empty = self._bridge.campaign.latest is None
        self._actions.correct.grey_out("The journal is empty." if is_empty else "")
        self._filter()
