"""Forms for what the GM writes down."""

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.commands import AddNote, DescribeWound, SetDay, WriteEpitaph, WritePrivateNote
from tracker.ui.forms.context import Build, Context
from tracker.ui.widgets.controls import NumberField, TextArea, TextField, Tick

_PRIVATE = "Left out of summaries unless you ask for GM notes."


def day_form(context: Context, command: SetDay) -> Build:
    day = context.form.add("Today is day", NumberField(limits.DAY, command.day))
    day.selectAll()
    return lambda: SetDay(day.value)


def note_form(context: Context, note: AddNote) -> Build:
    text = context.form.add("Note", TextField("Note", note.text), hint=_PRIVATE)
    return lambda: AddNote(text.checked(limits.NOTE._replace(required=True)))


def wound_form(context: Context, command: DescribeWound) -> Build:
    field = TextField("Description", command.description, "a white seam across the palm")
    description = context.form.add("Description", field)
    scar = context.form.add("", Tick("Leaves a scar, which stays on the sheet", command.scar))
    return lambda: replace(
        command, description=description.checked(limits.DESCRIPTION), scar=scar.isChecked()
    )


def epitaph_form(context: Context, command: WriteEpitaph) -> Build:
    text = context.form.add("Epitaph", TextField("Epitaph", command.text))
    return lambda: replace(command, text=text.checked(limits.EPITAPH))


def private_note_form(context: Context, command: WritePrivateNote) -> Build:
    text = context.form.add("GM note", TextArea("GM note", command.text), hint=_PRIVATE)
    return lambda: replace(command, text=text.toPlainText())
