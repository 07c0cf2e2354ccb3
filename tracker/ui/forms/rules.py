"""The form for the house rules."""

from msgspec.structs import asdict

from tracker.engine.commands import ChangeRules
from tracker.engine.settings import BonusTable, Recovery, TravelDice
from tracker.reports import words
from tracker.ui.forms.context import Build, Context
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.text import Label

_OFF_ON = (False, True)
_SETTINGS: dict[str, tuple[tuple[str | bool, ...], str]] = {
    "recovery": (
        tuple(Recovery),
        "Split brings fight damage back overnight and travel damage slowly; slow makes every"
        " loss slow, and lets magic heal it; quick brings every loss back overnight.",
    ),
    "travel_dice": (
        tuple(TravelDice),
        "A hazard check rolls a die for each full 10 hit points, or one die and another for each"
        " three days away from safety.",
    ),
    "camp_heals_wear": (
        _OFF_ON,
        "A sheltered camp gives back wear even after a march, which makes travel much gentler.",
    ),
    "death_spiral": (
        _OFF_ON,
        "The threshold is current CON instead of base CON, so each CON wound invites the next.",
    ),
    "grievous": (
        _OFF_ON,
        "A blow deals one wound point for each time the threshold goes into its damage.",
    ),
    "bonus_table": (
        tuple(BonusTable),
        "Which edition's CON bonus is added when catching breath, and which modifiers are shown.",
    ),
}


def rules_form(context: Context, command: ChangeRules) -> Build:
    before = asdict(context.state.rules)
    dropdowns = {}
    for setting, (values, hint) in _SETTINGS.items():
        title = words.SETTINGS[setting]
        dropdown = Dropdown(title, [(value, words.SETTING_VALUES[value]) for value in values])
        dropdown.select(command.changes.get(setting, before[setting]))
        dropdowns[setting] = context.form.add(title, dropdown, hint=hint)
    context.form.add_wide(Label("A change affects only what happens next.", "heading"))
    return lambda: ChangeRules(
        {
            setting: dropdown.value
            for setting, dropdown in dropdowns.items()
            if dropdown.value != before[setting] or dropdown.value == command.changes.get(setting)
        }
    )
