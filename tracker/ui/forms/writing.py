"""Forms for what the GM writes down."""

from msgspec.structs import replace
from PySide6.QtCore import Slot
from PySide6.QtGui import QTextCursor

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.commands import (
    AddNote,
    Command,
    DescribeWound,
    SetDay,
    WriteEpitaph,
    WritePrivateNote,
)
from tracker.reports.typed_words import typed_words
from tracker.storage.unsaved_words import Scrap, unsaved_words
from tracker.ui.forms.context import Build, Context
from tracker.ui.widgets.controls import Button, NumberField, TextArea, TextField, Tick
from tracker.ui.widgets.text import shortened
from tracker.ui.widgets.typing import keeper

_PRIVATE = "Left out of summaries unless you ask for GM notes."


def day_form(context: Context, command: SetDay) -> Build:
    day = context.form.add("Today is day", NumberField(limits.DAY, command.day))
    day.selectAll()
    return lambda: SetDay(day.value)


def note_form(context: Context, note: AddNote) -> Build:
    text = context.form.add("Note", TextField("Note", note.text), hint=_PRIVATE)
    _offer_unsaved(context, note, text)
    return lambda: AddNote(text.checked(limits.NOTE._replace(required=True)))


def wound_form(context: Context, command: DescribeWound) -> Build:
    field = TextField("Description", command.description, "a white seam across the palm")
    description = context.form.add("Description", field)
    scar = context.form.add("", Tick("Leaves a scar, which stays on the sheet", command.scar))
    _offer_unsaved(context, command, description)
    return lambda: replace(
        command, description=description.checked(limits.DESCRIPTION), scar=scar.isChecked()
    )


def epitaph_form(context: Context, command: WriteEpitaph) -> Build:
    text = context.form.add("Epitaph", TextField("Epitaph", command.text))
    _offer_unsaved(context, command, text)
    return lambda: replace(command, text=text.checked(limits.EPITAPH))


def private_note_form(context: Context, command: WritePrivateNote) -> Build:
    text = context.form.add("GM note", TextArea("GM note", command.text), hint=_PRIVATE)
    text.moveCursor(QTextCursor.MoveOperation.End)
    _offer_unsaved(context, command, text)
    return lambda: replace(command, text=text.toPlainText())


class _BringBack(Button):
    def __init__(self, field: TextField | TextArea, scrap: Scrap) -> None:
        super().__init__("", look="link", tip=scrap.text)
        self.clicked.connect(self._bring_back)
        self._field, self._scrap = field, scrap
        start = shortened(" ".join(scrap.text.split()), 36)
        self.say(f"Bring back “{isolated(start)}”", "Bring back the unsaved words")

    @Slot()
    def _bring_back(self) -> None:
        if typed := self._field.unsaved_text:
            keeper().keep([(self._field.about, typed)])
        self._field.type_over(self._scrap.text)
        self._field.setFocus()
        self.hide()


def _offer_unsaved(context: Context, command: Command, field: TextField | TextArea) -> None:
    """Offered, not filled in, since the GM may have left those words on purpose."""
    [(field.about, shown)] = typed_words(command, context.state)
    scraps = (each for each in unsaved_words().newest_first() if each.about == field.about)
    if (scrap := next(scraps, None)) and scrap.text != shown:
        context.form.add("", _BringBack(field, scrap))
