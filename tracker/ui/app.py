"""Starting and ending the application."""

import sys
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from tracker import __version__, assets
from tracker.ui.shell import Shell
from tracker.ui.unexpected import report_unexpected


def run(path: Path | None, sample: bool) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Wayworn")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("wayworn")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(assets.FOLDER / "icon.png")))
    sys.excepthook = report_unexpected
    shell = Shell()
    shell.start(path, sample)
    try:
        return app.exec() if any(window.isVisible() for window in app.topLevelWidgets()) else 1
    finally:
        shell.close()
