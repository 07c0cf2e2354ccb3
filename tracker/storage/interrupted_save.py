"""The `-journal` file that a crash leaves beside a campaign, to undo a half-made save.

SQLite rolls it into whatever file has the campaign's name. If a sync tool has put another copy
there meanwhile, that would wreck the copy.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tracker.storage import backups, folders
from tracker.storage.atomic import delete, replacing, write_whole
from tracker.storage.backups import Reason
from tracker.storage.database import Database, Revision, connect, explained
from tracker.storage.errors import Damaged


def rollback_file(campaign: Path) -> Path:
    return Path(f"{campaign}-journal")


def discard_rollback(campaign: Path) -> None:
    delete(rollback_file(campaign))


def note_first_save(campaign: Path, revision: Revision) -> None:
    """Note the revision of the first save since opening, whose token the file does not have yet."""
    with suppress(OSError):
        folders.locks().mkdir(parents=True, exist_ok=True)
        write_whole(_first_save_note(campaign), msgspec.json.encode(revision))


def discard_rollback_of_another_copy(campaign: Path) -> None:
    """Delete the rollback file, unless it undoes a half-made save of this very file."""
    with explained(campaign):
        if _awaits_rollback(campaign) and _is_another_copy(campaign):
            discard_rollback(campaign)


def _awaits_rollback(campaign: Path) -> bool:
    """Return whether a save was cut short. One that another process is making does not count."""
    if not rollback_file(campaign).exists():
        return False
    with closing(connect(campaign, "mode=ro")) as reader:
        try:
            reader.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _is_another_copy(campaign: Path) -> bool:
    """Compare the file as it stands with a trial of the rollback.

    Our own file is either unsound, or at the revision before the unfinished save, or at its own.
    One save ahead, with a token of which there is no note, it may be ours or another's. Both
    outcomes are then backed up, and it is taken for ours, since half a save is the greater harm.
    """
    as_it_stands = _revision_if_sound(campaign, "immutable=1")  # which ignores the rollback file
    if as_it_stands is None:
        return False
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        trial = shutil.copyfile(campaign, Path(folder, "trial"))
        shutil.copyfile(rollback_file(campaign), rollback_file(trial))
        before = _revision_if_sound(trial, "mode=rw")
        if before is None:
            return True
        noted = _noted_after(before, campaign)
        if as_it_stands in (before, noted or before._replace(number=before.number + 1)):
            return False
        if noted or as_it_stands.number != before.number + 1:
            return True
        for outcome in (campaign, trial):
            backup = backups.next_backup(campaign, datetime.now(), Reason.INTERRUPTED, False)
            with replacing(backup.path) as scratch:
                shutil.copyfile(outcome, scratch)
    return False


def _first_save_note(campaign: Path) -> Path:
    return folders.locks() / f"{folders.key_for(campaign)}.saving"


def _noted_after(before: Revision, campaign: Path) -> Revision | None:
    """Return the revision that was noted for the save after `before`, if that was a first save."""
    with suppress(OSError, msgspec.DecodeError):
        noted = msgspec.json.decode(_first_save_note(campaign).read_bytes(), type=Revision)
        return noted if noted.number == before.number + 1 else None
    return None


def _revision_if_sound(path: Path, options: str) -> Revision | None:
    with suppress(Damaged), closing(Database(path, connect(path, options))) as database:
        is_whole = database.value("PRAGMA integrity_check(1)") == "ok"
        if is_whole and not database.rows("PRAGMA foreign_key_check"):
            return database.read_revision()
    return None
