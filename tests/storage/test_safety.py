import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path

import pytest

from tests.helpers import ODD_NAME, entries, hit
from tests.storage.broken_files import BREAKS, overwrite_table, run_sql, snapshot
from tracker.campaign import files, upgrade
from tracker.campaign.campaign import Campaign
from tracker.cli import main
from tracker.engine.errors import Refused
from tracker.engine.model.commands import AddNote
from tracker.engine.progress import finish
from tracker.storage import folders
from tracker.storage.backup_contents import newest_good
from tracker.storage.errors import Damaged, Exists, InUse, NotSaved, Replaced, cause_of
from tracker.storage.journal import Journal
from tracker.storage.preferences import Preferences


def test_a_campaign_is_one_marked_file(campaign, home):
    campaign.do(hit("Ada", 3))
    assert list(snapshot(home)) == ["Test.wayworn"]
    with closing(sqlite3.connect(campaign.path)) as connection:
        marks = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version")
        assert marks.fetchall() == [(0x57415957, 4)]


@pytest.mark.parametrize(("breaking", "message"), BREAKS.values(), ids=BREAKS)
def test_a_bad_file_gets_its_own_message_and_is_left_alone(
    campaign, home, capsys, breaking, message
):
    campaign.close()
    breaking(campaign.path)
    before = snapshot(home)
    assert main(["export", str(campaign.path), "-o", str(home / "out.json")]) == 1
    assert message in capsys.readouterr().err
    assert snapshot(home) == before


def test_hidden_damage_is_found_before_the_first_write(campaign, home):
    campaign.close()
    overwrite_table(campaign.path)
    before = snapshot(home)
    with closing(Campaign(campaign.path)) as damaged, pytest.raises(Damaged):
        damaged.do(hit("Ada", 3))
    assert snapshot(home) == before


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")],
)
def test_an_action_that_cannot_be_saved_is_not_done_and_can_be_retried(campaign, fault, cause):
    before, note = entries(campaign), AddNote(" ".join(str(n * n) for n in range(700)))
    campaign._database.rows(f"PRAGMA {fault}")
    with pytest.raises(NotSaved, match=cause):
        campaign.do(hit("Ada", 3), note)
    assert (entries(campaign), campaign.state, campaign.to_undo) == (before, before[-1].state, None)
    assert campaign.do(hit("Ada", 3), note).after.member("Ada").hp == 37


def test_a_second_writer_is_refused_until_the_first_closes(campaign):
    with pytest.raises(InUse, match="already open"):
        Campaign(campaign.path)
    campaign.close()
    with closing(Campaign(campaign.path)) as second:
        assert second.state == campaign.state


@pytest.mark.parametrize("put", [shutil.copyfile, shutil.move])
def test_a_file_replaced_from_outside_is_not_written_to(campaign, home, tmp_path, put):
    finish(campaign.save_copy(tmp_path / "synced.wayworn"))
    campaign.do(hit("Ada", 3))
    try:
        put(tmp_path / "synced.wayworn", campaign.path)
    except PermissionError:
        pytest.skip("this system does not let an open file be replaced")
    before = snapshot(home)
    with pytest.raises(Replaced):
        campaign.do(hit("Ada", 4))
    assert snapshot(home) == before


def test_a_copy_carries_the_journal_and_undo(campaign, tmp_path):
    campaign.do(hit("Ada", 14))
    finish(campaign.save_copy(tmp_path / "away #1%.wayworn"))
    with closing(Campaign(tmp_path / "away #1%.wayworn")) as copy:
        assert entries(copy) == entries(campaign)
        assert copy.undo().after.member("Ada").hp == 40


@pytest.mark.parametrize("name", [ODD_NAME, "nowhere/../../up", "CON", "李" * 80])
def test_any_name_is_kept_as_typed_in_a_file_of_the_campaign_folder(home, name):
    path = files.create(name)
    assert path.parent == home
    assert files.locate(name) == path
    with closing(Campaign(path)) as campaign:
        assert campaign.name == name
    with pytest.raises(Exists):
        files.create(name)


@pytest.mark.parametrize("text", [b"", b"{", b"\xff\xfe", b"[1]", b'{"text_percent": 9000}'])
def test_damaged_preferences_give_the_defaults(home, text):
    home.mkdir()
    folders.preferences_file().write_bytes(text)
    assert Preferences.load() == Preferences()


def test_undo_into_a_damaged_entry_writes_nothing(campaign, home):
    campaign.do(hit("Ada", 3))
    campaign.close()
    run_sql(campaign.path, "UPDATE entries SET body = 7 WHERE id = 3")
    before = snapshot(home)
    with closing(Campaign(campaign.path)) as damaged:
        finish(damaged.safekeeping.back_up(datetime(2030, 1, 1)))
        with pytest.raises(Damaged):
            damaged.undo()
    assert (snapshot(home), finish(newest_good(campaign.path))) == (before, None)


def test_play_goes_on_once_another_program_lets_go_of_the_file(campaign):
    campaign._database.rows("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(campaign.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(NotSaved, match="another program"):
            campaign.do(hit("Ada", 3))
    assert campaign.do(hit("Ada", 3)).after.member("Ada").hp == 37


def test_two_names_that_come_to_one_file_name_are_not_confused():
    files.create("What? Now")
    with pytest.raises(Refused, match="share a file"):
        files.locate("What: Now")


def test_a_bare_file_name_is_looked_for_here_and_then_among_the_campaigns(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    kept = files.create("Fen")
    assert files.locate(kept.name) == kept
    assert files.locate(f"away/{kept.name}") == tmp_path / "away" / kept.name
    shutil.copy(kept, tmp_path)
    assert files.locate(kept.name) == tmp_path / kept.name


def test_every_connection_waits_for_the_disk(campaign):
    settings = "SELECT * FROM pragma_synchronous, pragma_fullfsync, pragma_journal_mode"
    assert campaign._database.rows(settings) == [(3, 1, "delete")]  # 3 is EXTRA
    campaign._database.rows("PRAGMA query_only = ON")
    with pytest.raises(NotSaved):  # which drops the connection
        campaign.do(hit("Ada", 3))
    assert campaign._database.rows(settings) == [(3, 1, "delete")]


def touch(path, _folder):
    os.utime(path, (1e9, 1e9))


def swap_for_its_twin(path, folder):
    try:
        Path(shutil.copyfile(path, folder / "twin")).replace(path)
    except PermissionError:
        pytest.skip("this system does not let an open file be replaced")


@pytest.mark.parametrize("disturb", [touch, swap_for_its_twin])
def test_a_file_with_the_same_content_is_played_on_unasked(campaign, tmp_path, disturb):
    campaign.do(hit("Ada", 3))
    disturb(campaign.path, tmp_path)
    campaign.do(hit("Ada", 4))
    campaign.close()
    with closing(Campaign(campaign.path)) as reopened:
        assert reopened.state.member("Ada").hp == 33


def test_an_edit_by_another_program_is_noticed(campaign):
    run_sql(campaign.path, "UPDATE documents SET value = '\"Other\"' WHERE key = 'name'")
    with pytest.raises(Replaced):
        campaign.do(hit("Ada", 3))


def test_a_reader_holds_up_no_save_and_sees_one_moment(campaign):
    campaign._database.rows("PRAGMA busy_timeout = 0")
    with closing(upgrade.snapshot(campaign.path)) as copy:
        reading = Journal(copy).read(0, 99)
        next(reading)
        campaign.do(hit("Ada", 3))
        assert len(list(reading)) == 2


def test_a_save_in_the_middle_of_a_readers_copy_goes_through_and_is_in_it(campaign, monkeypatch):
    campaign.do(*(AddNote(f"{n} " + "word " * 900) for n in range(200)))
    campaign._database.rows("PRAGMA busy_timeout = 0")
    unplayed = [AddNote("in mid-copy")]

    def play(_status, pages_left, _pages):
        if pages_left and unplayed:
            campaign.do(unplayed.pop())

    class Interrupted(sqlite3.Connection):
        def backup(self, *arguments, **options):
            super().backup(*arguments, progress=play, **options)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Interrupted))
    with closing(upgrade.snapshot(campaign.path)) as copy:
        last = Journal(copy).entry(campaign.journal.end - 1)
        assert last.command == AddNote("in mid-copy")


def test_a_long_discarded_redo_is_swept_away_as_play_goes_on(campaign):
    campaign.do(*(hit("Ada", 1) for _ in range(20)))
    campaign.undo()
    for _ in range(3):
        campaign.do(hit("Bram", 1))
    tables = "entries", "states", "journal", "steps"
    assert [campaign._database.value(f"SELECT count(*) FROM {t}") for t in tables] == [6, 6, 6, 3]


@pytest.mark.skipif(sys.platform != "linux", reason="each system spells the path in its own way")
def test_backups_are_looked_for_under_the_name_that_released_versions_gave_them():
    assert folders.key_for(Path(f"/{'Salt' * 11}.wayworn")) == f"{'Salt' * 10}-f923481b"


def test_a_systems_error_is_told_in_its_own_words():
    assert cause_of(OSError(28, "The disk is full", "a.wayworn")) == "The disk is full"
    assert cause_of(OSError("no reason")) == "no reason"


@pytest.mark.skipif(sys.platform != "linux", reason="the others would show a crash report")
def test_a_crash_leaves_its_traceback_at_every_start():
    script = "import os, tracker.storage.log as log; log.watch_for_crashes(); os.abort()"
    for _ in range(2):
        subprocess.run([sys.executable, "-c", script], cwd=folders.campaigns().parent, check=False)
    assert folders.crash_file().read_text().count("Fatal Python error") == 2
