"""The form for the house rules."""

from msgspec.structs import asdict

from tracker.engine.model.commands import ChangeRules
from tracker.engine.model.house_rules import BonusTable, Recovery, TravelDice
from tracker.engine.rule_numbers import DAYS_PER_HAZARD_DIE, HP_PER_HAZARD_DIE
from tracker.text import vocabulary
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.text import Label

_OFF_ON = (False, True)
_SETTINGS: dict[str, tuple[tuple[str | bool, ...], str]] = {
    "recovery": (
        tuple(Recovery),
        "How hit points come back. Whatever heals slowly needs days of rest, or magic.",
    ),
    "travel_dice": (
        tuple(TravelDice),
        f"A hazard check rolls a die for each full {HP_PER_HAZARD_DIE} hit points, or one die and"
        f" another for each {DAYS_PER_HAZARD_DIE} days away from safety.",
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
        title = vocabulary.SETTINGS[setting]
        dropdown = Dropdown(title, [(value, vocabulary.setting_text(value)) for value in values])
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
