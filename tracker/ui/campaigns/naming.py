"""Dialogs for a new campaign and a new name."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from tracker.campaign import files
from tracker.engine import limits
from tracker.engine.model.commands import ChangeRules
from tracker.engine.model.house_rules import Recovery
from tracker.storage.codec import TypedTexts
from tracker.storage.errors import StorageError
from tracker.ui.calendar.offer import CalendarOffer
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.controls import BadEntry, TextField
from tracker.ui.widgets.text import Label


class _WayToPlay(NamedTuple):
    title: str
    meaning: str
    rules: ChangeRules


_WAYS_TO_PLAY = (
    _WayToPlay(
        "Both",
        "The road wears the party down and is slow to mend. A fight's cuts are gone by morning,"
        " but a heavy blow leaves a wound. Choose this if unsure.",
        ChangeRules({}),
    ),
    _WayToPlay(
        "Travel damage only",
        "Terrain and weather cost hit points. All of them come back slowly, by rest or magic.",
        ChangeRules({"wounds": False, "recovery": Recovery.SLOW}),
    ),
    _WayToPlay(
        "Wounds only",
        "A heavy blow lowers STR, DEX or CON. A night under cover brings back every hit point.",
        ChangeRules({"travel_damage": False, "recovery": Recovery.QUICK}),
    ),
)


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, "New campaign", "Create")
        self.path: Path | None = None
        self._name = self.form.add("Name", TextField("Campaign name"))
        self._name.setFocus()
        self.form.add_wide(Label("Which house rules do you want?", "heading"))
        self._rules = QButtonGroup(self)
        for index, (title, meaning, _) in enumerate(_WAYS_TO_PLAY):
            option = QRadioButton(title)
            option.setAccessibleName(title)
            option.setChecked(not index)
            self._rules.addButton(option, index)
            self.form.add("", option, hint=meaning)
        self.form.add_wide(Label("You can change this later, in Settings.", "muted"))
        self._calendar = CalendarOffer(self.form)

    def typed_words(self) -> TypedTexts:
        return super().typed_words() + self._calendar.typed_months(with_chosen=True)

    def unused_words(self) -> TypedTexts:
        return self._calendar.typed_months(with_chosen=False)

    def submit(self) -> bool:
        rules = _WAYS_TO_PLAY[self._rules.checkedId()].rules
        try:
            self.path = files.create(
                self._name.checked(limits.NAME), [rules], self._calendar.read()
            )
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
            self.target = files.renamed_path(self._path, self.name)
        except StorageError as error:
            raise BadEntry(str(error), self._field) from error
        return True
