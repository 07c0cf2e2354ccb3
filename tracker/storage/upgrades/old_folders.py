"""Moving campaigns from the folders in which versions 1.0 and 2.0 kept them.

Each folder is emptied once. A file moves whole or not at all, and a failure is tried again.
"""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from tracker.storage import backups, folders
from tracker.storage.atomic import delete, rename, replacing, write_whole
from tracker.storage.interrupted_save import discard_rollback, rollback_file
from tracker.storage.preferences import Preferences

_IN_THE_STORE = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/wayworn"
_CAMPAIGNS = f"*{folders.SUFFIX}"


def move_old_files() -> list[str]:
    """Empty each old folder that has not been looked in yet. Return what the GM should be told."""
    ours, homes, remarks = folders.campaigns(), _old_homes(), list[str]()
    record, emptied, moved = ours / "old-folders-emptied.txt", list[bytes](), dict[str, Path]()
    with suppress(OSError):
        emptied = record.read_bytes().splitlines()
    for old in sorted(homes, key=_last_played, reverse=True):  # the latest keeps its names
        if os.fsencode(old) in emptied:
            continue
        try:
            if old.is_dir() and old.resolve() != ours.resolve():
                _move_the_rest(old)
                for campaign in sorted(old.glob(_CAMPAIGNS)):
                    target = _move_campaign(campaign)
                    moved.setdefault(campaign.name, target)
                    remarks.append(f"“{campaign}” has moved, with its backups, to “{target}”.")
        except OSError as error:
            remarks.append(
                f"Not all of “{old}” could be moved to “{ours}”: {error.strerror}. If an older"
                " Wayworn is open, close it. The move is tried again at the next start."
            )
        else:
            emptied.append(os.fsencode(old))
            with suppress(OSError):
                ours.mkdir(parents=True, exist_ok=True)
                write_whole(record, b"\n".join(emptied))
    if moved:
        _follow_last_opened(moved)
    return remarks


def _old_homes() -> list[Path]:
    if folders.chosen_home():
        return []
    if folders.SYSTEM == "win32":
        local = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
        return [Path.home() / "Wayworn", local / "wayworn", *local.glob(_IN_THE_STORE)]
    if folders.SYSTEM == "darwin":  # where a start from a terminal with XDG variables put things
        chosen = (os.environ.get(f"XDG_{kind}_HOME", "").strip() for kind in ("DATA", "CONFIG"))
        usual = Path.home() / ".local" / "share", Path.home() / ".config"
        return [base / "wayworn" for base in (*(Path(each) for each in chosen if each), *usual)]
    return []


def _last_played(home: Path) -> float:
    return max(map(os.path.getmtime, filter(Path.exists, home.glob(_CAMPAIGNS))), default=0)


def _move_the_rest(old: Path) -> None:
    """Move the backups, preferences and unsaved words, and no more: the folder may be a clone."""
    folders.campaigns().mkdir(parents=True, exist_ok=True)
    for folder in {backup.parent for backup in old.glob(f"backups/*/{_CAMPAIGNS}")}:
        # Its backups go last, since they are how a later start would find this folder again.
        for path in sorted(folder.iterdir(), key=lambda path: path.suffix == folders.SUFFIX):
            _carry(path, folders.backups() / folder.name / path.name)
    _carry(old / folders.preferences_file().name, folders.preferences_file())
    ours = folders.unsaved_words_file()
    if (words := old / ours.name).exists():
        write_whole(ours, b"\n".join(path.read_bytes() for path in (words, ours) if path.exists()))
        delete(words)


def _move_campaign(campaign: Path) -> Path:
    names = (campaign.stem if n == 1 else f"{campaign.stem} {n}" for n in count(1))
    paths = (folders.campaigns() / f"{name}{folders.SUFFIX}" for name in names)
    target = next(path for path in paths if not path.exists())
    discard_rollback(target)
    if rollback_file(campaign).exists():  # copied, so that neither file is ever without it
        shutil.copyfile(rollback_file(campaign), rollback_file(target))
    _carry(campaign, target)
    discard_rollback(campaign)
    backups.follow(campaign, target)
    return target


def _follow_last_opened(moved: dict[str, Path]) -> None:
    """Find the last campaign by its name, since the Store's Python recorded a false path."""
    preferences = Preferences.load()
    last = Path(preferences.last_campaign)
    if last.name in moved and not last.exists():
        preferences.last_campaign = str(moved[last.name])
        preferences.save()


def _carry(source: Path, target: Path) -> None:
    """Move a file whole, even across drives, unless it is missing or its place is taken."""
    if not source.is_file() or target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        rename(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:  # `shutil.move` would copy a file that is in use
            raise
        with replacing(target) as scratch:
            shutil.copyfile(source, scratch)
        try:
            delete(source)
        except OSError:
            delete(target)  # or each start would add another copy
            raise
