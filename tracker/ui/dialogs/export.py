"""One dialog for every summary, with a live preview."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QTextEdit

from tracker import exporting
from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.reports.chat import chat_text
from tracker.reports.pages import print_page
from tracker.reports.summary import Summary
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.files import ask_where_to_save
from tracker.ui.dialogs.help import Page
from tracker.ui.dialogs.printing import print_summary
from tracker.ui.widgets.controls import Dropdown, NumberField, Tick
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.text import Label

_PREVIEWED_ENTRIES = 150
_PAGES = (".pdf", ".html")


class ExportDialog(Dialog):
    width_in_letters = 108

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Export a party summary", "Save…", "Close")
        self._bridge = bridge
        day = bridge.state.day
        formats = [(suffix, each.title) for suffix, each in exporting.FORMATS.items()]
        self.notes = Tick("Include GM notes", tip="Notes on members, and notes in the journal.")
        self.format = self.form.add("Format", Dropdown("Format", formats), self.notes)
        self.first = NumberField(limits.DAY, max(1, day - 7), "First day")
        self.last = NumberField(limits.DAY, day, "Last day")
        self.journal = Tick("Add the journal from day")
        self.form.add("", self.journal, self.first, Label("to"), self.last)
        self.status = self.form.add_wide(Label(look="muted", wrap=True))
        self.preview = Page("Preview")
        self.add_growing(self.preview)
        self.add_button("Copy", self._copy)
        self.add_button("Print…", self._print)
        self.form.edited.connect(self._refresh)
        self._refresh()

    def submit(self) -> bool:
        summary, suffix = self._summary(), self.format.value
        name = f"{self._bridge.campaign.path.stem}, day {summary.day}{suffix}"
        path = ask_where_to_save(self, "Save the summary", exporting.FORMATS[suffix].title, name)
        if path is None:
            return False
        exporting.export(summary, path)
        self._bridge.noted.emit(f"The summary is saved as {path}.")
        return True

    def _summary(self, most_entries: int = -1) -> Summary:
        wanted = self.journal.isChecked() and self.journal.isEnabled()
        days = (self.first.value, self.last.value) if wanted else None
        return exporting.summary_of(
            self._bridge.campaign, days, self.notes.isChecked(), most_entries
        )

    def _text(self, summary: Summary) -> str:
        if self.format.value in _PAGES:
            return chat_text(summary)
        return exporting.FORMATS[self.format.value].render(summary).decode("utf-8-sig")

    @Slot()
    def _copy(self) -> None:
        def copy() -> bool:
            QApplication.clipboard().setText(self._text(self._summary()))
            as_text = ", as text for a group chat" if self.format.value in _PAGES else ""
            self.status.setText(f"Copied to the clipboard{as_text}.")
            return True

        self.attempt(copy)

    @Slot()
    def _print(self) -> None:
        def send() -> bool:
            print_summary(self, self._summary())
            return True

        self.attempt(send)

    @Slot()
    def _refresh(self) -> None:
        suffix = self.format.value
        self.journal.setEnabled(exporting.FORMATS[suffix].takes_journal)
        for field in (self.first, self.last):
            field.setEnabled(self.journal.isChecked() and self.journal.isEnabled())
        try:
            summary = self._summary(_PREVIEWED_ENTRIES)
        except Refused as refusal:
            self.problem.tell(str(refusal))
            return
        self.problem.tell()
        is_page = suffix in _PAGES
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        paper = "QTextBrowser { background: white; }"
        self.preview.setStyleSheet(
            paper if is_page else f"QTextBrowser {{ font-family: '{family}'; }}"
        )
        wraps = is_page or suffix == ".txt"
        mode = QTextEdit.LineWrapMode.WidgetWidth if wraps else QTextEdit.LineWrapMode.NoWrap
        self.preview.setLineWrapMode(mode)
        self.preview.clear()
        if is_page:
            self.preview.setHtml(print_page(summary, 13))
        else:
            self.preview.document().setPlainText(self._text(summary))
        remarks = []
        if suffix == ".html":
            remarks.append("A browser lays the same content out as cards.")
        if suffix == ".txt":
            remarks.append(f"{len(chat_text(summary)):,} characters.")
        if summary.journal:
            remarks.append(f"The preview shows up to {_PREVIEWED_ENTRIES} entries.")
        self.status.setText(" ".join(remarks))
