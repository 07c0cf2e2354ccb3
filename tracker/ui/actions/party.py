"""Actions on members."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction

from tracker.campaign import new_id
from tracker.engine import commands as do
from tracker.engine.party import open_to_a_status
from tracker.engine.recovery import why_no_aid
from tracker.engine.sheet import Field, sheet_of
from tracker.engine.state import Member
from tracker.reports import words
from tracker.ui import dialogs
from tracker.ui.bridge import Bridge

# A copy is someone new: the same build, but none of the original's hurts or history.
_COPIED = (
    *(Field.NAME, Field.CLASS, Field.LEVEL, Field.MAX_HP),
    *(Field.STR, Field.PERCENTILE, Field.DEX, Field.CON, Field.GEAR, Field.HEALS_FIRST),
)


class PartyActions(QObject):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge = bridge

    @Slot()
    def add(self) -> None:
        dialogs.AddMembersDialog(self._bridge).run()

    @Slot()
    def edit(self) -> None:
        self.edit_field(Field.NAME)

    @Slot(str)
    def edit_field(self, field: str) -> None:
        if member := self._current():
            edit = do.EditMember(new_id(), member.id, {})
            dialogs.CommandDialog(self._bridge, "Edit member", edit, "Save", field).run()

    @Slot()
    def duplicate(self) -> None:
        sheets = map(sheet_of, self._selected())
        adds = [do.AddMember(new_id(), {f: sheet[f] for f in _COPIED}) for sheet in sheets]
        if adds and self._bridge.do_or_tell(*adds):
            self._bridge.select([add.member for add in adds])

    @Slot()
    def move_up(self) -> None:
        self._move(-1)

    @Slot()
    def move_down(self) -> None:
        self._move(1)

    @Slot()
    def remove(self) -> None:
        self._bridge.do_or_tell(*(do.RemoveMember(member.id) for member in self._selected()))

    @Slot()
    def toggle_gear(self) -> None:
        members = self._selected()
        self._edit_all(members, Field.GEAR, not all(member.gear for member in members))

    @Slot(QAction)
    def set_status(self, action: QAction) -> None:
        self._edit_all(open_to_a_status(self._selected()), Field.STATUS, action.data())

    @Slot()
    def first_aid(self) -> None:
        self._aid(do.Remedy.FIRST_AID)

    @Slot()
    def drink(self) -> None:
        self._aid(do.Remedy.DRINK)

    @Slot()
    def chronicle(self) -> None:
        if member := self._current():
            dialogs.ChronicleDialog(self._bridge, member.id).run()

    @Slot()
    def private_note(self) -> None:
        if member := self._current():
            text = self._bridge.campaign.journal.chronicle(member.id).private_note
            dialogs.RewriteDialog(
                self._bridge, "GM note", do.WritePrivateNote(member.id, text), "Save"
            ).run()

    def _selected(self) -> list[Member]:
        if not self._bridge.selected:
            self._bridge.told.emit("Select a member first.")
        return self._bridge.selected

    def _current(self) -> Member | None:
        return self._bridge.current if self._selected() else None

    def _edit_all(self, members: Sequence[Member], field: Field, value: str | bool) -> None:
        self._bridge.do_or_tell(*(do.EditMember(new_id(), m.id, {field: value}) for m in members))

    def _move(self, places: int) -> None:
        members = self._bridge.state.members
        moves = [do.MoveMember(m.id, members.index(m) + places) for m in self._selected()]
        if all(0 <= move.index < len(members) for move in moves):
            self._bridge.do_or_tell(*moves[::-places])

    def _aid(self, remedy: do.Remedy) -> None:
        if member := self._current():
            if reason := why_no_aid(self._bridge.state, member.id, remedy):
                self._bridge.told.emit(reason)
            else:
                aid = do.Aid(member.id, remedy)
                dialogs.CommandDialog(self._bridge, words.REMEDIES[remedy], aid, "Roll").run()
