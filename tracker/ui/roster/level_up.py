"""Going up a level, which asks only for the level and the hit points gained."""

from PySide6.QtCore import Slot

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Amount, ChangeLevel
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Member
from tracker.text.line_preview import level_preview
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.amount_field import AmountField
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import NumberField
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.text import ElidedLabel, Label


def _add_fields(form: Form, level: int, gained: Amount | None) -> tuple[NumberField, AmountField]:
    new_level = form.fields[Field.LEVEL] = NumberField(limits.LEVEL, level, "New level")
    amount = form.fields[Field.MAX_HP] = AmountField(
        "Hit points gained", limits.HP_GAINED, gained, "5, or 1d8+1"
    )
    form.add("New level", new_level)
    form.add("Hit points gained", amount).take_focus()
    return new_level, amount


def level_form(context: Context, command: ChangeLevel) -> Build:
    who = context.who(command.member)
    level, gained = _add_fields(context.form, command.level, command.hit_points)
    return lambda: ChangeLevel(who.value, level.value, gained.value)


class LevelUpDialog(Dialog):
    width_in_letters = 44

    def __init__(self, bridge: Bridge, member: Member) -> None:
        super().__init__(bridge.window, "Level up", "Level up")
        self._bridge, self._member = bridge, member
        self.form.add_wide(ElidedLabel(member.label, "title"))
        self._level, self._gained = _add_fields(self.form, (member.level or 0) + 1, None)
        self._outcome = self.form.add_wide(Label(look="muted", wrap=True))
        self.form.edited.connect(self._show_outcome)
        self._show_outcome()

    def submit(self) -> bool:
        return self._bridge.do(self._command())

    def _command(self) -> ChangeLevel:
        return ChangeLevel(self._member.id, self._level.value, self._gained.value)

    @Slot()
    def _show_outcome(self) -> None:
        try:
            self._outcome.answer(level_preview(self._bridge.state, self._command()))
        except Refused:  # half typed; it is judged when the GM is done
            self._outcome.answer(f"They are added to the maximum of {self._member.max_hp}.")
