"""Asking for a file."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.importers import SUFFIXES


def ask_where_to_save(parent: QWidget | None, title: str, kind: str, name: str) -> Path | None:
    """A name typed without an ending gets that of `name`, before any question of overwriting."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, documents, f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def ask_what_to_open(parent: QWidget | None, title: str, folder: Path, kind: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), kind)
    return Path(name) if name else None


def ask_for_rosters(parent: QWidget) -> list[Path]:
    kind = f"Rosters ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, "Import", filter=kind)[0]]
