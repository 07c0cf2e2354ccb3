"""Gaining or losing a level, which asks only for the level and the hit points."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Slot

from tracker.campaign.as_before import hit_points_of_level
from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Amount, ChangeLevel
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Member
from tracker.engine.rules.edits import level_after
from tracker.text.previews.statement_preview import statement_preview
from tracker.text.spans import plain
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.amount_field import AmountField
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import NumberField, TextField
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.text import ElidedLabel, Label


def _add_fields(
    form: Form, start: ChangeLevel, level: NumberField, hit_points: Amount | None
) -> Callable[[int], ChangeLevel]:
    """Add the fields, and return what reads them, given the levels. Only a loss has a cause."""
    name = f"Hit points {'lost' if start.is_loss else 'gained'}"
    amount = AmountField(name, limits.HP_GAINED, hit_points, "5, or 1d8+1")
    cause = TextField("Cause", start.cause, "wight")
    form.fields |= {Field.LEVEL: level, Field.MAX_HP: amount}
    form.add(level.accessibleName(), level)
    form.add(name, amount).take_focus()
    form.show_row(form.add("Cause", cause), start.is_loss or bool(start.cause))
    return lambda levels: replace(
        start, levels=levels, hit_points=amount.value, cause=cause.checked(limits.CAUSE)
    )


def level_form(context: Context, command: ChangeLevel) -> Build:
    who, name = context.who(command.member), f"Levels {'lost' if command.is_loss else 'gained'}"
    levels = NumberField(limits.LEVELS, command.levels, name)
    read = _add_fields(context.form, command, levels, command.hit_points)
    return lambda: replace(read(levels.value), member=who.value)


class LevelDialog(Dialog):
    help_page = "party.md"
    width_in_letters = 48

    def __init__(self, bridge: Bridge, member: Member, *, is_loss: bool = False) -> None:
        title = "Lose a level" if is_loss else "Level up"
        super().__init__(bridge.window, title, title)
        self._bridge, self._member = bridge, member
        self.ok.restyle("danger" if is_loss else "primary")
        self.form.add_wide(ElidedLabel(member.label, "title"))
        start = ChangeLevel(member.id, 1, is_loss=is_loss)
        self._level = NumberField(limits.LEVEL, level_after(member, start), "New level")
        gave = hit_points_of_level(member, bridge.campaign.journal) if is_loss else None
        self._with_levels, self._is_loss = _add_fields(self.form, start, self._level, gave), is_loss
        self._outcome = self.form.add_wide(Label(look="muted", wrap=True))
        self.form.edited.connect(self._show_outcome)
        self._show_outcome()

    def submit(self) -> bool:
        return self._bridge.do(self._read())

    def _read(self) -> ChangeLevel:
        rise = self._level.value - (self._member.level or 0)
        return self._with_levels(-rise if self._is_loss else rise)

    @Slot()
    def _show_outcome(self) -> None:
        try:
            told = plain(statement_preview(self._bridge.state, [self._read()]).sentence)
        except Refused:  # half typed; it is judged when the GM is done
            told = f"Their maximum is {self._member.max_hp} hit points so far"
        self._outcome.answer(f"{told}.")
