"""The inputs for a march and a night. The travel panel and the correction forms both use them."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace
from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QBoxLayout, QWidget

from tracker.engine import limits
from tracker.engine.model.land import Camp, Land, TerrainOrWeather, Way
from tracker.engine.model.state import State
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.ui import dropdown_options
from tracker.ui.dropdown_options import RANDOM_WEATHER
from tracker.ui.land_icons import camp_icon, terrain_icon, weather_icon
from tracker.ui.travel.options import TravelOptions
from tracker.ui.travel.parts import Part, is_doing
from tracker.ui.widgets.controls import Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.layout import STRETCH, box, column, row
from tracker.ui.widgets.text import Label, set_tip

SPACING = 5  # pixels
_LONGEST_CHOICE = len("Sheltered (tents)")
_TO = "Where the march leads. The party arrives with the last of its days."
_AT = "Where the party is now, such as a town or a dungeon."


class _Roll(Enum):
    NOW = auto()  # stands in the list of weathers, but is something to do


class TravelInputs(QWidget):
    picked = Signal()
    roll_wanted = Signal()

    def __init__(
        self,
        parts: Part,
        *,
        correcting: bool = False,
        options_button: QWidget | None = None,
        rest_links: Sequence[QWidget] = (),
        stay_link: QWidget | None = None,
        turn_row: QWidget | None = None,
    ) -> None:
        """Make the inputs. The options stand under them, unless a button is to open those."""
        super().__init__()
        self._parts, self._correcting = parts, correcting
        self._is_the_panel, self._rest_links = options_button is not None, rest_links
        self.names_the_place = False  # whether the place field is for now, and is no choice
        self.terrain = Dropdown[TerrainOrWeather]("Terrain", icon=terrain_icon)
        self.path = Dropdown[dropdown_options.Path]("Path", icon=_path_icon)
        set_tip(self.path, "Path. A guide who finds the way is as good as a trail.")
        self.weather = Dropdown[TerrainOrWeather | _Roll | None]("Weather", icon=_sky_icon)
        self.camp = Dropdown("Camp", dropdown_options.camps(is_marching=True), camp_icon)
        self._dropdowns = self.terrain, self.path, self.weather, self.camp
        for dropdown in self._dropdowns:
            dropdown.least_letters = _LONGEST_CHOICE
        self.physician = Tick(
            "With a physician", name="Physician", tip="Wounds heal faster, in a secure place."
        )
        self.until_whole = Tick("Until fit", tip="Until all loss and every wound has healed.")
        self.where = TextField("Where", icon="map-pin")
        self.where.selects_on_click = self._is_the_panel  # it often holds the last place
        self.days, self._days_label = NumberField(limits.DAYS), Label("Days", "muted")
        self.days.digits = len(str(limits.DAYS.high))
        self.options = TravelOptions(parts, correcting)

        self._going = box(_halves(self.terrain, self.path))
        self._stay_link, self._turn_row = stay_link or QWidget(), turn_row or QWidget()
        self._length = box(row(self.until_whole, *rest_links, STRETCH, spacing=SPACING))
        last = row(self.where, STRETCH, self._days_label, self.days, spacing=SPACING)
        last.setStretch(0, 1000)  # the gap beside it takes over only when it is hidden
        layout = column(
            self._going,
            _halves(self.weather, self.camp, self.physician, self._stay_link),
            self._length,
            self._turn_row,
            last,
            spacing=SPACING,
        )
        layout.insertStretch(4)
        (last if options_button else layout).addWidget(options_button or self.options)
        self.setLayout(layout)
        self.physician.hide()
        self._stay_link.hide()

        self.weather.activated.connect(self._weather_picked)
        for signal in (
            *(self.terrain.activated, self.path.activated, self.camp.activated),
            *(self.physician.clicked, self.until_whole.clicked, self.options.picked),
        ):
            signal.connect(self.picked)

    @property
    def typed_fields(self) -> tuple[TextField, ...]:
        return self.where, self.days, self.options.miles

    def least_width(self) -> int:
        """Return the width that it needs, whichever inputs are showing."""
        half = max(each.minimumSizeHint().width() for each in (*self._dropdowns, self.physician))
        rest = (each.minimumSizeHint().width() for each in (self.until_whole, *self._rest_links))
        return max(2 * half + SPACING, sum(width + SPACING for width in rest))

    def read_picks(self, choices: TravelChoices) -> TravelChoices:
        """Return `choices` with all but the typed fields as they are shown."""
        (way, guide), (camp, lodging) = self.path.value, self.camp.value
        return replace(
            self.options.read_picks(choices),
            terrain=self.terrain.value,
            way=way,
            guide=guide,
            weather=self.weather.value,
            camp=camp,
            lodging=lodging,
            physician=self.physician.isChecked(),
            until_whole=self.until_whole.isChecked(),
        )

    def read_typed(self, choices: TravelChoices) -> TravelChoices:
        """Return `choices` with the typed fields that apply. Raises `BadEntry`."""
        counts_days = self.days.isEnabled() and self.days.isVisibleTo(self)
        return replace(
            choices,
            where=choices.where if self.names_the_place else self.where.checked(limits.PLACE),
            days=self.days.value if counts_days else choices.days,
            miles=self.options.read_miles(choices),
        )

    def show_choices(self, choices: TravelChoices, state: State, land: Land) -> None:
        """Show the choices, and only those inputs that apply to them."""
        self.terrain.offer(dropdown_options.terrains(land, choices.terrain, state.rules))
        self.path.offer(dropdown_options.paths((choices.way, choices.guide)))
        self._offer_weathers(choices, state, land)
        self.terrain.select(choices.terrain)
        self.path.select((choices.way, choices.guide))
        self.weather.select(choices.weather)

        self.physician.setChecked(choices.physician)
        self.until_whole.setChecked(choices.until_whole)
        self.days.show_unless_edited(str(choices.days))
        self.options.show_choices(choices, state, land)

        parts, resting = self._parts, is_doing(Activity.REST, choices, state)
        can_help = resting and (state.rules.wounds or any(m.wounds for m in state.members))
        has_march = Part.MARCH in parts and is_doing(Activity.MARCH, choices, state)
        has_length = Part.LENGTH in parts and not state.marched
        has_turns = self._is_the_panel and not (has_march or resting)
        can_lodge = has_march and Part.PLACE in parts
        self.camp.offer(dropdown_options.camps(is_marching=has_march, can_lodge=can_lodge))
        camp = choices.camp if self._correcting else choices.today(state).night.camp
        self.camp.select((Camp.SHELTERED, True) if can_lodge and choices.lodging else (camp, False))
        self._show_where(choices, state, has_march)
        self.days.setEnabled(not (resting and choices.until_whole))
        for widget, applies in (
            (self._going, has_march and (self._correcting or choices.asks_for_terrain(state))),
            (self.weather, has_march),
            (self.camp, Part.NIGHT in parts),
            (self.physician, Part.NIGHT in parts and (can_help or self._shows_stray(choices))),
            (self._length, has_length and resting),
            (self._turn_row, has_turns),
            (self._stay_link, has_turns and has_length),
            (self.until_whole, resting),
            (self.where, Part.PLACE in parts),
            (self._days_label, has_length),
            (self.days, has_length),
        ):
            widget.setVisible(applies)

    def _show_where(self, choices: TravelChoices, state: State, has_march: bool) -> None:
        """Show a march's destination, or else the place that the party is at."""
        self.names_the_place = self._is_the_panel and not has_march
        chosen = "" if state.marched and self.names_the_place else choices.where
        here = state.whereabouts.place if self.names_the_place else ""
        self.where.show_unless_edited(chosen or here)
        if not self.where.hasFocus():
            self.where.setCursorPosition(0)  # so that a long name shows its start
        self.where.lead_with("To" if has_march else "At")
        set_tip(self.where, _TO if has_march else _AT)

    def _shows_stray(self, choices: TravelChoices) -> bool:
        """Return whether a correction keeps the physician's tick on a day that is no rest."""
        return self._correcting and (choices.physician or self.physician.isVisibleTo(self))

    def _offer_weathers(self, choices: TravelChoices, state: State, land: Land) -> None:
        rolled = f"Rolled: {state.weather.label.lower()}" if state.weather else RANDOM_WEATHER
        usual = dropdown_options.weathers(
            land, choices.weather, state.rules, "Rolled" if self._correcting else rolled
        )
        can_roll = self._is_the_panel and state.weather is None
        self.weather.offer(
            [(_Roll.NOW, "Roll it now, to tell them"), *usual] if can_roll else usual
        )

    @Slot()
    def _weather_picked(self) -> None:
        (self.roll_wanted if self.weather.value is _Roll.NOW else self.picked).emit()


def _halves(*widgets: QWidget) -> QBoxLayout:
    layout = row(*widgets, spacing=SPACING)
    for place in range(len(widgets)):
        layout.setStretch(place, 1)
    return layout


def _path_icon(path: dropdown_options.Path) -> str:
    way, guide = path
    return "compass" if guide else "signpost" if way is Way.ROAD else "route"


def _sky_icon(weather: TerrainOrWeather | _Roll | None) -> str:
    return weather_icon(None if weather is _Roll.NOW else weather)
