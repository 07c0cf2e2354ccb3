"""The form for the rations that the party carries."""

from tracker.engine import limits
from tracker.engine.model.commands import ChangeRations
from tracker.line.grammar import read_rations
from tracker.text.journey import food_detail
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import TextField, beside
from tracker.ui.widgets.text import Label


def rations_form(context: Context, command: ChangeRations) -> Build:
    context.form.add_wide(Label(food_detail(context.state), wrap=True))
    number = TextField(
        "Rations", f"{command.number:+}" if command.is_change else str(command.number)
    )
    number.about, number.selects_on_click = "", True
    context.form.add("Rations", number, hint="+20 or -5 changes the number, and 20 sets it.")
    number.selectAll()
    cause = context.form.add("Why", TextField("Cause", command.cause))

    def build() -> ChangeRations:
        with beside(number):
            amount = read_rations(number.text())
        return ChangeRations(*amount, cause.checked(limits.CAUSE))

    return build
