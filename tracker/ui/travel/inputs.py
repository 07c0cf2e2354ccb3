"""The inputs for a march and a night. The travel panel and the correction forms both use them."""

from collections.abc import Callable
from enum import Flag, auto
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.engine import limits
from tracker.engine.model.house_rules import TravelDice
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.land import Camp, Land, TerrainOrWeather
from tracker.engine.model.state import State
from tracker.engine.rules.miles import usual_miles
from tracker.engine.rules.night import could_be_up
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.text.journey import unit_name
from tracker.text.vocabulary import FORMER_MEMBER, MODIFIERS
from tracker.ui import dropdown_options
from tracker.ui.widgets.controls import Button, Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.layout import STRETCH, box, column, reorder_tabs, row
from tracker.ui.widgets.text import Label, literal, set_tip, shortened


class Part(Flag):
    """Of the day. A correction is of a march or a night alone."""

    MARCH = auto()
    NIGHT = auto()
    LENGTH = auto()  # how many days
    PLACE = auto()
    MODIFIER = auto()  # offered even at 0, where no menu has it
    WHOLE_DAY = MARCH | NIGHT | LENGTH | PLACE


class _TickInput(NamedTuple):
    part: Part
    text: str
    tip: str
    applies: Callable[[TravelChoices, State], bool]
    below: bool = False  # on a second row, where the first has no room


def _marching(choices: TravelChoices, state: State) -> bool:
    return not state.marched and choices.activity is Activity.MARCH


def _resting(choices: TravelChoices, state: State) -> bool:
    return not state.marched and choices.activity is Activity.REST


# By the field of `TravelChoices` that each sets.
_TICKS = {
    "guide": _TickInput(
        Part.MARCH, "Guide succeeded", "As good as a trail. The two do not add up.", _marching
    ),
    "physician": _TickInput(
        Part.NIGHT, "Physician", "Wounds heal faster, but only in a secure place.", _resting
    ),
    "until_whole": _TickInput(Part.LENGTH, "Until whole", "", _resting),
    "broken": _TickInput(
        Part.NIGHT,
        "No sleep",
        "An ambush or alarm: tonight gives nothing back.",
        TravelChoices.is_one_night,
    ),
    "safe_day": _TickInput(
        Part.NIGHT,
        "Safe day",
        "Spent somewhere safe: the count of days out restarts.",
        lambda _, state: state.rules.travel_dice is TravelDice.BY_DAYS,
        below=True,
    ),
}


class TravelInputs(QWidget):
    picked = Signal()

    def __init__(self, parts: Part, *beside_weather: QWidget, correcting: bool = False) -> None:
        super().__init__()
        self._parts, self._correcting = parts, correcting
        self.terrain = Dropdown[TerrainOrWeather]("Terrain")
        self.way = Dropdown("Path", dropdown_options.WAYS)
        self.weather = Dropdown[TerrainOrWeather | None]("Weather")
        self.camp = Dropdown("Camp", dropdown_options.CAMPS)
        self.night_weather = Dropdown[dropdown_options.NightWeather]("Night's weather")
        self.up = Button("")
        self.where = TextField("Where")
        self.days = NumberField(limits.DAYS)
        self.ticks = {field: Tick(tick.text, tip=tick.tip) for field, tick in _TICKS.items()}
        self.miles, self._unit = NumberField(limits.MILES, name="Miles"), Label(look="muted")
        self.miles.digits = 3
        set_tip(self.miles, "The day's distance. Type another to overrule it.")
        self.modifier = Dropdown("Hazard modifier", MODIFIERS.items())
        set_tip(self.modifier, "Hazard modifier, for a forced pace or horses. It clears at night.")
        has_both = Part.PLACE | Part.LENGTH in parts  # they then share a row
        self._cells = {
            "Terrain": box(row(self.terrain)),
            "Path": box(row(self.way)),
            "Weather": box(row(self.weather, *beside_weather, spacing=4)),
            "Camp": box(row(self.camp)),
            "Night": box(row(self.night_weather)),
            "Up": box(row(self.up)),
            "Pace": box(row(self.miles, self._unit, self.modifier, spacing=4)),
            "Where": box(
                row(self.where, *([Label("Days", "muted"), self.days] if has_both else []))
            ),
            "Days": box(row(*([] if has_both else [self.days, STRETCH]))),
        }
        self._captions = {name: Label(name, "muted") for name in self._cells}
        above, below = (
            [self.ticks[field] for field, tick in _TICKS.items() if tick.below == lower]
            for lower in (False, True)
        )
        self._tick_row = box(column(row(*above, STRETCH, spacing=8), *below, spacing=0))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        for widget in (*self._cells.values(), *self._captions.values(), self._tick_row):
            widget.setParent(self)
        self._placed: object = None
        self._up: tuple[str, ...] = ()
        self._could_be_up: dict[str, str] = {}  # names by id
        self._offered: set[str] = set()  # ticks that have been on, and must not vanish when off
        self.compact = False
        self.up_menu = self.up.with_menu()
        self.up_menu.aboutToShow.connect(self._list_members)
        for dropdown in (
            self.terrain,
            self.way,
            self.weather,
            self.camp,
            self.night_weather,
            self.modifier,
        ):
            dropdown.activated.connect(self.picked)
        for tick in self.ticks.values():
            tick.clicked.connect(self.picked)

    def read_picks(self, choices: TravelChoices) -> TravelChoices:
        """`choices` with all but the typed fields as they are shown."""
        return replace(
            choices,
            terrain=self.terrain.value,
            way=self.way.value,
            weather=self.weather.value,
            camp=self.camp.value,
            night_weather=self.night_weather.value[0],
            roll_night_weather=self.night_weather.value[1],
            up=self._up,
            modifier=self.modifier.value,
            **{field: tick.isChecked() for field, tick in self.ticks.items()},
        )

    def read_typed(self, choices: TravelChoices) -> TravelChoices:
        """`choices` with the typed fields that apply. Raises `BadEntry`."""
        counts_days = self.days.isEnabled() and self.days.isVisibleTo(self)
        return replace(
            choices,
            where=self.where.checked(limits.PLACE),
            days=self.days.value if counts_days else choices.days,
            miles=self.miles.value_if_any if self.miles.isVisibleTo(self) else choices.miles,
        )

    def show_choices(self, choices: TravelChoices, state: State, land: Land) -> None:
        """A correction also shows what is set though it does not apply, so as to hide nothing."""
        correcting, marching = self._correcting, _marching(choices, state)
        rolled = f"Rolled: {state.weather.label.lower()}" if state.weather else "Roll each day"
        self.terrain.offer(dropdown_options.terrains(land, choices.terrain))
        self.weather.offer(
            dropdown_options.weathers(land, choices.weather, "Rolled" if correcting else rolled)
        )
        self.night_weather.offer(
            dropdown_options.night_weathers(land, choices.night_weather, marching or state.marched)
        )
        self.terrain.select(choices.terrain)
        self.way.select(choices.way)
        self.weather.select(choices.weather)
        self.camp.select(choices.camp)
        self.night_weather.select((choices.night_weather, choices.roll_night_weather))
        self.modifier.select(choices.modifier)
        miles = "" if choices.miles is None else str(choices.miles)
        for typed, text in (
            (self.where, choices.where),
            (self.days, str(choices.days)),
            (self.miles, miles),
        ):
            if not typed.isModified() and typed.text() != text:
                typed.give(text)
        self.days.setEnabled(not (_resting(choices, state) and choices.until_whole))
        self._show_up(choices, state)
        self.ticks["guide"].setText(
            _TICKS["guide"].text if choices.is_one_night(state) else "With a guide"
        )
        for field, tick in self.ticks.items():
            tick.setChecked(on := getattr(choices, field))
            was_offered = correcting and (on or field in self._offered)
            applies = _TICKS[field].applies(choices, state) or was_offered
            self._offered |= {field} if on else set()
            tick.setVisible(applies and _TICKS[field].part in self._parts)
        has_night = Part.NIGHT in self._parts
        has_march, pace = marching and Part.MARCH in self._parts, state.journey.pace
        self._show_miles(choices, state.journey)
        shown_cells = {
            **dict.fromkeys(("Terrain", "Path", "Weather"), has_march),
            "Camp": has_night,
            "Night": has_night and (correcting or state.marched or choices.camp is Camp.EXPOSED),
            "Up": has_night and bool(self._could_be_up),
            "Pace": has_march and bool(pace or choices.modifier or Part.MODIFIER in self._parts),
            "Where": Part.PLACE in self._parts and (correcting or not state.marched),
            "Days": self._parts & (Part.PLACE | Part.LENGTH) is Part.LENGTH,
        }
        self._place([name for name, shown in shown_cells.items() if shown])

    def _show_miles(self, choices: TravelChoices, journey: Journey) -> None:
        if journey.pace:
            usual = usual_miles(journey.pace, choices.terrain, choices.way)
            self.miles.setPlaceholderText(str(usual))
            self.miles.setAccessibleDescription(f"{usual}, unless you type another")
        self._unit.setText(unit_name(journey.kilometres))
        for part in (self.miles, self._unit):
            part.setVisible(bool(journey.pace))

    def _show_up(self, choices: TravelChoices, state: State) -> None:
        night, self._up = choices.today(state).night, choices.up
        labels = {member.id: member.label for member in state.members}
        could = (member.id for member in state.members if could_be_up(member, night))
        self._could_be_up = {who: labels.get(who, FORMER_MEMBER) for who in (*could, *choices.up)}
        up = ", ".join(label for who, label in self._could_be_up.items() if who in choices.up)
        self.up.say(shortened(f"Up: {up}", 22) if up else "Nobody is up", "Who is up")

    def _place(self, names: list[str]) -> None:
        """One to a row with captions or, in the compact window, two without."""
        if self._placed == (names, self.compact):
            return
        self._placed = names, self.compact
        self.where.setPlaceholderText("Where" if self.compact else "Hex or place")
        for widget in (*self._cells.values(), *self._captions.values(), self._tick_row):
            self._grid.removeWidget(widget)
        for name, cell in self._cells.items():
            cell.setVisible(name in names)
            self._captions[name].setVisible(name in names and not self.compact)
        for index, name in enumerate(names):
            if self.compact:
                alone = index == len(names) - 1 and index % 2 == 0
                self._grid.addWidget(self._cells[name], *divmod(index, 2), 1, 1 + alone)
            else:
                self._grid.addWidget(self._captions[name], index, 0)
                self._grid.addWidget(self._cells[name], index, 1)
        self._grid.addWidget(self._tick_row, len(names), 0, 1, 2)
        self._grid.setHorizontalSpacing(3 if self.compact else 7)
        self._grid.setColumnStretch(0, 6 if self.compact else 0)
        self._grid.setColumnStretch(1, 5)
        reorder_tabs(self)

    @Slot()
    def _list_members(self) -> None:
        self.up_menu.clear()
        for who, label in self._could_be_up.items():
            action = self.up_menu.addAction(literal(f"{label} is up and about"))
            action.setCheckable(True)
            action.setChecked(who in self._up)
            action.setData(who)
            action.triggered.connect(self._up_changed)

    @Slot()
    def _up_changed(self) -> None:
        self._up = tuple(action.data() for action in self.up_menu.actions() if action.isChecked())
        self.picked.emit()
