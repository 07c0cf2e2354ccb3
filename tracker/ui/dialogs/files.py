"""Asking for a file."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.storage.preferences import Preferences
from tracker.ui.dialogs.message import DestructiveQuestion


def ask_where_to_export(
    parent: QWidget, preferences: Preferences, kind: str, name: str
) -> Path | None:
    """Ask for a file to hand out, starting in the folder where the last one was saved."""
    if path := ask_where_to_save(parent, "Save", kind, name, preferences.export_folder):
        preferences.export_folder = str(path.parent)
        preferences.save()
    return path


def ask_where_to_save(
    parent: QWidget | None, title: str, kind: str, name: str, folder: str = ""
) -> Path | None:
    """Ask for a file to save to. Its path always gets the same ending as `name`."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    suffix = Path(name).suffix
    start = folder if os.path.isdir(folder) else documents  # noqa: PTH112 (a blank is no folder)
    dialog = QFileDialog(parent, title, start, f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path is None or path.suffix.lower() == suffix:
        return path
    path = path.with_name(path.name + suffix)  # Qt takes the 12 of "copy 31.12" for an ending
    question = f"“{path.name}” already exists. Replace it?"
    return (
        path
        if not path.exists() or DestructiveQuestion(parent, title, question, "Replace").run()
        else None
    )


def ask_what_to_open(parent: QWidget | None, title: str, folder: Path, kind: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), kind)
    return Path(name) if name else None


def ask_for_files(parent: QWidget, title: str, kind: str) -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, filter=kind)[0]]


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title)
    return Path(name) if name else None
