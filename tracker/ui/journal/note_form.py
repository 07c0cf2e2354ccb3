"""The form for a note in the journal."""

from tracker.engine import limits
from tracker.engine.model.commands import AddNote
from tracker.ui.dialogs.bring_back import offer_unsaved
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import TextField, Tick


def note_form(context: Context, note: AddNote) -> Build:
    text = context.form.add("Note", TextField("Note", note.text))
    offer_unsaved(context, note, text)
    shared = Tick("Share with the players", note.shared)
    context.form.add("", shared, hint="A shared note goes into the recap. Any other is secret.")
    return lambda: AddNote(text.checked(limits.NOTE._replace(required=True)), shared.isChecked())
