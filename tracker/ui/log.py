"""Where errors and crashes are written down."""

import faulthandler
import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler

from tracker.storage import folders

_LARGEST = 1_000_000  # bytes


def start_logging() -> None:
    """A log that cannot be written is no reason not to play."""
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    log = folders.log_file()
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        handlers.append(
            RotatingFileHandler(
                log, "a", _LARGEST, 1, "utf-8", delay=True, errors="backslashreplace"
            )
        )
        # A file of its own, since it must stay open and the log is renamed when it is full.
        faulthandler.enable(folders.crash_file().open("a"))
    logging.basicConfig(format="%(asctime)s %(message)s", handlers=handlers, force=True)
