"""Dialogs for a new campaign, a new name, and a backup to restore."""

from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from tracker import library
from tracker.engine import limits
from tracker.engine.commands import ChangeRules
from tracker.engine.errors import Refused
from tracker.engine.settings import Recovery
from tracker.storage import backups
from tracker.storage.errors import StorageError
from tracker.ui.widgets.controls import BadEntry, Dropdown, TextField
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import Label

_RECOVERIES = {
    Recovery.SPLIT: (
        "Fights heal fast, the road heals slowly",
        "Sword cuts are gone after a night's sleep. What travel takes comes back at 1 per level"
        " for each day of rest, or by magic. Choose this if unsure.",
    ),
    Recovery.SLOW: (
        "Everything heals slowly",
        "Every hit point comes back at 1 per level for each day of rest, or by magic.",
    ),
    Recovery.QUICK: (
        "Everything heals overnight",
        "A night under cover brings back every hit point. Only wounds last.",
    ),
}


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, "New campaign", "Create")
        self.path: Path | None = None
        self._name = self.form.add("Name", TextField("Campaign name"))
        self.form.add_wide(Label("How do hit points come back?", "heading"))
        self._recovery = QButtonGroup(self)
        for index, (title, meaning) in enumerate(_RECOVERIES.values()):
            option = QRadioButton(title)
            option.setAccessibleName(title)
            option.setChecked(not index)
            self._recovery.addButton(option, index)
            self.form.add("", option, hint=meaning)
        self.form.add_wide(
            Label("These are split, slow and quick recovery in Edit > House rules.", "muted")
        )

    def submit(self) -> bool:
        rules = ChangeRules({"recovery": list(_RECOVERIES)[self._recovery.checkedId()]})
        try:
            self.path = library.create(self._name.checked(limits.NAME), [rules])
        except StorageError as error:
            raise BadEntry(str(error), self._name) from error
        return True


class RenameDialog(Dialog):
    def __init__(self, parent: QWidget | None, path: Path, name: str) -> None:
        super().__init__(parent, "Rename campaign", "Rename")
        self._path = self.target = path
        self.name = name
        self._field = self.form.add("Name", TextField("Campaign name", name))
        self._field.selectAll()

    def submit(self) -> bool:
        self.name = self._field.checked(limits.NAME)
        try:
            self.target = library.renamed_path(self._path, self.name)
        except StorageError as error:
            raise BadEntry(str(error), self._field) from error
        return True


class RestoreDialog(Dialog):
    width_in_letters = 90

    def __init__(self, parent: QWidget | None, current: Path | None) -> None:
        super().__init__(parent, "Restore from backup", "Open as a new campaign")
        self.chosen: backups.Backup | None = None
        self._backups = backups.all_backups()
        self._listed: list[backups.Backup] = []
        folders = dict.fromkeys(backup.path.parent for backup in self._backups)
        names = [(folder, backups.title_of(folder)) for folder in folders]
        self._campaign = self.form.add("Campaign", Dropdown("Campaign", names))
        if current:
            self._campaign.select(backups.folder_of(current))
        self.table = TextTable("Backups", ["Made", "Day", "Party"], stretch=2)
        self.table.setMinimumHeight(8 * self.fontMetrics().lineSpacing())
        self.add_growing(self.table)
        self.form.add_wide(Label("The campaign that it came from is not changed.", "muted"))
        self.form.edited.connect(self._list)
        self.table.activated.connect(self.try_submit)
        self._list()

    def submit(self) -> bool:
        if not self._listed:
            raise Refused("There are no backups yet.")
        self.chosen = self._listed[max(0, self.table.currentRow())]
        return True

    @Slot()
    def _list(self) -> None:
        self._listed = [b for b in self._backups if b.path.parent == self._campaign.value]
        self.table.show_rows([_row(backup) for backup in self._listed])
        self.table.selectRow(0)


def _row(backup: backups.Backup) -> tuple[str, str, str]:
    made = f"{backup.made:%Y-%m-%d %H:%M:%S}"
    try:
        state = backups.state_in(backup)
    except StorageError:
        return made, "", "This backup is damaged."
    return made, str(state.day), ", ".join(member.label for member in state.members) or "Nobody"
