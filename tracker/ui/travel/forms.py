"""Forms for correcting a march and a night, and for setting the day."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Slot

from tracker.engine.model.commands import March, Night, SetDay
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.line.dates import Seek
from tracker.ui.dialogs.date_field import DateField
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.travel.inputs import TravelInputs
from tracker.ui.travel.parts import Part
from tracker.ui.widgets.controls import Tick


class _TravelForm(QObject):
    def __init__(self, context: Context, part: Part, choices: TravelChoices) -> None:
        super().__init__(context.form)
        self._context, self._choices = context, choices
        self._inputs = context.form.add_wide(TravelInputs(part | Part.PLACE, correcting=True))
        self._inputs.picked.connect(self._picked)
        self._inputs.show_choices(choices, context.state, context.land)

    def read(self) -> TravelChoices:
        return self._inputs.read_typed(self._choices)

    @Slot(bool)
    def set_resting(self, resting: bool) -> None:
        self._choices = replace(self._choices, activity=Activity.REST if resting else Activity.STAY)
        self._picked()

    @Slot()
    def _picked(self) -> None:
        self._choices = self._inputs.read_picks(self._choices)
        self._inputs.show_choices(self._choices, self._context.state, self._context.land)
        self._context.form.grew.emit()


def march_form(context: Context, march: March) -> Build:
    form = _TravelForm(context, Part.MARCH, TravelChoices().for_march(march))
    return lambda: replace(form.read().march(), season=march.season, trips=march.trips)


def night_form(context: Context, night: Night) -> Build:
    marched = context.state.marched
    rest = None if marched else context.form.add_wide(Tick("Rest day", night.rest))
    form = _TravelForm(context, Part.NIGHT, TravelChoices().for_night(night, marched))
    if rest:
        rest.clicked.connect(form.set_resting)
    return lambda: replace(form.read().night(), season=night.season, trips=night.trips)


def day_form(context: Context, command: SetDay) -> Build:
    name = "Today is" if context.calendar else "Today is day"
    day = DateField("The day", command.day, context.state.day, context.calendar, Seek.NEAREST)
    context.form.add(name, day).selectAll()
    context.form.add("", day.meaning, hint="Only the day changes: nobody heals or eats.")
    return lambda: replace(command, day=day.day)
