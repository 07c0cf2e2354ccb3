"""Choosing a backup to restore."""

import re
from collections import Counter
from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QWidget

from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.progress import Work
from tracker.storage import backups
from tracker.storage.backup_contents import in_order_of_play, restorable_in, state_in
from tracker.storage.backups import Backup, Reason
from tracker.storage.errors import StorageError
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.jobs import Job
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import Label, shortened

_FOLDER = re.compile(r"(.*?)(?:-([0-9a-f]{8}))?(?: (deleted .*))?", re.DOTALL)
_WHY_KEPT = {
    None: "",
    Reason.UPGRADE: "Before the upgrade",
    Reason.REPLACED: "The file was replaced",
    Reason.OVERWRITTEN: "A copy was saved over it",
    Reason.DAMAGED: "The file was damaged",
    Reason.INTERRUPTED: "A save was cut short",
}


class RestoreDialog(Dialog):
    help_page = "files.md"
    width_in_letters, is_wide = 104, True

    def __init__(self, parent: QWidget | None, current: Path | None) -> None:
        super().__init__(parent, "Restore from backup", "Open as a new campaign")
        self.chosen: Backup | None = None
        self._listed: list[Backup] = []
        titles = _titles(backups.all_folders())
        self._campaign = self.form.add("Campaign", Dropdown("Campaign", titles.items()))
        if current:
            self._campaign.select(backups.folder_of(current))
        self._origin = self.form.add_wide(Label(look="muted", wrap=True))
        self.table = TextTable("Backups", ["Made", "Day", "What it is", "Party"], stretch=3)
        self.table.setMinimumHeight(12 * self.fontMetrics().lineSpacing())
        self.add_growing(self.table)
        self.listing = Job(self)
        self.form.edited.connect(self._list)
        self.table.activated.connect(self.try_submit)
        if titles:
            self._list()

    def submit(self) -> bool:
        if not self._listed:
            raise Refused("There are no backups yet.")
        self.chosen = self._listed[max(0, self.table.currentRow())]
        return True

    @Slot()
    def _list(self) -> None:
        folder = self._campaign.value
        origin = backups.origin_of(folder) or "that campaign"
        self._origin.setText(f"The latest in play comes first. Restoring does not change {origin}.")
        self._show(restorable_in(folder))
        self.listing.start(self._look_inside())

    def _show(self, listed: list[Backup]) -> None:
        self._listed = listed
        self.table.show_rows(
            [(f"{b.made:%Y-%m-%d %H:%M:%S}", "", _what_it_is(b), "") for b in listed]
        )
        self.table.selectRow(0)

    def _look_inside(self) -> Work[None]:
        if (in_order := (yield from in_order_of_play(self._listed))) != self._listed:
            self._show(in_order)
        for line, backup in enumerate(self._listed):
            try:
                state = state_in(backup)
                day, party = str(state.day), ", ".join(member.label for member in state.members)
            except StorageError:
                day, party = "", "This backup is damaged."
            self.table.show_cell(line, 1, day)
            self.table.show_cell(line, 3, party or "Nobody")
            yield line / len(self._listed)


def _what_it_is(backup: Backup) -> str:
    return "Your last action" if backup.is_running else _WHY_KEPT[backup.kept]


def _titles(folders: list[Path]) -> dict[Path, str]:
    """Name each folder's campaign and, where two share a name, add what tells them apart."""
    candidates = {folder: _ever_longer_titles(folder) for folder in folders}
    uses = Counter(title for titles in candidates.values() for title in set(titles))
    return {
        folder: next((title for title in titles if uses[title] == 1), titles[-1])
        for folder, titles in candidates.items()
    }


def _ever_longer_titles(folder: Path) -> list[str]:
    parts, origin = _FOLDER.fullmatch(folder.name), backups.origin_of(folder)
    assert parts is not None  # every part of it is optional
    name = isolated(shortened(origin.stem if origin else parts[1], 50))
    name += f" ({parts[3]})" if parts[3] else ""
    places = (
        [f"{name}, in {place}" for place in (origin.parent.name, origin.parent)] if origin else []
    )
    return [name, *places, f"{name} [{parts[2]}]"]
