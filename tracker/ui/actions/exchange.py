"""Rosters in, summaries out. Their libraries load on first use, to keep the launch quick."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QApplication

from tracker.ui import dialogs
from tracker.ui.bridge import Bridge
from tracker.ui.widgets.progress import Cancelled, run_work

if TYPE_CHECKING:
    from tracker.reports.summary import Summary


class ExchangeActions(QObject):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge = bridge

    @Slot()
    def choose_rosters(self) -> None:
        if paths := dialogs.ask_for_rosters(self._bridge.window):
            self.import_files(paths)

    @Slot(object)
    def import_files(self, paths: Sequence[Path]) -> None:
        dialogs.import_rosters(self._bridge, paths)

    @Slot()
    def paste_roster(self) -> None:
        dialogs.import_rosters(self._bridge, [QApplication.clipboard().text()])

    @Slot()
    def export(self) -> None:
        dialogs.ExportDialog(self._bridge).run()

    @Slot()
    def print_summary(self) -> None:
        with suppress(Cancelled):
            dialogs.print_summary(self._bridge.window, self._summary())

    @Slot()
    def copy_summary(self) -> None:
        from tracker.reports.chat import chat_text

        with suppress(Cancelled):
            QApplication.clipboard().setText(chat_text(self._summary()))
            self._bridge.noted.emit("The party summary is on the clipboard.")

    def _summary(self) -> "Summary":
        from tracker.exporting import summary_of

        campaign = self._bridge.campaign
        reading = summary_of(campaign.name, campaign.journal)
        return run_work(self._bridge.window, "Reading the chronicles", reading)
