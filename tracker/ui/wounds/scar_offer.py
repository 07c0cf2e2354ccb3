"""The offer to keep a wound that has just healed as a scar, which play may simply pass by."""

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction, QCursor

from tracker.campaign.change import Change
from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.model.commands import DescribeWound, EditMember
from tracker.engine.model.events import WoundDescribed, WoundHealed
from tracker.text.chronicle import wound_in_brief
from tracker.text.spans import plain
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.widgets.menu import Menu
from tracker.ui.widgets.text import literal, shortened
from tracker.ui.wounds.describe_dialog import DescribeDialog

_LONGEST_ITEM = 70  # letters


class ScarOffer(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge, self._action = bridge, actions.keep_scar
        self._healed: list[tuple[str, WoundRecord]] = []  # with their members' ids
        self._menu: Menu | None = None
        self._action.chosen.connect(self._ask)
        bridge.changed.connect(self._changed)
        self._changed(None)

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        if change:
            with self._bridge.on_its_own():
                self._healed = self._still_offered(change) or self._just_healed(change)
        self._action.grey_out("" if self._healed else "No wound has just healed.")

    def _still_offered(self, change: Change) -> list[tuple[str, WoundRecord]]:
        """List the wounds that are left on offer, if the GM has only described one."""
        match [event for entry in change.entries for event in entry.events]:
            case [WoundDescribed(member=who, wound=wound)] if change.only_adds:
                return [(m, r) for m, r in self._healed if (m, r.wound.id) != (who, wound)]
        return []

    def _just_healed(self, change: Change) -> list[tuple[str, WoundRecord]]:
        """List the wounds that an action closed. One that the GM edited away left no mark."""
        played = (each for each in change.entries if not isinstance(each.command, EditMember))
        healings = (e for entry in played for e in entry.events if isinstance(e, WoundHealed))
        journal, living = self._bridge.campaign.journal, {m.id for m in change.after.living}
        closed = [e for e in healings if e.closed and e.member in living and change.only_adds]
        records = ((e.member, journal.wound(e.member, e.wound)) for e in closed)
        return [(who, record) for who, record in records if record and not record.scar]

    @Slot()
    def _ask(self) -> None:
        if len(self._healed) == 1:
            self._keep(*self._healed[0])
            return
        if self._menu is None:
            self._menu = Menu(self._bridge.window)
            self._menu.triggered.connect(self._chosen)
        self._menu.clear()
        state, calendar = self._bridge.state, self._bridge.campaign.calendar
        for index, (who, record) in enumerate(self._healed):
            text = (
                f"{state.member(who).label}: {plain(wound_in_brief(record, state.day, calendar))}"
            )
            self._menu.addAction(literal(shortened(text, _LONGEST_ITEM))).setData(index)
        self._menu.popup(QCursor.pos())

    @Slot(QAction)
    def _chosen(self, item: QAction) -> None:
        self._keep(*self._healed[item.data()])

    def _keep(self, member_id: str, record: WoundRecord) -> None:
        if record.description:
            scar = DescribeWound(member_id, record.wound.id, record.description, scar=True)
            self._bridge.do_or_tell(scar)
        else:
            DescribeDialog(self._bridge, member_id, record, as_scar=True).run()
