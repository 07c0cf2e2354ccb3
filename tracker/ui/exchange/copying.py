"""Putting a summary on the clipboard: as a picture, or as text in as many messages as it takes."""

from PySide6.QtWidgets import QApplication, QWidget

from tracker.exports.chat import MESSAGE_LENGTH, in_messages
from tracker.exports.images import picture_for_a_phone
from tracker.exports.summary import Summary
from tracker.text.spans import utf16_length
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.progress import run_work
from tracker.ui.widgets.text import Label


def copy_picture(parent: QWidget, summary: Summary) -> None:
    QApplication.clipboard().setImage(run_work(parent, "Drawing", picture_for_a_phone(summary)))


def copy_for_a_chat(parent: QWidget, text: str) -> bool:
    """Copy the whole text. If one message cannot hold it, offer it in parts and return False."""
    QApplication.clipboard().setText(text)
    if fits := utf16_length(text) <= MESSAGE_LENGTH:
        return fits
    _PartsDialog(parent, text).run()
    return False


class _PartsDialog(Dialog):
    help_page = "recaps.md"

    def __init__(self, parent: QWidget, text: str) -> None:
        self._parts, self._copied = in_messages(text), 0
        super().__init__(parent, "Too long for one message", self._next_part, "Close")
        length = f"It has {utf16_length(text):,} characters, and a chat message holds"
        self.form.add_wide(Label(f"{length} {MESSAGE_LENGTH:,}.", wrap=True))
        self._news = self.form.add_wide(
            Label("It is on the clipboard whole.", "heading", wrap=True)
        )

    def submit(self) -> bool:
        QApplication.clipboard().setText(self._parts[self._copied])
        self._news.answer(f"Part {self._copied + 1} is on the clipboard. Paste it into the chat.")
        self._copied = (self._copied + 1) % len(self._parts)
        self.ok.say(self._next_part)
        if not self._copied:
            self._news.answer("The last part is on the clipboard. Paste it, and click Close.")
        return False

    @property
    def _next_part(self) -> str:
        return f"Copy part {self._copied + 1} of {len(self._parts)}"
