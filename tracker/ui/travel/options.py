"""The travel choices that are seldom needed, each with what it is for."""

from msgspec.structs import replace
from PySide6.QtCore import Signal, Slot

from tracker.engine import limits
from tracker.engine.model.house_rules import TravelDice
from tracker.engine.model.land import Camp, Land
from tracker.engine.model.state import State
from tracker.engine.rules.miles import usual_miles
from tracker.engine.rules.night import could_be_up
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.text.journey import unit_name
from tracker.text.vocabulary import FORMER_MEMBER, MODIFIERS
from tracker.ui import dropdown_options
from tracker.ui.travel.parts import Part, is_doing
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import Dropdown, NumberField, Tick
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.text import Label, literal, shortened


class TravelOptions(Form):
    picked = Signal()

    def __init__(self, parts: Part, correcting: bool) -> None:
        super().__init__()
        self._parts, self._correcting = parts, correcting
        self._up: tuple[str, ...] = ()
        self._could_be_up: dict[str, str] = {}  # names by id
        self.miles, self._unit = NumberField(limits.MILES, name="Miles"), Label()
        self.modifier = Dropdown("Hazard modifier", MODIFIERS.items())
        self.night_weather = Dropdown[dropdown_options.NightWeather]("Night's weather")
        self.no_sleep, self.safe_day, self.up = Tick("No sleep"), Tick("Safe day"), Button("")
        self.add("Distance", self.miles, self._unit, hint="Type a number to overrule the pace.")
        self.add("Hazard", self.modifier, hint="For a forced pace, or horses.")
        self.add("Weather", self.night_weather, hint="It matters only in an exposed camp.")
        self.add("Night", self.no_sleep, hint="After an ambush, it gives nothing back.")
        self.add("Days out", self.safe_day, hint="The count starts again.")
        self.add("In bed", self.up, hint="Whoever gets up does not heal.")
        self.up_menu = self.up.with_menu()

        self.up_menu.aboutToShow.connect(self._list_members)
        for signal in (
            *(self.modifier.activated, self.night_weather.activated),
            *(self.no_sleep.clicked, self.safe_day.clicked),
        ):
            signal.connect(self.picked)

    def read_picks(self, choices: TravelChoices) -> TravelChoices:
        weather, is_rolled = self.night_weather.value
        return replace(
            choices,
            modifier=self.modifier.value,
            night_weather=weather,
            roll_night_weather=is_rolled,
            broken=self.no_sleep.isChecked(),
            safe_day=self.safe_day.isChecked(),
            up=self._up,
        )

    def read_miles(self, choices: TravelChoices) -> int | None:
        return self.miles.value_if_any if self.miles.isVisibleTo(self) else choices.miles

    def show_choices(self, choices: TravelChoices, state: State, land: Land) -> None:
        marching, pace = is_doing(Activity.MARCH, choices, state), state.journey.pace
        by_day, has_marched = choices.known_weather(state), marching or state.marched
        tonight = choices.night_weather, choices.roll_night_weather
        self.night_weather.offer(
            dropdown_options.night_weathers(land, tonight, by_day, has_marched)
        )
        self.night_weather.select(tonight)
        self.modifier.select(choices.modifier)
        self.no_sleep.setChecked(choices.broken)
        self.safe_day.setChecked(choices.safe_day)
        self.miles.show_unless_edited("" if choices.miles is None else str(choices.miles))
        self._unit.setText(unit_name(state.journey.kilometres))
        if pace:
            usual = usual_miles(pace, choices.terrain, choices.way)
            self.miles.setPlaceholderText(str(usual))
            self.miles.setAccessibleDescription(f"{usual}, unless you type another")
        self._show_up(choices, state)

        has_march, has_night = marching and Part.MARCH in self._parts, Part.NIGHT in self._parts
        hurts = state.rules.travel_damage
        counts_days_out = hurts and state.rules.travel_dice is TravelDice.BY_DAYS
        always = self._correcting  # a correction hides nothing that might be set
        for field, applies in (
            (self.miles, has_march and pace),
            (self.modifier, has_march and (always or hurts)),
            (
                self.night_weather,
                has_night and (always or (hurts and choices.camp is Camp.EXPOSED)),
            ),
            (self.no_sleep, has_night and (always or choices.is_one_night(state))),
            (self.safe_day, has_night and (always or counts_days_out)),
            (self.up, has_night and self._could_be_up),
        ):
            self.show_row(field, bool(applies))

    def _show_up(self, choices: TravelChoices, state: State) -> None:
        night, self._up = choices.today(state).night, choices.up
        labels = {member.id: member.label for member in state.members}
        could = (member.id for member in state.members if could_be_up(member, night))
        self._could_be_up = {who: labels.get(who, FORMER_MEMBER) for who in (*could, *choices.up)}
        up = ", ".join(label for who, label in self._could_be_up.items() if who in choices.up)
        self.up.say(shortened(f"All but {up}", 24) if up else "All who can rest", "Who is in bed")

    @Slot()
    def _list_members(self) -> None:
        self.up_menu.clear()
        for who, label in self._could_be_up.items():
            action = self.up_menu.addAction(literal(f"{label} gets up"))
            action.setCheckable(True)
            action.setChecked(who in self._up)
            action.setData(who)
            action.triggered.connect(self._up_changed)

    @Slot()
    def _up_changed(self) -> None:
        self._up = tuple(action.data() for action in self.up_menu.actions() if action.isChecked())
        self.picked.emit()
