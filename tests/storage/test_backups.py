import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from tests.helpers import PARTY, adding, corrected, entries, hit
from tests.storage.broken_files import overwrite_table
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.model.commands import AddNote, Night
from tracker.engine.model.land import Camp
from tracker.engine.progress import finish
from tracker.storage import backups, folders
from tracker.storage.backup_contents import newest_good, running_backup, state_in
from tracker.storage.backups import Reason
from tracker.storage.errors import Damaged, NotRescued, Replaced

NOTE_AND_DIE = """
import os, pathlib, sys
from tracker.campaign.campaign import Campaign
from tracker.engine.model.commands import AddNote
Campaign(pathlib.Path(sys.argv[1])).do(AddNote("the ferryman lies"))
os._exit(9)
"""
NOON = datetime(2030, 6, 1, 12)


def back_up(campaign, now=NOON):
    finish(campaign.safekeeping.back_up(now))


def an_evening(path, start=NOON, backups=15):
    with closing(Campaign(path)) as campaign:
        for tenth in range(backups):
            campaign.do(Night(Camp.SECURE))
            back_up(campaign, start + timedelta(minutes=10 * tenth))


def days_in_backups(path):
    return [state_in(backup).day for backup in backups.backups_of(path)]


def journal_of(backup):
    with closing(Campaign(finish(files.restore(backup)))) as restored:
        return entries(restored)


def kept(path):
    return [backup for backup in backups.backups_of(path) if backup.kept]


def test_a_backup_is_made_only_when_something_has_changed(campaign):
    back_up(campaign)
    back_up(campaign, NOON + timedelta(hours=1))
    campaign.do(hit("Ada", 3))
    back_up(campaign, NOON + timedelta(hours=2))
    made = backups.backups_of(campaign.path)
    assert [backup.made.hour for backup in made] == [14, 12]
    assert [state_in(backup).member("Ada").hp for backup in made] == [37, 40]


def test_three_years_of_evenings_thin_to_few_that_reach_far_back():
    left, ends = [], []
    for evening in range(1, 151):
        for number in range(32 * evening, 32 * evening + 20):
            left.insert(0, backups.Backup(number, NOON, None))
            spare = backups.surplus(left)
            left = [backup for backup in left if backup not in spare]
        ends.append(number)
    numbers = [backup.number for backup in left]
    assert len(numbers) < 60
    assert numbers[:10] == list(range(number, number - 10, -1))
    assert set(ends[-8:]) <= set(numbers)
    assert numbers[-1] < ends[32]


def test_the_clock_has_no_say_in_what_is_kept():
    def play(name, clock):
        path = files.create(name, adding(*PARTY))
        for week in range(6):
            an_evening(path, clock.get(week, NOON + timedelta(weeks=week)), backups=8)
        return days_in_backups(path)

    right = play("Right", {})
    assert play("Wrong", {2: datetime(2036, 1, 1), 4: datetime(1970, 1, 2)}) == right
    assert 10 < len(right) < 48


def test_the_latest_in_play_is_offered_whatever_the_dates(campaign):
    campaign.close()
    an_evening(campaign.path, NOON + timedelta(days=365), backups=1)
    an_evening(campaign.path, backups=3)
    assert state_in(finish(newest_good(campaign.path))).day == 5


def test_a_damaged_campaign_is_never_backed_up(campaign):
    campaign.close()
    overwrite_table(campaign.path)
    with closing(Campaign(campaign.path)) as damaged, pytest.raises(Damaged):
        back_up(damaged)
    assert backups.backups_of(campaign.path) == []


def test_the_newest_good_backup_opens_as_a_new_campaign(campaign):
    back_up(campaign)
    good = entries(campaign)
    campaign.do(hit("Ada", 3))
    back_up(campaign, NOON + timedelta(days=1))
    overwrite_table(backups.backups_of(campaign.path)[0].path)
    path = finish(files.restore(finish(newest_good(campaign.path))))
    with closing(Campaign(path)) as restored:
        assert (restored.name, entries(restored)) == ("Test (backup of 2030-06-01)", good)
    assert campaign.state.member("Ada").hp == 37


def test_a_save_in_the_middle_of_a_backup_is_in_it(campaign):
    work = campaign.safekeeping.back_up(NOON)
    while not next(work):  # until the copy is under way
        pass
    campaign.do(hit("Ada", 3))
    finish(work)
    assert journal_of(backups.backups_of(campaign.path)[0]) == entries(campaign)


def test_play_since_the_last_backup_outlasts_being_overwritten(campaign, tmp_path):
    shutil.copyfile(campaign.path, tmp_path / "older")
    back_up(campaign)
    campaign.do(hit("Ada", 20, "dex"), hit("Bram", 1))
    campaign.undo()
    campaign.do(hit("Ada", 2), AddNote("the ferryman lies"))
    campaign.accept(corrected(campaign, 3, hit("Ada", 3)))
    played = entries(campaign)
    shutil.copyfile(tmp_path / "older", campaign.path)
    with pytest.raises(Replaced):
        back_up(campaign)
    finish(campaign.safekeeping.rescue(NOON, Reason.REPLACED))
    campaign.close()
    an_evening(campaign.path, backups=40)
    [rescued] = kept(campaign.path)
    assert (rescued.kept, journal_of(rescued)) == (Reason.REPLACED, played)


def test_a_damaged_backup_is_not_taken_for_the_latest(campaign):
    back_up(campaign)
    overwrite_table(backups.backups_of(campaign.path)[0].path)
    back_up(campaign)
    assert journal_of(backups.backups_of(campaign.path)[0]) == entries(campaign)


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be replaced there")
def test_without_a_sound_backup_play_is_rescued_from_the_file_that_is_still_held(
    campaign, tmp_path
):
    shutil.copyfile(campaign.path, tmp_path / "older")
    back_up(campaign)
    overwrite_table(backups.backups_of(campaign.path)[0].path)
    campaign.do(AddNote("the ferryman lies"))
    backups.running_path(backups.folder_of(campaign.path)).unlink()
    (tmp_path / "older").replace(campaign.path)
    finish(campaign.safekeeping.rescue(NOON, Reason.REPLACED))
    assert journal_of(kept(campaign.path)[0])[-1].command.text == "the ferryman lies"


def test_with_nothing_to_build_on_a_rescue_says_so(campaign):
    with pytest.raises(NotRescued):
        finish(campaign.safekeeping.rescue(NOON, Reason.REPLACED))


def test_play_that_was_replaced_while_the_campaign_was_closed_is_kept(campaign, tmp_path):
    back_up(campaign)
    shutil.copyfile(campaign.path, tmp_path / "older")
    campaign.do(AddNote("the ferryman lies"))
    back_up(campaign)
    played = entries(campaign)
    campaign.close()
    shutil.copyfile(tmp_path / "older", campaign.path)
    an_evening(campaign.path, backups=40)
    assert [journal_of(backup) for backup in kept(campaign.path)] == [played]


def test_a_campaign_that_a_copy_is_saved_over_is_kept_with_its_backups(campaign):
    other = files.create("Other")
    an_evening(other, backups=3)
    with closing(Campaign(other)) as doomed:
        doomed.do(AddNote("in no backup yet"))
        played = entries(doomed)
    finish(campaign.save_copy(other))
    an_evening(other, backups=40)
    assert [backup.kept for backup in kept(other)] == [Reason.OVERWRITTEN, *[Reason.REPLACED] * 3]
    assert journal_of(kept(other)[0]) == played


def test_a_copy_saved_over_its_own_earlier_copy_displaces_nothing(campaign, tmp_path):
    for _ in range(2):
        campaign.do(hit("Ada", 3))
        finish(campaign.save_copy(tmp_path / "stick.wayworn"))
    assert backups.backups_of(tmp_path / "stick.wayworn") == []


@pytest.mark.parametrize("name", ["🐉" * 80, "W" * 80])
def test_the_longest_names_are_restored_again_and_again(name):
    path = files.create(name)
    an_evening(path, backups=1)
    [backup] = backups.backups_of(path)
    assert len({path, *(finish(files.restore(backup)) for _ in range(3))}) == 4


@pytest.mark.parametrize("has_a_backup", [False, True])
def test_the_last_action_outlasts_a_kill_and_an_older_copy(campaign, tmp_path, has_a_backup):
    if has_a_backup:
        back_up(campaign)
    campaign.close()
    path = campaign.path
    shutil.copyfile(path, tmp_path / "older")
    assert subprocess.run([sys.executable, "-c", NOTE_AND_DIE, path], check=False).returncode == 9
    shutil.copyfile(tmp_path / "older", path)
    assert journal_of(finish(newest_good(path)))[-1].command.text == "the ferryman lies"
    with closing(Campaign(path)) as older:
        older.do(hit("Ada", 1))  # before any backup has had time to look
    an_evening(path, backups=40)
    assert [journal_of(each)[-1].command.text for each in kept(path)] == ["the ferryman lies"]


def test_the_running_backup_follows_undo_corrections_and_settings(campaign):
    campaign.do(hit("Ada", 20, "dex"), hit("Bram", 1))
    campaign.undo()
    campaign.do(hit("Ada", 2), AddNote("the ferryman lies"))
    campaign.accept(corrected(campaign, 3, hit("Ada", 3)))
    campaign.set_name("Renamed")
    running = running_backup(backups.folder_of(campaign.path))
    with closing(Campaign(finish(files.restore(running)))) as restored:
        assert (entries(restored), restored.to_undo) == (entries(campaign), campaign.to_undo)
        assert restored.name.startswith("Renamed")


def test_the_running_backup_has_exactly_the_rows_of_the_campaign(campaign):
    def rows_in(path):
        with closing(sqlite3.connect(path)) as file:
            return sorted(file.iterdump())

    campaign.do(hit("Ada", 20, "dex"))
    campaign.undo()
    for _ in range(2):  # which deletes the undone entry, and all that refers to it
        campaign.do(AddNote("the ferryman lies"))
    assert rows_in(running_backup(backups.folder_of(campaign.path)).path) == rows_in(campaign.path)


def test_a_save_is_added_to_the_running_backup_and_not_copied_whole(campaign):
    campaign.do(hit("Ada", 1))
    running = running_backup(backups.folder_of(campaign.path)).path
    before = running.stat().st_ino
    campaign.do(hit("Ada", 1))
    assert running.stat().st_ino == before


def test_a_single_displaced_action_is_not_taken_for_an_upgrade(campaign, tmp_path):
    campaign.do(hit("Ada", 1))
    shutil.copyfile(campaign.path, tmp_path / "older")
    campaign.do(AddNote("the ferryman lies"))
    played = entries(campaign)
    campaign.close()
    with closing(Campaign(shutil.copyfile(tmp_path / "older", campaign.path))) as older:
        assert journal_of(finish(older.safekeeping.keep_displaced_play())) == played


def test_play_goes_on_while_no_backup_can_be_written_and_is_backed_up_once_one_can(campaign):
    folders.backups().write_text("not a folder")
    assert campaign.do(hit("Ada", 3))
    folders.backups().unlink()
    back_up(campaign)
    campaign.do(hit("Ada", 4))
    assert state_in(finish(newest_good(campaign.path))).member("Ada").hp == 33


def test_a_newer_copy_or_a_new_campaign_of_the_same_name_displaces_nothing(campaign, tmp_path):
    def displaced():
        with closing(Campaign(campaign.path)) as opened:
            return finish(opened.safekeeping.keep_displaced_play())

    campaign.do(hit("Ada", 3))
    campaign.close()
    an_evening(shutil.copyfile(campaign.path, tmp_path / "laptop.wayworn"), backups=1)
    shutil.copyfile(tmp_path / "laptop.wayworn", campaign.path)
    assert displaced() is None
    campaign.path.unlink()
    files.create("Test")
    assert displaced() is None


def test_a_copy_that_the_gm_saved_over_a_campaign_is_no_surprise(campaign):
    other = files.create("Other")
    an_evening(other, backups=1)
    finish(campaign.save_copy(other))
    with closing(Campaign(other)) as opened:
        assert finish(opened.safekeeping.keep_displaced_play()) is None
