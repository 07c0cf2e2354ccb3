"""Long work cut into slices and run from a timer, since Qt objects and threads mix badly."""

from collections.abc import Iterator
from contextlib import contextmanager
from inspect import GEN_RUNNING, getgeneratorstate
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QApplication, QProgressBar

from tracker.engine.progress import Work

_SLICE = 0.012  # seconds


def run_for(work: Work[object], seconds: float) -> float:
    """Run work for this long, and return its share done.

    Raises `StopIteration` with the result if it finishes.
    """
    deadline, share = perf_counter() + seconds, next(work)
    while perf_counter() < deadline:
        share = next(work)
    return share


class Job(QObject):
    """Runs one piece of work at a time. Starting another drops the one in hand."""

    progressed = Signal(float)
    finished = Signal(object)
    failed = Signal(object)  # the exception: raise again any that is not expected

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Work[object] | None = None
        self._started = 0.0
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)  # so that work which opens a dialog is not re-entered
        self._timer.timeout.connect(self._run_slice)

    def start(self, work: Work[object]) -> None:
        self.cancel()
        self._work, self._started = work, perf_counter()
        self._timer.start(0)

    @property
    def running(self) -> bool:
        return self._work is not None

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started

    def cancel(self) -> None:
        work, self._work = self._work, None
        self._timer.stop()
        if work and getgeneratorstate(work) != GEN_RUNNING:  # as when it has opened a dialog
            work.close()

    @Slot()
    def _run_slice(self) -> None:
        if self._work is None:
            return
        try:
            share = run_for(self._work, _SLICE)
        except StopIteration as done:
            self._work = None
            self.finished.emit(done.value)
        except Exception as error:
            self._work = None
            self.failed.emit(error)
        else:
            self.progressed.emit(share)
            self._timer.start(0)


class ProgressBar(QProgressBar):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.setTextVisible(False)

    @Slot(float)
    def show_share(self, share: float) -> None:
        self.setValue(round(100 * share))


@contextmanager
def busy_cursor() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()
