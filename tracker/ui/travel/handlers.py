"""What the travel menu items that need no panel do."""

from PySide6.QtCore import QObject, Slot

from tracker.engine.model.commands import ChangeJourney, ChangeRations, SetDay
from tracker.engine.model.state import Status
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.travel.forms import day_form
from tracker.ui.travel.journey_forms import journey_form, rations_form
from tracker.ui.travel.land_dialog import LandDialog
from tracker.ui.travel.meanwhile import MeanwhileDialog


class TravelHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.set_day.chosen.connect(self._set_day)
        actions.land.chosen.connect(self._land)
        actions.journey.chosen.connect(self._journey)
        actions.rations.chosen.connect(self._rations)
        actions.meanwhile.chosen.connect(self._meanwhile)

    @Slot()
    def _journey(self) -> None:
        title = "Miles, rations and checks"
        CommandDialog(self._bridge, title, journey_form, ChangeJourney({}), "Save").run()

    @Slot()
    def _rations(self) -> None:
        carried = ChangeRations(self._bridge.state.journey.rations or 0)
        CommandDialog(self._bridge, "Rations", rations_form, carried, "Save").run()

    @Slot()
    def _meanwhile(self) -> None:
        """For those selected, or else for all if they are away for one reason."""
        bridge = self._bridge
        away = [member for member in bridge.state.members if member.status is Status.AWAY]
        if not away:
            bridge.told.emit("Meanwhile is for those who are away, and nobody is.")
            return
        selected = [member for member in away if member in bridge.selected]
        ticked = selected or (away if len({member.away_reason for member in away}) == 1 else [])
        MeanwhileDialog(bridge, tuple(member.id for member in ticked)).run()

    @Slot()
    def _set_day(self) -> None:
        today = SetDay(self._bridge.state.day)
        CommandDialog(self._bridge, "Set the day", day_form, today, "Set").run()

    @Slot()
    def _land(self) -> None:
        LandDialog(self._bridge).run()
