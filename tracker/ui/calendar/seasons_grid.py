"""The seasons, each with its modifier and its names for the weather."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.seasons import NAMED_FROM, Season
from tracker.engine.rule_numbers import WEATHER_DICE, WEATHER_DIE
from tracker.engine.rules.weather import weather_on
from tracker.line.months import check_distinct
from tracker.text.vocabulary import signed
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import Dropdown, TextField
from tracker.ui.widgets.layout import STRETCH, clear, column, row
from tracker.ui.widgets.layout import box as boxed
from tracker.ui.widgets.text import Label

_TOTALS = [
    str(low) if high == low + 1 else f"{low}–{high - 1}"
    for low, high in pairwise((*NAMED_FROM, WEATHER_DICE * WEATHER_DIE + 1))
]
_MODIFIERS = range(limits.SEASON_MODIFIER.low, limits.SEASON_MODIFIER.high + 1)
_NEW_SEASON = Season("", ("Storm", "Heavy rain", "Rain", "Cloudy", "Fair"))
_NAME = limits.NAME._replace(required=False)


class _Row(NamedTuple):
    name: TextField
    modifier: Dropdown[int]
    weathers: list[TextField]


class SeasonsGrid(QWidget):
    edited = Signal()
    grew = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[_Row] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self._table = boxed(self._grid)
        self._add = Button("Add season", self._add_blank, "link")
        hint = Label("Lower totals are worse. Clear a name to remove its season.", "muted")
        self.setLayout(column(self._table, row(self._add, hint, STRETCH), spacing=2))

    def show_seasons(self, seasons: Sequence[Season]) -> None:
        clear(self._table)
        self._rows = []
        totals = (
            f"{totals}: {weather_on(low).category}"
            for totals, low in zip(_TOTALS, NAMED_FROM, strict=True)
        )
        for place, heading in enumerate(("Season", "To the dice", *totals)):
            self._grid.addWidget(Label(heading, "muted"), 0, place)
            self._grid.setColumnStretch(place, place != 1)
        for season in seasons:
            self._add_row(season)

    @property
    def names(self) -> list[str]:
        """The seasons' names as they are typed, row by row."""
        return [each.name.text().strip() for each in self._rows]

    def read(self) -> tuple[Season, ...]:
        seasons = []
        for name, modifier, weathers in self._rows:
            if title := name.checked(_NAME):
                named = limits.NAME._replace(label=f"Each weather of {title}")
                weather = tuple(field.checked(named) for field in weathers)
                seasons.append(Season(title, weather, modifier.value))
        if not seasons:
            raise Refused("Keep at least one season.")
        check_distinct(season.name for season in seasons)
        return tuple(seasons)

    def _add_row(self, season: Season) -> _Row:
        number = len(self._rows) + 1
        modifier = Dropdown(f"Season {number}, modifier", [(n, signed(n)) for n in _MODIFIERS])
        weathers = [
            TextField(f"Season {number}, weather on {totals}", weather)
            for totals, weather in zip(_TOTALS, season.weathers, strict=True)
        ]
        new = _Row(
            TextField(f"Season {number}", season.name), modifier.select(season.modifier), weathers
        )
        modifier.activated.connect(self.edited)
        for field in (new.name, *weathers):
            field.textEdited.connect(self.edited)
            field.setCursorPosition(0)
        for place, cell in enumerate((new.name, modifier, *weathers)):
            self._grid.addWidget(cell, number, place)
            cell.show()
        self._rows.append(new)
        self._add.setEnabled(number < limits.MOST_SEASONS)
        self._add.setToolTip(f"A calendar has at most {limits.MOST_SEASONS} seasons.")
        return new

    @Slot()
    def _add_blank(self) -> None:
        self._add_row(_NEW_SEASON).name.setFocus()
        self.grew.emit()
