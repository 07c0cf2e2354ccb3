"""Making backups, and keeping for good whatever is about to be displaced."""

from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from tracker.engine.progress import Work, part_of
from tracker.storage import backups
from tracker.storage.atomic import PARTIAL, copy_bytes, replacing
from tracker.storage.backups import Reason
from tracker.storage.campaign_file import CampaignFile, Revision, Statement, discard_stale_journal
from tracker.storage.database import Database, explained
from tracker.storage.errors import Damaged, NotRescued, NotSaved, StorageError


class Safekeeping:
    """For one campaign, from opening it to closing it."""

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._new_sitting = True

    def back_up(self, now: datetime, kept: Reason | None = None) -> Work[None]:
        """Make a backup, unless the newest already holds this revision."""
        file, folder = self._file, backups.folder_of(self._file.path)
        file.check_not_replaced()
        file.check()
        yield 0
        with explained(folder, NotSaved):
            backups.note_origin(file.path)
            yield from self._keep_displaced()
            revision = file.revision  # which the backup holds, or one later still
            yield from self._add(file.path, revision, file.copying, now, kept)
            file.forget_writes_before(revision)
            spare = [backup.path for backup in backups.surplus(backups.backups_in(folder))]
            for path in [*spare, *folder.glob(f".*{PARTIAL}")]:
                path.unlink()
                yield 1

    def rescue(self, now: datetime, reason: Reason) -> Work[None]:
        """Keep the campaign as it was played, although its file has been taken from under it."""
        with explained(backups.folder_of(self._file.path), NotSaved):
            yield from self._add(self._file.path, self._file.revision, self._rebuild, now, reason)

    def save_copy(self, target: Path, now: datetime) -> Work[None]:
        """Whatever was at `target` goes into its backups, unless the copy holds all of it."""
        self._file.check_not_replaced()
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
            discard_stale_journal(target)

    def _add(
        self,
        campaign: Path,
        revision: Revision | None,
        write: Callable[[Path], Work[None]],
        now: datetime,
        kept: Reason | None,
    ) -> Work[None]:
        for newest in backups.backups_of(campaign)[:1]:
            if revision and backups.revision_in(newest) == revision:
                yield 0
                if not backups.revision_in(newest, check=True):
                    break
                if kept:
                    backups.keep_for_good(newest, kept)
                return
        backup = backups.next_backup(campaign, now, kept, self._new_sitting)
        with replacing(backup.path) as scratch:
            yield from write(scratch)
        self._new_sitting &= campaign != self._file.path

    def _keep_displaced(self) -> Work[None]:
        """Backups of play that the file does not hold: it was replaced, even if while closed."""
        for backup in backups.backups_of(self._file.path):
            if backup.can_be_thinned and (revision := backups.revision_in(backup)):
                if self._file.descends_from(revision):
                    return
                backups.keep_for_good(backup, Reason.REPLACED)
                yield 0

    def _rebuild(self, scratch: Path) -> Work[None]:
        """From a backup and each write since or, failing that, from a file that is still held."""
        file = self._file
        for base in backups.backups_of(file.path):
            revision = backups.revision_in(base)
            if revision and (writes := file.writes_since(revision)) is not None:
                with suppress(Damaged):
                    yield from copy_bytes(base.path, scratch)
                    yield from _replay(writes, Database.draft(base.path, scratch))
                    return
            yield 0
        if not file.is_unlinked:
            raise NotRescued(file.path)
        scratch.unlink(missing_ok=True)
        with closing(file.copy_into(Database.draft(file.path, scratch))) as copy:
            copy.check()


def _replay(writes: list[Statement], copy: Database) -> Work[None]:
    with closing(copy):
        copy.check()
        copy.rows("PRAGMA journal_mode = MEMORY")  # a statement may need its own rollback
        copy.rows("PRAGMA foreign_keys = ON")  # as when they were written
        with copy.writing():
            for sql, rows in writes:
                copy.run_many(sql, rows)
                yield 1
