"""A save that a crash cut short, and what a sync tool may do before the next start."""

import shutil
from contextlib import closing

import pytest

from tests.helpers import entries, hit
from tracker.campaign.campaign import Campaign
from tracker.campaign.upgrade import snapshot
from tracker.engine.model.commands import AddNote
from tracker.storage import backups, folders
from tracker.storage.interrupted_save import rollback_file
from tracker.storage.journal import Journal

PAGE, HEADER = 4096, 28  # bytes


def crash_while_saving(campaign, monkeypatch, *commands):
    """Leave the save's rollback file in place. Return the file before the save, and after it."""
    path, rollback = campaign.path, rollback_file(campaign.path)
    before, forget, headers = path.read_bytes(), campaign.kept_dice.forget_before, []
    # SQLite then writes the rollback file's header at once, and ends the save by wiping only that.
    campaign._database.rows("PRAGMA journal_mode = PERSIST")
    campaign._database.rows("PRAGMA synchronous = OFF")

    def read_the_header(day):
        headers.append(rollback.read_bytes()[:HEADER])
        forget(day)

    monkeypatch.setattr(campaign.kept_dice, "forget_before", read_the_header)
    campaign.do(*commands)
    campaign.close()
    rollback.write_bytes(headers[0] + rollback.read_bytes()[HEADER:])
    assert any(headers[0][:8])  # SQLite's mark, without which it would ignore the file
    return before, path.read_bytes()


def with_notes(path, count, tmp_path):
    """A copy that has been played on elsewhere."""
    with closing(Campaign(shutil.copyfile(path, tmp_path / "elsewhere.wayworn"))) as other:
        for number in range(count):
            other.do(AddNote(f"note {number}"))
        return other.path, entries(other)


@pytest.mark.parametrize("notes", [0, 1, 2, 41])
@pytest.mark.parametrize("saves_before", [0, 3])
def test_a_copy_that_arrives_afterwards_stays_whole(
    campaign, monkeypatch, tmp_path, notes, saves_before
):
    other, played = with_notes(campaign.path, notes, tmp_path)
    for _ in range(saves_before):
        campaign.do(hit("Ada", 1))
    crash_while_saving(campaign, monkeypatch, hit("Ada", 3))
    shutil.copyfile(other, campaign.path)
    with closing(Campaign(campaign.path)) as opened:
        assert entries(opened) == played
    assert campaign.path.read_bytes() == other.read_bytes()


def test_export_spares_it_too(campaign, monkeypatch, tmp_path):
    other, _ = with_notes(campaign.path, 41, tmp_path)
    crash_while_saving(campaign, monkeypatch, hit("Ada", 3))
    shutil.copyfile(other, campaign.path)
    with closing(snapshot(campaign.path)) as copy:
        assert Journal(copy).latest.command.text == "note 40"


@pytest.mark.parametrize("saves_before", [0, 1])
def test_our_own_save_is_all_there_or_not_at_all_wherever_it_stopped(
    campaign, monkeypatch, saves_before
):
    for _ in range(saves_before):
        campaign.do(hit("Ada", 1))
    path = campaign.path
    before, after = crash_while_saving(campaign, monkeypatch, hit("Ada", 20, "dex"))
    rollback = rollback_file(path).read_bytes()
    for written in range(0, len(after) + 1, PAGE):
        path.write_bytes(after[:written] + before[written:])
        rollback_file(path).write_bytes(rollback)
        Campaign(path).close()
        assert path.read_bytes() in (before, after)


def test_a_first_save_of_which_there_is_no_note_is_undone_and_both_outcomes_are_kept(
    campaign, monkeypatch
):
    path = campaign.path
    before, after = crash_while_saving(campaign, monkeypatch, hit("Ada", 20, "dex"))
    rollback = rollback_file(path).read_bytes()
    shutil.rmtree(folders.locks())  # as on another computer
    for written in range(0, len(after) + 1, PAGE):
        path.write_bytes(after[:written] + before[written:])
        rollback_file(path).write_bytes(rollback)
        Campaign(path).close()
        assert path.read_bytes() == before
    kept = [b.path.read_bytes() for b in backups.backups_of(path) if b.kept == "interrupted"]
    assert kept[:2] == [before, after]


def test_a_save_in_progress_is_not_taken_for_a_crash(campaign):
    with campaign._database.writing():
        campaign._database.put_document("name", "Renamed")
        snapshot(campaign.path).close()
        assert rollback_file(campaign.path).exists()


def test_a_later_save_that_was_all_written_is_known_for_our_own(campaign, monkeypatch):
    campaign.do(hit("Ada", 1))
    before, _ = crash_while_saving(campaign, monkeypatch, hit("Ada", 3))
    shutil.rmtree(folders.locks())
    Campaign(campaign.path).close()
    assert campaign.path.read_bytes() == before
    assert not any(backup.kept == "interrupted" for backup in backups.backups_of(campaign.path))
