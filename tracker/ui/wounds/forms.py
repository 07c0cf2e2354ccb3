"""Forms for what the GM writes of a member."""

from msgspec.structs import replace
from PySide6.QtGui import QTextCursor

from tracker.engine import limits
from tracker.engine.model.commands import (
    DescribeWound,
    WriteEpitaph,
    WritePrivateNote,
)
from tracker.text.vocabulary import KEPT_FROM_PLAYERS
from tracker.ui.dialogs.bring_back import offer_unsaved
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import TextArea, TextField, Tick

DESCRIPTION = "description"


def wound_form(context: Context, command: DescribeWound) -> Build:
    field = TextField("Description", command.description, "a white seam across the palm")
    description = context.form.fields[DESCRIPTION] = context.form.add("Description", field)
    scar = context.form.add("", Tick("Leaves a scar, which stays on the sheet", command.scar))
    offer_unsaved(context, command, description)
    return lambda: replace(
        command, description=description.checked(limits.DESCRIPTION), scar=scar.isChecked()
    )


def epitaph_form(context: Context, command: WriteEpitaph) -> Build:
    text = context.form.add("Epitaph", TextField("Epitaph", command.text))
    offer_unsaved(context, command, text)
    return lambda: replace(command, text=text.checked(limits.EPITAPH))


def private_note_form(context: Context, command: WritePrivateNote) -> Build:
    text = context.form.add("GM note", TextArea("GM note", command.text), hint=KEPT_FROM_PLAYERS)
    text.moveCursor(QTextCursor.MoveOperation.End)
    offer_unsaved(context, command, text)
    return lambda: replace(command, text=text.toPlainText())
