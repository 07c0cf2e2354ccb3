"""The form for a note in the journal."""

from tracker.engine import limits
from tracker.engine.commands import AddNote
from tracker.text.vocabulary import KEPT_FROM_PLAYERS
from tracker.ui.dialogs.bring_back import offer_unsaved
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import TextField


def note_form(context: Context, note: AddNote) -> Build:
    text = context.form.add("Note", TextField("Note", note.text), hint=KEPT_FROM_PLAYERS)
    offer_unsaved(context, note, text)
    return lambda: AddNote(text.checked(limits.NOTE._replace(required=True)))
