"""Checking the file and backing it up, in slices, once the window has been painted."""

from datetime import datetime

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from tracker.engine.progress import Cancelled, Work
from tracker.storage.backups import Reason
from tracker.storage.errors import Damaged, NotSaved, Replaced, StorageError
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.progress import run_work
from tracker.ui.widgets.jobs import Job

BACKUP_MINUTES = 10


def why_rescued(error: Replaced | Damaged) -> Reason:
    return Reason.REPLACED if isinstance(error, Replaced) else Reason.DAMAGED


class BackupTimer(QObject):
    started = Signal()
    found_other_play = Signal(object)  # the Backup of play that the file lacks

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        self._stopped = False
        self.timer = QTimer(self)
        self.timer.setInterval(BACKUP_MINUTES * 60_000)
        self.timer.timeout.connect(self._back_up)
        self.job = Job(self)
        self.job.failed.connect(self._failed)

    @Slot()
    def start(self) -> None:
        if not self._stopped:
            self.timer.start()
            self.job.start(self._first_backup())
            self.started.emit()

    def last_backup(self) -> StorageError | None:
        """Make the closing backup. If it fails so that play would be lost, return the error."""
        self.job.cancel()
        window, safekeeping = self._bridge.window, self._bridge.campaign.safekeeping
        try:
            if self.timer.isActive():
                run_work(window, "Backing up", safekeeping.back_up(datetime.now()))
        except (Replaced, Damaged) as error:
            rescue = safekeeping.rescue(datetime.now(), why_rescued(error))
            try:
                run_work(window, "Keeping your play", rescue)
            except (Cancelled, StorageError):
                return error if isinstance(error, Replaced) else None
        except (Cancelled, StorageError):
            pass  # the campaign itself is saved
        return None

    def stop(self) -> None:
        self._stopped = True
        self.job.cancel()
        self.timer.stop()

    def _first_backup(self) -> Work[None]:
        safekeeping = self._bridge.campaign.safekeeping
        if other_play := (yield from safekeeping.keep_displaced_play()):
            self.found_other_play.emit(other_play)
        yield from safekeeping.back_up(datetime.now())

    @Slot()
    def _back_up(self) -> None:
        self.job.start(self._bridge.campaign.safekeeping.back_up(datetime.now()))

    @Slot(object)
    def _failed(self, error: Exception) -> None:
        if isinstance(error, NotSaved):
            self._bridge.told.emit(f"No backup was made. {error}")
        elif isinstance(error, StorageError):
            self._bridge.failed.emit(error)
        else:
            raise error
