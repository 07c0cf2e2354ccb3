"""What the travel menu items that need no panel do."""

from PySide6.QtCore import QObject, Slot

from tracker.engine.commands import SetDay
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.travel.forms import day_form
from tracker.ui.travel.land_dialog import LandDialog


class TravelHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.set_day.triggered.connect(self._set_day)
        actions.land.triggered.connect(self._land)

    @Slot()
    def _set_day(self) -> None:
        today = SetDay(self._bridge.state.day)
        CommandDialog(self._bridge, "Set the day", day_form, today, "Set").run()

    @Slot()
    def _land(self) -> None:
        LandDialog(self._bridge).run()
