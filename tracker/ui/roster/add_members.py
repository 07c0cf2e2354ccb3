"""Entering a party, one member after another."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QKeyEvent

from tracker.campaign.campaign import new_id
from tracker.engine.model.commands import AddMember
from tracker.engine.model.member_sheet import Field
from tracker.ui.actions import Action, Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.roster.sheet_fields import SheetFields, totals
from tracker.ui.widgets.controls import IMPORTS_TABLES, TextField
from tracker.ui.widgets.keys import pastes_a_table
from tracker.ui.widgets.text import Label, shortened


class AddMembersDialog(Dialog):
    help_page = "party.md"

    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge.window, "Add members", "Add", cancel="")
        self.setProperty(IMPORTS_TABLES, True)
        self.add_button("Import…", self._import_a_file)
        self.add_button("Done", self._finish)
        self._bridge, self._actions = bridge, actions
        self.next_action: Action | None = None  # the import that is to take its place
        self._fields = SheetFields(self.form, quick=True, new_member=True)
        self._fields.hide_what_is_off(bridge.state.rules, {})
        help_text = "Only a name and hit points are needed. Enter adds the member."
        self._status = self.form.add_wide(Label(help_text, "muted", wrap=True))

    def submit(self) -> bool:
        """Add the member and stay open for the next. An empty form closes the dialog."""
        if self._is_empty():
            return True
        add = AddMember(new_id(), totals(self._fields.read(self._fields.widgets)))
        if self._bridge.do(add):
            self._bridge.select([add.member])
            name = shortened(self._bridge.state.member(add.member).label)
            self._status.answer(f"Added {name}. Type the next, or press Enter to finish.")
            self._fields.show({}, self._fields.widgets)
            self._fields.widgets[Field.NAME].setFocus()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pastes_a_table(event):
            self._give_way_to(self._actions.paste_members)
        else:
            super().keyPressEvent(event)

    @Slot()
    def _import_a_file(self) -> None:
        self._give_way_to(self._actions.import_members)

    def _give_way_to(self, action: Action) -> None:
        self.next_action = action
        self.reject()

    @Slot()
    def _finish(self) -> None:
        self.attempt(self.submit)
        if self._is_empty():
            self.accept()

    def _is_empty(self) -> bool:
        widgets = self._fields.widgets.values()
        return not any(isinstance(each, TextField) and each.text() for each in widgets)
