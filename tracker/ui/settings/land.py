"""The campaign's own terrain and weather names."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.engine import limits
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.land import (
    FAIR,
    WEATHER_CATEGORIES,
    Category,
    Land,
    Renames,
    TerrainOrWeather,
)
from tracker.engine.rules.hazard import GOING_ADDS, WEATHER_ADDS
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import BadEntry, Dropdown, NumberField, TextField
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.layout import STRETCH, box, column, reorder_tabs, row
from tracker.ui.widgets.text import Label

_Categories = list[tuple[Category, str]]
_GOING = [(c, f"{c.title()} going +{GOING_ADDS[c]}") for c in Category]
_WEATHER = [(c, f"{c.title()} +{WEATHER_ADDS[c]}") for c in WEATHER_CATEGORIES]


_OWN_NUMBERS = {
    "speed": ("Speed,\n%", limits.SPEED),
    "encounter": ("Encounter,\nin 6", limits.CHANCE_IN_SIX),
    "lost": ("Lost,\nin 6", limits.CHANCE_IN_SIX),
}


class _Row(NamedTuple):
    old: TerrainOrWeather | None
    name: TextField
    category: Dropdown[Category]
    numbers: dict[str, NumberField]


class _NameList(QWidget):
    def __init__(
        self,
        kind: str,
        known: Sequence[TerrainOrWeather],
        categories: _Categories,
        numbers: Sequence[str] = (),
    ) -> None:
        """List the known names, each with a field for each of its own `numbers`."""
        super().__init__()
        self._kind, self._categories, self._numbers = kind, categories, numbers
        self._rows: list[_Row] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self._grid.addWidget(Label(kind, "heading"), 0, 0, Qt.AlignmentFlag.AlignBottom)
        for place, number in enumerate(numbers, 2):
            self._grid.addWidget(Label(_OWN_NUMBERS[number][0], "muted"), 0, place)
        add = Button(f"Add {kind.lower()}", self._add_blank)
        self.setLayout(column(box(self._grid), row(add, STRETCH), STRETCH))
        for named in known:
            self._add(named)

    def leave_room_for_headings(self, lines: int) -> None:
        self._grid.setRowMinimumHeight(0, lines * self.fontMetrics().lineSpacing())

    def read(self) -> list[tuple[TerrainOrWeather | None, TerrainOrWeather]]:
        """List each name that is kept, after what it was before."""
        kept: dict[str, tuple[TerrainOrWeather | None, TerrainOrWeather]] = {}
        for old, field, category, numbers in self._rows:
            if name := field.checked(limits.NAME._replace(required=False)):
                if name.casefold() in kept:
                    raise BadEntry(f"“{name}” is in the list twice.", field)
                new = replace(old or FAIR, name=name, category=category.value)
                own = {number: each.value_if_any for number, each in numbers.items()}
                kept[name.casefold()] = old, replace(new, **own)
        if not kept:
            raise BadEntry(f"Keep at least one {self._kind.lower()}.", self)
        return list(kept.values())

    def _add(self, named: TerrainOrWeather | None) -> TextField:
        field = TextField(f"{self._kind} name", named.name if named else "")
        category = Dropdown(f"{self._kind} category", self._categories)
        category.select(named.category if named else Category.AVERAGE)
        numbers = {
            number: NumberField(limit, getattr(named, number, None), f"{self._kind} {number}")
            for number, (_, limit) in _OWN_NUMBERS.items()
            if number in self._numbers
        }
        self._rows.append(_Row(named, field, category, numbers))
        for place, cell in enumerate((field, category, *numbers.values())):
            self._grid.addWidget(cell, len(self._rows), place)
            if self.isVisible():
                cell.show()
        return field

    @Slot()
    def _add_blank(self) -> None:
        self._add(None).setFocus()
        reorder_tabs(self)


class LandEditor:
    def __init__(self, form: Form, land: Land, journey: Journey) -> None:
        kept = {"speed": journey.pace, "encounter": journey.encounters, "lost": journey.lost}
        numbers = [number for number, is_kept in kept.items() if is_kept]
        self.terrains = _NameList("Terrain", land.terrains, _GOING, numbers)
        self.weathers = _NameList("Weather", land.weathers, _WEATHER)
        hint = (
            "These are what the travel panel offers, and each adds its number to the hazard."
            " Clear a name to remove it. Days already played keep the names they had."
        )
        if numbers:
            hint += " A blank number is that of the terrain's category."
        form.add_wide(Label(hint, "muted", wrap=True))
        for names in (self.terrains, self.weathers):
            names.leave_room_for_headings(2 if numbers else 1)
        form.add_wide(box(row(self.terrains, self.weathers, spacing=18)))

    def read(self) -> tuple[Land, Renames, Renames]:
        """Return the new lists, and what each old terrain and weather has become."""
        terrains, weathers = self.terrains.read(), self.weathers.read()
        land = Land(tuple(new for _, new in terrains), tuple(new for _, new in weathers))
        return land, _renames(terrains), _renames(weathers)


def _renames(pairs: list[tuple[TerrainOrWeather | None, TerrainOrWeather]]) -> Renames:
    return {old: new for old, new in pairs if old}
