"""Long work cut into slices and run from a timer, since Qt objects and threads mix badly."""

from collections.abc import Generator
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from tracker.engine.errors import Refused

_SLICE = 0.015  # seconds


class Job(QObject):
    """Runs a generator that yields its share done. Starting another drops the one in hand."""

    progressed = Signal(float)
    finished = Signal(object)
    refused = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Generator[float, None, object] | None = None
        self._started = 0.0
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)  # so that work which opens a dialog is not re-entered
        self._timer.timeout.connect(self._run_slice)

    def start(self, work: Generator[float, None, object]) -> None:
        self._work, self._started = work, perf_counter()
        self._timer.start(0)

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started

    def cancel(self) -> None:
        self._work = None
        self._timer.stop()

    @Slot()
    def _run_slice(self) -> None:
        work, deadline = self._work, perf_counter() + _SLICE
        if work is None:
            return
        try:
            share = next(work)
            while perf_counter() < deadline:
                share = next(work)
        except StopIteration as done:
            self.finished.emit(done.value)
        except Refused as refusal:
            self.refused.emit(refusal)
        else:
            self.progressed.emit(share)
            self._timer.start(0)
