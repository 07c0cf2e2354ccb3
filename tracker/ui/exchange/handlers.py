"""What the menu items for import and export do. Their libraries load on first use."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QApplication

from tracker.campaign.periods import last_evening
from tracker.engine.errors import Refused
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
        actions.picture_of_recap.chosen.connect(self._copy_picture_of_recap)
        actions.picture_of_party.chosen.connect(self._copy_picture_of_party)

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
        self._copy(self._summary, "The party summary", as_picture=False)

    @Slot()
    def _copy_picture_of_party(self) -> None:
        self._copy(self._summary, "A picture of the party", as_picture=True)

    @Slot()
    def _copy_recap(self) -> None:
        self._copy(self._latest_recap, "The latest recap", as_picture=False)

    @Slot()
    def _copy_picture_of_recap(self) -> None:
        self._copy(self._latest_recap, "A picture of the latest recap", as_picture=True)

    def _copy(self, read: Callable[[], "Summary"], what: str, *, as_picture: bool) -> None:
        from tracker.exports.chat import chat_text
        from tracker.ui.exchange.copying import copy_for_a_chat, copy_picture

        bridge = self._bridge
        try:
            if as_picture:
                copy_picture(bridge.window, read())
            if as_picture or copy_for_a_chat(bridge.window, chat_text(read())):
                bridge.noted.emit(f"{what} is on the clipboard.")
        except Cancelled:
            bridge.noted.emit("Nothing was copied.")
        except Refused as refusal:
            bridge.told.emit(str(refusal))

    def _latest_recap(self) -> "Summary":
        """Return the latest recap as it is to go out. Raises `Cancelled` if the GM will not say."""
        period = last_evening(self._bridge.campaign.journal)
        summary = self._summary(period)
        assert summary.recap
        wording = self._bridge.campaign.recap_edits.wording_for(period, summary.recap.text)
        if not wording.is_in_doubt:
            return summary.with_recap_text(wording.text)
        dialog = WordingDialog(self._bridge, period, summary.recap.text)
        if not dialog.run():
            raise Cancelled
        return summary.with_recap_text(dialog.editor.wording)

    def _summary(self, recap: Period | None = None) -> "Summary":
        from tracker.campaign.summarising import Request, Who, summary_of

        campaign = self._bridge.campaign
        request = Request(Who.WITH_PARTY, recap)
        reading = summary_of(campaign.name, campaign.journal, campaign.calendar, request)
        return run_work(self._bridge.window, "Reading the journal", reading)
