"""A save tick for each of several selected members."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout

from tracker.engine.model.state import Member
from tracker.ui.widgets.controls import Tick
from tracker.ui.widgets.layout import Scroller, box, clear, reorder_tabs
from tracker.ui.widgets.text import Label, shortened

_MOST_LINES = 3


class SaveTicks(Scroller):
    toggled = Signal()

    def __init__(self) -> None:
        self._grid = QGridLayout()
        super().__init__(box(self._grid))
        self.ticks: dict[str, Tick] = {}
        self._names: list[tuple[str, str]] = []
        self._columns = 0
        self._grid.setVerticalSpacing(0)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def offer(self, members: Sequence[Member], columns: int) -> None:
        names = [(member.id, member.label) for member in members]
        is_new = names != self._names
        if is_new:
            self._make_ticks(names)
        if is_new or (names and columns != self._columns):
            self._arrange(columns)

    def _make_ticks(self, names: list[tuple[str, str]]) -> None:
        self._names, saved = names, self.saved
        clear(self.content)
        self.ticks = {
            i: Tick(shortened(name, 12), i in saved, f"{name} saved") for i, name in names
        }
        self._grid.addWidget(Label("Saved:", "muted"), 0, 0)
        for tick in self.ticks.values():
            tick.clicked.connect(self.toggled)

    def _arrange(self, columns: int) -> None:
        self._columns, ticks = columns, self.ticks.values()
        for index, tick in enumerate(ticks):
            line, place = divmod(index, columns)
            self._grid.addWidget(tick, line, place + 1)
        for place in range(self._grid.columnCount() + 1):
            self._grid.setColumnStretch(place, 0)
        self._grid.setColumnStretch(columns + 1, 1)
        height = max((tick.sizeHint().height() for tick in ticks), default=0)
        lines = -(-len(ticks) // columns)
        self.content.setFixedHeight(lines * height)  # so that no line is half in view
        self.setFixedHeight(min(lines, _MOST_LINES) * height)
        self.setVisible(bool(ticks))
        reorder_tabs(self)

    @property
    def saved(self) -> set[str]:
        return {member_id for member_id, tick in self.ticks.items() if tick.isChecked()}
