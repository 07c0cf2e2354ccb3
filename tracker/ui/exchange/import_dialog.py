"""The import preview: remap columns, mend cells, untick rows."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal, Slot
from PySide6.QtWidgets import QGridLayout

from tracker.campaign.campaign import new_id
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.member_sheet import LENGTHS, Field
from tracker.importers.drafts import Draft, commands_for, drafts_of, first_problem, judge
from tracker.importers.files import read_file, read_pasted
from tracker.importers.headers import Mixed, Role
from tracker.importers.table import Table
from tracker.storage.codec import Words
from tracker.text import vocabulary
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.message import Message
from tracker.ui.exchange.draft_grid import DraftGrid
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.jobs import busy_cursor
from tracker.ui.widgets.layout import Scroller, box, clear, reorder_tabs
from tracker.ui.widgets.text import Label, shortened

_MOST_COLUMNS = 120
_ROLES: list[tuple[Role | None, str]] = [
    (None, "Leave out"),
    *((field, vocabulary.FIELDS[field]) for field in list(Field)[:3]),
    (Mixed.CLASS_AND_LEVEL, "Class and level"),
    (Mixed.HIT_POINTS, "Hit points"),
    *((field, vocabulary.FIELDS[field]) for field in list(Field)[3:]),
]


class ColumnMap(Scroller):
    """Each of a table's headers, over what it is read as."""

    remapped = Signal()

    def __init__(self) -> None:
        self._grid = QGridLayout()
        super().__init__(box(self._grid))
        self._table: Table | None = None
        self.dropdowns: list[Dropdown[Role | None]] = []
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(2 * self.fontMetrics().height() + 30)
        self._grid.setVerticalSpacing(2)

    def show_table(self, table: Table) -> None:
        self._table, self.dropdowns = table, []
        clear(self.content)
        for place, header in enumerate(table.header.cells[:_MOST_COLUMNS]):
            dropdown = Dropdown(f"Read “{header}” as", _ROLES).select(table.roles[place])
            dropdown.setFixedWidth(dropdown.sizeHint().width())
            dropdown.activated.connect(self._remap)
            self._grid.addWidget(Label(shortened(header, 18), "muted"), 0, place)
            self._grid.addWidget(dropdown, 1, place)
            self.dropdowns.append(dropdown)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        reorder_tabs(self)

    @Slot()
    def _remap(self) -> None:
        if self._table is not None:
            self._table.roles[: len(self.dropdowns)] = [each.value for each in self.dropdowns]
            self.remapped.emit()


class ImportDialog(Dialog):
    width_in_letters = 140

    def __init__(self, bridge: Bridge, tables: Sequence[Table], drafts: list[Draft]) -> None:
        super().__init__(bridge.window, "Import members", "Import")
        self._bridge, self._tables, self._drafts = bridge, tables, drafts
        names = [f"{isolated(table.source)}, from row {table.header.number}" for table in tables]
        self.source = self.form.add("Columns of", Dropdown("Columns of", enumerate(names)))
        self.columns = self.form.add_wide(ColumnMap())
        hint = "Double-click a cell to mend it. Untick whoever should stay out."
        self.form.add_wide(Label(hint, "muted"))
        self.grid = DraftGrid(drafts)
        self.add_growing(self.grid)
        self.source.activated.connect(self._show_columns)
        self.columns.remapped.connect(self._refresh)
        self.grid.edited.connect(self._refresh)
        self._show_columns()
        self._refresh()

    def submit(self) -> bool:
        self.grid.setCurrentIndex(QModelIndex())  # which takes in a cell that is still being typed
        return self._bridge.do(*commands_for(self._bridge.state, self._drafts, new_id))

    def typed_words(self) -> Words:
        self.grid.setCurrentIndex(QModelIndex())
        mended = ((field, draft.mended.get(field)) for draft in self._drafts for field in LENGTHS)
        return [(vocabulary.FIELDS[field], text) for field, text in mended if text]

    @Slot()
    def _show_columns(self) -> None:
        self.columns.show_table(self._tables[self.source.value])

    @Slot()
    def _refresh(self) -> None:
        verdicts = judge(self._bridge.state, self._drafts, new_id)
        self.grid.show_verdicts(verdicts)
        self.problem.tell(first_problem(self._bridge.state, self._drafts, verdicts) or "")
        count = sum(verdict.command is not None for verdict in verdicts)
        self.ok.say(f"Import {vocabulary.counted(count, 'member')}")


def import_rosters(bridge: Bridge, sources: Sequence[Path | str]) -> None:
    """Each source is a file, or pasted text."""
    tables: list[Table] = []
    drafts: list[Draft] = []
    try:
        with busy_cursor():
            for source in sources:
                found = read_file(source) if isinstance(source, Path) else read_pasted(source)
                tables += found
                drafts += drafts_of(found)
    except Refused as refusal:
        Message(bridge.window, "Nothing was imported", str(refusal)).run()
    else:
        ImportDialog(bridge, tables, drafts).run()
