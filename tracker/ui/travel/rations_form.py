"""The form for the rations that the party carries."""

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.model.commands import ChangeRations
from tracker.line.rations import read_rations
from tracker.text import vocabulary
from tracker.text.journey import food_detail
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import TextField, beside
from tracker.ui.widgets.text import Label


def rations_form(context: Context, command: ChangeRations) -> Build:
    context.form.add_wide(Label(food_detail(context.state), wrap=True))
    amount = vocabulary.amount(command.number)
    sign = "-" if command.is_loss else "+" if command.is_change and amount[0] != "-" else ""
    number = TextField("Rations", sign + amount)
    number.about, number.selects_on_click = "", True
    context.form.add("Rations", number, hint="+20, -5 or +1d6 changes the number, and 20 sets it.")
    number.selectAll()
    cause = context.form.add("Why", TextField("Cause", command.cause))

    def build() -> ChangeRations:
        with beside(number):
            change = read_rations(number.text())
        why = ", ".join(filter(None, (change.cause, cause.checked(limits.CAUSE))))
        return replace(change, cause=why)

    return build
