"""What the menu items for members do."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction

from tracker.campaign.campaign import new_id
from tracker.engine.model import commands as do
from tracker.engine.model.member_sheet import Field, sheet_for_a_copy
from tracker.engine.model.state import Fight, Member, Status
from tracker.engine.rules.party import moves_by, status_targets
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.roster.add_members import AddMembersDialog
from tracker.ui.roster.forms import sheet_form
from tracker.ui.roster.status_dialogs import SettingOutDialog, StatusDialog, needs_asking


class RosterHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge, self._statuses = bridge, actions.statuses
        actions.add_members.chosen.connect(self._add)
        actions.edit_member.chosen.connect(self._edit)
        actions.duplicate.chosen.connect(self._duplicate)
        actions.move_up.chosen.connect(self._move_up)
        actions.move_down.chosen.connect(self._move_down)
        actions.remove_member.chosen.connect(self._remove)
        actions.toggle_gear.chosen.connect(self._toggle_gear)
        actions.setting_out.chosen.connect(self._setting_out)
        actions.sorts.triggered.connect(self._sort)
        actions.statuses.triggered.connect(self._set_status)
        bridge.changed.connect(self._tick_statuses)
        bridge.selection_changed.connect(self._tick_statuses)
        self._tick_statuses()

    @Slot(str)
    def edit_field(self, field: str) -> None:
        if member := self._bridge.current_or_tell():
            edit = do.EditMember(new_id(), member.id, {})
            dialog = CommandDialog(self._bridge, "Edit member", sheet_form, edit, "Save")
            dialog.start_in(field)
            dialog.run()

    @Slot(str, str)
    def move_to(self, member_id: str, other_id: str) -> None:
        state = self._bridge.state
        self._reorder(do.MoveMember(member_id, state.members.index(state.member(other_id))))

    @Slot()
    def _setting_out(self) -> None:
        if self._bridge.state.living:
            SettingOutDialog(self._bridge).run()
        else:
            self._bridge.told.emit("Nobody living is in the campaign. Add members first.")

    @Slot(QAction)
    def _sort(self, action: QAction) -> None:
        self._reorder(do.SortParty(do.SortKey(action.data())))

    @Slot()
    def _add(self) -> None:
        AddMembersDialog(self._bridge).run()

    @Slot()
    def _edit(self) -> None:
        self.edit_field(Field.NAME)

    @Slot()
    def _duplicate(self) -> None:
        adds = [
            do.AddMember(new_id(), sheet_for_a_copy(m)) for m in self._bridge.selected_or_tell()
        ]
        if adds and self._bridge.do_or_tell(*adds):
            self._bridge.select([add.member for add in adds])

    @Slot()
    def _move_up(self) -> None:
        self._move(-1)

    @Slot()
    def _move_down(self) -> None:
        self._move(1)

    @Slot()
    def _remove(self) -> None:
        self._bridge.do_or_tell(
            *(do.RemoveMember(member.id) for member in self._bridge.selected_or_tell())
        )

    @Slot()
    def _toggle_gear(self) -> None:
        members = self._bridge.selected_or_tell()
        self._edit_all(members, Field.GEAR, not all(member.gear for member in members))

    @Slot(QAction)
    def _set_status(self, action: QAction) -> None:
        members, status = status_targets(self._bridge.selected_or_tell()), Status(action.data())
        if needs_asking(members, status):
            StatusDialog(self._bridge, members, status).run()
        else:
            self._edit_all(members, Field.STATUS, status)
        self._tick_statuses()  # even if nothing changed

    @Slot()
    def _tick_statuses(self) -> None:
        held = {member.status for member in self._bridge.selected}
        for action in self._statuses.actions():
            action.setChecked(action.data() in held)

    def _edit_all(self, members: Sequence[Member], field: Field, value: str | bool) -> None:
        self._bridge.do_or_tell(*(do.EditMember(new_id(), m.id, {field: value}) for m in members))

    def _move(self, places: int) -> None:
        self._reorder(*moves_by(self._bridge.state, self._bridge.selected_or_tell(), places))

    def _reorder(self, *commands: do.Command) -> None:
        if self._bridge.state.fight is Fight.OPEN:
            self._bridge.told.emit("Roster numbers hold still in a fight. End it first.")
        else:
            self._bridge.do_or_tell(*commands)
