"""Forms for correcting a march and a night, and for setting the day."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Slot

from tracker.engine import limits
from tracker.engine.commands import March, Night, SetDay
from tracker.engine.day_choices import Activity, Choices
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.travel.inputs import Part, TravelInputs
from tracker.ui.widgets.controls import NumberField, Tick


class _TravelForm(QObject):
    def __init__(self, context: Context, part: Part, choices: Choices) -> None:
        super().__init__(context.form)
        self._context, self._choices = context, choices
        self._inputs = context.form.add_wide(TravelInputs(part))
        self._inputs.picked.connect(self._picked)
        self._inputs.show_choices(choices, context.state, context.land)

    def read(self) -> Choices:
        return replace(self._choices, where=self._inputs.where.checked(limits.PLACE))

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
    form = _TravelForm(context, Part.MARCH, Choices().for_march(march))
    return lambda: form.read().march()


def night_form(context: Context, night: Night) -> Build:
    marched = context.state.marched
    rest = None if marched else context.form.add_wide(Tick("Rest day", night.rest))
    form = _TravelForm(context, Part.NIGHT, Choices().for_night(night, marched))
    if rest:
        rest.clicked.connect(form.set_resting)
    return lambda: form.read().night()


def day_form(context: Context, command: SetDay) -> Build:
    day = context.form.add("Today is day", NumberField(limits.DAY, command.day))
    day.selectAll()
    return lambda: SetDay(day.value)
