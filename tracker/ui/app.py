"""Starting and ending the application."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from tracker import __version__
from tracker.campaign import files
from tracker.storage.folders import SUFFIX
from tracker.storage.log import watch_for_crashes
from tracker.storage.upgrades.old_folders import move_old_files
from tracker.ui.campaigns.switcher import CampaignSwitcher
from tracker.ui.dialogs.message import Message, paragraphs
from tracker.ui.dialogs.unexpected import report_unexpected
from tracker.ui.stop_signals import StopSignals


class Application(QApplication):
    file_opened = Signal(object)  # a Path: a Mac sends a double click as an event, not an argument

    def __init__(self, arguments: list[str]) -> None:
        super().__init__([*arguments, "-style", "fusion"])  # setStyle would cost 15 ms of bindings
        self.setApplicationName("Wayworn")
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("wayworn")
        # By default a Mac's Tab skips every button and tick.
        self.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        # A Mac sends the command line's words in this way too, the script's own path among them.
        if event.file().lower().endswith(SUFFIX) and event.file() not in sys.orig_argv:
            self.file_opened.emit(Path(event.file()))
        return True


def run(campaign: str | None, sample: bool) -> int:
    report = move_old_files()
    campaign = report.where_now(campaign)
    path = files.locate(campaign) if campaign else None
    watch_for_crashes()
    app = Application(["wayworn"])
    sys.excepthook = report_unexpected
    switcher = CampaignSwitcher()
    sys.excepthook = switcher.report
    app.aboutToQuit.connect(switcher.prepare_to_end)
    app.file_opened.connect(switcher.open_when_free, Qt.ConnectionType.QueuedConnection)
    switcher.start(path, sample)
    if report.remarks:
        Message(switcher.window, "Moving your campaigns", paragraphs(report.remarks)).run()
    StopSignals(app)
    gc.freeze()
    gc.enable()
    try:
        return app.exec() if switcher.is_showing else 1
    finally:
        switcher.close()
