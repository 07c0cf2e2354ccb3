"""Bringing what an earlier version kept to where this one keeps it.

Each file moves whole or not at all, and whatever is left is tried again at the next start.
"""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from tracker.storage import backups, folders
from tracker.storage.atomic import replacing, write_whole
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.errors import InUse, StorageError
from tracker.storage.interrupted_save import discard_rollback, rollback_file
from tracker.storage.lock import Lock
from tracker.storage.preferences import Preferences

_IN_THE_STORE = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/wayworn"
_BY_KEY = re.compile(r".+-[0-9a-f]{8}( deleted .+|\.saving)?")  # as locks and backups are named
_PATIENCE = 1  # second
_FORWARDING = "moved-to.txt"  # in a folder of backups that has yet to follow its campaign


class MoveReport(NamedTuple):
    """Which campaigns were moved, and what the GM should be told."""

    moved: dict[Path, Path]
    remarks: list[str]  # what the GM should know

    def where_now(self, campaign: str | None) -> str | None:
        """Return the new path of a campaign that was named before the move, if it has moved."""
        moved = self.moved.get(Path(campaign).absolute()) if campaign else None
        return str(moved) if moved else campaign

    @contextmanager
    def trying(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (OSError, InUse) as error:
            why = error.strerror if isinstance(error, OSError) else "it is in use"
            self.remarks.append(
                f"“{path}” could not be moved to “{folders.campaigns()}”: {why}. If it"
                " is open in another Wayworn, close that. It is tried again at each start."
            )


def move_old_files() -> MoveReport:
    report, emptied = MoveReport({}, []), []
    for old in () if folders.chosen_home() else _old_homes():
        with report.trying(old):
            _empty(old, report)
            emptied.append(old)
    for old in emptied:  # once all have moved, since the preferences may have come from any
        _follow_last_opened(old, report.moved)
    for note in list(folders.backups().glob(f"*/{_FORWARDING}")):
        with report.trying(note.parent):
            _forward(note)
    if folders.SYSTEM == "darwin":
        for campaign in folders.campaigns().glob(f"*{folders.SUFFIX}"):
            adopt_backups(campaign)
        if last := Preferences.load().last_campaign:
            adopt_backups(Path(last))
    return report


def adopt_backups(campaign: Path) -> None:
    """On a Mac, merge the backups that version 1.0 kept for each spelling of this path."""
    if folders.SYSTEM == "darwin":
        path = campaign.resolve()
        for spelling in {str(path), normalize("NFC", str(path)), normalize("NFD", str(path))}:
            with suppress(OSError):  # they can still be restored from where they are
                old = folders.backups() / folders.key_as_spelled(Path(spelling))
                _merge(old, backups.folder_of(campaign))


def _old_homes() -> list[Path]:
    """List the folders that an earlier version may have used on this system.

    The one last played in comes first, so that it keeps its names and its preferences.
    """
    homes = {"win32": _on_windows, "darwin": _on_a_mac}.get(folders.SYSTEM, list)()
    ours = folders.campaigns().resolve()
    found = {home: None for home in homes if home.is_dir() and home.resolve() != ours}
    return sorted(found, key=_last_played, reverse=True)


def _on_windows() -> list[Path]:
    """List the folder of version 2.0, which may also be a clone, and those of version 1.0."""
    local = os.environ.get("LOCALAPPDATA")
    in_app_data = [Path(local, "wayworn"), *Path(local).glob(_IN_THE_STORE)] if local else []
    return [Path.home() / "Wayworn", *in_app_data]


def _on_a_mac() -> list[Path]:
    """List where a start from a terminal with XDG variables put things. The Finder sets none."""
    chosen = (os.environ.get(name, "").strip() for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"))
    usual = Path.home() / ".local" / "share", Path.home() / ".config"
    return [base / "wayworn" for base in (*(Path(each) for each in chosen if each), *usual)]


def _last_played(home: Path) -> float:
    with suppress(OSError, ValueError):
        return max(path.stat().st_mtime for path in home.glob(f"*{folders.SUFFIX}"))
    return 0


def _empty(old: Path, report: MoveReport) -> None:
    """Move Wayworn's own files out of a folder, and touch no others."""
    folders.campaigns().mkdir(parents=True, exist_ok=True)
    preferences = old / folders.preferences_file().name
    if preferences.exists() and not folders.preferences_file().exists():
        with report.trying(preferences):
            _carry(preferences, folders.preferences_file())
    for campaign in sorted(old.glob(f"*{folders.SUFFIX}")):
        with report.trying(campaign):
            target = report.moved[campaign] = _move(campaign)
            if target.name != campaign.name:
                report.remarks.append(f"“{campaign}” is now “{target}”, as its name was taken.")
            elif old.is_symlink():  # as into a folder that is synced
                report.remarks.append(f"“{old.resolve() / campaign.name}” is now “{target}”.")
    if (words := old / folders.unsaved_words_file().name).exists():
        with report.trying(words):
            _add_unsaved_words(words)
    _move_backups(old, report)
    if not any(old.glob(f"*{folders.SUFFIX}")):
        _delete_locks(old)
    for folder in (old / "backups", old / "locks", old):
        with suppress(OSError):  # it goes only if it is empty
            folder.rmdir()


def _move_backups(old: Path, report: MoveReport) -> None:
    """Move all backups but those of a campaign left behind, whose window may still add to them."""
    left = {key for campaign in old.glob(f"*{folders.SUFFIX}") for key in _keys_of(campaign)}
    for folder in sorted(filter(_holds_backups, (old / "backups").glob("*"))):
        if folder.name not in left:
            with report.trying(folder):
                _merge(folder, folders.backups() / folder.name)


def _delete_locks(old: Path) -> None:
    for lock in (old / "locks").glob("*"):
        if _BY_KEY.fullmatch(lock.name):
            with suppress(OSError):
                lock.unlink()


def _keys_of(campaign: Path) -> set[str]:
    return {folders.key_for(campaign), folders.key_as_spelled(campaign.resolve())}


def _holds_backups(folder: Path) -> bool:
    ours = f"*{folders.SUFFIX}", backups.ORIGIN, _FORWARDING
    return bool(_BY_KEY.fullmatch(folder.name)) and any(any(folder.glob(each)) for each in ours)


def _add_unsaved_words(old: Path) -> None:
    ours = folders.unsaved_words_file()
    with closing(Lock(ours, _PATIENCE)):
        write_whole(ours, b"\n".join(path.read_bytes() for path in (old, ours) if path.exists()))
    old.unlink()


def _move(campaign: Path) -> Path:
    with suppress(StorageError), closing(CampaignFile(campaign)):
        pass  # opening it has rolled back any save that a crash cut short
    names = (campaign.stem if n == 1 else f"{campaign.stem} {n}" for n in count(1))
    paths = (folders.campaigns() / f"{name}{folders.SUFFIX}" for name in names)
    target = next(path for path in paths if not path.exists())
    backups.retire(target, datetime.now())  # those of a campaign that once had that name
    # Its backups learn where it is going first, so that they can follow even after a crash.
    keys, homes = _keys_of(campaign), (campaign.parent / "backups", folders.backups())
    notes = [home / key / _FORWARDING for home in homes for key in keys if (home / key).is_dir()]
    try:
        for note in notes:
            write_whole(note, os.fsencode(target))
        discard_rollback(target)
        _carry(campaign, target)
    except OSError:
        for note in notes:
            note.unlink(missing_ok=True)
        raise
    if (journal := rollback_file(campaign)).exists():  # it could not be rolled back
        _carry(journal, rollback_file(target))
    return target


def _follow_last_opened(old: Path, moved: dict[Path, Path]) -> None:
    """Point the preference for the last campaign at its new place.

    The Store's Python recorded a path at which the file never really was.
    """
    preferences = Preferences.load()
    last = Path(preferences.last_campaign)
    target = moved.get(old / last.name, folders.campaigns() / last.name)
    was_there = last.parent in (old, Path(os.environ.get("LOCALAPPDATA", old), "wayworn"))
    has_left = not (last.exists() or (old / last.name).exists())
    if was_there and has_left and target.exists():
        preferences.last_campaign = str(target)
        preferences.save()


def _forward(note: Path) -> None:
    campaign = Path(os.fsdecode(note.read_bytes()))
    _merge(note.parent, backups.folder_of(campaign))
    backups.note_origin(campaign)
    (backups.folder_of(campaign) / _FORWARDING).unlink()


def _merge(folder: Path, target: Path) -> None:
    """Move a folder's backups into another. Any that the target has already stay behind."""
    if not folder.is_dir() or (target.exists() and folder.samefile(target)):
        return
    target.mkdir(parents=True, exist_ok=True)
    for path in sorted(folder.iterdir(), key=lambda path: path.name == _FORWARDING):
        if not (target / path.name).exists():
            _carry(path, target / path.name)
        elif path.name in (backups.ORIGIN, _FORWARDING):
            path.unlink()
    with suppress(OSError):
        folder.rmdir()


def _carry(source: Path, target: Path) -> None:
    """Move a file whole or not at all, even across drives.

    `shutil.move` can leave half a file, and copies one that is in use.
    """
    try:
        source.rename(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        with replacing(target) as scratch:
            shutil.copyfile(source, scratch)
        try:
            source.unlink()
        except OSError:
            target.unlink()
            raise
