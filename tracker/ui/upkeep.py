"""Checking the file and backing it up, once the window has been painted."""

from contextlib import suppress
from datetime import datetime

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from tracker.storage.errors import NotSaved, StorageError
from tracker.ui.bridge import Bridge

BACKUP_MINUTES = 10


class Upkeep(QObject):
    started = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        self._stopped = False
        self.timer = QTimer(self)
        self.timer.setInterval(BACKUP_MINUTES * 60_000)
        self.timer.timeout.connect(self._back_up)

    @Slot()
    def start(self) -> None:
        if not self._stopped:
            self.timer.start()
            self._back_up()
            self.started.emit()

    def stop(self) -> None:
        """With a last backup, so that the end of an evening is in one."""
        if self.timer.isActive():
            with suppress(StorageError):
                self._bridge.campaign.back_up(datetime.now())
        self._stopped = True
        self.timer.stop()

    @Slot()
    def _back_up(self) -> None:
        campaign = self._bridge.campaign
        try:
            campaign.check_not_replaced()
            campaign.back_up(datetime.now())
        except NotSaved as error:
            self._bridge.told.emit(f"No backup was made. {error}")
        except StorageError as error:
            self._bridge.failed.emit(error)
