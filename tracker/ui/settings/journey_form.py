"""The form for what the campaign keeps of the journey: miles, rations and checks."""

from msgspec.structs import asdict

from tracker.engine import limits
from tracker.engine.model.commands import ChangeJourney
from tracker.engine.model.journey_settings import USUAL_PACE
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import Dropdown, NumberField, Tick
from tracker.ui.widgets.text import Label

_UNITS = [(False, "miles a day"), (True, "kilometres a day")]
_SECRET = "A d6 for each march, which only you see."


def journey_form(context: Context, command: ChangeJourney) -> Build:
    form, before = context.form, asdict(context.state.journey)
    now = before | command.changes
    counts_miles = Tick("Count, at", now["pace"] is not None, "Count miles")
    pace = NumberField(limits.PACE, now["pace"] or USUAL_PACE, "Pace")
    unit = Dropdown("Unit", _UNITS).select(bool(now["kilometres"])).snug()
    hex_miles = NumberField(limits.HEX, now["hex_miles"], "Hex")
    hint = "That is on good going. Bad going is slower, and a trail or a road quicker."
    form.add(
        "Miles", counts_miles, pace, unit, Label("and"), hex_miles, Label("to a hex"), hint=hint
    )
    counts_rations = Tick("Count, from", now["rations"] is not None, "Count rations")
    rations = NumberField(limits.RATIONS, now["rations"] or 0)
    rations.digits = len(str(limits.RATIONS.high))
    hint = (
        "Each member eats one a night, except in a secure place. For an animal that feeds itself,"
        " untick Eats rations in Edit member."
    )
    form.add("Rations", counts_rations, rations, Label("carried now"), hint=hint)
    for tick, field in ((counts_miles, pace), (counts_rations, rations)):
        field.setEnabled(tick.isChecked())
        tick.toggled.connect(field.setEnabled)
        tick.clicked.connect(field.take_focus)
    encounters = Tick("Roll for an encounter", bool(now["encounters"]))
    form.add("Checks", encounters, hint=f"{_SECRET} Bed rest in the wilds has one too.")
    lost = Tick("Roll for getting lost", bool(now["lost"]))
    form.add("", lost, hint=f"{_SECRET} A trail, a road or a guide spares it.")

    def build() -> ChangeJourney:
        shown = {
            "pace": pace.value if counts_miles.isChecked() else None,
            "kilometres": unit.value,
            "hex_miles": hex_miles.value,
            "rations": rations.value if counts_rations.isChecked() else None,
            "encounters": encounters.isChecked(),
            "lost": lost.isChecked(),
        }
        kept = {key for key, value in command.changes.items() if shown[key] == value}
        return ChangeJourney({k: v for k, v in shown.items() if v != before[k] or k in kept})

    return build
