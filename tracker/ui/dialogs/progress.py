"""Running work that may be long: at once if it is quick, and otherwise with progress and Cancel."""

from contextlib import closing
from typing import TypeVar, cast

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.engine.progress import Cancelled, Work
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.jobs import Job, ProgressBar, busy_cursor, run_for
from tracker.ui.widgets.text import Label
from tracker.ui.widgets.typed_ahead import TypedAhead

T = TypeVar("T")
_QUICK = 0.025  # seconds


class ProgressDialog(Dialog):
    width_in_letters = 44

    def __init__(self, parent: QWidget | None, doing: str, work: Work[object]) -> None:
        super().__init__(parent, "Wayworn")
        self.result_of_work: object = None
        self.error: Exception = Cancelled()
        self.typed_ahead = TypedAhead(parent)

        self.form.add_wide(Label(f"{doing}…"))
        bar = self.form.add_wide(ProgressBar())
        self.setFocus()  # off Cancel, which a space or Enter typed ahead would press
        self._job = Job(self)
        self._job.progressed.connect(bar.show_share)
        self._job.finished.connect(self._succeed)
        self._job.failed.connect(self._fail)
        self._job.start(work)

    def done(self, result: int) -> None:
        self._job.cancel()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.reject()
        else:
            self.typed_ahead.take(event)

    @Slot(object)
    def _succeed(self, result: object) -> None:
        self.result_of_work = result
        self.accept()

    @Slot(object)
    def _fail(self, error: Exception) -> None:
        self.error = error
        self.reject()


def run_work(parent: QWidget | None, doing: str, work: Work[T]) -> T:
    """Run work and return its result, showing progress if it is slow.

    Raises whatever the work raises, or `Cancelled`.
    """
    with closing(work):
        try:
            run_for(work, _QUICK)
        except StopIteration as done:
            return cast(T, done.value)
        dialog = ProgressDialog(parent, doing, work)
        with busy_cursor():
            succeeded = dialog.run()
    if isinstance(behind := QApplication.activeModalWidget(), Dialog):
        behind.keep_keys(dialog.typed_ahead)
    else:
        dialog.typed_ahead.hand_on(to_be_played=succeeded)
    if not succeeded:
        raise dialog.error
    return cast(T, dialog.result_of_work)
