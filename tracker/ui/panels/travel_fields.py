"""The travel panel's fields, shown from and read into `Choices`."""

from msgspec.structs import replace
from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.engine import limits
from tracker.engine.land import Camp, Condition, Land
from tracker.engine.night import could_be_up
from tracker.engine.settings import TravelDice
from tracker.engine.state import Member, State
from tracker.engine.travel import Activity, Choices
from tracker.ui import options
from tracker.ui.widgets.controls import Button, Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.layout import STRETCH, box, column, reorder_tabs, row
from tracker.ui.widgets.text import Label, literal, shortened


class TravelFields(QWidget):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.terrain = Dropdown[Condition]("Terrain")
        self.way = Dropdown("Path", options.WAYS)
        self.weather = Dropdown[Condition | None]("Weather")
        self.roll = Button("Roll", tip="Roll today's weather now, to describe it before the march.")
        self.camp = Dropdown("Camp", options.CAMPS)
        self.night_weather = Dropdown[options.NightWeather]("Night's weather")
        self.up = Button("")
        self.where = TextField("Where")
        self.days = NumberField(limits.DAYS)
        self.guide = Tick("Guide succeeded", tip="As good as a trail. The two do not add up.")
        self.physician = Tick("Physician", tip="Wounds heal faster, but only in a secure place.")
        self.until_whole = Tick("Until whole")
        self.broken = Tick("No sleep", tip="An ambush or alarm: tonight gives nothing back.")
        self.safe_day = Tick(
            "Safe day", tip="Spent somewhere safe: the count of days out restarts."
        )
        self._ticks = self.guide, self.physician, self.until_whole, self.broken, self.safe_day
        self._days_caption = Label("Days", "muted")
        self._cells = {
            "Terrain": box(row(self.terrain)),
            "Path": box(row(self.way)),
            "Weather": box(row(self.weather, self.roll, spacing=4)),
            "Camp": box(row(self.camp)),
            "Night": box(row(self.night_weather)),
            "Up": box(row(self.up)),
            "Where": box(row(self.where, self._days_caption, self.days)),
        }
        self._captions = {name: Label(name, "muted") for name in self._cells}
        self._tick_row = box(
            column(row(*self._ticks[:-1], STRETCH, spacing=8), self.safe_day, spacing=0)
        )
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        for widget in (*self._cells.values(), *self._captions.values(), self._tick_row):
            widget.setParent(self)
        self._placed: object = None
        self._up: tuple[str, ...] = ()
        self._could_be_up: list[Member] = []
        self.compact = False
        self._up_menu = self.up.with_menu()
        self._up_menu.aboutToShow.connect(self._list_members)
        for dropdown in (self.terrain, self.way, self.weather, self.camp, self.night_weather):
            dropdown.activated.connect(self.picked)
        for tick in self._ticks:
            tick.clicked.connect(self.picked)

    def read_picks(self, choices: Choices) -> Choices:
        """`choices` with all but the typed fields as they are shown."""
        return replace(
            choices,
            terrain=self.terrain.value,
            way=self.way.value,
            weather=self.weather.value,
            camp=self.camp.value,
            night_weather=self.night_weather.value[0],
            roll_night_weather=self.night_weather.value[1],
            guide=self.guide.isChecked(),
            physician=self.physician.isChecked(),
            until_whole=self.until_whole.isChecked(),
            broken=self.broken.isChecked(),
            safe_day=self.safe_day.isChecked(),
            up=self._up,
        )

    def show_choices(self, choices: Choices, state: State, land: Land) -> None:
        night, self._up = choices.today(state).night, choices.up
        self._could_be_up = [member for member in state.members if could_be_up(member, night)]
        activity = None if state.marched else choices.activity
        marching, resting = activity is Activity.MARCH, activity is Activity.REST
        rolled = f"Rolled: {state.weather.label.lower()}" if state.weather else "Roll each day"
        self.terrain.offer(options.terrains(land, choices.terrain))
        self.weather.offer(options.weathers(land, choices.weather, rolled))
        self.night_weather.offer(
            options.night_weathers(land, choices.night_weather, marching or state.marched)
        )
        self.terrain.select(choices.terrain)
        self.way.select(choices.way)
        self.weather.select(choices.weather)
        self.camp.select(choices.camp)
        self.night_weather.select((choices.night_weather, choices.roll_night_weather))
        self.roll.setEnabled(choices.weather is None and state.weather is None)
        for field, text in ((self.where, choices.where), (self.days, str(choices.days))):
            if not field.isModified() and field.text() != text:
                field.setText(text)
        up = [member.label for member in state.members if member.id in choices.up]
        self.up.say(shortened(f"Up: {', '.join(up)}", 22) if up else "Nobody is up", "Who is up")
        one_night = choices.is_one_night(state)
        self.guide.setText("Guide succeeded" if one_night else "With a guide")
        for tick, on, shown in (
            (self.guide, choices.guide, marching),
            (self.physician, choices.physician, resting),
            (self.until_whole, choices.until_whole, resting),
            (self.broken, choices.broken, one_night),
            (self.safe_day, choices.safe_day, state.rules.travel_dice is TravelDice.BY_DAYS),
        ):
            tick.setChecked(on)
            tick.setVisible(shown)
        self.days.setEnabled(not (resting and choices.until_whole))
        shown_cells = {
            **dict.fromkeys(("Terrain", "Path", "Weather"), marching),
            "Camp": True,
            "Night": state.marched or choices.camp is Camp.EXPOSED,
            "Up": bool(self._could_be_up),
            "Where": not state.marched,
        }
        self._place([name for name, shown in shown_cells.items() if shown])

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
        self._up_menu.clear()
        for member in self._could_be_up:
            action = self._up_menu.addAction(literal(f"{member.label} is up and about"))
            action.setCheckable(True)
            action.setChecked(member.id in self._up)
            action.setData(member.id)
            action.triggered.connect(self._up_changed)

    @Slot()
    def _up_changed(self) -> None:
        self._up = tuple(action.data() for action in self._up_menu.actions() if action.isChecked())
        self.picked.emit()
