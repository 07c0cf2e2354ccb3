"""What the menu items for reminders do."""

from PySide6.QtCore import QObject, Slot

from tracker.campaign.campaign import new_id
from tracker.engine.model.commands import AddReminder, AddTurnReminder
from tracker.engine.rule_numbers import TURNS_PER_HOUR
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.calendar.reminders import RemindersDialog, reminder_form, turn_reminder_form


class CalendarHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.reminders.chosen.connect(self._reminders)
        actions.remind_in_turns.chosen.connect(self._remind_in_turns)

    @Slot()
    def _reminders(self) -> None:
        RemindersDialog(self._bridge, reminder_form, AddReminder(new_id(), 0, "")).run()

    @Slot()
    def _remind_in_turns(self) -> None:
        torch = AddTurnReminder(new_id(), TURNS_PER_HOUR, "Torch")
        RemindersDialog(self._bridge, turn_reminder_form, torch).run()
