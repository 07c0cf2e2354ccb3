"""What the menu items for dates do."""

from functools import partial

from PySide6.QtCore import QObject, Slot

from tracker.engine.model.calendar import Calendar
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.calendar.dialog import CalendarDialog
from tracker.ui.calendar.reminders import RemindersDialog


class CalendarHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.calendar.chosen.connect(self._edit)
        actions.reminders.chosen.connect(self._reminders)

    @Slot()
    def _edit(self) -> None:
        window, campaign = self._bridge.window, self._bridge.campaign
        today, earlier = campaign.state.day, campaign.earlier_calendars
        CalendarDialog(window, campaign.calendar, today, self._save, earlier).run()

    @Slot()
    def _reminders(self) -> None:
        RemindersDialog(self._bridge).run()

    def _save(self, calendar: Calendar | None) -> bool:
        return self._bridge.save(partial(self._bridge.campaign.set_calendar, calendar))
