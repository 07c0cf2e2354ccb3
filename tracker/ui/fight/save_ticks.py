"""A save tick for each of several selected members."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout

from tracker.engine.state import Member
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
        self._shown: object = ([], 0)
        self._grid.setVerticalSpacing(0)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def offer(self, members: Sequence[Member], columns: int) -> None:
        names = [(member.id, member.label) for member in members]
        if (names, columns * bool(names)) == self._shown:
            return
        self._shown, saved = (names, columns * bool(names)), self.saved
        clear(self.content)
        self.ticks = {
            i: Tick(shortened(name, 12), i in saved, f"{name} saved") for i, name in names
        }
        self._grid.addWidget(Label("Saved:", "muted"), 0, 0)
        for index, tick in enumerate(self.ticks.values()):
            line, place = divmod(index, columns)
            self._grid.addWidget(tick, line, place + 1)
            tick.clicked.connect(self.toggled)
        for place in range(self._grid.columnCount() + 1):
            self._grid.setColumnStretch(place, 0)
        self._grid.setColumnStretch(columns + 1, 1)
        lines = min(-(-len(names) // columns), _MOST_LINES)
        self.setFixedHeight(
            lines * max((tick.sizeHint().height() for tick in self.ticks.values()), default=0)
        )
        self.setVisible(bool(names))
        reorder_tabs(self)

    @property
    def saved(self) -> set[str]:
        return {member_id for member_id, tick in self.ticks.items() if tick.isChecked()}
