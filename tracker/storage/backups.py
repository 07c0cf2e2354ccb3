"""Dated copies of a campaign, thinned as they age."""

import re
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from tracker.engine.state import State
from tracker.storage import folders
from tracker.storage.atomic import PARTIAL
from tracker.storage.database import Database, explained
from tracker.storage.errors import NotSaved, StorageError
from tracker.storage.journal import Journal

_STAMP = "%Y-%m-%d %H.%M.%S"
_ALWAYS_KEPT = 10
# Up to each age, the newest backup of each period is kept.
_PERIODS = (
    (timedelta(days=1), "%Y-%m-%d %H"),
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(weeks=10), "%G week %V"),
    (timedelta(days=730), "%Y-%m"),
    (timedelta.max, "%Y"),
)


class Backup(NamedTuple):
    made: datetime
    path: Path


def folder_of(campaign: Path) -> Path:
    return folders.backups() / folders.key_for(campaign)


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    return _dated(folder_of(campaign).glob(f"*{folders.SUFFIX}"))


def all_backups() -> list[Backup]:
    return _dated(folders.backups().glob(f"*/*{folders.SUFFIX}"))


def title_of(folder: Path) -> str:
    """The campaign's file name, without the key that tells it from others of that name."""
    return re.sub(r"-[0-9a-f]{8}( deleted .*)?$", r"\1", folder.name)


def state_in(backup: Backup) -> State:
    with closing(Database(backup.path)) as database:
        journal = Journal(database)
        return journal.state_before(journal.length)


def newest_good(campaign: Path) -> Backup | None:
    for backup in backups_of(campaign):
        with suppress(StorageError), closing(Database(backup.path)) as database:
            database.check()
            Journal(database).read_through()
            return backup
    return None


def back_up(database: Database, now: datetime) -> None:
    """Make a backup, unless the newest already holds this revision."""
    database.check()
    earlier = backups_of(database.path)
    with suppress(StorageError, IndexError), closing(Database(earlier[0].path)) as newest:
        if newest.revision == database.revision:
            return
    folder = folder_of(database.path)
    with explained(folder, NotSaved):
        folder.mkdir(parents=True, exist_ok=True)
        while (target := folder / f"{now:{_STAMP}}{folders.SUFFIX}").exists():
            now += timedelta(seconds=1)
        database.copy_to(target)
        spare = [backup.path for backup in surplus(backups_of(database.path), now)]
        for path in [*spare, *folder.glob(f".*{PARTIAL}")]:
            path.unlink()


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """Those that can go, of backups listed newest first."""
    periods, spare = set(), []
    for rank, backup in enumerate(backups):
        period = backup.made.strftime(next(f for age, f in _PERIODS if now - backup.made < age))
        if period in periods and rank >= _ALWAYS_KEPT:
            spare.append(backup)
        periods.add(period)
    return spare


def _dated(paths: Iterable[Path]) -> list[Backup]:
    backups = []
    for path in paths:
        with suppress(ValueError):  # a file of the GM's own
            backups.append(Backup(datetime.strptime(path.stem, _STAMP), path))
    return sorted(backups, reverse=True)
