"""Making backups, and keeping for good whatever is about to be displaced."""

from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from tracker.engine.progress import Work, finish, part_of
from tracker.storage import backups
from tracker.storage.atomic import PARTIAL, copy_bytes, delete, rename, replacing
from tracker.storage.backup_contents import restorable_in, revision_in, running_backup
from tracker.storage.backups import Backup, Reason
from tracker.storage.campaign_file import CampaignFile, Statement
from tracker.storage.database import Database, Revision, connect, explained
from tracker.storage.errors import Damaged, NotRescued, NotSaved, StorageError
from tracker.storage.interrupted_save import discard_rollback


class Safekeeping:
    """The backups of one campaign, from opening it to closing it.

    Numbered backups are made now and then, and never change. The running backup is given each save
    at once, so that the last action outlasts both a crash and another copy taking the file's place.
    """

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._folder = backups.folder_of(file.path)
        self._running = backups.running_path(self._folder)
        self._new_sitting = True
        self._could_not_copy = False

    def follow_save(self) -> None:
        """Give the running backup the save just made. That save stands even if this fails."""
        if not self._update_running_backup() and not self._could_not_copy:
            try:
                with explained(self._folder, NotSaved):
                    finish(self._renew_running_backup())
            except StorageError:
                self._could_not_copy = True  # the next `back_up` tries again, and says why not

    def back_up(self, now: datetime) -> Work[None]:
        """Make a backup, unless the newest already holds this revision, and thin the old ones."""
        file, folder = self._file, self._folder
        file.check()
        yield 0
        with explained(folder, NotSaved):
            yield from self.keep_displaced_play()
            if not self._update_running_backup():
                yield from part_of(self._renew_running_backup(), 0, 0.5)
            self._could_not_copy = False
            backups.note_origin(file.path)
            revision = file.revision  # which the backup holds, or one later still
            yield from part_of(self._add(file.path, revision, file.copying, now, None), 0.5, 1)
            file.forget_writes_before(revision)
            spare = [backup.path for backup in backups.surplus(backups.backups_in(folder))]
            for path in [*spare, *folder.glob(f".*{PARTIAL}")]:
                delete(path)
                yield 1

    def keep_before_upgrade(self, now: datetime) -> Work[None]:
        file = self._file
        file.check()
        yield 0
        with explained(self._folder, NotSaved):
            yield from self._add(file.path, file.revision, file.copying, now, Reason.UPGRADE)

    def keep_displaced_play(self) -> Work[Backup | None]:
        """Keep for good each backup of play that the file lacks, since another copy replaced it.

        Returns the latest play on this computer if it is among them, unless the GM chose to save
        a copy over it.
        """
        with explained(self._folder, NotSaved):
            self._number_displaced_running_backup()
            for backup in backups.backups_in(self._folder):
                if backup.can_be_thinned and (revision := revision_in(backup)):
                    if self._has_play_of(revision):
                        break
                    backups.keep_for_good(backup, Reason.REPLACED)
                    yield 0
        played = (b for b in backups.backups_in(self._folder) if b.kept is not Reason.UPGRADE)
        latest = next(played, None)
        is_rescued = latest and latest.kept in (Reason.REPLACED, Reason.DAMAGED)
        return latest if latest and is_rescued and self._is_displaced(latest) else None

    def rescue(self, now: datetime, reason: Reason) -> Work[None]:
        """Keep the campaign as it was played, although its file has been taken from under it."""
        with explained(backups.folder_of(self._file.path), NotSaved):
            yield from self._add(self._file.path, self._file.revision, self._rebuild, now, reason)

    def save_copy(self, target: Path, now: datetime) -> Work[None]:
        """Copy the campaign to `target`.

        Whatever was there goes into its own backups first, unless the copy holds all of it.
        """
        self._file.check()
        with explained(target, NotSaved), replacing(target) as scratch:
            yield from part_of(self._file.copying(scratch), 0, 0.5)
            revision = None
            with suppress(StorageError), closing(CampaignFile(target)) as other:
                revision = other.revision
            if target.exists() and not (revision and self._file.descends_from(revision)):
                write = partial(copy_bytes, target)
                keeping = self._add(target, revision, write, now, Reason.OVERWRITTEN)
                yield from part_of(keeping, 0.5, 1)
            discard_rollback(target)

    def _add(
        self,
        campaign: Path,
        revision: Revision | None,
        write: Callable[[Path], Work[None]],
        now: datetime,
        kept: Reason | None,
    ) -> Work[None]:
        for newest in backups.backups_of(campaign)[:1]:
            if revision and revision_in(newest) == revision:
                yield 0
                if not revision_in(newest, check=True):
                    break
                if kept:
                    backups.keep_for_good(newest, kept)
                return
        backup = backups.next_backup(campaign, now, kept, self._new_sitting)
        with replacing(backup.path) as scratch:
            yield from write(scratch)
        self._new_sitting &= campaign != self._file.path

    def _is_displaced(self, backup: Backup) -> bool:
        revision = revision_in(backup)
        return revision is not None and not self._has_play_of(revision)

    def _has_play_of(self, revision: Revision) -> bool:
        """Return whether the file has all that was played by then. An upgrade is not play."""
        if self._file.descends_from(revision):
            return True
        before = revision._replace(number=revision.number - 1)
        upgraded = (b for b in backups.backups_in(self._folder) if b.kept is Reason.UPGRADE)
        return self._file.descends_from(before) and before in map(revision_in, upgraded)

    def _number_displaced_running_backup(self) -> None:
        running = running_backup(self._folder)
        if running and self._is_displaced(running):
            kept = backups.next_backup(self._file.path, running.made, Reason.REPLACED, False)
            rename(running.path, kept.path)

    def _update_running_backup(self) -> bool:
        """Repeat in the running backup the saves that it lacks. False if that cannot be done."""
        with suppress(StorageError), explained(self._running):
            copy = Database(self._running, connect(self._running, "mode=rw"))
            with closing(copy):
                if (writes := self._file.writes_since(copy.read_revision())) is not None:
                    copy.rows("PRAGMA synchronous = NORMAL")
                    finish(_repeat(writes, copy))
                    return True
        return False

    def _renew_running_backup(self) -> Work[None]:
        self._folder.mkdir(parents=True, exist_ok=True)
        backups.note_origin(self._file.path)
        self._number_displaced_running_backup()
        with replacing(self._running) as scratch:
            yield from self._file.copying(scratch)
            discard_rollback(self._running)

    def _rebuild(self, scratch: Path) -> Work[None]:
        """Write the campaign as it was played to `scratch`, without reading the file at its path.

        It is built from a backup and each save since or, failing that, from a file that is still
        held open.
        """
        file = self._file
        for base in restorable_in(self._folder):
            revision = revision_in(base)
            if revision and (writes := file.writes_since(revision)) is not None:
                with suppress(Damaged):
                    yield from copy_bytes(base.path, scratch)
                    with closing(Database.draft(base.path, scratch)) as copy:
                        copy.check()
                        copy.rows("PRAGMA journal_mode = MEMORY")  # a statement may roll back
                        yield from _repeat(writes, copy)
                    return
            yield 0
        if not file.is_unlinked:
            raise NotRescued(file.path)
        delete(scratch)
        with closing(file.copy_into(Database.draft(file.path, scratch))) as copy:
            copy.check()


def _repeat(writes: list[Statement], copy: Database) -> Work[None]:
    copy.rows("PRAGMA foreign_keys = ON")  # as when they were written
    with copy.writing():
        for sql, rows in writes:
            copy.run_many(sql, rows)
            yield 1
