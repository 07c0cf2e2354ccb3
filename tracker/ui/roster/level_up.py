"""Gaining or losing a level, which asks only for the level and the hit points."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Slot

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import ChangeLevel
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Member
from tracker.text.spans import plain
from tracker.text.statement_preview import statement_preview
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.amount_field import AmountField
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import NumberField, TextField
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.text import ElidedLabel, Label


def _add_fields(form: Form, start: ChangeLevel, is_new: bool) -> Callable[[], ChangeLevel]:
    """Add the fields, and return what reads them. Only a loss has a cause."""
    name = f"Hit points {'lost' if start.is_loss else 'gained'}"
    level = form.fields[Field.LEVEL] = NumberField(limits.LEVEL, start.level, "New level")
    amount = form.fields[Field.MAX_HP] = AmountField(
        name, limits.HP_GAINED, None if is_new else start.hit_points, "5, or 1d8+1"
    )
    cause = TextField("Cause", start.cause, "wight")
    form.add("New level", level)
    form.add(name, amount).take_focus()
    form.show_row(form.add("Cause", cause), start.is_loss or bool(start.cause))
    return lambda: replace(
        start, level=level.value, hit_points=amount.value, cause=cause.checked(limits.CAUSE)
    )


def level_form(context: Context, command: ChangeLevel) -> Build:
    who = context.who(command.member)
    read = _add_fields(context.form, command, is_new=False)
    return lambda: replace(read(), member=who.value)


class LevelDialog(Dialog):
    width_in_letters = 48

    def __init__(self, bridge: Bridge, member: Member, *, is_loss: bool = False) -> None:
        title = "Lose a level" if is_loss else "Level up"
        super().__init__(bridge.window, title, title)
        self._bridge, self._member = bridge, member
        self.ok.restyle("danger" if is_loss else "primary")
        self.form.add_wide(ElidedLabel(member.label, "title"))
        level = (member.level or 0) + (-1 if is_loss else 1)
        self._read = _add_fields(self.form, ChangeLevel(member.id, level, 1, is_loss), is_new=True)
        self._outcome = self.form.add_wide(Label(look="muted", wrap=True))
        self.form.edited.connect(self._show_outcome)
        self._show_outcome()

    def submit(self) -> bool:
        return self._bridge.do(self._read())

    @Slot()
    def _show_outcome(self) -> None:
        try:
            told = plain(statement_preview(self._bridge.state, [self._read()]).sentence)
        except Refused:  # half typed; it is judged when the GM is done
            told = f"Their maximum is {self._member.max_hp} hit points so far"
        self._outcome.answer(f"{told}.")
