"""The row of dropdowns in which the GM chooses what each column of a table is read as."""

from typing import Literal

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QGridLayout

from tracker.engine.model.member_sheet import Field
from tracker.importers.headers import Mixed, Role
from tracker.importers.table import Table
from tracker.text import vocabulary
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.layout import Scroller, box, clear, reorder_tabs
from tracker.ui.widgets.text import Label, shortened

_MOST_COLUMNS = 120
_Choice = Role | Literal["unsettled"] | None
_ROLES: list[tuple[_Choice, str]] = [
    (None, "Leave out"),
    *((field, vocabulary.FIELDS[field]) for field in list(Field)[:3]),
    (Mixed.CLASS_AND_LEVEL, "Class and level"),
    (Mixed.HIT_POINTS, "Hit points"),
    *((field, vocabulary.FIELDS[field]) for field in list(Field)[3:5]),
    (Mixed.DAMAGE, "Hit points lost"),
    *((field, vocabulary.FIELDS[field]) for field in list(Field)[5:]),
    (Mixed.DEAD, "Dead?"),
    (Mixed.ALIVE, "Alive?"),
]


class ColumnMap(Scroller):
    remapped = Signal()

    def __init__(self) -> None:
        self._grid = QGridLayout()
        super().__init__(box(self._grid))
        self._table: Table | None = None
        self._columns: dict[int, tuple[Label, Dropdown[_Choice]]] = {}
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(2 * self.fontMetrics().height() + 30)
        self._grid.setVerticalSpacing(2)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)

    def show_table(self, table: Table | None) -> None:
        """Show a dropdown for each column. Those in doubt come first, so that they are in view."""
        self._table, self._columns = table, {}
        clear(self.content)
        if table is None:
            return
        order = dict.fromkeys([*table.doubts, *range(len(table.roles))])
        for place, column in enumerate(list(order)[:_MOST_COLUMNS]):
            header, in_doubt = table.heading(column), column in table.doubts
            unsettled: list[tuple[_Choice, str]] = [("unsettled", "Choose…")] if in_doubt else []
            dropdown = Dropdown(f"Read “{header}” as", [*unsettled, *_ROLES])
            dropdown.select("unsettled" if in_doubt else table.roles[column])
            dropdown.setFixedWidth(dropdown.sizeHint().width())
            dropdown.activated.connect(self._remap)
            label = Label(shortened(header, 18), "problem" if in_doubt else "muted")
            self._grid.addWidget(label, 0, place)
            self._grid.addWidget(dropdown, 1, place)
            self._columns[column] = label, dropdown
        self.horizontalScrollBar().setValue(0)
        reorder_tabs(self)

    @Slot()
    def _remap(self) -> None:
        """Give each column the role chosen for it, and clear the doubts that this settles."""
        for column, (label, dropdown) in self._columns.items():
            if self._table and (role := dropdown.value) != "unsettled":
                if column in self._table.doubts:
                    dropdown.offer(_ROLES)
                    dropdown.select(role)
                    label.setObjectName("muted")
                    label.style().polish(label)
                self._table.settle(column, role)
        self.remapped.emit()
