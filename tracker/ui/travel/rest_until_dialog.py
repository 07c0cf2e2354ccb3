"""Resting, or staying put, until a date."""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Slot

from tracker.engine.errors import Refused
from tracker.engine.travel.day_choices import Activity, TravelChoices, in_one_step
from tracker.line.dates import Seek
from tracker.text.journey import food_warning
from tracker.text.vocabulary import ACTIVITIES
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.date_field import DateField
from tracker.ui.travel.inputs import TravelInputs
from tracker.ui.travel.parts import Part
from tracker.ui.widgets.controls import Dropdown, beside
from tracker.ui.widgets.text import ElidedLabel


class RestUntilDialog(Dialog):
    help_page = "travel.md"

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Rest until", "Rest")
        self._bridge, campaign = bridge, bridge.campaign
        staying = campaign.choices.activity is Activity.STAY
        activity = Activity.STAY if staying else Activity.REST
        # More than one day, so that what is for a single night is not offered.
        self.choices: TravelChoices = replace(campaign.choices_for(activity), days=2)
        self._until = DateField("Until", None, bridge.state.day, campaign.calendar, Seek.AHEAD)
        self.form.add("Until the morning of", self._until)
        self.form.add("", self._until.meaning)
        options = [(each, text) for each, text in ACTIVITIES.items() if each is not Activity.MARCH]
        self._activity = self.form.add_wide(
            Dropdown[Activity]("Activity", options).select(activity)
        )
        self._inputs = self.form.add_wide(TravelInputs(Part.NIGHT))
        self._food = self.form.add_wide(ElidedLabel(look="problem"))
        self._until.textChanged.connect(self._warn_of_hunger)
        self._activity.activated.connect(self._picked)
        self._inputs.picked.connect(self._picked)
        self._inputs.show_choices(self.choices, bridge.state, campaign.land)

    def submit(self) -> bool:
        with beside(self._until):
            days = in_one_step(self._until.day_to_come - self._bridge.state.day)
        self.choices = replace(self.choices, days=days, broken=False)
        return True

    @Slot()
    def _picked(self) -> None:
        self.choices = replace(self._inputs.read_picks(self.choices), activity=self._activity.value)
        self._inputs.show_choices(self.choices, self._bridge.state, self._bridge.campaign.land)
        self._warn_of_hunger()
        self.grow()

    @Slot()
    def _warn_of_hunger(self) -> None:
        state, days = self._bridge.state, 0
        with suppress(Refused):
            days = self._until.day - state.day
        self._food.answer(food_warning(state, self.choices.camp, days))
