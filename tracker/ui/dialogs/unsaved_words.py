"""Where the GM finds words that were typed and never saved."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QApplication, QWidget

from tracker.storage.unsaved_words import UnsavedText, unsaved_words
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.message import DestructiveQuestion
from tracker.ui.widgets.controls import TextArea
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import Label

_MOST_LISTED = 500
_ABOUT = (
    "What you typed and did not save, or undid and played past, from all your campaigns."
    " It stays here until you save it or forget it."
)


class UnsavedWordsDialog(Dialog):
    help_page = "mistakes.md#get-back-words-that-you-did-not-save"
    width_in_letters = 92

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Unsaved words", "Copy", "Close")
        self._texts: list[UnsavedText] = []
        self._about = self.form.add_wide(Label(look="muted", wrap=True))
        self.table = TextTable("Unsaved words", ["Kept", "About", "Words"], stretch=2)
        self.table.setMinimumHeight(8 * self.fontMetrics().lineSpacing())
        self.table.most_rows = 8
        self.text = TextArea("The words in full")
        self.text.setReadOnly(True)
        self.add_growing(self.table)
        self.add_growing(self.text)
        self._buttons = (
            self.ok,
            self.add_button("Forget", self._forget, "destroys"),
            self.add_button("Forget all…", self._forget_all, "destroys"),
        )
        self.table.itemSelectionChanged.connect(self._show_text)
        self.table.activated.connect(self.try_submit)
        self._list()

    def submit(self) -> bool:
        if self._texts:
            QApplication.clipboard().setText(self.text.toPlainText())
        return True

    def _list(self) -> None:
        line = max(0, self.table.currentRow())
        self._texts = unsaved_words().newest_first()
        listed = self._texts[:_MOST_LISTED]
        older = f" The newest {_MOST_LISTED} are listed." if listed != self._texts else ""
        self._about.setText(_ABOUT + (older if listed else " There is nothing now."))
        self.table.show_rows(
            [(f"{s.kept:%Y-%m-%d %H:%M}", s.about, " ".join(s.text[:200].split())) for s in listed]
        )
        self.table.selectRow(min(line, len(listed) - 1))
        for button in self._buttons:
            button.setEnabled(bool(listed))
        self._show_text()

    @Slot()
    def _show_text(self) -> None:
        self.text.setPlainText(self._texts[self.table.currentRow()].text if self._texts else "")

    @Slot()
    def _forget(self) -> None:
        unsaved = self._texts[self.table.currentRow()]
        unsaved_words().forget({(unsaved.about, unsaved.text)})
        self._list()

    @Slot()
    def _forget_all(self) -> None:
        if DestructiveQuestion(
            self, "Forget all", "These words cannot be had again.", "Forget all"
        ).run():
            unsaved_words().forget({(unsaved.about, unsaved.text) for unsaved in self._texts})
            self._list()


def may_lose_unwritten_words(parent: QWidget) -> bool:
    """Return whether to quit, asking first if the disk would not take some words."""
    store = unsaved_words()
    store.flush()
    if not store.unwritten:
        return True
    texts = "\n\n".join(f"{unsaved.about}: {unsaved.text}" for unsaved in store.unwritten)
    why = "The disk would not take these unsaved words. Copy them before you quit."
    question = DestructiveQuestion(parent, "Unsaved words", why, "Quit without them")
    words = TextArea("The words in full", texts)
    words.setReadOnly(True)
    question.add_growing(words)
    return question.run()
