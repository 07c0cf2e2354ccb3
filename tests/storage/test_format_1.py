import json
import shutil
import subprocess
import sys
from contextlib import closing
from itertools import count, islice

import pytest

from tests.helpers import corrected, entries, hit
from tests.storage.broken_files import run_sql
from tests.storage.released import CORRECTED, FIXTURE, as_recorded, contents, record_of
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.campaign.upgrade import upgrade
from tracker.cli import main
from tracker.engine.model.commands import Hit
from tracker.engine.progress import finish
from tracker.storage import backups, folders
from tracker.storage.backup_contents import newest_good, state_in
from tracker.storage.database import Database
from tracker.storage.errors import Damaged, NotUpgraded
from tracker.storage.journal import Filter

each_fixture = pytest.mark.parametrize("fixture", [FIXTURE, CORRECTED], ids=lambda path: path.stem)
DIE_MIDWAY = """
import os, pathlib, sys
from tracker.campaign.upgrade import upgrade
for share in upgrade(pathlib.Path(sys.argv[1])):
    if share > 0.6:
        os._exit(9)
"""


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    return shutil.copyfile(FIXTURE, tmp_path / "old" / "old.wayworn")


def is_whole(path, fixture=FIXTURE):
    with closing(Campaign(path)) as campaign:
        found, record = as_recorded(contents(campaign), record_of(fixture))
    found["documents"][0] = found["documents"][0].partition(" (backup of")[0]
    assert found == record
    return True


def is_untouched(path):
    return path.read_bytes() == FIXTURE.read_bytes() and list(path.parent.iterdir()) == [path]


@each_fixture
def test_it_opens_whole_after_a_backup_that_is_kept_for_good(fixture, tmp_path):
    path = shutil.copyfile(fixture, tmp_path / "old.wayworn")
    assert is_whole(path, fixture)
    [backup] = backups.backups_of(path)
    assert (backup.kept, backup.path.read_bytes()) == ("upgrade", fixture.read_bytes())


@each_fixture
def test_a_backup_that_version_1_made_is_listed_and_restored_whole(fixture, old):
    backups.folder_of(old).mkdir(parents=True)
    shutil.copyfile(fixture, backups.folder_of(old) / "2026-05-04 21.10.00.wayworn")
    backup = finish(newest_good(old))
    assert state_in(backup).day == record_of(fixture)["steps"][0]["state"]["day"]
    assert is_whole(finish(files.restore(backup)), fixture)
    assert backup.path.read_bytes() == fixture.read_bytes()


def test_of_backups_that_version_1_made_the_latest_in_play_is_offered(old):
    backups.folder_of(old).mkdir(parents=True)
    shutil.copyfile(CORRECTED, backups.folder_of(old) / "2036-01-01 20.00.00.wayworn")  # day 2
    shutil.copyfile(FIXTURE, late := backups.folder_of(old) / "2026-05-04 21.10.00.wayworn")
    assert finish(newest_good(old)).path == late


def test_export_reads_it_and_changes_nothing(old, home, tmp_path):
    assert main(["export", str(old), "-o", str(tmp_path / "a.md"), "--journal", "all"]) == 0
    assert main(["export", str(old), "-o", str(tmp_path / "a.json")]) == 0
    [scar] = json.loads((tmp_path / "a.json").read_bytes())["members"][0]["scars"]
    assert (scar["description"], scar["stat"]) == ("a bent arm", "str")
    assert "Hex 0412" in (tmp_path / "a.md").read_text(encoding="utf-8")
    assert is_untouched(old)
    assert not home.exists()


def test_it_can_be_searched_corrected_and_played_on(tmp_path):
    with closing(Campaign(shutil.copyfile(CORRECTED, tmp_path / "old.wayworn"))) as campaign:
        note = campaign.journal.entry(campaign.journal.position_before(99, Filter(text="WATCHED")))
        assert note.command.text == "The ford is watched"
        blow = entries(campaign)[3].command
        harder = corrected(campaign, 3, Hit(blow.id, blow.targets, 21, critical=True))
        campaign.accept(harder)
        wounds = campaign.journal.chronicle("Ada").wounds.values()
        stories = {(record.wound.stat, record.description) for record in wounds}
        assert (stories, harder.dropped) == ({("con", "punctured lung"), ("str", "broken arm")}, [])
        assert campaign.do(hit("Mule", 1)).after != harder.state


def test_stopping_at_any_point_leaves_the_old_file(old):
    for stop in count(1, 7):
        with closing(upgrade(old)) as work:
            if len(list(islice(work, stop))) < stop:
                break
        assert is_untouched(old)
    assert stop > 30
    assert is_whole(old)
    assert len(backups.backups_of(old)) == 1


def test_a_kill_midway_leaves_the_old_file_and_the_next_start_tidies_up(old):
    assert subprocess.run([sys.executable, "-c", DIE_MIDWAY, old], check=False).returncode == 9
    assert old.read_bytes() == FIXTURE.read_bytes()
    assert is_whole(old)
    assert list(old.parent.iterdir()) == [old]


def test_a_full_disk_midway_leaves_the_old_file(old, monkeypatch):
    def nearly_full(database, create=Database.create_tables):
        create(database)
        database.rows("PRAGMA max_page_count = 1")

    monkeypatch.setattr(Database, "create_tables", nearly_full)
    with pytest.raises(NotUpgraded, match="disk is full"):
        Campaign(old)
    assert is_untouched(old)


def test_without_a_backup_there_is_no_upgrade(old, home):
    home.mkdir()
    folders.backups().write_text("not a folder")
    with pytest.raises(NotUpgraded):
        Campaign(old)
    assert is_untouched(old)


def test_one_that_version_1_could_not_open_is_left_as_it_was(old):
    latest = "SELECT entry FROM journal ORDER BY position DESC LIMIT 1"
    run_sql(old, f"UPDATE entries SET body = x'00' WHERE id = ({latest})")
    before = old.read_bytes()
    with pytest.raises(Damaged):
        Campaign(old)
    assert old.read_bytes() == before


def test_a_damaged_early_entry_leaves_its_text_and_costs_no_other(old):
    run_sql(old, "UPDATE entries SET body = x'00' WHERE id = 10")
    with closing(Campaign(old)) as campaign:
        found = entries(campaign)
    assert "damaged, and only its text is left: day 1 · hex 0412 · march" in found[9].command.text
    assert len(found) == len(record_of(FIXTURE)["entries"])


def test_the_party_stays_at_the_last_place_given_from_that_march_on(old):
    with closing(Campaign(old)) as campaign:
        assert campaign.state.where == "Hex 0412"
        assert [entry.state.where for entry in entries(campaign)[8:11]] == ["", *["Hex 0412"] * 2]


def test_the_party_at_a_damaged_entry_is_as_it_was_just_before(old):
    run_sql(old, "UPDATE entries SET body = x'00' WHERE id = 10")
    with closing(Campaign(old)) as campaign:
        before, damaged = entries(campaign)[8:10]
    assert damaged.state == before.state
