"""One dialog for every summary, with a live preview."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QTextEdit

from tracker.campaign import export
from tracker.engine.errors import Refused
from tracker.engine.progress import Cancelled, Work
from tracker.exports.chat import chat_text
from tracker.exports.html import print_page
from tracker.exports.summary import Summary, opening_of
from tracker.line.dates import Seek
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.date_field import DateField
from tracker.ui.dialogs.files import ask_where_to_save
from tracker.ui.dialogs.progress import run_work
from tracker.ui.exchange.printing import print_summary
from tracker.ui.widgets.controls import Dropdown, Tick
from tracker.ui.widgets.jobs import Job
from tracker.ui.widgets.page import Page
from tracker.ui.widgets.text import Label

_PAGES = (".pdf", ".html")


class ExportDialog(Dialog):
    width_in_letters = 108

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Export a party summary", "Save…", "Close")
        self._bridge = bridge
        day, calendar = bridge.state.day, bridge.campaign.calendar
        formats = [(suffix, each.title) for suffix, each in export.FORMATS.items()]
        self.notes = Tick(
            "Include GM notes", tip="Notes, reminders, and the encounter and lost dice."
        )
        self.format = self.form.add("Format", Dropdown("Format", formats), self.notes)
        self.first = DateField("First day", max(1, day - 7), day, calendar, Seek.BACK)
        self.last = DateField("Last day", day, day, calendar, Seek.BACK)
        self.journal = Tick("Add the journal from" if calendar else "Add the journal from day")
        self.form.add("", self.journal, self.first, Label("to"), self.last)
        self.status = self.form.add_wide(Label(look="muted", wrap=True))
        self.preview = Page("Preview")
        self.add_growing(self.preview)
        self.add_button("Copy", self._copy)
        self.add_button("Print…", self._print)
        self.previewing = Job(self)
        self.previewing.failed.connect(self._no_preview)
        self.form.edited.connect(self._refresh)
        self._refresh()

    def submit(self) -> bool:
        with suppress(Cancelled):
            summary, suffix = self._summary(), self.format.value
            name = f"{self._bridge.campaign.path.stem}, day {summary.state.day}{suffix}"
            kind = export.FORMATS[suffix].title
            if path := ask_where_to_save(self, "Save the summary", kind, name):
                run_work(self, "Saving the summary", export.export(summary, path))
                self._bridge.noted.emit(f"The summary is saved as {path}.")
                return True
        return False

    def done(self, result: int) -> None:
        self.previewing.cancel()
        super().done(result)

    def _summarising(self) -> Work[Summary]:
        wanted = self.journal.isChecked() and self.journal.isEnabled()
        days = (self.first.day, self.last.day) if wanted else None
        campaign = self._bridge.campaign
        return export.summary_of(
            campaign.name, campaign.journal, campaign.calendar, days, self.notes.isChecked()
        )

    def _summary(self) -> Summary:
        return run_work(self, "Reading the chronicles", self._summarising())

    def _text(self, summary: Summary) -> Work[str]:
        suffix, text = self.format.value, bytearray()
        render = export.FORMATS[".txt" if suffix in _PAGES else suffix].render
        yield from export.rendering(summary, render, text.extend)
        return text.decode("utf-8-sig")

    def _with_summary(self, use: Callable[[Summary], None]) -> None:
        def action() -> bool:
            with suppress(Cancelled):
                use(self._summary())
            return True

        self.attempt(action)

    @Slot()
    def _copy(self) -> None:
        def copy(summary: Summary) -> None:
            QApplication.clipboard().setText(run_work(self, "Copying", self._text(summary)))
            as_text = ", as text for a group chat" if self.format.value in _PAGES else ""
            self.status.setText(f"Copied to the clipboard{as_text}.")

        self._with_summary(copy)

    @Slot()
    def _print(self) -> None:
        self._with_summary(partial(print_summary, self))

    @Slot()
    def _refresh(self) -> None:
        self.journal.setEnabled(export.FORMATS[self.format.value].takes_journal)
        for field in (self.first, self.last):
            field.setEnabled(self.journal.isChecked() and self.journal.isEnabled())
        self.problem.tell()
        self.previewing.start(self._preview())

    def _preview(self) -> Work[None]:
        suffix = self.format.value
        whole = yield from self._summarising()
        summary, is_cut = yield from opening_of(whole)
        is_page = suffix in _PAGES
        text = print_page(summary, 13) if is_page else (yield from self._text(summary))
        yield 1
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        paper = "QTextBrowser { background: white; }"
        self.preview.clear()
        self.preview.setStyleSheet(
            paper if is_page else f"QTextBrowser {{ font-family: '{family}'; }}"
        )
        wraps = is_page or suffix == ".txt"
        mode = QTextEdit.LineWrapMode.WidgetWidth if wraps else QTextEdit.LineWrapMode.NoWrap
        self.preview.setLineWrapMode(mode)
        if is_page:
            self.preview.setHtml(text)
        else:
            self.preview.document().setPlainText(text)
        remarks = []
        if suffix == ".html":
            remarks.append("A browser lays the same content out as cards.")
        if suffix == ".txt":
            remarks.append(f"{len(chat_text(whole)):,} characters.")
        if is_cut:
            remarks.append("The preview shows only the start.")
        self.status.setText(" ".join(remarks))

    @Slot(object)
    def _no_preview(self, error: Exception) -> None:
        if not isinstance(error, Refused):
            raise error
        self.problem.tell(str(error))
