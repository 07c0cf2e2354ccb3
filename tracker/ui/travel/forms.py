"""Forms for correcting a march and a night, and for setting the day."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Slot

from tracker.engine import limits
from tracker.engine.dice import Purpose
from tracker.engine.model.commands import Arrive, March, Night, SetDay
from tracker.engine.rules.secret_checks import secret_check_chances
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.line.dates import Seek
from tracker.ui.dialogs.date_field import DateField
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.travel.inputs import TravelInputs
from tracker.ui.travel.parts import Part
from tracker.ui.widgets.controls import TextField, Tick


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
    passes = [_place_row(context, "By way of", place) for place in march.passes]
    arrives = context.form.add_wide(Tick("It arrives there today", march.arrives))
    counts = Tick("The day counts even if the party is lost", march.counts_if_lost)
    if Purpose.LOST in secret_check_chances(context.state.journey, march):
        context.form.add_wide(counts)

    def build() -> March:
        ticked = {"arrives": arrives.isChecked(), "counts_if_lost": counts.isChecked()}
        passed = tuple(filter(None, (field.checked(limits.PLACE) for field in passes)))
        return replace(form.read().march(march), passes=passed, **ticked)

    return build


def place_form(context: Context, command: Arrive) -> Build:
    place = _place_row(context, "At", command.where)
    return lambda: Arrive(place.checked(limits.PLACE))


def _place_row(context: Context, name: str, place: str) -> TextField:
    field = context.form.add(name, TextField(name, place))
    field.about = "Where"
    return field


def night_form(context: Context, night: Night) -> Build:
    marched = context.state.marched
    rest = None if marched else context.form.add_wide(Tick("Bed rest", night.rest))
    form = _TravelForm(context, Part.NIGHT, TravelChoices().for_night(night, marched))
    if rest:
        rest.clicked.connect(form.set_resting)
    unasked = "season", "trips", "lodging"
    return lambda: replace(form.read().night(), **{name: getattr(night, name) for name in unasked})


def day_form(context: Context, command: SetDay) -> Build:
    name = "Today is" if context.calendar else "Today is day"
    day = DateField("The day", command.day, context.state.day, context.calendar, Seek.NEAREST)
    context.form.add(name, day).selectAll()
    context.form.add("", day.meaning, hint="Only the day changes: nobody heals or eats.")
    return lambda: replace(
        command, day=day.day, from_today=day.counts_from_today(command.from_today)
    )
