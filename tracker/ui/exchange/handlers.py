"""What the menu items for import and export do. Their libraries load on first use."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QApplication

from tracker.campaign.periods import last_evening
from tracker.engine.history.period import Period
from tracker.engine.progress import Cancelled
from tracker.importers import SUFFIXES
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.files import ask_for_files, ask_for_folder
from tracker.ui.dialogs.progress import run_work
from tracker.ui.exchange.wording_dialog import WordingDialog
from tracker.ui.widgets.jobs import busy_cursor

if TYPE_CHECKING:
    from tracker.exports.summary import Summary


class ExchangeHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.import_members.chosen.connect(self._choose_rosters)
        actions.import_folder.chosen.connect(self._choose_folder)
        actions.paste_members.chosen.connect(self._paste_roster)
        actions.export.chosen.connect(self._export)
        actions.recap.chosen.connect(self._recap)
        actions.copy_recap.chosen.connect(self._copy_recap)
        actions.print_summary.chosen.connect(self._print_summary)
        actions.copy_summary.chosen.connect(self._copy_summary)

    @Slot(object)
    def import_files(self, sources: Sequence[Path | str]) -> None:
        """Import from these sources, each a file, a folder or pasted text."""
        with busy_cursor():
            from tracker.ui.exchange.import_dialog import import_rosters
        import_rosters(self._bridge, sources)

    @Slot()
    def _choose_rosters(self) -> None:
        kind = f"Rosters ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        if paths := ask_for_files(self._bridge.window, "Import", kind):
            self.import_files(paths)

    @Slot()
    def _choose_folder(self) -> None:
        if folder := ask_for_folder(self._bridge.window, "Import a folder"):
            self.import_files([folder])

    @Slot()
    def _paste_roster(self) -> None:
        self.import_files([QApplication.clipboard().text()])

    @Slot()
    def _export(self) -> None:
        with busy_cursor():
            from tracker.ui.exchange.export_dialog import ExportDialog
        ExportDialog(self._bridge).run()

    @Slot()
    def _recap(self) -> None:
        with busy_cursor():
            from tracker.ui.exchange.export_dialog import ExportDialog
            from tracker.ui.exchange.export_options import What
        ExportDialog(self._bridge, What.RECAP).run()

    @Slot()
    def _print_summary(self) -> None:
        from tracker.ui.exchange.printing import print_summary

        with suppress(Cancelled):
            print_summary(self._bridge.window, self._summary())

    @Slot()
    def _copy_summary(self) -> None:
        from tracker.exports.chat import chat_text

        with suppress(Cancelled):
            QApplication.clipboard().setText(chat_text(self._summary()))
            self._bridge.noted.emit("The party summary is on the clipboard.")

    @Slot()
    def _copy_recap(self) -> None:
        from tracker.exports.chat import recap_message

        with suppress(Cancelled):
            period = last_evening(self._bridge.campaign.journal)
            summary = self._summary(period)
            assert summary.recap
            recap = summary.recap._replace(text=self._wording_of(period, summary.recap.text))
            text, is_cut = recap_message(summary.campaign, recap)
            QApplication.clipboard().setText(text)
            cut = (
                ", shortened to fit one message. Share > Edit or save a recap has it whole"
                if is_cut
                else ""
            )
            self._bridge.noted.emit(f"The latest recap is on the clipboard{cut}.")

    def _wording_of(self, period: Period, generated: str) -> str:
        """Return the words to copy, asking the GM if need be. Raises `Cancelled` for no answer."""
        wording, doubt = self._bridge.campaign.recap_edits.wording_for(period, generated)
        if doubt is None:
            return wording
        dialog = WordingDialog(self._bridge, period, generated)
        if not dialog.run():
            self._bridge.noted.emit("No recap was copied.")
            raise Cancelled
        return dialog.editor.wording

    def _summary(self, recap: Period | None = None) -> "Summary":
        from tracker.campaign.summarising import Request, Who, summary_of

        campaign = self._bridge.campaign
        request = Request(Who.WITH_PARTY, recap)
        reading = summary_of(campaign.name, campaign.journal, campaign.calendar, request)
        return run_work(self._bridge.window, "Reading the journal", reading)
