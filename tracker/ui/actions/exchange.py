"""Rosters in, summaries out. Their libraries load on first use, to keep the launch quick."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QApplication, QFileDialog

from tracker.reports.chat import chat_text
from tracker.ui.bridge import Bridge

_ROSTERS = "Rosters (*.csv *.tsv *.txt *.xlsx *.ods *.md *.markdown *.json)"


class ExchangeActions(QObject):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge = bridge

    @Slot()
    def choose_rosters(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._bridge.window, "Import", filter=_ROSTERS)
        if names:
            self.import_files([Path(name) for name in names])

    @Slot(object)
    def import_files(self, paths: Sequence[Path]) -> None:
        from tracker.ui.dialogs.import_roster import import_rosters

        import_rosters(self._bridge, paths)

    @Slot()
    def paste_roster(self) -> None:
        from tracker.ui.dialogs.import_roster import import_rosters

        import_rosters(self._bridge, [QApplication.clipboard().text()])

    @Slot()
    def export(self) -> None:
        from tracker.ui.dialogs.export import ExportDialog

        ExportDialog(self._bridge).run()

    @Slot()
    def print_summary(self) -> None:
        from tracker.exporting import summary_of
        from tracker.ui.dialogs.printing import print_summary

        print_summary(self._bridge.window, summary_of(self._bridge.campaign))

    @Slot()
    def copy_summary(self) -> None:
        from tracker.exporting import summary_of

        QApplication.clipboard().setText(chat_text(summary_of(self._bridge.campaign)))
        self._bridge.noted.emit("The party summary is on the clipboard.")
