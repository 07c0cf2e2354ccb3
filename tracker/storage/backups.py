"""The backups on the disk: what their names say, and which can go. No clock decides anything."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from tracker.engine.natural_order import naturally
from tracker.storage import folders
from tracker.storage.atomic import rename, write_whole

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
    INTERRUPTED = "interrupted"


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
            rename(folder, folder.with_name(f"{folder.name} deleted {now:{_STAMP}}"))


def follow(path: Path, target: Path) -> None:
    """Give a campaign that has moved to `target` the backups that it had at `path`."""
    if not folders.are_the_same(path, target):
        retire(target, datetime.now())
    with suppress(OSError):  # they can still be restored from where they are
        rename(folder_of(path), folder_of(target))


def backups_of(campaign: Path) -> list[Backup]:
    """List a campaign's numbered backups, newest first."""
    return backups_in(folder_of(campaign))


def backups_in(folder: Path) -> list[Backup]:
    return sorted(_named(folder.glob(f"*{folders.SUFFIX}")), reverse=True)


def backup_at(path: Path) -> Backup | None:
    """Return the backup that this file is, or None if it is not one of ours."""
    path = path.resolve()
    with suppress(OSError):
        if path.parent.parent.samefile(folders.backups()):
            made = datetime.fromtimestamp(path.stat().st_mtime)
            return Backup(0, made, path) if path.name == _RUNNING else next(_named([path]), None)
    return None


def running_path(folder: Path) -> Path:
    """Return where the running backup goes: the one that is given each save as it is made."""
    return folder / _RUNNING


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
    rename(backup.path, kept.path)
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


def _backup(folder: Path, number: int, made: datetime, kept: Reason | None) -> Backup:
    name = " ".join(filter(None, (f"{number:06}", f"{made:{_STAMP}}", kept)))
    return Backup(number, made.replace(microsecond=0), folder / (name + folders.SUFFIX), kept)


def _named(paths: Iterable[Path]) -> Iterator[Backup]:
    for path in paths:
        with suppress(ValueError):  # a file of the GM's own
            if name := _NAME.fullmatch(path.stem):
                made, kept = datetime.strptime(name[2], _STAMP), name[3] and Reason(name[3])
                yield Backup(int(name[1] or 0), made, path, kept or None)
