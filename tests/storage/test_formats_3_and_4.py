import shutil
import sqlite3
from contextlib import closing
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.helpers import SWAMP, always, corrected, entries
from tests.storage import released
from tests.storage.released import as_recorded, contents, record_of, spelled_out
from tracker.campaign.campaign import Campaign
from tracker.engine.model import commands as do
from tracker.engine.model.events import Event
from tracker.engine.model.land import Camp
from tracker.engine.model.state import State
from tracker.storage.codec import squeeze


@pytest.mark.parametrize("fixture", [released.FORMAT_3, released.FORMAT_3_EARLY, released.FORMAT_4])
def test_it_opens_whole(tmp_path, fixture):
    with closing(Campaign(shutil.copyfile(fixture, tmp_path / "old.wayworn"))) as campaign:
        added = [campaign.recap_edits, campaign.earlier_calendars, campaign.to_undo.label]
        everything = {"added": spelled_out(added), **contents(campaign)}
    found, record = as_recorded(everything, record_of(fixture))
    assert found == record


def test_format_4_has_every_kind_of_command_and_event():
    """A new kind needs a new format, or version 4.0 would call the file damaged."""
    played = record_of(released.FORMAT_4)["entries"]
    for union, found in (
        (do.Command, {entry["command"]["type"] for entry in played}),
        (Event, {event["type"] for entry in played for event in entry["events"]}),
    ):
        assert {kind.__struct_config__.tag for kind in get_args(union)} == found


@pytest.fixture
def old(tmp_path):
    path = shutil.copyfile(released.FORMAT_3_RULES, tmp_path / "old.wayworn")
    with closing(Campaign(path)) as campaign:
        yield campaign


def first_position_of(campaign, kind, **fields):
    return next(
        position
        for position, entry in campaign.journal.read(0, campaign.journal.end)
        if isinstance(entry.command, kind) and replace(entry.command, **fields) == entry.command
    )


def test_a_correction_leaves_the_play_that_it_does_not_touch_as_the_old_rules_gave_it(old):
    def apart_from_the_mule():
        told = entries(old)
        return [(e.dice, [v for v in e.events if getattr(v, "member", "") != "Mule"]) for e in told]

    position = first_position_of(old, do.Hit)
    mules_hit, before = old.journal.entry(position).command, apart_from_the_mule()
    mules_hit = replace(mules_hit, damage=4)
    correction = corrected(old, position, mules_hit)
    old.accept(correction)
    assert (correction.replayed, correction.new_dice, correction.dropped) == (18, 0, [])
    assert apart_from_the_mule() == before


def test_an_old_loss_of_levels_is_by_so_many(old):
    old.accept(corrected(old, first_position_of(old, do.ChangeLevel), None))
    assert old.state.member("Ada").level == 2


def test_an_old_change_to_a_condition_keeps_only_what_it_changed(old):
    position = first_position_of(old, do.GiveCondition, name="charmed")
    old.accept(corrected(old, position, replace(old.journal.entry(position).command, secret=True)))
    [charm] = old.state.member("Bram").conditions
    assert (charm.secret, charm.left) == (True, 6)


def test_a_rest_in_the_wilds_learns_the_chance_of_the_last_terrain(campaign):
    campaign.do(do.March(SWAMP), do.Night(Camp.SHELTERED), dice=always(6))
    chance, latest = campaign.state.camp_encounter, campaign.journal.end - 1
    unknown = squeeze(replace(campaign.state, camp_encounter=State().camp_encounter))
    campaign.close()
    with closing(sqlite3.connect(campaign.path)) as file, file:
        sql = "UPDATE states SET body = ? WHERE id = (SELECT state FROM journal WHERE position = ?)"
        file.execute(sql, (unknown, latest))
        file.execute("PRAGMA user_version = 3")
    with closing(Campaign(campaign.path)) as upgraded:
        assert upgraded.state.camp_encounter == chance != State().camp_encounter
