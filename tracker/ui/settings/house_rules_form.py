"""The form for the house rules."""

from collections.abc import Callable, Mapping

from msgspec.structs import asdict
from PySide6.QtCore import QObject, Slot

from tracker.engine import limits
from tracker.engine.model.commands import ChangeRules
from tracker.engine.model.house_rules import BonusTable, Recovery, TravelDice
from tracker.engine.rule_numbers import DAYS_PER_HAZARD_DIE, HP_PER_HAZARD_DIE
from tracker.text import vocabulary
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.text import Label

_OFF_ON = (False, True)
_SETTINGS: dict[str, tuple[tuple[str | bool | int, ...], str]] = {
    "travel_damage": (_OFF_ON, "Terrain and weather cost hit points each day."),
    "wounds": (_OFF_ON, "Heavy blows and criticals lower STR, DEX or CON until they heal."),
    "recovery": (
        tuple(Recovery),
        "How hit points come back. Whatever heals slowly needs days of rest, or magic.",
    ),
    "rest_rate": (
        tuple(range(limits.REST_RATE.low, limits.REST_RATE.high + 1)),
        "Of whatever heals slowly. A night in a secure place counts as a day of rest.",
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
_PART_OF = {"travel_dice": "travel_damage", "death_spiral": "wounds", "grievous": "wounds"}


def rules_form(context: Context, command: ChangeRules) -> Build:
    before = asdict(context.state.rules)
    dropdowns = {}
    for setting, (values, hint) in _SETTINGS.items():
        title = vocabulary.SETTINGS[setting]
        dropdown = Dropdown(title, [(value, vocabulary.setting_text(value)) for value in values])
        dropdown.select(command.changes.get(setting, before[setting]))
        dropdowns[setting] = context.form.add(title, dropdown, hint=hint)
    context.form.add_wide(Label("A change affects only what happens next.", "heading"))

    def build() -> ChangeRules:
        return ChangeRules(
            {
                setting: dropdown.value
                for setting, dropdown in dropdowns.items()
                if dropdown.value != before[setting]
                or dropdown.value == command.changes.get(setting)
            }
        )

    _RowsInUse(context.form, dropdowns, build)
    return build


class _RowsInUse(QObject):
    """Shows a rule's own settings only while that rule is on, or they are being changed."""

    def __init__(
        self,
        form: Form,
        dropdowns: Mapping[str, Dropdown[str | bool | int]],
        build: Callable[[], ChangeRules],
    ) -> None:
        super().__init__(form)
        self._form, self._dropdowns, self._build = form, dropdowns, build
        form.edited.connect(self._follow)
        self._follow()

    @Slot()
    def _follow(self) -> None:
        changes = self._build().changes
        for setting, rule in _PART_OF.items():
            is_in_use = bool(self._dropdowns[rule].value) or setting in changes
            self._form.show_row(self._dropdowns[setting], is_in_use)
