"""One dialog for all that is handed out, with a live preview."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QTextEdit

from tracker.campaign import export
from tracker.campaign.summarising import Request, summary_of
from tracker.engine.errors import Refused
from tracker.engine.progress import Cancelled, Work
from tracker.exports.chat import MESSAGE_LENGTH, chat_text
from tracker.exports.images import PHONE_WIDTH, first_pages, picture_for_a_phone
from tracker.exports.summary import Summary, opening_of
from tracker.text.spans import utf16_length
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.files import ask_where_to_export
from tracker.ui.dialogs.progress import run_work
from tracker.ui.exchange.copying import copy_for_a_chat, copy_picture
from tracker.ui.exchange.export_options import ExportOptions, What
from tracker.ui.exchange.page_preview import PagePreview
from tracker.ui.exchange.printing import print_summary
from tracker.ui.exchange.recap_editor import RecapEditor
from tracker.ui.widgets.jobs import Job
from tracker.ui.widgets.layout import box, row
from tracker.ui.widgets.page import Page
from tracker.ui.widgets.text import Label

_PAGES_SHOWN, _LETTERS_SHOWN = 3, 30_000
_WIDEST_PAGE = 700  # pixels


class ExportDialog(Dialog):
    help_page = "recaps.md"
    width_in_letters, is_wide = 140, True

    def __init__(
        self, bridge: Bridge, what: What = What.PARTY, position: int | None = None
    ) -> None:
        super().__init__(bridge.window, "Export", "Save…", "Close")
        self._bridge = bridge
        self._read: tuple[Request, Summary] | None = None  # so that an edit reads nothing again
        self.options = ExportOptions(self.form, bridge, what, position)
        self.status = self.form.add_wide(Label(look="muted", wrap=True))
        self.editor, self.preview = RecapEditor(bridge), Page("Preview")
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.preview.setStyleSheet(f"QTextBrowser {{ font-family: '{family}'; }}")
        self.pages = PagePreview()
        sides = row(self.editor, self.preview, self.pages)
        for index, share in enumerate((2, 3, 3)):
            sides.setStretch(index, share)
        self.add_growing(box(sides))
        self.add_button("Copy as text", self._copy)
        self._as_picture = self.add_button("Copy as a picture", self._copy_picture)
        self.add_button("Print…", self._print)
        self.previewing = Job(self)
        self.previewing.failed.connect(self._no_preview)
        self.options.changed.connect(self._refresh)
        self.editor.changed.connect(self._refresh)
        self._refresh()

    def submit(self) -> bool:
        with suppress(Cancelled):
            summary, chosen = self._summary(), self.options.format.value
            what = self.options.what.value
            kind = "" if what is What.PARTY else f" {what.value.lower()}"
            name = (
                f"{self._bridge.campaign.path.stem}{kind}, day {summary.state.day}{chosen.suffix}"
            )
            if path := ask_where_to_export(self, self._bridge.preferences, chosen.title, name):
                run_work(self, "Saving", export.export(summary, path))
                self._bridge.noted.emit(f"The {what.value.lower()} is saved as {path}.")
                return True
        return False

    def done(self, result: int) -> None:
        self.previewing.cancel()
        self.editor.save()
        super().done(result)

    def _summarising(self) -> Work[Summary]:
        request, campaign = self.options.request(), self._bridge.campaign
        if self._read is None or self._read[0] != request:
            read = yield from summary_of(
                campaign.name, campaign.journal, campaign.calendar, request
            )
            self._read = request, read
        summary = self._read[1]
        if not (request.recap and summary.recap):
            return summary
        self.editor.show_recap(request.recap, summary.recap.text)
        return summary.with_recap_text(self.editor.wording)

    def _summary(self) -> Summary:
        """Return what is to go out. Raises `Refused` while its wording is in doubt."""
        summary = run_work(self, "Reading the journal", self._summarising())
        if summary.recap and self.editor.is_asking:
            raise Refused("First choose which wording goes out: “Use mine” or “Use these”.")
        return summary

    def _text(self, summary: Summary) -> Work[str]:
        text = bytearray()
        yield from export.rendering(summary, self._clipboard_format.render, text.extend)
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
            text = run_work(self, "Copying", self._text(summary))
            if self._clipboard_format.is_for_chat:
                copy_for_a_chat(self, text)
            else:
                QApplication.clipboard().setText(text)
            self._tell("Copied to the clipboard, as text.")

        self._with_summary(copy)

    @Slot()
    def _copy_picture(self) -> None:
        def copy(summary: Summary) -> None:
            copy_picture(self, summary._replace(log=None, journal=None))
            self._tell("Copied to the clipboard, as a picture.")

        self._with_summary(copy)

    def _tell(self, news: str) -> None:
        self.status.setText(news)
        self.status.voice.say(news)

    @property
    def _clipboard_format(self) -> export.Format:
        return export.for_the_clipboard(self.options.format.value, self.options.content)

    @Slot()
    def _print(self) -> None:
        self._with_summary(partial(print_summary, self))

    @Slot()
    def _refresh(self) -> None:
        self.editor.setVisible(self.options.what.value is What.RECAP)
        self._as_picture.setEnabled(self.options.what.value is not What.LOG)
        self.pages.setVisible(self.options.format.value.is_page)
        self.preview.setVisible(not self.options.format.value.is_page)
        self.problem.tell()
        self.previewing.start(self._preview())

    def _preview(self) -> Work[None]:
        chosen = self.options.format.value
        summary = yield from self._summarising()
        is_cut = yield from (self._show_pages if chosen.is_page else self._show_text)(summary)
        remarks = [chosen.preview_remark] if chosen.preview_remark else []
        if chosen.is_for_chat:
            length = utf16_length(chat_text(summary))
            over = (
                f" One chat message holds {MESSAGE_LENGTH:,}, so Copy as text offers it in parts."
            )
            remarks.append(f"{length:,} characters.{over if length > MESSAGE_LENGTH else ''}")
        if is_cut:
            remarks.append("The preview shows only the start.")
        self.status.answer(" ".join(remarks))

    def _show_pages(self, summary: Summary) -> Work[bool]:
        """Show the picture or the first pages, and return whether any pages are left out."""
        if self.options.format.value is export.PNG:
            self.pages.show_images([(yield from picture_for_a_phone(summary))], PHONE_WIDTH)
            return False
        images, has_more = yield from first_pages(summary, _PAGES_SHOWN)
        self.pages.show_images(images, _WIDEST_PAGE)
        return has_more

    def _show_text(self, whole: Summary) -> Work[bool]:
        """Show the start of the text, and return whether any is left out."""
        summary, is_cut = yield from opening_of(whole)
        text = yield from self._text(summary)
        yield 1
        preview, modes = self.preview, QTextEdit.LineWrapMode
        scrolled = preview.verticalScrollBar().value() if self.editor.text.hasFocus() else 0
        wraps = self.options.format.value.is_for_chat or summary.recap is not None
        preview.setLineWrapMode(modes.WidgetWidth if wraps else modes.NoWrap)
        preview.setPlainText(text[:_LETTERS_SHOWN])
        preview.verticalScrollBar().setValue(scrolled)
        return is_cut or len(text) > _LETTERS_SHOWN

    @Slot(object)
    def _no_preview(self, error: Exception) -> None:
        if not isinstance(error, Refused):
            raise error
        self.preview.clear()
        self.pages.show_images((), 0)
        self.problem.tell(str(error))
