import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from itertools import count, islice

import pytest
from msgspec.structs import replace

from tests.helpers import PLAINS, corrected, edit, hit, resolve
from tests.storage.broken_files import run_sql
from tests.storage.released import FORMAT_2, FORMAT_3_EARLY, as_recorded, contents, record_of
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.campaign.upgrade import upgrade
from tracker.cli import main
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN
from tracker.engine.model.land import Camp, Category, Land, TerrainOrWeather
from tracker.engine.progress import finish
from tracker.engine.travel.routes import Leg, Route
from tracker.storage import backups, schema
from tracker.storage.codec import squeeze, unpack_state
from tracker.storage.errors import InUse, Replaced
from tracker.text.places import dateline_facts
from tracker.text.undo_labels import dated


def test_it_opens_whole_and_can_be_played_on(tmp_path):
    with closing(Campaign(shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn"))) as campaign:
        found, record = as_recorded(contents(campaign), record_of(FORMAT_2))
        assert found == record
    with closing(Campaign(shutil.copyfile(FORMAT_2, tmp_path / "more.wayworn"))) as campaign:
        hp = campaign.state.member("Ada").hp
        assert campaign.do(hit("Ada", 1)).after.member("Ada").hp == hp - 1


def test_its_recap_can_be_exported(tmp_path):
    path = shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn")
    assert main(["export", str(path), "-o", str(tmp_path / "a.md"), "--recap", "all"]) == 0
    assert "The ferry is burnt." in (tmp_path / "a.md").read_text(encoding="utf-8")


def test_it_is_backed_up_first_and_that_backup_restores_whole(tmp_path):
    Campaign(path := shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn")).close()
    [backup] = backups.backups_of(path)
    assert (backup.kept, backup.path.read_bytes()) == ("upgrade", FORMAT_2.read_bytes())
    with closing(Campaign(finish(files.restore(backup)))) as campaign:
        found, record = as_recorded(contents(campaign), record_of(FORMAT_2))
    found["documents"][0] = found["documents"][0].partition(" (backup of")[0]
    assert found == record


def test_its_steps_are_still_named_by_their_dates(tmp_path):
    path = shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn")
    labels = "Days 2–4", "removal of Night 3", "correction of march of day 1", "hit on Day 3"
    for label, named in zip(
        labels,
        (
            "2–4 March",
            "removal of night of 3 March",
            "correction of marching on 1 March",
            labels[-1],
        ),
        strict=True,
    ):
        run_sql(shutil.copyfile(FORMAT_2, path), f"UPDATE steps SET label = '{label}'")
        with closing(Campaign(path)) as campaign:
            assert dated(campaign.to_undo.label, GREGORIAN) == named


def test_stopping_the_upgrade_at_any_point_leaves_the_old_file(tmp_path):
    path = shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn")
    for stop in count(1):
        with closing(upgrade(path)) as work:
            if len(list(islice(work, stop))) < stop:
                break
        assert path.read_bytes() == FORMAT_2.read_bytes()
    assert stop > 3


def test_an_upgrade_alone_is_no_play_for_a_later_copy_to_lack(tmp_path):
    path = shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn")
    with closing(Campaign(path)) as campaign:
        finish(campaign.safekeeping.back_up(datetime(2030, 1, 1)))
    played_on_in_format_2 = "INSERT INTO revisions SELECT max(number) + 1, 7 FROM revisions"
    run_sql(shutil.copyfile(FORMAT_2, path), played_on_in_format_2)
    with closing(Campaign(path)) as campaign:
        assert finish(campaign.safekeeping.keep_displaced_play()) is None


def test_a_copy_that_arrives_at_any_point_of_the_upgrade_is_not_written_over(tmp_path):
    for stop in count(1):
        path = shutil.copyfile(FORMAT_2, tmp_path / f"{stop}.wayworn")
        with closing(upgrade(path)) as work:
            if len(list(islice(work, stop))) < stop:
                break
            shutil.copyfile(FORMAT_3_EARLY, path)
            with pytest.raises(Replaced):
                finish(work)
        assert path.read_bytes() == FORMAT_3_EARLY.read_bytes()
    assert stop > 3


def test_a_second_window_cannot_open_it_while_it_is_being_upgraded(tmp_path):
    path = shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn")
    with closing(upgrade(path)) as work:
        next(work)
        with pytest.raises(InUse):
            Campaign(path).close()
    assert path.read_bytes() == FORMAT_2.read_bytes()


def test_the_latest_steps_of_a_long_campaign_can_still_be_undone(tmp_path):
    path = shutil.copyfile(FORMAT_2, tmp_path / "old.wayworn")
    run_sql(path, "UPDATE steps SET id = id + 975; UPDATE shelf SET step = step + 975")
    with closing(Campaign(path)) as campaign:
        found, record = as_recorded(contents(campaign), record_of(FORMAT_2))
    assert found == record


def as_version_2_saved_it(campaign):
    """Close a campaign, and take out of its states and its header all that format 3 added."""
    campaign.close()
    with closing(sqlite3.connect(campaign.path)) as file, file:
        for state_id, body in file.execute("SELECT id, body FROM states").fetchall():
            state = unpack_state(body)
            members = tuple(replace(each, own_day=None, died_on=None) for each in state.members)
            added = {"has_left": False, "miles_on": 0, "hungry_days": bool(state.hungry_days)}
            old = squeeze(replace(state, members=members, **added))
            file.execute("UPDATE states SET body = ? WHERE id = ?", (old, state_id))
        file.execute("UPDATE steps SET label = label ->> 'text'")
        file.execute(f"DROP INDEX {schema.REMINDER_INDEX.partition(' ON ')[0].split()[-1]}")
        file.execute("PRAGMA user_version = 2")
    return campaign.path


def test_it_learns_how_far_the_party_has_gone_how_hungry_it_is_and_who_is_behind(campaign):
    def states(each):
        found = [each.state]
        for move in (each.undo, each.redo, each.redo, each.redo):
            found.append(move().after)
        return [*found, *(entry.state for _, entry in each.journal.read(0, each.journal.end))]

    day = do.March(PLAINS), do.Night(Camp.SHELTERED)
    campaign.do(do.ChangeJourney({"pace": 24, "rations": 3}), edit("Bram", status="away"))
    campaign.do(do.March(PLAINS, where="the barrow"), day[1], *day * 2)
    campaign.do(do.Meanwhile(("Bram",), None, day[1]))
    for _ in range(3):
        campaign.do(*day)
    campaign.undo(), campaign.undo()
    expected = states(campaign)
    campaign.undo(), campaign.undo()
    with closing(Campaign(as_version_2_saved_it(campaign))) as upgraded:
        assert states(upgraded) == expected
        assert dateline_facts(upgraded.state)[::2] == (
            "120 miles on from the barrow",
            "no food after 5 hungry days",
        )


def test_it_learns_the_day_of_each_death(campaign):
    night = do.Night(Camp.SHELTERED)
    campaign.do(
        night, edit("Bram", status="dead"), night, night, edit("Mule", status="dead"), night
    )
    with closing(Campaign(as_version_2_saved_it(campaign))) as upgraded:
        assert [member.died_on for member in upgraded.state.members] == [None, 2, 4]


def test_its_mountains_are_lost_on_two_in_six_from_now_on(campaign):
    old = TerrainOrWeather("Mountains", Category.WORST)
    campaign.set_land(Land((old,), ()), {}, {})
    campaign.set_routes((Route("Over", (Leg(2, old),)),))
    resolve(campaign, terrain=old)
    with closing(Campaign(as_version_2_saved_it(campaign))) as upgraded:
        assert upgraded.journal.last_command(do.March).terrain == old
        ahead = [
            *upgraded.land.terrains,
            upgraded.routes[0].legs[0].terrain,
            upgraded.choices.terrain,
        ]
        upgraded.undo()
        assert {each.lost for each in (*ahead, upgraded.choices.terrain)} == {2}


def test_a_step_undone_after_a_correction_follows_on_from_the_corrected_journal(campaign):
    day = do.March(PLAINS), do.Night(Camp.SHELTERED)
    campaign.do(do.March(PLAINS, where="the Keep"), day[1], *day)
    campaign.accept(corrected(campaign, campaign.journal.end - 2, do.March(PLAINS, where="Ford")))
    campaign.do(hit("Ada", 1))
    campaign.undo()
    with closing(Campaign(as_version_2_saved_it(campaign))) as upgraded:
        moves = upgraded.redo, upgraded.undo, upgraded.undo
        assert [dateline_facts(move().after)[0] for move in moves] == [
            *("At Ford", "At Ford", "Past the Keep")
        ]
