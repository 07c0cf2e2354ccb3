"""Actions on the whole table: time, dice and rules."""

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from tracker.engine.commands import ChangeRules, EndFight, PassHours, SetDay, Sleep
from tracker.engine.state import Fight
from tracker.ui import dialogs
from tracker.ui.bridge import Bridge


class TableActions(QObject):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        self._planner: QWidget | None = None

    @Slot()
    def end_fight(self) -> None:
        if self._bridge.state.fight is Fight.OPEN:
            dialogs.EndFightDialog(self._bridge).run()
        else:
            self._bridge.do_or_tell(EndFight())  # the engine says why not

    @Slot()
    def pass_hours(self) -> None:
        if dialogs.ready_for_time_to_pass(self._bridge):
            dialogs.CommandDialog(self._bridge, "Hours pass", PassHours(1), "Pass the time").run()

    @Slot()
    def sleep(self) -> None:
        if dialogs.ready_for_time_to_pass(self._bridge):
            self._bridge.do_or_tell(Sleep())

    @Slot()
    def set_day(self) -> None:
        dialogs.CommandDialog(
            self._bridge, "Set the day", SetDay(self._bridge.state.day), "Set"
        ).run()

    @Slot()
    def house_rules(self) -> None:
        dialog = dialogs.CommandDialog(self._bridge, "House rules", ChangeRules({}), "Save")
        dialog.width_in_letters = 92
        dialog.run()

    @Slot()
    def land(self) -> None:
        dialogs.LandDialog(self._bridge).run()

    @Slot(bool)
    def use_real_dice(self, on: bool) -> None:
        self._bridge.preferences.real_dice = on
        self._bridge.preferences.save()

    @Slot()
    def plan_route(self) -> None:
        from tracker.ui.planner.planner import Planner  # it needs numpy

        if self._planner is None or not isValid(self._planner):
            self._planner = Planner(self._bridge)
        self._planner.show()
        self._planner.raise_()
        self._planner.activateWindow()

    @Slot()
    def fit_again(self) -> None:
        from tracker.ui.planner.fit_again import FitAgainDialog

        FitAgainDialog(self._bridge).run()
