"""Editing one route's name and legs."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QFrame, QWidget

from tracker.engine import limits
from tracker.engine.model.land import Camp, Land, TerrainOrWeather
from tracker.engine.model.state import State
from tracker.engine.travel.routes import Leg, Route, Unit
from tracker.text import vocabulary
from tracker.text.journey import unit_name
from tracker.ui import dropdown_options
from tracker.ui.land_icons import camp_icon
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.layout import STRETCH, column, padded, reorder_tabs, row
from tracker.ui.widgets.text import Label, Problem


class LegEditor(QWidget):
    edited = Signal()
    removed = Signal()

    def __init__(self, leg: Leg, land: Land, state: State) -> None:
        super().__init__()
        journey, rules = state.journey, state.rules
        self.days = NumberField(leg.unit.limit, leg.length, "Days")
        names = {Unit.DAYS: "days", Unit.MILES: unit_name(journey.kilometres), Unit.HEXES: "hexes"}
        self.unit = Dropdown("Unit", names.items()).select(leg.unit).snug()
        self._in_days = Label(names[Unit.DAYS])
        self._has_units = journey.pace is not None or leg.unit is not Unit.DAYS
        terrains = [*dropdown_options.terrains(land, leg.terrain, rules), (None, "Rest")]
        self.terrain = Dropdown[TerrainOrWeather | None]("Terrain", terrains).select(leg.terrain)
        self.path = Dropdown("Path", dropdown_options.paths(path := (leg.way, leg.guide))).select(
            path
        )
        self.weather = Dropdown(
            "Weather", dropdown_options.weathers(land, leg.weather, rules)
        ).select(leg.weather)
        self._camps = partial(
            dropdown_options.camps, on_the_way=leg.camp if leg.lodging else Camp.SHELTERED
        )
        self.camp = Dropdown("Camp", self._camps(is_marching=True), camp_icon)
        self.camp.select((leg.camp, leg.lodging))
        self.place = TextField("Where", leg.place, "", "map-pin")
        self.place.lead_with("To")
        remove = Button("Remove this leg", self.removed.emit, "quiet", icon="x").show_words(False)
        first = row(self.days, self.unit, self._in_days, self.terrain, self.path, remove, spacing=4)
        first.setStretch(3, 3)
        first.setStretch(4, 2)
        second = row(self.weather, self.camp, self.place, spacing=4)
        for place, stretch in enumerate((7, 8, 5)):
            second.setStretch(place, stretch)
        self.setLayout(column(first, second, spacing=3))
        self.days.textEdited.connect(self.edited)
        self.place.textEdited.connect(self.edited)
        for dropdown in (self.unit, self.terrain, self.path, self.weather, self.camp):
            dropdown.activated.connect(self._picked)
        self._offer_what_applies()

    def leg(self) -> Leg:
        camp, lodging = self.camp.value
        return Leg(
            self.days.value,
            self.terrain.value,
            *self.path.value,
            self.weather.value,
            camp,
            self.unit.value,
            self.place.checked(limits.PLACE) if self.terrain.value else "",
            lodging,
        )

    def _offer_what_applies(self) -> None:
        """Offer only what applies to this leg. A rest is in days, and has no path."""
        is_marching = self.terrain.value is not None
        if not is_marching:
            self.unit.select(Unit.DAYS)
        camp, lodging = self.camp.value
        self.camp.offer(self._camps(is_marching=is_marching))
        self.camp.select((camp, lodging and is_marching))
        self.days.limit = self.unit.value.limit
        self.path.setEnabled(is_marching)
        self.place.setVisible(is_marching)
        self.unit.setVisible(self._has_units and is_marching)
        self._in_days.setVisible(not (self._has_units and is_marching))

    @Slot()
    def _picked(self) -> None:
        self._offer_what_applies()
        self.edited.emit()


class RouteEditor(QFrame):
    edited = Signal()
    duplicated = Signal()
    reversed = Signal()
    set_out = Signal()
    removed = Signal()

    def __init__(self, route: Route, land: Land, state: State) -> None:
        super().__init__()
        self._land, self._state = land, state
        self.route = route  # as it last stood without a bad entry
        self.legs: list[LegEditor] = []
        self.setObjectName("card")
        self.name = TextField("Route name", route.name)
        self.duplicate = Button("Duplicate", self.duplicated.emit, "link")
        self.gear = Tick("Cloaks for all", route.gear_for_all)
        self.set_out_button = Button(
            "Set out", self.set_out.emit, "primary", "Travel this route now."
        )
        self.problem = Problem()
        self._list = column(spacing=10)
        top = row(self.name, self.duplicate, Button("Remove", self.removed.emit, "harm"), spacing=2)
        back = Button("Reverse", self.reversed.emit, tip="Turn it into the way back.")
        foot = row(
            Button("Add leg", self._add_another), back, self.gear, STRETCH, self.set_out_button
        )
        self.setLayout(
            padded(column(top, self._list, self.problem, foot, STRETCH, spacing=8), 10, 8)
        )
        self.gear.setVisible(state.rules.travel_damage)
        for leg in route.legs:
            self._add(leg)
        self.name.textEdited.connect(self.edited)
        self.gear.clicked.connect(self.edited)

    def read(self) -> Route:
        legs = tuple(editor.leg() for editor in self.legs)
        name, has_cloaks = self.name.checked(limits.NAME), self.gear.isChecked()
        self.route = replace(self.route, name=name, legs=legs, gear_for_all=has_cloaks)
        return self.route

    def show_length(self, days: int | None) -> None:
        length = f" for {vocabulary.counted(days, 'day')}" if days else ""
        self.set_out_button.say(f"Set out{length}", "Set out")

    def _add(self, leg: Leg) -> LegEditor:
        editor = LegEditor(leg, self._land, self._state)
        editor.edited.connect(self.edited)
        editor.removed.connect(self._remove_leg)
        self.legs.append(editor)
        self._list.addWidget(editor)
        return editor

    @Slot()
    def _add_another(self) -> None:
        marches = [editor for editor in self.legs if editor.terrain.value]
        unit = marches[-1].unit.value if marches else Unit.DAYS
        days = self._add(Leg(1, self._land.terrains[0], unit=unit)).days
        reorder_tabs(self)
        days.setFocus()
        days.selectAll()
        self.edited.emit()

    @Slot()
    def _remove_leg(self) -> None:
        editor = next(each for each in self.legs if each is self.sender())
        self.legs.remove(editor)
        editor.hide()
        editor.deleteLater()
        self.edited.emit()
