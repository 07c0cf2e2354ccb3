"""Running work that may be long: at once if it is quick, and otherwise with progress and Cancel."""

from contextlib import closing
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.engine.progress import Cancelled, Work
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.controls import home_of
from tracker.ui.widgets.jobs import Job, ProgressBar, busy_cursor, run_for
from tracker.ui.widgets.keys import ENTER_KEYS, typed_text
from tracker.ui.widgets.text import Label

T = TypeVar("T")
_QUICK = 0.025  # seconds
_EDITING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Backspace)
_CONTROL = Qt.KeyboardModifier.ControlModifier


class ProgressDialog(Dialog):
    width_in_letters = 44

    def __init__(self, parent: QWidget | None, doing: str, work: Work[object]) -> None:
        super().__init__(parent, "Wayworn")
        self.result_of_work: object = None
        self.error: Exception = Cancelled()
        self.typed_ahead: list[QKeyEvent] = []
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
        is_editing = event.key() in _EDITING_KEYS and not event.modifiers() & _CONTROL
        if event.key() == Qt.Key.Key_Escape:
            self.reject()
        elif (typed_text(event) or is_editing) and not event.isAutoRepeat():
            press = QEvent.Type.KeyPress
            self.typed_ahead.append(QKeyEvent(press, event.key(), event.modifiers(), event.text()))

    @Slot(object)
    def _succeed(self, result: object) -> None:
        self.result_of_work = result
        self.accept()

    @Slot(object)
    def _fail(self, error: Exception) -> None:
        self.error = error
        self.reject()


def run_work(parent: QWidget | None, doing: str, work: Work[T]) -> T:
    """Its result. Raises whatever it raises, or `Cancelled`."""
    with closing(work):
        try:
            run_for(work, _QUICK)
        except StopIteration as done:
            return cast(T, done.value)
        home = parent and home_of(QApplication.activeModalWidget() or parent)
        dialog = ProgressDialog(parent, doing, work)
        with busy_cursor():
            succeeded = dialog.run()
    for key in dialog.typed_ahead:
        # After a failure the words still arrive, but no Enter acts on them.
        if home and (succeeded or key.key() not in ENTER_KEYS):
            QApplication.postEvent(home, key)
    if not succeeded:
        raise dialog.error
    return cast(T, dialog.result_of_work)
