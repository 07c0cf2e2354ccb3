"""Keeping what the GM has typed into fields that are about to go."""

from functools import cache

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tracker.storage.codec import TypedTexts
from tracker.storage.unsaved_words import unsaved_words
from tracker.ui.widgets.controls import TextArea, TextField

WHERE_KEPT = "Edit > Unsaved words"


class _Keeper(QObject):
    kept = Signal(str)  # news for the GM

    def keep(self, words: TypedTexts) -> None:
        if words:
            unsaved_words().keep(words)
            self.kept.emit(f"What you typed is kept in {WHERE_KEPT}.")


keeper = cache(_Keeper)


def typed_into(part: QWidget) -> TypedTexts:
    """List the unsaved words in a window or a part of one, without those of its dialogs."""
    fields: list[TextField | TextArea] = [
        *part.findChildren(TextField),
        *part.findChildren(TextArea),
    ]
    own = (field for field in fields if field.about and field.window() is part.window())
    return [(field.about, field.unsaved_text) for field in own if field.unsaved_text]
