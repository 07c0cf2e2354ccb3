"""One writer at a time to a file."""

import sqlite3
from pathlib import Path

from tracker.storage import folders
from tracker.storage.errors import InUse


class Lock:
    """A lock on a file, which the system releases if the process dies.

    It is an open transaction on an empty side file.
    """

    def __init__(self, path: Path, patience: float = 0) -> None:
        """Take the lock. Raises `InUse` if another still holds it after `patience` seconds."""
        self._holder: sqlite3.Connection | None = None
        try:
            folders.locks().mkdir(parents=True, exist_ok=True)
            side_file = folders.locks() / folders.key_for(path)
            self._holder = sqlite3.connect(side_file, timeout=patience)
            self._holder.execute("PRAGMA journal_mode = OFF")
            self._holder.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            self.close()
            # A full or read-only disk must not stop the GM reading their campaign, and every
            # write still checks that nobody else has changed the file.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InUse(path) from None

    def close(self) -> None:
        if self._holder is not None:
            self._holder.close()
            self._holder = None
