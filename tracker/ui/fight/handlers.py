"""What the menu items for getting over a fight do."""

from PySide6.QtCore import QObject, Slot

from tracker.engine.model.commands import Aid, EndFight, PassHours, Remedy, Sleep
from tracker.engine.model.state import Fight
from tracker.engine.rules.recovery import why_no_aid
from tracker.text.vocabulary import REMEDIES
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.fight.end_fight_dialog import EndFightDialog, ready_for_time_to_pass
from tracker.ui.fight.forms import aid_form, hours_form


class FightHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.first_aid.chosen.connect(self._first_aid)
        actions.drink.chosen.connect(self._drink)
        actions.end_fight.chosen.connect(self._end_fight)
        actions.pass_hours.chosen.connect(self._pass_hours)
        actions.sleep.chosen.connect(self._sleep)

    @Slot()
    def _first_aid(self) -> None:
        self._aid(Remedy.FIRST_AID)

    @Slot()
    def _drink(self) -> None:
        self._aid(Remedy.DRINK)

    @Slot()
    def _end_fight(self) -> None:
        if self._bridge.state.fight is Fight.OPEN:
            EndFightDialog(self._bridge).run()
        else:
            self._bridge.do_or_tell(EndFight())  # the engine says why not

    @Slot()
    def _pass_hours(self) -> None:
        if ready_for_time_to_pass(self._bridge):
            CommandDialog(
                self._bridge, "Hours pass", hours_form, PassHours(1), "Pass the time"
            ).run()

    @Slot()
    def _sleep(self) -> None:
        if ready_for_time_to_pass(self._bridge):
            self._bridge.do_or_tell(Sleep())

    def _aid(self, remedy: Remedy) -> None:
        if member := self._bridge.current_or_tell():
            if reason := why_no_aid(self._bridge.state, member.id, remedy):
                self._bridge.told.emit(reason)
            else:
                aid = Aid(member.id, remedy)
                CommandDialog(self._bridge, REMEDIES[remedy], aid_form, aid, "Roll").run()
