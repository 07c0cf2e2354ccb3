"""A connection to a campaign file: safe writes, checks and copies."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec

from tracker.storage import schema
from tracker.storage.atomic import replacing
from tracker.storage.codec import DECODE_ERRORS, to_json
from tracker.storage.errors import Damaged, NotSaved, Replaced, StorageError

T = TypeVar("T")
_Fingerprint = tuple[int, int, int]

_PATIENCE = 3  # seconds to wait for another process
_SETTINGS = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
_OUTSIDE_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its disk is read-only",
    sqlite3.SQLITE_PERM: "permission was denied",
    sqlite3.SQLITE_CANTOPEN: "its folder is missing, read-only or full",
    sqlite3.SQLITE_BUSY: "another program is using it",
    sqlite3.SQLITE_IOERR: "the disk reported an error, and may be full",
}


@contextmanager
def explained(path: Path, blocked: type[StorageError] = StorageError) -> Iterator[None]:
    """Turn what SQLite, the system or the decoder raises into a message for the GM."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        cause = _OUTSIDE_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        raise (blocked(path, cause) if cause else Damaged(path, error)) from error
    except OSError as error:
        raise blocked(path, error.strerror) from error
    except DECODE_ERRORS as error:
        raise Damaged(path, "part of it cannot be read") from error


def discard_stale_journal(path: Path) -> None:
    """One left by a crash of an earlier file of this name would be rolled into the new one."""
    Path(f"{path}-journal").unlink(missing_ok=True)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked = self._closed = False
        self._open: sqlite3.Connection | None = None
        schema.check_header(path)
        try:
            self._own_revision = self.revision  # this rolls back an interrupted save
        except StorageError:
            self.close()
            raise
        self._seen: _Fingerprint | None = self._fingerprint()

    @staticmethod
    def create(path: Path) -> None:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(f"BEGIN; {schema.TABLES} COMMIT;")

    def close(self) -> None:
        self._closed = True
        self._disconnect()

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        """All rows at once, since an open cursor would block another process's save."""
        with explained(self.path):
            return self._connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: object) -> Any:
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def run(self, sql: str, *parameters: object) -> int:
        """Inside `writing`. Returns the id of an inserted row."""
        return self._connection.execute(sql, parameters).lastrowid or 0

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(sql, rows)

    def document(self, key: str, kind: type[T], default: T) -> T:
        text = self.value("SELECT value FROM documents WHERE key = ?", key)
        with explained(self.path):
            return default if text is None else msgspec.json.decode(text, type=kind)

    def put_document(self, key: str, value: object) -> None:
        self.run("INSERT OR REPLACE INTO documents VALUES (?, ?)", key, to_json(value))

    @property
    def revision(self) -> int:
        """A new random number after every write."""
        return self.document("revision", int, 0)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Every query in the block sees the same moment."""
        self.rows("BEGIN")
        try:
            yield
        finally:
            self._connection.rollback()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction: on the disk when the block ends, or not there at all."""
        self.check_not_replaced()
        if not self._checked:
            self.check()
        try:
            with explained(self.path, NotSaved):
                self.run("BEGIN IMMEDIATE")
                yield
                self.run("UPDATE documents SET value = random() WHERE key = 'revision'")
                revision = self.revision
                self.run("COMMIT")
        except BaseException:
            # Disconnecting rolls back. It also lets a retry succeed: a connection that found
            # the file read-only would stay so.
            self._disconnect()
            self._seen = None
            raise
        self._own_revision, self._seen = revision, self._fingerprint()

    def check_not_replaced(self) -> None:
        fingerprint = self._fingerprint()
        # A failed write of our own touches the file too, so then only its contents can tell.
        if self._seen is None and fingerprint and self.revision == self._own_revision:
            self._seen = fingerprint = self._fingerprint()
        if fingerprint is None or fingerprint != self._seen:
            raise Replaced(self.path)

    def check(self) -> None:
        """A damaged file can open, and be copied, without complaint."""
        self._checked = False
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise Damaged(self.path, "its pages do not add up")
        self._checked = True

    def copy_to(self, target: Path) -> None:
        """Call `check` first."""
        with (
            explained(target, NotSaved),
            replacing(target) as scratch,
            closing(sqlite3.connect(scratch)) as copy,
        ):
            copy.execute("PRAGMA journal_mode = OFF")
            self._connection.backup(copy)
            discard_stale_journal(target)

    @property
    def _connection(self) -> sqlite3.Connection:
        if self._closed:
            raise sqlite3.ProgrammingError("The campaign has been closed.")
        if self._open is None:
            # Read-write even for a reader, or an interrupted save could not be rolled back.
            address = f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw"
            self._open = sqlite3.connect(address, timeout=_PATIENCE, uri=True, isolation_level=None)
            try:
                self._open.executescript(_SETTINGS)
            except sqlite3.Error:
                self._disconnect()
                raise
        return self._open

    def _disconnect(self) -> None:
        if self._open is not None:
            self._open.close()
            self._open = None

    def _fingerprint(self) -> _Fingerprint | None:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns
        return None
