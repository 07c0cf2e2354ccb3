"""Starting and ending the application."""

import gc
import sys

from PySide6.QtWidgets import QApplication

from tracker import __version__, library
from tracker.ui import dialogs
from tracker.ui.shell import Shell


def run(campaign: str | None, sample: bool) -> int:
    path = library.locate(campaign) if campaign else None
    app = QApplication(["wayworn", "-style", "fusion"])  # setStyle would cost 15 ms of bindings
    app.setApplicationName("Wayworn")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("wayworn")
    sys.excepthook = lambda *raised: dialogs.report_unexpected(*raised)
    shell = Shell()
    shell.start(path, sample)
    gc.freeze()
    gc.enable()
    try:
        return app.exec() if shell.is_showing else 1
    finally:
        shell.close()
