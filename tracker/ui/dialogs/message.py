"""A message, or a question with one answer to agree to."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.text import Label


class Message(Dialog):
    def __init__(
        self, parent: QWidget | None, title: str, text: str, ok: str = "", cancel: str = "Cancel"
    ) -> None:
        super().__init__(parent, title, ok, cancel if ok else "Close")
        self.text = self.form.add_wide(Label(text, wrap=True))
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAccessibleDescription(text)  # which a screen reader reads as it opens
        self.cancel.setFocus()  # so that a key meant for the hit line cannot agree to anything


class DestructiveQuestion(Message):
    """A question whose answer loses something, and whose button looks it."""

    def __init__(self, parent: QWidget | None, title: str, text: str, ok: str) -> None:
        super().__init__(parent, title, text, ok)
        self.ok.restyle("danger")


def paragraphs(texts: Sequence[str]) -> str:
    return "\n\n".join(filter(None, texts))
