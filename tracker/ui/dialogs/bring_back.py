"""Offering unsaved words back in the form that they were typed into."""

from PySide6.QtCore import Slot

from tracker.engine.bidi import isolated
from tracker.engine.model.commands import Command
from tracker.storage.unsaved_words import UnsavedText, unsaved_words
from tracker.text.typed_words import typed_words
from tracker.ui.dialogs.form_context import Context
from tracker.ui.dialogs.unsaved_text import keeper
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import TextArea, TextField
from tracker.ui.widgets.text import shortened


class _BringBack(Button):
    def __init__(self, field: TextField | TextArea, unsaved: UnsavedText) -> None:
        super().__init__("", look="link", tip=unsaved.text)
        self.clicked.connect(self._bring_back)
        self._field, self._unsaved = field, unsaved
        start = shortened(" ".join(unsaved.text.split()), 36)
        self.say(f"Bring back “{isolated(start)}”", "Bring back the unsaved words")

    @Slot()
    def _bring_back(self) -> None:
        if typed := self._field.unsaved_text:
            keeper().keep([(self._field.about, typed)])
        self._field.type_over(self._unsaved.text)
        self._field.setFocus()
        self.hide()


def offer_unsaved(context: Context, command: Command, field: TextField | TextArea) -> None:
    """Add a link that brings back unsaved words for this field, if there are any.

    They are not filled in unasked, since the GM may have left them on purpose.
    """
    [(field.about, shown)] = typed_words(command, context.state)
    if button := bring_back_button(field, shown):
        context.form.add("", button)


def bring_back_button(field: TextField | TextArea, shown: str) -> Button | None:
    texts = (each for each in unsaved_words().newest_first() if each.about == field.about)
    unsaved = next(texts, None)
    return _BringBack(field, unsaved) if unsaved and unsaved.text != shown else None
