"""The GM's campaigns: finding, creating, renaming and restoring their files."""

import os
import re
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path

from tracker.campaign.campaign import Campaign
from tracker.campaign.upgrade import write_current
from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import Command
from tracker.engine.natural_order import naturally
from tracker.engine.progress import Work
from tracker.storage import backups, folders
from tracker.storage.atomic import rename, replacing
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.database import Database, explained
from tracker.storage.errors import Exists, NotSaved
from tracker.storage.interrupted_save import discard_rollback

# What some system forbids in a file name, and Windows' device names.
_UNSAFE = re.compile(r'[<>:"/\\|?*]|^\.|(?i:^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)))')
_LONGEST_STEM = 200  # bytes
_ROOM_FOR_A_NUMBER = 6


def path_for(name: str) -> Path:
    """Return the file for a campaign of this name. The name as typed is kept inside it."""
    stem = _cut(_UNSAFE.sub("_", limits.NAME.check(name)), _LONGEST_STEM)
    return folders.campaigns() / (stem + folders.SUFFIX)


def locate(name_or_path: str) -> Path:
    """Return the file that a name or a path on the command line stands for."""
    path = Path(name_or_path)
    if path.suffix == folders.SUFFIX and len(path.parts) == 1 and not path.exists():
        return kept if (kept := folders.campaigns() / path).exists() else path.absolute()
    if _is_path(path):
        return path.absolute()
    found = path_for(name_or_path)
    if found.stem != name_or_path and found.exists():  # several names come to this file name
        with closing(CampaignFile(found)) as file:
            if (name := file.document("name", str, found.stem)) != name_or_path.strip():
                raise Refused(f"“{name_or_path}” would share a file with “{name}”.")
    return found


def name_meant(name_or_path: str) -> str:
    path = Path(name_or_path)
    return path.stem if _is_path(path) else limits.NAME.check(name_or_path)


def campaigns() -> list[Path]:
    found = folders.campaigns().glob(f"*{folders.SUFFIX}")
    return sorted(found, key=lambda path: naturally(path.stem))


def create(name: str, setup: Iterable[Command] = (), calendar: Calendar | None = None) -> Path:
    path = path_for(name)
    Campaign.create(path, limits.NAME.check(name), setup, calendar)
    backups.retire(path, datetime.now())
    return path


def restore(backup: backups.Backup) -> Work[Path]:
    """Make a new campaign from a backup, and return its path. Nothing is overwritten."""
    with closing(CampaignFile(backup.path)) as source:
        source.check()
        name = unused_name(source.document("name", str, ""), f" (backup of {backup.made:%Y-%m-%d})")
        path = path_for(name)
        with explained(path, NotSaved), replacing(path) as scratch:
            yield from write_current(source, scratch)
            with closing(Database.draft(path, scratch)) as restored, restored.writing():
                restored.put_document("name", name)
            discard_rollback(path)
    backups.retire(path, datetime.now())
    return path


def renamed_path(path: Path, name: str) -> Path:
    target = path.with_name(path_for(name).name)
    if target.exists() and not target.samefile(path):
        raise Exists(target)
    return target


def move(path: Path, target: Path) -> None:
    """Move a closed campaign, and let its backups follow."""
    with explained(path, NotSaved):
        rename(path, target)
    backups.follow(path, target)


def _is_path(path: Path) -> bool:
    is_file = os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on an overlong name)
    # Each of them, since Windows drops "nowhere/.." without looking.
    in_a_folder = len(path.parts) > 1 and all(map(os.path.isdir, path.parents))
    return is_file or in_a_folder or path.suffix == folders.SUFFIX or path.is_absolute()


def unused_name(name: str, ending: str = "") -> str:
    """Return a name that no campaign has, made from `name`, `ending` and perhaps a number.

    `name` is cut short if need be, so that the result fits both a name and a file's name.
    """
    room = len(ending) + _ROOM_FOR_A_NUMBER
    start = _cut(name[: limits.NAME.most - room], _LONGEST_STEM - room) + ending
    names = (start if number == 1 else f"{start} {number}" for number in count(1))
    return next(each for each in names if not path_for(each).exists())


def _cut(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode(errors="ignore")
