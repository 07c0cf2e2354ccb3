"""One dialog for all that is handed out, with a live preview."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QUrl, Slot
from PySide6.QtGui import QFontDatabase, QImage, QTextDocument
from PySide6.QtWidgets import QApplication, QTextEdit

from tracker.campaign import export
from tracker.campaign.summarising import Request, summary_of
from tracker.engine.errors import Refused
from tracker.engine.progress import Cancelled, Work
from tracker.exports.chat import MESSAGE_LENGTH, chat_text
from tracker.exports.html import PICTURE, print_page
from tracker.exports.pdf_picture import picture_image
from tracker.exports.summary import Summary, opening_of
from tracker.text.spans import utf16_length
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.files import ask_where_to_save
from tracker.ui.dialogs.progress import run_work
from tracker.ui.exchange.export_options import ExportOptions, What
from tracker.ui.exchange.printing import print_summary
from tracker.ui.exchange.recap_editor import RecapEditor
from tracker.ui.widgets.jobs import Job
from tracker.ui.widgets.layout import box, row
from tracker.ui.widgets.page import Page
from tracker.ui.widgets.text import Label


class ExportDialog(Dialog):
    width_in_letters = 140

    def __init__(
        self, bridge: Bridge, what: What = What.PARTY, position: int | None = None
    ) -> None:
        super().__init__(bridge.window, "Export", "Save…", "Close")
        self._bridge = bridge
        self._read: tuple[Request, Summary] | None = None  # so that an edit reads nothing again
        self.options = ExportOptions(self.form, bridge, what, position)
        self.status = self.form.add_wide(Label(look="muted", wrap=True))
        self.editor, self.preview = RecapEditor(bridge), Page("Preview")
        sides = row(self.editor, self.preview)
        sides.setStretch(0, 2)
        sides.setStretch(1, 3)
        self.add_growing(box(sides))
        self.add_button("Copy", self._copy)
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
            if path := ask_where_to_save(self, "Save", chosen.title, name):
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
        if summary.recap and self.editor.doubt:
            raise Refused("First choose which wording goes out: “Use mine” or “Use these”.")
        return summary

    def _text(self, summary: Summary) -> Work[str]:
        chosen = export.for_the_clipboard(self.options.format.value, self.options.content)
        text = bytearray()
        yield from export.rendering(summary, chosen.render, text.extend)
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
            as_text = ", as text" if self.options.format.value.is_page else ""
            self.status.setText(f"Copied to the clipboard{as_text}.")
            self.status.voice.say(self.status.text())

        self._with_summary(copy)

    @Slot()
    def _print(self) -> None:
        self._with_summary(partial(print_summary, self))

    @Slot()
    def _refresh(self) -> None:
        self.editor.setVisible(self.options.what.value is What.RECAP)
        self.problem.tell()
        self.previewing.start(self._preview())

    def _preview(self) -> Work[None]:
        chosen = self.options.format.value
        whole = yield from self._summarising()
        summary, is_cut = yield from opening_of(whole)
        is_page = chosen.is_page
        text = (
            print_page(summary, 13, whole.dateline) if is_page else (yield from self._text(summary))
        )
        yield 1
        picture = self._picture_of(summary) if is_page else None
        yield 1
        scrolled = self.preview.verticalScrollBar().value() if self.editor.text.hasFocus() else 0
        if is_page:
            self._show_page(text, picture)
        else:
            self._show_text(text, wraps=chosen.is_for_chat or summary.recap is not None)
        self.preview.verticalScrollBar().setValue(scrolled)
        remarks = [chosen.preview_remark] if chosen.preview_remark else []
        if chosen.is_for_chat:
            length = utf16_length(chat_text(whole))
            over = f" One chat message holds {MESSAGE_LENGTH:,}." if length > MESSAGE_LENGTH else ""
            remarks.append(f"{length:,} characters.{over}")
        if is_cut:
            remarks.append("The preview shows only the start.")
        self.status.answer(" ".join(remarks))

    def _picture_of(self, summary: Summary) -> QImage | None:
        picture = summary.recap.picture if summary.recap else None
        width = self.preview.width() - 36
        return picture_image(picture, width, self.devicePixelRatioF()) if picture else None

    def _show_page(self, html: str, picture: QImage | None) -> None:
        self._clear_preview("background: white;", wraps=True)
        if picture is not None:
            kind = QTextDocument.ResourceType.ImageResource
            self.preview.document().addResource(kind, QUrl(PICTURE), picture)
        self.preview.setHtml(html)

    def _show_text(self, text: str, wraps: bool) -> None:
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self._clear_preview(f"font-family: '{family}';", wraps)
        self.preview.document().setPlainText(text)

    def _clear_preview(self, style: str, wraps: bool) -> None:
        self.preview.clear()
        self.preview.setStyleSheet(f"QTextBrowser {{ {style} }}")
        mode = QTextEdit.LineWrapMode.WidgetWidth if wraps else QTextEdit.LineWrapMode.NoWrap
        self.preview.setLineWrapMode(mode)

    @Slot(object)
    def _no_preview(self, error: Exception) -> None:
        if not isinstance(error, Refused):
            raise error
        self.preview.clear()
        self.problem.tell(str(error))
