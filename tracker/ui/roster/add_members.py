"""Entering a party, one member after another."""

from PySide6.QtCore import Slot

from tracker.campaign.campaign import new_id
from tracker.engine.model.commands import AddMember
from tracker.engine.model.member_sheet import Field
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.roster.sheet_fields import SheetFields, totals
from tracker.ui.widgets.controls import TextField
from tracker.ui.widgets.text import Label, shortened


class AddMembersDialog(Dialog):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Add members", "Add", cancel="")
        self.add_button("Done", self._finish)
        self._bridge = bridge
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

    @Slot()
    def _finish(self) -> None:
        self.attempt(self.submit)
        if self._is_empty():
            self.accept()

    def _is_empty(self) -> bool:
        widgets = self._fields.widgets.values()
        return not any(isinstance(each, TextField) and each.text() for each in widgets)
