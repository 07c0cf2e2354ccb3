"""What the menu item for reminders does."""

from PySide6.QtCore import QObject, Slot

from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.calendar.reminders import RemindersDialog


class CalendarHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.reminders.chosen.connect(self._reminders)

    @Slot()
    def _reminders(self) -> None:
        RemindersDialog(self._bridge).run()
