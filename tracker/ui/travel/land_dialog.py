"""The campaign's own terrain and weather names."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QWidget

from tracker.engine import limits
from tracker.engine.land import WEATHER_CATEGORIES, Category, Land, TerrainOrWeather
from tracker.engine.rules.hazard import GOING_ADDS, WEATHER_ADDS
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.controls import BadEntry, Button, Dropdown, TextField
from tracker.ui.widgets.layout import STRETCH, box, column, row
from tracker.ui.widgets.text import Label

_Categories = list[tuple[Category, str]]
_GOING = [(c, f"{c.title()} going +{GOING_ADDS[c]}") for c in Category]
_WEATHER = [(c, f"{c.title()} +{WEATHER_ADDS[c]}") for c in WEATHER_CATEGORIES]


class _NameList(QWidget):
    grew = Signal()

    def __init__(
        self, kind: str, known: Sequence[TerrainOrWeather], categories: _Categories
    ) -> None:
        super().__init__()
        self._kind, self._categories = kind, categories
        self._rows: list[tuple[TerrainOrWeather | None, TextField, Dropdown[Category]]] = []
        self._list = column(spacing=3)
        add = Button(f"Add {kind.lower()}", self._add_blank)
        self.setLayout(column(Label(kind, "heading"), self._list, row(add, STRETCH), STRETCH))
        for condition in known:
            self._add(condition)

    def read(self) -> list[tuple[TerrainOrWeather | None, TerrainOrWeather]]:
        """Each name that is kept, after what it was."""
        kept: dict[str, tuple[TerrainOrWeather | None, TerrainOrWeather]] = {}
        for old, field, category in self._rows:
            if name := field.checked(limits.NAME._replace(required=False)):
                if name.casefold() in kept:
                    raise BadEntry(f"“{name}” is in the list twice.", field)
                kept[name.casefold()] = old, TerrainOrWeather(name, category.value)
        if not kept:
            raise BadEntry(f"Keep at least one {self._kind.lower()}.", self)
        return list(kept.values())

    def _add(self, condition: TerrainOrWeather | None) -> TextField:
        field = TextField(f"{self._kind} name", condition.name if condition else "")
        category = Dropdown(f"{self._kind} category", self._categories)
        category.select(condition.category if condition else Category.AVERAGE)
        self._rows.append((condition, field, category))
        line = box(row(field, category))
        self._list.addWidget(line)
        if self.isVisible():
            line.show()
        return field

    @Slot()
    def _add_blank(self) -> None:
        self._add(None).setFocus()
        self.grew.emit()


class LandDialog(Dialog):
    width_in_letters = 88

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Terrain and weather", "Save")
        self._bridge = bridge
        land = bridge.campaign.land
        self.terrains = _NameList("Terrain", land.terrains, _GOING)
        self.weathers = _NameList("Weather", land.weathers, _WEATHER)
        for names in (self.terrains, self.weathers):
            names.grew.connect(self.grow)
        hint = "Clear a name to remove it. Days already played keep the names they had."
        self.form.add_wide(Label(hint, "muted", wrap=True))
        self.form.add_wide(box(row(self.terrains, self.weathers, spacing=18)))

    def submit(self) -> bool:
        terrains, weathers = self.terrains.read(), self.weathers.read()
        land = Land(tuple(new for _, new in terrains), tuple(new for _, new in weathers))
        became = ({old: new for old, new in pairs if old} for pairs in (terrains, weathers))
        return self._bridge.save(partial(self._bridge.campaign.set_land, land, *became))
