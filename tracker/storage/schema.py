"""Format 1 of the campaign file. docs/file-format.md explains it."""

import struct
from pathlib import Path

from tracker.storage.errors import Damaged, Empty, Foreign, Missing, Newer, StorageError

APPLICATION_ID = 0x57415957  # "WAYW"
VERSION = 1

TABLES = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};

CREATE TABLE documents (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO documents VALUES ('revision', random());

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    day INTEGER NOT NULL,
    search TEXT NOT NULL,
    body BLOB NOT NULL
);
CREATE TABLE journal (
    position INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL UNIQUE REFERENCES entries
);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    start INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    choices TEXT
);
CREATE INDEX steps_by_undone ON steps (undone, id);
CREATE TABLE shelf (
    step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
    position INTEGER NOT NULL,
    entry INTEGER NOT NULL UNIQUE REFERENCES entries ON DELETE CASCADE,
    PRIMARY KEY (step, position)
) WITHOUT ROWID;

CREATE TABLE mentions (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    member TEXT NOT NULL,
    PRIMARY KEY (entry, member)
) WITHOUT ROWID;
CREATE TABLE story (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    member TEXT NOT NULL,
    kind TEXT NOT NULL,
    wound TEXT,
    day INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (entry, ordinal)
) WITHOUT ROWID;
CREATE INDEX story_by_kind ON story (member, kind, entry);
CREATE INDEX story_by_wound ON story (member, wound);
"""

_SQLITE = b"SQLite format 3\0"
_HEADER = struct.Struct(">16s44xi4xi")  # the magic string, user_version and application_id


def check_header(path: Path) -> None:
    """Read by hand, since merely connecting to another program's database can change it."""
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
    _, version, application = _HEADER.unpack(header)
    if application != APPLICATION_ID:
        raise Foreign(path)
    if version > VERSION:
        raise Newer(path, version)
    if version < 1:
        raise Damaged(path, "its format number is missing")
