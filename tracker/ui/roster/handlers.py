"""What the menu items for members do, and when they apply."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction

from tracker.campaign.campaign import new_id
from tracker.engine.errors import why_refused
from tracker.engine.model import commands as do
from tracker.engine.model.member_sheet import Field, sheet_for_a_copy
from tracker.engine.model.state import Fight, Member, Status
from tracker.engine.rules.party import moves_by, status_targets
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.conditions.dialog import ConditionDialog
from tracker.ui.roster.add_members import AddMembersDialog
from tracker.ui.roster.death_dialogs import DeathDialog, EditMemberDialog
from tracker.ui.roster.level_up import LevelDialog
from tracker.ui.roster.status_dialogs import SettingOutDialog, StatusDialog, needs_asking


class RosterHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge, self._actions = bridge, actions
        actions.add_members.chosen.connect(self._add)
        actions.edit_member.chosen.connect(self._edit)
        actions.level_up.chosen.connect(self._level_up)
        actions.lose_level.chosen.connect(self._lose_level)
        actions.condition.chosen.connect(self._give_condition)
        actions.death.chosen.connect(self._mark_dead)
        actions.raising.chosen.connect(self._raise)
        actions.duplicate.chosen.connect(self._duplicate)
        actions.move_up.chosen.connect(self._move_up)
        actions.move_down.chosen.connect(self._move_down)
        actions.remove_member.chosen.connect(self._remove)
        actions.toggle_gear.chosen.connect(self._toggle_gear)
        actions.setting_out.chosen.connect(self._setting_out)
        actions.toggle_gear.triggered.connect(self._refresh)  # its tick moves even if it is refused
        actions.sorts.triggered.connect(self._sort)
        actions.statuses.triggered.connect(self._set_status)
        bridge.changed.connect(self._refresh)
        bridge.selection_changed.connect(self._refresh)
        self._refresh()

    @Slot(str)
    def edit_field(self, field: str) -> None:
        if member := self._bridge.current:
            dialog = EditMemberDialog(self._bridge, member)
            dialog.start_in(field)
            dialog.run()

    @Slot(str, str)
    def move_to(self, member_id: str, other_id: str) -> None:
        state = self._bridge.state
        self._reorder(do.MoveMember(member_id, state.members.index(state.member(other_id))))

    @Slot()
    def _refresh(self) -> None:
        """Grey what does not apply to those picked, and tick what they have."""
        actions, state, picked = self._actions, self._bridge.state, self._bridge.selected
        current = self._bridge.current
        nobody = "" if current else "Pick a member first."
        for action in (
            *(actions.edit_member, actions.chronicle, actions.toggle_gear),
            *(actions.duplicate, actions.remove_member),
        ):
            action.grey_out(nobody)
        dead = why_refused(lambda: state.living_member(current.id)) if current else nobody
        for action in (actions.level_up, actions.condition, actions.death):
            action.grey_out(dead)
        actions.raising.setVisible(current is not None and not current.alive)
        has_a_level = current is not None and bool(current.level)
        actions.lose_level.grey_out(dead or ("" if has_a_level else "They have no level to lose."))
        for action in (actions.move_up, actions.move_down):
            action.grey_out(nobody or self._why_order_holds)
        actions.sorts.setEnabled(len(state.members) > 1 and not self._why_order_holds)
        actions.statuses.setEnabled(bool(picked))
        actions.setting_out.grey_out("" if state.living else "Nobody living is in the campaign.")
        actions.toggle_gear.setChecked(bool(picked) and all(member.gear for member in picked))
        held = {member.status for member in picked}
        for status in actions.statuses.actions():
            status.setChecked(status.data() in held)

    @property
    def _why_order_holds(self) -> str:
        is_fighting = self._bridge.state.fight is Fight.OPEN
        return "Roster numbers hold still in a fight. End it first." if is_fighting else ""

    @Slot()
    def _setting_out(self) -> None:
        SettingOutDialog(self._bridge).run()

    @Slot(QAction)
    def _sort(self, action: QAction) -> None:
        self._reorder(do.SortParty(do.SortKey(action.data())))

    @Slot()
    def _add(self) -> None:
        dialog = AddMembersDialog(self._bridge, self._actions)
        dialog.run()
        if dialog.next_action:
            dialog.next_action.request()

    @Slot()
    def _edit(self) -> None:
        self.edit_field(Field.NAME)

    @Slot()
    def _level_up(self) -> None:
        if member := self._bridge.current:
            LevelDialog(self._bridge, member).run()

    @Slot()
    def _lose_level(self) -> None:
        if member := self._bridge.current:
            LevelDialog(self._bridge, member, is_loss=True).run()

    @Slot()
    def _give_condition(self) -> None:
        ConditionDialog(self._bridge, self._picked_and_alive).run()

    @Slot()
    def _mark_dead(self) -> None:
        if members := self._picked_and_alive:
            DeathDialog(self._bridge, members).run()

    @Slot()
    def _raise(self) -> None:
        """Bring the dead member back to the party, or to town if that is where everyone is."""
        if (member := self._bridge.current) and not member.alive:
            in_play = self._bridge.state.in_play
            all_in_town = in_play and not any(each.with_party for each in in_play)
            StatusDialog(
                self._bridge, [member], Status.IN_TOWN if all_in_town else Status.TRAVELLING
            ).run()

    @property
    def _picked_and_alive(self) -> list[Member]:
        return [member for member in self._bridge.selected if member.alive]

    @Slot()
    def _duplicate(self) -> None:
        adds = [do.AddMember(new_id(), sheet_for_a_copy(m)) for m in self._bridge.selected]
        if self._bridge.do_or_tell(*adds):
            self._bridge.select([add.member for add in adds])

    @Slot()
    def _move_up(self) -> None:
        self._reorder(*moves_by(self._bridge.state, self._bridge.selected, -1))

    @Slot()
    def _move_down(self) -> None:
        self._reorder(*moves_by(self._bridge.state, self._bridge.selected, 1))

    @Slot()
    def _remove(self) -> None:
        self._bridge.do_or_tell(*(do.RemoveMember(member.id) for member in self._bridge.selected))

    @Slot()
    def _toggle_gear(self) -> None:
        members = self._bridge.selected
        self._edit_all(members, Field.GEAR, not all(member.gear for member in members))

    @Slot(QAction)
    def _set_status(self, action: QAction) -> None:
        members, status = status_targets(self._bridge.selected), Status(action.data())
        if status is Status.DEAD:
            self._mark_dead()
        elif needs_asking(members, status):
            StatusDialog(self._bridge, members, status).run()
        else:
            self._edit_all(members, Field.STATUS, status)
        self._refresh()  # the menu has moved its tick, even if nothing changed

    def _edit_all(self, members: Sequence[Member], field: Field, value: str | bool) -> None:
        self._bridge.do_or_tell(*(do.EditMember(new_id(), m.id, {field: value}) for m in members))

    def _reorder(self, *commands: do.Command) -> None:
        if self._why_order_holds:
            self._bridge.told.emit(self._why_order_holds)
        else:
            self._bridge.do_or_tell(*commands)
