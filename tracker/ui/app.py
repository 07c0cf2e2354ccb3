"""Starting and ending the application."""

import gc
import sys

from PySide6.QtWidgets import QApplication

from tracker import __version__
from tracker.campaign import files
from tracker.storage.log import watch_for_crashes
from tracker.ui.campaigns.switcher import CampaignSwitcher
from tracker.ui.dialogs.unexpected import report_unexpected


def run(campaign: str | None, sample: bool) -> int:
    path = files.locate(campaign) if campaign else None
    watch_for_crashes()
    app = QApplication(["wayworn", "-style", "fusion"])  # setStyle would cost 15 ms of bindings
    app.setApplicationName("Wayworn")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("wayworn")
    sys.excepthook = report_unexpected
    switcher = CampaignSwitcher()
    switcher.start(path, sample)
    gc.freeze()
    gc.enable()
    try:
        return app.exec() if switcher.is_showing else 1
    finally:
        switcher.close()
