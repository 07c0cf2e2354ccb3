"""What the backups hold, and so which can be restored."""

from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from tracker.engine.model.state import State
from tracker.engine.progress import Work
from tracker.storage.backups import Backup, backups_in, folder_of, running_path
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.database import Revision
from tracker.storage.errors import StorageError
from tracker.storage.journal import Journal
from tracker.storage.upgrades import format_1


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
