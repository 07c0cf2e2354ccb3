"""The backups on the disk: what their names say, and which can go. No clock decides anything."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from tracker.engine.model.state import State
from tracker.engine.natural_order import naturally
from tracker.engine.progress import Work
from tracker.storage import folders, format_1
from tracker.storage.atomic import write_whole
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.database import Revision
from tracker.storage.errors import StorageError
from tracker.storage.journal import Journal

_STAMP = "%Y-%m-%d %H.%M.%S"
_NAME = re.compile(r"(?:(\d{6,}) )?(\S+ \S+)(?: (\w+))?")
ORIGIN = "campaign.txt"
_RUNNING = f"last action{folders.SUFFIX}"
_ALWAYS_KEPT = 10
_SITTING = 32  # each sitting numbers its backups from a multiple of this
_KEPT_PER_DOUBLING = 4


class Reason(StrEnum):
    """Why a backup is kept for good."""

    UPGRADE = "upgrade"
    REPLACED = "replaced"
    OVERWRITTEN = "overwritten"
    DAMAGED = "damaged"


class Backup(NamedTuple):
    number: int  # in the order made; 0 for one that version 1.0 made
    made: datetime
    path: Path
    kept: Reason | None = None

    @property
    def can_be_thinned(self) -> bool:
        return bool(self.number) and self.kept is None

    @property
    def is_running(self) -> bool:
        return self.path.name == _RUNNING


def folder_of(campaign: Path) -> Path:
    return folders.backups() / folders.key_for(campaign)


def retire(path: Path, now: datetime) -> None:
    """Set a deleted campaign's backups aside, apart from those of a new one of that name."""
    folder = folder_of(path)
    if folder.is_dir():
        with suppress(OSError):
            folder.rename(folder.with_name(f"{folder.name} deleted {now:%Y-%m-%d %H.%M.%S}"))


def backups_of(campaign: Path) -> list[Backup]:
    """List a campaign's numbered backups, newest first."""
    return backups_in(folder_of(campaign))


def backups_in(folder: Path) -> list[Backup]:
    return sorted(_named(folder.glob(f"*{folders.SUFFIX}")), reverse=True)


def running_path(folder: Path) -> Path:
    """Return where the running backup goes: the one that is given each save as it is made."""
    return folder / _RUNNING


def running_backup(folder: Path) -> Backup | None:
    """Return the running backup, if it holds a save that the newest numbered one does not."""
    path, newest = running_path(folder), backups_in(folder)[:1]
    with suppress(OSError):
        made = datetime.fromtimestamp(path.stat().st_mtime).replace(microsecond=0)
        running = Backup(1 + sum(backup.number for backup in newest), made, path)
        if revision_in(running) not in (None, *map(revision_in, newest)):
            return running
    return None


def restorable_in(folder: Path) -> list[Backup]:
    """List every backup that the GM can restore, newest first."""
    return [*filter(None, [running_backup(folder)]), *backups_in(folder)]


def all_folders() -> list[Path]:
    every = folders.backups().glob("*")
    found = (folder for folder in every if backups_in(folder) or running_path(folder).exists())
    return sorted(found, key=lambda folder: naturally(folder.name))


def next_backup(campaign: Path, now: datetime, kept: Reason | None, new_sitting: bool) -> Backup:
    """Choose the next backup's number and path, and make its folder."""
    folder = folder_of(campaign)
    folder.mkdir(parents=True, exist_ok=True)
    note_origin(campaign)
    last = max((backup.number for backup in backups_in(folder)), default=0)
    number = (last // _SITTING + 1) * _SITTING if new_sitting else last + 1
    return _backup(folder, number, now, kept)


def keep_for_good(backup: Backup, reason: Reason) -> Backup:
    if backup.kept:
        return backup
    kept = _backup(backup.path.parent, backup.number, backup.made, reason)
    backup.path.rename(kept.path)
    return kept


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """List the backups that can be deleted, out of those given newest first.

    The newest of each run of numbers stays, and runs are longer the further back they lie. Once
    they are as long as a sitting, what stays is the end of one.
    """
    runs, spare = set(), []
    for rank, backup in enumerate(each for each in backups if each.can_be_thinned):
        doublings = ((backups[0].number - backup.number) // (2 * _KEPT_PER_DOUBLING)).bit_length()
        run = doublings, backup.number >> doublings
        if run in runs and rank >= _ALWAYS_KEPT:
            spare.append(backup)
        runs.add(run)
    return spare


def note_origin(campaign: Path) -> None:
    """Write the campaign's path into its backups' folder, whose name holds too little of it."""
    folder = folder_of(campaign)
    if origin_of(folder) != campaign:
        with suppress(OSError):
            write_whole(folder / ORIGIN, os.fsencode(campaign))


def origin_of(folder: Path) -> Path | None:
    with suppress(OSError, ValueError):
        return Path(os.fsdecode((folder / ORIGIN).read_bytes()))
    return None


def revision_in(backup: Backup, *, check: bool = False) -> Revision | None:
    """Return the revision that a backup holds, or None if it cannot be read."""
    with suppress(StorageError), closing(CampaignFile(backup.path)) as file:
        if check:
            file.check()
        return file.revision
    return None


def state_in(backup: Backup) -> State:
    with closing(CampaignFile(backup.path)) as file:
        if file.version == 1:
            return format_1.state_before(file)
        journal = Journal(file)
        return journal.state_before(journal.end)


def in_order_of_play(backups: Sequence[Backup]) -> Work[list[Backup]]:
    """Sort backups with the latest play first.

    Those that version 1.0 made have only a date, which may be wrong, so they go by their day in the
    campaign.
    """
    days = dict.fromkeys(backups, 0)
    for backup in backups:
        if not backup.number:
            with suppress(StorageError):
                days[backup] = state_in(backup).day
            yield 0
    return sorted(backups, key=lambda each: (each.number, days[each], each.made), reverse=True)


def newest_good(campaign: Path) -> Work[Backup | None]:
    for backup in (yield from in_order_of_play(restorable_in(folder_of(campaign)))):
        with suppress(StorageError), closing(CampaignFile(backup.path)) as file:
            yield 0
            file.check()
            old = file.version == 1
            yield from format_1.read_through(file) if old else Journal(file).read_through()
            return backup
    return None


def _backup(folder: Path, number: int, made: datetime, kept: Reason | None) -> Backup:
    name = " ".join(filter(None, (f"{number:06}", f"{made:{_STAMP}}", kept)))
    return Backup(number, made.replace(microsecond=0), folder / (name + folders.SUFFIX), kept)


def _named(paths: Iterable[Path]) -> Iterable[Backup]:
    for path in paths:
        with suppress(ValueError):  # a file of the GM's own
            if name := _NAME.fullmatch(path.stem):
                made, kept = datetime.strptime(name[2], _STAMP), name[3] and Reason(name[3])
                yield Backup(int(name[1] or 0), made, path, kept or None)
