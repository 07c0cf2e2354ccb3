"""The import preview, in which the GM remaps columns, edits cells and unticks rows."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Slot
from PySide6.QtWidgets import QWidget

from tracker.campaign.campaign import new_id
from tracker.engine.errors import Refused
from tracker.engine.model.member_sheet import LENGTHS
from tracker.engine.progress import Cancelled
from tracker.importers.batch import Batch, ImportInput, read_batch
from tracker.importers.drafts import commands_for, first_problem, judge, tables_in_use
from tracker.importers.encodings import ENCODINGS, USUAL, NotText
from tracker.importers.table import Table
from tracker.storage.codec import TypedTexts
from tracker.text import vocabulary
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.message import Message
from tracker.ui.dialogs.progress import run_work
from tracker.ui.dialogs.unsaved_text import keeper
from tracker.ui.exchange.column_map import ColumnMap
from tracker.ui.exchange.draft_grid import DraftGrid
from tracker.ui.widgets.controls import Dropdown, TextArea
from tracker.ui.widgets.jobs import busy_cursor
from tracker.ui.widgets.text import Label


class ImportDialog(Dialog):
    help_page = "import.md"
    width_in_letters, is_wide = 140, True

    def __init__(
        self, bridge: Bridge, sources: Sequence[ImportInput], batch: Batch | NotText
    ) -> None:
        super().__init__(bridge.window, "Import members", "Import")
        self._bridge, self._sources = bridge, sources
        self._batch, self._tables = Batch(), list[Table]()
        self.encoding = self.form.add("Text encoding", Dropdown("Text encoding", ENCODINGS.items()))
        self.form.show_row(self.encoding, isinstance(batch, NotText) or batch.used_an_encoding)
        self.source = self.form.add("Columns of", Dropdown[int]("Columns of"))
        self.columns = self.form.add_wide(ColumnMap())
        hint = "Double-click a cell to mend it. Untick whoever should stay out."
        self.form.add_wide(Label(hint, "muted"))
        self.grid = DraftGrid()
        self.add_growing(self.grid)
        self.account = TextArea("What is left out")
        self.account.setReadOnly(True)
        self.account.setFixedHeight(7 * self.fontMetrics().lineSpacing() + 12)
        self.body.insertWidget(self.body.count() - 1, self.account)
        self.encoding.activated.connect(self._read_again)
        self.source.activated.connect(self._show_columns)
        self.columns.remapped.connect(self._refresh)
        self.grid.edited.connect(self._refresh)
        self._show(batch)

    def submit(self) -> bool:
        self.grid.setCurrentIndex(QModelIndex())  # this commits a cell that is still being typed
        if not any(draft.wanted for draft in self._batch.drafts):
            raise Refused("Nobody is ticked.")
        return self._bridge.do(*commands_for(self._bridge.state, self._batch.drafts, new_id))

    def typed_words(self) -> TypedTexts:
        self.grid.setCurrentIndex(QModelIndex())
        drafts = self._batch.drafts
        edits = ((field, draft.edits.get(field)) for draft in drafts for field in LENGTHS)
        return [(vocabulary.FIELDS[field], text) for field, text in edits if text]

    @Slot()
    def _read_again(self) -> None:
        """Read the files again in the encoding now chosen."""
        keeper().keep(self.typed_words())
        try:
            self._show(_read(self, self._sources, self.encoding.value))
        except Refused as refusal:
            self._show(refusal)
        except Cancelled:
            self.reject()
        self.grow()

    def _show(self, found: Batch | Refused) -> None:
        self._batch = found if isinstance(found, Batch) else Batch()
        self._tables = self._batch.tables
        self.source.offer((n, table.place(table.header)) for n, table in enumerate(self._tables))
        self.grid.show_drafts(self._batch.drafts)
        self._show_columns()
        self._refresh()
        if isinstance(found, Refused):
            self.problem.tell(f"{found} Choose another encoding above, or save it as UTF-8.")

    @Slot()
    def _show_columns(self) -> None:
        self.columns.show_table(self._tables[self.source.value] if self._tables else None)

    @Slot()
    def _refresh(self) -> None:
        state, drafts = self._bridge.state, self._batch.drafts
        verdicts = judge(state, drafts, new_id)
        self.grid.show_verdicts(verdicts)
        problem = first_problem(state, drafts, verdicts) or ""
        self.problem.tell(problem)
        self._show_table_with_problem(problem)
        self.account.give("\n".join(self._batch.account()))
        self.setAccessibleDescription(self.account.toPlainText())  # read aloud as the dialog opens
        self.account.setVisible(bool(self.account.toPlainText()))
        count = sum(verdict.command is not None for verdict in verdicts)
        self.ok.say(f"Import {vocabulary.counted(count, 'member')}")

    def _show_table_with_problem(self, problem: str) -> None:
        """Show the columns of the first table with a problem, unless those shown have one."""
        open_ = [table for table in tables_in_use(self._batch.drafts) if table.problem]
        if open_ and self._tables[self.source.value] not in open_:
            self.source.select(self._tables.index(open_[0]))
            self._show_columns()
        if open_ and open_[0].doubts:
            self.problem.tell(f"{problem} Choose above what to read it as.")


def _read(parent: QWidget, sources: Sequence[ImportInput], encoding: str) -> Batch | NotText:
    """Read the inputs behind a progress dialog. A wrong encoding is returned, not raised."""
    try:
        with busy_cursor():
            return run_work(parent, "Reading", read_batch(sources, encoding))
    except NotText as refusal:
        return refusal


def import_rosters(bridge: Bridge, sources: Sequence[ImportInput]) -> None:
    """Read the inputs and open the preview, or say why nothing can be imported."""
    try:
        batch = _read(bridge.window, sources, USUAL)
    except Refused as refusal:
        Message(bridge.window, "Nothing was imported", str(refusal)).run()
    except Cancelled:
        bridge.noted.emit("Cancelled. Nothing has changed.")
    else:
        ImportDialog(bridge, sources, batch).run()
