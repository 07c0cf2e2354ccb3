"""Bringing a campaign of an earlier format up to date. Its file is never written in place."""

import os
from contextlib import closing
from datetime import datetime
from pathlib import Path

from tracker.campaign.indexing import packed
from tracker.campaign.periods import last_evening
from tracker.engine.progress import Work, finish, part_of
from tracker.storage import schema
from tracker.storage.atomic import discard_leftovers, replacing
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.database import Database, explained
from tracker.storage.errors import NotSaved, NotUpgraded
from tracker.storage.interrupted_save import discard_rollback
from tracker.storage.lock import Lock
from tracker.storage.safekeeping import Safekeeping
from tracker.storage.upgrades import format_1, format_2, format_3

_BACKED_UP, _IN_FORMAT_2 = 0.02, 0.6  # shares of the work
_IN_FORMAT_3 = 0.8  # of what follows that


def is_outdated(path: Path) -> bool:
    return schema.read_header(path).version < schema.VERSION


def upgrade(path: Path) -> Work[None]:
    """Bring a campaign's file up to the current format, if it is older.

    It is backed up and written anew beside itself, and only then does the new file take its place.
    """
    if not is_outdated(path):
        return
    if not os.access(path, os.W_OK):
        raise NotUpgraded(path, "the file or its disk is read-only")
    with closing(Lock(path)), explained(path, NotUpgraded):
        discard_leftovers(path)
        try:
            with replacing(path) as scratch, closing(CampaignFile(path)) as old:
                backup = Safekeeping(old).keep_before_upgrade(datetime.now())
                yield from part_of(backup, 0, _BACKED_UP)
                yield from part_of(write_current(old, scratch), _BACKED_UP, 1)
                old.check_not_replaced()
                discard_rollback(path)
        except NotSaved as error:
            raise NotUpgraded(path, error.detail) from error


def write_current(source: CampaignFile, scratch: Path) -> Work[None]:
    """Write a copy of `source` to `scratch`, in the current format."""
    version = source.version
    if version > 1:
        yield from part_of(source.copying(scratch), 0, _IN_FORMAT_2)
    with closing(Database.draft(source.path, scratch)) as new:
        if version == 1:
            yield from part_of(_from_format_1(source, new), 0, _IN_FORMAT_2)
        if version < schema.VERSION:
            yield from part_of(_up_to_date(new, version), _IN_FORMAT_2, 1)


def snapshot(path: Path) -> Database:
    """Return a checked private copy in the current format. The file is left as it is."""
    with closing(CampaignFile(path)) as file:
        copy = file.copy_into(Database.draft(path))
    try:
        copy.check()
        version = copy.version
        if version == 1:
            with closing(copy) as old:
                copy = Database.draft(path)
                finish(_from_format_1(old, copy))
        if version < schema.VERSION:
            finish(_up_to_date(copy, version))
    except BaseException:
        copy.close()
        raise
    return copy


def _from_format_1(old: Database, new: Database) -> Work[None]:
    with explained(new.path, NotSaved):
        new.create_tables()
    with new.writing():
        yield from format_1.convert(old, new, packed)


def _up_to_date(copy: Database, version: int) -> Work[None]:
    """Convert in place a copy that has the tables of format 2, and was first of this `version`."""
    with copy.writing():
        if version <= 2:
            yield from part_of(format_2.convert(copy, last_evening), 0, _IN_FORMAT_3)
        yield from part_of(format_3.convert(copy), _IN_FORMAT_3, 1)
        # The token stays, so that two computers that upgrade the same file still have the same one.
        number, token = copy.read_revision()
        copy.run("INSERT INTO revisions VALUES (?, ?)", number + 1, token)
