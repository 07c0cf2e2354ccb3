"""A campaign on the disk: durable writes, noticing an outside change, and copies."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from tracker.engine.progress import Work
from tracker.storage import schema
from tracker.storage.atomic import copy_bytes
from tracker.storage.database import Database, Revision, connect
from tracker.storage.errors import Newer, Replaced, StorageError, Unusable
from tracker.storage.interrupted_save import discard_rollback_of_another_copy, note_first_save

_SETTINGS = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"

Statement = tuple[str, list[Sequence[object]]]


class CampaignFile(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(path, None)
        self.after_saving: Callable[[], None] | None = None
        self._checked = self._closed = self._is_watched = False
        self._token = int.from_bytes(os.urandom(7))
        # Each write, under the revision that it began from, until a backup holds it.
        self._writes: list[tuple[Revision, list[Statement]]] = []
        self._statements: list[Statement] = []
        self._seen: object = None  # the file's fingerprint, as this left it
        self._contents: object = None
        self._connected_to: tuple[int, ...] = ()  # the inode
        schema.read_header(path)
        discard_rollback_of_another_copy(path)
        try:
            self.revision = self.read_revision()  # this rolls back an interrupted save
            self._note_contents()
        except StorageError:
            self.close()
            raise
        self._is_watched = True

    def close(self) -> None:
        self._closed = True
        self._disconnect()

    def descends_from(self, other: Revision) -> bool:
        """Return whether this campaign is at that revision, or was played on from it."""
        sql = "SELECT 1 FROM revisions WHERE number = ? AND token = ?"
        return other == self.revision or bool(self.revision.number and self.value(sql, *other))

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        """Run a query. Raises `Replaced` instead of reading from another copy of the campaign."""
        if self._is_watched and not self._connection_is_writing:
            self.check_not_replaced()
        return super().rows(sql, *parameters)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        if rows := list(rows):
            self._statements.append((sql, rows))
            super().run_many(sql, rows)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Run the block as one transaction: on the disk when it ends, or not there at all."""
        self.check_not_replaced()
        if not self._checked:
            self.check()
        self._statements = []
        revision = Revision(self.revision.number + 1, self._token)
        if revision.token != self.revision.token:
            note_first_save(self.path, revision)
        try:
            with super().writing():
                # First, so that the rollback file of any half-made save tells whose it is.
                self.run("INSERT INTO revisions VALUES (?, ?)", *revision)
                yield
        except BaseException:
            # Disconnecting rolls back. It also lets a retry succeed: a connection that found
            # the file read-only would stay so.
            self._disconnect()
            raise
        self._writes.append((self.revision, self._statements))
        self.revision = revision
        self._note_contents()
        if self.after_saving:
            self.after_saving()

    def writes_since(self, revision: Revision) -> list[Statement] | None:
        """List the SQL that turns a copy at `revision` into this one, or None if it is unknown."""
        if revision == self.revision:
            return []
        later = self._writes[revision.number - self.revision.number :]
        if not later or later[0][0] != revision:
            return None
        return [statement for _, statements in later for statement in statements]

    def forget_writes_before(self, revision: Revision) -> None:
        self._writes = [write for write in self._writes if write[0].number >= revision.number]

    @property
    def is_unlinked(self) -> bool:
        """Whether the connection still holds this campaign, which the path no longer leads to."""
        return self._open is not None and self._fingerprint()[:1] != self._connected_to

    def check_not_replaced(self) -> None:
        """Raise `Replaced` if something else has changed the file.

        One that was only touched, or swapped for an identical copy, is still ours.
        """
        if self._fingerprint() == self._seen:
            return
        try:
            with closing(CampaignFile(self.path)) as found:
                if found._contents != self._contents:
                    raise Replaced(self.path)
        except (Unusable, Newer):
            raise Replaced(self.path) from None
        self._disconnect()  # from a file that may no longer be the one at this path
        self._seen, self._checked = found._seen, False

    def check(self) -> None:
        self._checked = False
        super().check()
        self._checked = True

    def copying(self, scratch: Path) -> Work[None]:
        """Copy the file to `scratch`.

        It takes no lock, so play goes on, and a save starts it over.
        """
        copied = None
        while True:
            self.check_not_replaced()
            if copied == self.revision:
                return
            copied = self.revision
            yield from copy_bytes(self.path, scratch)

    @property
    def _connection_is_writing(self) -> bool:
        return self._open is not None and self._open.in_transaction

    @property
    def _connection(self) -> sqlite3.Connection:
        if self._closed:
            raise sqlite3.ProgrammingError("The campaign has been closed.")
        if self._open is None:
            # Read-write even for a reader, or an interrupted save could not be rolled back.
            self._open = connect(self.path, "mode=rw")
            self._connected_to = self._fingerprint()[:1]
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

    def _note_contents(self) -> None:
        """Remember how the file looks now, to notice a change from outside.

        It never raises, since the save is already committed. The next check will find the fault.
        """
        self._seen = self._contents = None
        with suppress(OSError, StorageError):
            self._contents = self.revision, schema.read_header(self.path), self.path.stat().st_size
            self._seen = self._fingerprint()

    def _fingerprint(self) -> tuple[int, ...]:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return ()
