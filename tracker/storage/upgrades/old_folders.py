"""Moving campaigns from the folders in which versions 1.0 and 2.0 kept them.

Each folder is emptied once. A file moves whole or not at all, and a failure is tried again.
"""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from tracker.storage import backups, folders
from tracker.storage.atomic import delete, patiently, replacing, write_whole
from tracker.storage.interrupted_save import discard_rollback, rollback_file
from tracker.storage.preferences import Preferences

_IN_THE_STORE = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/wayworn"
_CAMPAIGNS = f"*{folders.SUFFIX}"


@dataclass
class MoveReport:
    """Which campaigns were moved, and what the GM should be told."""

    moved: dict[Path, Path] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    failures: int = 0

    def where_now(self, campaign: str | None) -> str | None:
        """Return the new path of a campaign that was named before the move, if it has moved."""
        moved = self.moved.get(Path(campaign).absolute()) if campaign else None
        return str(moved) if moved else campaign

    @contextmanager
    def trying(self, path: Path) -> Iterator[None]:
        """Report a failure to move this path, so that it holds up nothing else."""
        try:
            yield
        except OSError as error:
            self.failures += 1
            self.remarks.append(
                f"“{path}” could not be moved to “{folders.campaigns()}”: {error.strerror}. If an"
                " older Wayworn is open, close it. The move is tried again at the next start."
            )


def move_old_files() -> MoveReport:
    """Empty each old folder that has not been looked in yet."""
    ours, homes, report = folders.campaigns(), _old_homes(), MoveReport()
    record, emptied = ours / "old-folders-emptied.txt", list[bytes]()
    with suppress(OSError):
        emptied = record.read_bytes().splitlines()
    waiting = (old for old in homes if os.fsencode(old) not in emptied)
    for old in sorted(waiting, key=_last_played, reverse=True):  # the latest keeps its names
        failures = report.failures
        with report.trying(old):
            if old.is_dir() and old.resolve() != ours.resolve():
                _empty(old, report)
        is_unplugged = old.is_symlink() and not old.exists()
        if report.failures == failures and not is_unplugged:
            emptied.append(os.fsencode(old))
            with suppress(OSError):
                ours.mkdir(parents=True, exist_ok=True)
                write_whole(record, b"\n".join(emptied))
    if report.moved:
        _follow_last_opened(homes, report.moved)
    return report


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


def _empty(old: Path, report: MoveReport) -> None:
    """Move Wayworn's own files out of a folder, and no others: it may be a clone."""
    folders.campaigns().mkdir(parents=True, exist_ok=True)
    preferences = old / folders.preferences_file().name
    if preferences.exists() and not folders.preferences_file().exists():
        _carry(preferences, folders.preferences_file())
    for campaign in sorted(old.glob(_CAMPAIGNS)):
        with report.trying(campaign):
            _move_backups(old / "backups" / folders.key_for(campaign))
            target = report.moved[campaign] = _move_campaign(campaign)
            report.remarks.append(f"“{campaign}” has moved to “{target}”.")
    if not any(old.glob(_CAMPAIGNS)):
        for folder in {backup.parent for backup in old.glob(f"backups/*/{_CAMPAIGNS}")}:
            _move_backups(folder)
    ours = folders.unsaved_words_file()
    if (words := old / ours.name).exists():
        write_whole(ours, b"\n".join(path.read_bytes() for path in (words, ours) if path.exists()))
        delete(words)


def _move_backups(folder: Path) -> None:
    # The backups themselves go last, since they are how a later start finds this folder again.
    for path in sorted(folder.glob("*"), key=lambda path: path.suffix == folders.SUFFIX):
        _carry(path, folders.backups() / folder.name / path.name)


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


def _follow_last_opened(homes: list[Path], moved: dict[Path, Path]) -> None:
    """Find the last campaign by its name, since the Store's Python recorded a false path."""
    preferences = Preferences.load()
    last = Path(preferences.last_campaign)
    target = next((target for source, target in moved.items() if source.name == last.name), None)
    if target and last.parent in homes and not last.exists():
        preferences.last_campaign = str(target)
        preferences.save()


def _carry(source: Path, target: Path) -> None:
    """Move a file whole or not at all, even across drives. It replaces any that is at `target`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        patiently(lambda: source.replace(target))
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
