"""Quitting with care when the system asks the program to stop, as it does at log-out."""

import os
import signal
import sys

from PySide6.QtCore import QObject, QSocketNotifier, Slot
from PySide6.QtWidgets import QApplication


class StopSignals(QObject):
    """Treats SIGTERM, SIGHUP and SIGINT as Quit.

    Python handles a signal only while it is running, so a pipe wakes Qt's event loop instead.
    """

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        if sys.platform == "win32":  # it sends none of them at log-out
            return
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        signal.set_wakeup_fd(writing)
        for each in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            if signal.getsignal(each) is not signal.SIG_IGN:  # as under nohup
                signal.signal(each, _leave_to_the_pipe)
        self._pipe = reading
        self._notifier = QSocketNotifier(reading, QSocketNotifier.Type.Read, self)
        self._notifier.activated.connect(self._quit)

    @Slot()
    def _quit(self) -> None:
        self._notifier.setEnabled(False)  # a second signal must not cancel the closing backup
        QApplication.quit()
        os.read(self._pipe, 1024)
        self._notifier.setEnabled(True)  # the GM may have chosen to stay


def _leave_to_the_pipe(*_: object) -> None:
    pass
