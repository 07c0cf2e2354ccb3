"""Taking files that are dropped on a window."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent


def accept_files(event: QDragEnterEvent, suffix: str = "") -> None:
    if _paths_in(event, suffix):
        event.acceptProposedAction()


def take_files(event: QDropEvent, suffix: str = "") -> list[Path]:
    """Accept a drop as a copy, so that its source deletes nothing, and return its files."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
    return _paths_in(event, suffix)


def _paths_in(event: QDropEvent, suffix: str) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
    return [path for path in paths if path.name.lower().endswith(suffix)]
