"""What the menu items for ending a fight and passing time do."""

from PySide6.QtCore import QObject, Slot

from tracker.engine.model.commands import PassTime, Sleep
from tracker.engine.rules.recovery import why_no_fight_to_end
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.fight.end_fight_dialog import end_the_fight, ready_for_time_to_pass
from tracker.ui.fight.forms import time_form


class FightHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge, self._actions = bridge, actions
        actions.end_fight.chosen.connect(self._end_fight)
        actions.next_turn.chosen.connect(self._next_turn)
        actions.pass_an_hour.chosen.connect(self._pass_an_hour)
        actions.pass_longer.chosen.connect(self._pass_longer)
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
    def _next_turn(self) -> None:
        self._let_pass(PassTime(turns=1))

    @Slot()
    def _pass_an_hour(self) -> None:
        self._let_pass(PassTime(hours=1))

    @Slot()
    def _pass_longer(self) -> None:
        bridge = self._bridge
        if ready_for_time_to_pass(bridge):
            dialog = CommandDialog(bridge, "Time passes", time_form, PassTime(2), "Pass the time")
            dialog.about("off-the-road.md").run()

    @Slot()
    def _sleep(self) -> None:
        self._let_pass(Sleep())

    def _let_pass(self, time: PassTime | Sleep) -> None:
        if ready_for_time_to_pass(self._bridge):
            self._bridge.do_or_tell(time)
