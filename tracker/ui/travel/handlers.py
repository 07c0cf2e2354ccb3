"""What the travel menu items that need no panel do."""

from PySide6.QtCore import QObject, Slot

from tracker.campaign.campaign import new_id
from tracker.engine.model.commands import AddReminder, AddTurnReminder, ChangeRations, SetDay
from tracker.engine.model.state import Member, Status
from tracker.engine.rule_numbers import TURNS_PER_HOUR
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.calendar.reminders import RemindersDialog, reminder_form, turn_reminder_form
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.travel.forms import day_form
from tracker.ui.travel.meanwhile import MeanwhileDialog
from tracker.ui.travel.rations_form import rations_form


class TravelHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge, self._actions = bridge, actions
        actions.set_day.chosen.connect(self._set_day)
        actions.rations.chosen.connect(self._rations)
        actions.meanwhile.chosen.connect(self._meanwhile)
        actions.reminders.chosen.connect(self._reminders)
        actions.remind_in_turns.chosen.connect(self._remind_in_turns)
        bridge.changed.connect(self._refresh)
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        self._actions.meanwhile.grey_out(
            "" if self._away else "Meanwhile is for those who are away, and nobody is."
        )

    @property
    def _away(self) -> list[Member]:
        return [member for member in self._bridge.state.members if member.status is Status.AWAY]

    @Slot()
    def _rations(self) -> None:
        carried = ChangeRations(self._bridge.state.journey.rations or 0)
        dialog = CommandDialog(self._bridge, "Rations", rations_form, carried, "Save")
        dialog.about("the-journey.md#count-rations").run()

    @Slot()
    def _meanwhile(self) -> None:
        """Open Meanwhile for the picked members, or for all who are away if for one reason."""
        bridge, away = self._bridge, self._away
        selected = [member for member in away if member in bridge.selected]
        ticked = selected or (away if len({member.away_reason for member in away}) == 1 else [])
        MeanwhileDialog(bridge, tuple(member.id for member in ticked)).run()

    @Slot()
    def _set_day(self) -> None:
        today = SetDay(self._bridge.state.day)
        CommandDialog(self._bridge, "Set the day", day_form, today, "Set").about("travel.md").run()

    @Slot()
    def _reminders(self) -> None:
        RemindersDialog(self._bridge, reminder_form, AddReminder(new_id(), 0, "")).run()

    @Slot()
    def _remind_in_turns(self) -> None:
        torch = AddTurnReminder(new_id(), TURNS_PER_HOUR, "Torch")
        RemindersDialog(self._bridge, turn_reminder_form, torch).run()
