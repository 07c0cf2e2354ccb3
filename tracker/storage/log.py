"""Where errors and crashes are written down. A log that cannot be written stops nothing."""

import faulthandler
import logging
from contextlib import suppress
from functools import cache

from tracker.storage import folders

_LARGEST = 1_000_000  # bytes


def watch_for_crashes() -> None:
    """Have Python write a traceback if the process crashes.

    It has a file of its own, since it must stay open and the log is renamed when it is full.
    """
    with suppress(OSError):
        folders.crash_file().parent.mkdir(parents=True, exist_ok=True)
        faulthandler.enable(folders.crash_file().open("a"))


@cache
def error_log() -> logging.Logger:
    from logging.handlers import RotatingFileHandler  # which loads the network libraries

    handlers: list[logging.Handler] = [logging.StreamHandler()]
    path = folders.log_file()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        handlers.append(
            RotatingFileHandler(path, "a", _LARGEST, 1, "utf-8", errors="backslashreplace")
        )
    log = logging.Logger("wayworn")
    for handler in handlers:
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(handler)
    return log
