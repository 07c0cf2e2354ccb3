"""A connection to a campaign's tables, and the message for each way that it can fail."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

import msgspec

from tracker.storage import schema
from tracker.storage.codec import DECODE_ERRORS, to_json
from tracker.storage.errors import Damaged, NotSaved, StorageError, cause_of

T = TypeVar("T")

_PATIENCE = 3  # seconds to wait for another process
_PAGES_AT_A_TIME = 100  # of a copy, which is all that a save must wait for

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
        raise blocked(path, cause_of(error)) from error
    except DECODE_ERRORS as error:
        raise Damaged(path, "part of it cannot be read") from error


class Revision(NamedTuple):
    """The count of saves so far, and a random token that tells two copies apart once they part.

    All the saves made between opening a file and closing it have the same token.
    """

    number: int
    token: int


def connect(path: Path, options: str) -> sqlite3.Connection:
    """Open an existing file with SQLite's URI options, such as "mode=rw"."""
    address = f"file:{quote(os.fsencode(path), safe='')}?{options}"
    return sqlite3.connect(address, timeout=_PATIENCE, uri=True, isolation_level=None)


class Database:
    """A connection to a campaign's tables.

    `path` is the campaign that messages name, even where this is a copy of it.
    """

    def __init__(self, path: Path, connection: sqlite3.Connection | None) -> None:
        self.path = path
        self._open = connection

    @staticmethod
    def draft(path: Path, scratch: Path | None = None) -> "Database":
        """Open a database that is to be filled and then used whole or not at all.

        So it needs no rollback journal. Without `scratch` it is private, and SQLite deletes it even
        if the process is killed.
        """
        with explained(path, NotSaved):
            connection = sqlite3.connect(scratch or "", isolation_level=None)
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
        return Database(path, connection)

    def create_tables(self) -> None:
        self._connection.executescript(f"BEGIN; {schema.TABLES} COMMIT;")

    def copy_into(self, draft: "Database") -> "Database":
        """Copy this database into a draft, which can be read without holding up a save.

        If another process saves meanwhile, SQLite starts the copy again, so it is always whole.
        """
        with explained(self.path):
            self._connection.backup(draft._connection, pages=_PAGES_AT_A_TIME, sleep=0.01)
        return draft

    def close(self) -> None:
        self._connection.close()

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        """Run a query and fetch all its rows, since an open cursor would block another's save."""
        with explained(self.path):
            return self._connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: object) -> Any:
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def next_id(self, table: str) -> int:
        return int(self.value(f"SELECT coalesce(max(id), 0) + 1 FROM {table}"))

    def run(self, sql: str, *parameters: object) -> None:
        self.run_many(sql, [parameters])

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Run a statement once for each row of values. Call it inside `writing`."""
        self._connection.executemany(sql, rows)

    def document(self, key: str, kind: type[T], default: T) -> T:
        text = self.value("SELECT value FROM documents WHERE key = ?", key)
        with explained(self.path):
            return default if text is None else msgspec.json.decode(text, type=kind)

    def put_document(self, key: str, value: object) -> None:
        self.run("INSERT OR REPLACE INTO documents VALUES (?, ?)", key, to_json(value))

    @property
    def version(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def read_revision(self) -> Revision:
        if self.version == 1:
            return Revision(0, self.document("revision", int, 0))
        for latest in self.rows("SELECT number, token FROM revisions ORDER BY number DESC LIMIT 1"):
            return Revision(*latest)
        raise Damaged(self.path, "its revision is missing")

    @contextmanager
    def writing(self) -> Iterator[None]:
        with explained(self.path, NotSaved):
            self._connection.execute("BEGIN IMMEDIATE")
            yield
            self._connection.execute("COMMIT")

    def check(self) -> None:
        """Raise `Damaged` if SQLite finds a fault. A damaged file can open without complaint."""
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise Damaged(self.path, "its pages do not add up")

    @property
    def _connection(self) -> sqlite3.Connection:
        assert self._open is not None
        return self._open
