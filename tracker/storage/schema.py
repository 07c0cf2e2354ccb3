"""Format 4 of the campaign file. docs/programmers/file-format.md explains it."""

import struct
from pathlib import Path
from typing import NamedTuple

from tracker.storage.errors import Damaged, Empty, Foreign, Missing, Newer, StorageError

APPLICATION_ID = 0x57415957  # "WAYW"
VERSION = 4

SETS_OR_DROPS_A_REMINDER = "kind IN ('AddReminder', 'DropReminder')"
REMINDER_INDEX = (
    f"CREATE INDEX IF NOT EXISTS reminders ON entries (id) WHERE {SETS_OR_DROPS_A_REMINDER}"
)

TABLES = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};

CREATE TABLE documents (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE revisions (number INTEGER PRIMARY KEY, token INTEGER NOT NULL);
INSERT INTO revisions VALUES (0, random());

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    day INTEGER NOT NULL,
    kind TEXT NOT NULL,
    words TEXT,
    dice BLOB,
    body BLOB NOT NULL,
    search TEXT NOT NULL
);
CREATE INDEX entries_by_day ON entries (day);
{REMINDER_INDEX};
CREATE TABLE states (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE journal (
    position INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL UNIQUE REFERENCES entries,
    state INTEGER NOT NULL UNIQUE REFERENCES states
);

CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    start INTEGER NOT NULL,
    size INTEGER NOT NULL,
    status TEXT NOT NULL,
    choices TEXT
);
CREATE INDEX steps_by_status ON steps (status, id);
CREATE TABLE shelf (
    step INTEGER NOT NULL REFERENCES steps,
    position INTEGER NOT NULL,
    entry INTEGER REFERENCES entries,
    state INTEGER REFERENCES states,
    PRIMARY KEY (step, position)
) WITHOUT ROWID;
CREATE INDEX shelf_by_entry ON shelf (entry) WHERE entry IS NOT NULL;
CREATE INDEX shelf_by_state ON shelf (state) WHERE state IS NOT NULL;
CREATE TABLE kept_dice (id INTEGER PRIMARY KEY, day INTEGER NOT NULL, dice BLOB NOT NULL);
CREATE INDEX kept_dice_by_day ON kept_dice (day);

CREATE TABLE mentions (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    member TEXT NOT NULL,
    PRIMARY KEY (entry, member)
) WITHOUT ROWID;
CREATE TABLE story (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    position INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    member TEXT NOT NULL,
    kind TEXT NOT NULL,
    wound TEXT,
    day INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (entry, ordinal)
) WITHOUT ROWID;
CREATE INDEX story_by_kind ON story (member, kind, position);
CREATE INDEX story_by_wound ON story (member, wound);
"""

_SQLITE = b"SQLite format 3\0"
_HEADER = struct.Struct(">16s8xI32xi4xi")  # magic, change counter, user_version, application_id


class FileHeader(NamedTuple):
    version: int
    changes: int  # SQLite's own count of the transactions that wrote to the file


def read_header(path: Path) -> FileHeader:
    """Read and check a campaign's header without SQLite.

    Merely connecting to another program's database can change it.
    """
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER.size)
    except FileNotFoundError:
        raise Missing(path) from None
    except OSError as error:
        raise StorageError(path, error.strerror) from None
    if not header:
        raise Empty(path)
    if not header.startswith(_SQLITE):
        raise Foreign(path)
    if len(header) < _HEADER.size:
        raise Damaged(path, "it is cut short")
    _, changes, version, application = _HEADER.unpack(header)
    if application != APPLICATION_ID:
        raise Foreign(path)
    if version > VERSION:
        raise Newer(path, version)
    if version < 1:
        raise Damaged(path, "its format number is missing")
    return FileHeader(version, changes)
