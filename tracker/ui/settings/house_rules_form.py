"""The form for the house rules."""

from msgspec.structs import asdict
from PySide6.QtCore import QObject, Slot

from tracker.engine import limits
from tracker.engine.model.commands import ChangeRules
from tracker.engine.model.house_rules import BonusTable, Recovery, TravelDice
from tracker.engine.rule_numbers import DAYS_PER_HAZARD_DIE, HP_PER_HAZARD_DIE
from tracker.text import vocabulary
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import Dropdown, Tick
from tracker.ui.widgets.text import Label

_OFF_ON = (False, True)
_GROUPS = {
    "Travel": ("travel_damage", "travel_dice"),
    "Heavy blows": ("wounds", "death_spiral", "grievous"),
    "Healing": ("recovery", "rest_rate", "bonus_table", "camp_heals_wear"),
}
_SETTINGS: dict[str, tuple[tuple[str | bool | int, ...], str]] = {
    "travel_damage": (_OFF_ON, "Terrain and weather cost hit points each day."),
    "wounds": (_OFF_ON, "Heavy blows and criticals lower STR, DEX or CON."),
    "recovery": (
        tuple(Recovery),
        "Whatever heals slowly needs days of rest, or magic.",
    ),
    "rest_rate": (
        tuple(range(limits.REST_RATE.low, limits.REST_RATE.high + 1)),
        "A night in a secure place counts as a day of rest.",
    ),
    "travel_dice": (
        tuple(TravelDice),
        f"A hazard check rolls a die for each full {HP_PER_HAZARD_DIE} hit points, or one die and"
        f" another for each {DAYS_PER_HAZARD_DIE} days away from safety.",
    ),
    "camp_heals_wear": (
        _OFF_ON,
        "Tents heal it even after a march, so travel is much gentler.",
    ),
    "death_spiral": (
        _OFF_ON,
        "A blow wounds if it is over current CON, not base CON.",
    ),
    "grievous": (
        _OFF_ON,
        "A blow deals a wound for each time CON goes into its damage.",
    ),
    "bonus_table": (
        tuple(BonusTable),
        "For catching breath, and for the modifiers that are shown.",
    ),
}
_PART_OF = {"travel_dice": "travel_damage", "death_spiral": "wounds", "grievous": "wounds"}


def rules_form(context: Context, command: ChangeRules) -> Build:
    return _RulesForm(context, command).command


class _RulesForm(QObject):
    def __init__(self, context: Context, given: ChangeRules) -> None:
        super().__init__(context.form)
        self._form, self._given, self._before = context.form, given, asdict(context.state.rules)
        self._fields: dict[str, Tick | Dropdown[str | bool | int]] = {}
        for heading, settings in _GROUPS.items():
            self._form.add_wide(Label(heading, "heading"))
            for setting in settings:
                self._add(setting, given.changes.get(setting, self._before[setting]))
        self._form.add_wide(Label("A change affects only what happens next.", "muted"))
        self._form.edited.connect(self._follow)
        self._follow()

    def command(self) -> ChangeRules:
        shown = {
            setting: field.isChecked() if isinstance(field, Tick) else field.value
            for setting, field in self._fields.items()
        }
        kept = self._given.changes
        return ChangeRules(
            {k: v for k, v in shown.items() if v != self._before[k] or v == kept.get(k)}
        )

    def _add(self, setting: str, value: str | bool | int) -> None:
        (values, hint), title = _SETTINGS[setting], vocabulary.SETTINGS[setting]
        if values is _OFF_ON:
            self._fields[setting] = self._form.add("", Tick(title, bool(value)), hint=hint)
        else:
            dropdown = Dropdown(title, [(each, vocabulary.setting_text(each)) for each in values])
            self._fields[setting] = self._form.add(title, dropdown.select(value).snug(), hint=hint)

    @Slot()
    def _follow(self) -> None:
        """Show a rule's own settings only while that rule is on, or they are being changed."""
        changes = self.command().changes
        for setting, rule in _PART_OF.items():
            is_on = changes.get(rule, self._before[rule])
            self._form.show_row(self._fields[setting], bool(is_on) or setting in changes)
