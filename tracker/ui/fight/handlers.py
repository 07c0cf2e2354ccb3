"""What the menu items for ending a fight and passing time do."""

from PySide6.QtCore import QObject, Slot

from tracker.engine.model.commands import PassHours, Sleep
from tracker.engine.rules.recovery import why_no_fight_to_end
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.fight.end_fight_dialog import end_the_fight, ready_for_time_to_pass
from tracker.ui.fight.forms import hours_form


class FightHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge, self._actions = bridge, actions
        actions.end_fight.chosen.connect(self._end_fight)
        actions.pass_hours.chosen.connect(self._pass_hours)
        actions.sleep.chosen.connect(self._sleep)
        bridge.changed.connect(self._refresh)
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        self._actions.end_fight.grey_out(why_no_fight_to_end(self._bridge.state))

    @Slot()
    def _end_fight(self) -> None:
        end_the_fight(self._bridge)

    @Slot()
    def _pass_hours(self) -> None:
        bridge = self._bridge
        if ready_for_time_to_pass(bridge):
            CommandDialog(bridge, "Hours pass", hours_form, PassHours(1), "Pass the time").run()

    @Slot()
    def _sleep(self) -> None:
        if ready_for_time_to_pass(self._bridge):
            self._bridge.do_or_tell(Sleep())
