import shutil
from contextlib import closing

import pytest

from tests.helpers import PLAINS, at, corrected, edit, hit
from tests.storage.released import CORRECTED, FIXTURE
from tracker.campaign import periods
from tracker.campaign.campaign import Campaign
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp


def evenings(campaign):
    """The position, day of the month and hour at which each began."""
    return [(start, time[8:13]) for start, time, _ in campaign.journal.evenings()]


@pytest.mark.parametrize("play", [hit("Ada", 1), do.March(PLAINS), do.Night(Camp.SECURE)])
def test_play_after_six_hours_without_any_begins_one(campaign, play):
    for hour in (1, 6, 11):
        at(campaign, 5, hour)
        campaign.do(hit("Ada", 1))
    at(campaign, 5, 17)
    campaign.do(do.EndFight(), play, hit("Ada", 1))
    assert evenings(campaign) == [(3, "05T01"), (7, "05T17")]
    assert periods.last_evening(campaign.journal).positions == range(7, 9)


def test_midweek_work_begins_none_and_a_replay_keeps_them(campaign):
    for day in (5, 12):
        at(campaign, day)
        campaign.do(hit("Ada", 2), hit("Bram", 2))
    at(campaign, 16)
    campaign.do(do.AddNote("prep"), edit("Ada", level=5), do.EndFight())
    campaign.accept(corrected(campaign, 3, hit("Ada", 5)))
    campaign.accept(corrected(campaign, 5, hit("Ada", 6)))
    for move in [campaign.undo] * 4 + [campaign.redo] * 4:
        move()
    assert evenings(campaign) == [(3, "05T19"), (5, "12T19")]
    at(campaign, 17, 2)
    campaign.do(hit("Ada", 1))
    assert evenings(campaign)[2:] == [(10, "17T02")]


@pytest.mark.parametrize(("noted", "begins"), [(15, "06T15"), (13, "06T20")])
def test_news_from_the_last_six_hours_opens_the_evening(campaign, noted, begins):
    at(campaign, 5)
    campaign.do(hit("Ada", 2))
    at(campaign, 6, noted)
    campaign.do(do.AddNote("Spring has come", shared=True))
    at(campaign, 6, 20)
    campaign.do(hit("Ada", 1))
    assert evenings(campaign)[-1][1] == begins


def test_a_first_hit_that_is_undone_and_typed_again_still_begins_it(campaign):
    at(campaign, 5)
    campaign.do(hit("Ada", 17))
    campaign.undo()
    campaign.do(do.AddNote("oops"))
    assert evenings(campaign) == []
    campaign.do(hit("Ada", 7))
    assert evenings(campaign) == [(4, "05T19")]


def test_an_evening_outlasts_its_first_entry_unless_that_was_all_of_it(campaign):
    at(campaign, 5)
    campaign.do(do.March(PLAINS, weather=PLAINS), do.AddNote("a ford", shared=True))
    at(campaign, 9)
    campaign.do(hit("Ada", 1), do.AddNote("a secret"))
    at(campaign, 11)
    campaign.do(edit("Ada", level=5))
    for position in (5, 3):
        campaign.accept(corrected(campaign, position, None))
    assert evenings(campaign) == [(4, "05T19")]


def test_the_gm_says_where_one_begins_and_can_take_it_back(campaign):
    at(campaign, 5)
    campaign.do(do.BeginEvening())
    campaign.do(hit("Ada", 1), hit("Ada", 1))
    campaign.mark_evening(5, True)
    assert [start for start, _ in evenings(campaign)] == [3, 5]
    campaign.accept(corrected(campaign, 4, hit("Ada", 2)))
    campaign.mark_evening(3, False)
    assert [start for start, _ in evenings(campaign)] == [5]
    campaign.undo()
    assert [start for start, _ in evenings(campaign)] == [3, 5]


@pytest.mark.parametrize("fixture", [FIXTURE, CORRECTED], ids=lambda path: path.stem)
def test_a_migrated_past_is_one_evening(fixture, tmp_path):
    with closing(Campaign(shutil.copyfile(fixture, tmp_path / "old.wayworn"))) as campaign:
        end = campaign.journal.end
        assert periods.last_evening(campaign.journal).positions == range(end)
        at(campaign, 5)
        campaign.do(hit("Ada", 1))
        assert evenings(campaign) == [(0, ""), (end, "05T19")]


def test_an_evening_with_only_a_dropped_reminder_has_nothing_to_tell_the_players(campaign):
    at(campaign, 5)
    campaign.do(hit("Ada", 1), do.AddReminder("r", 9, "ransom"))
    campaign.do(do.BeginEvening(), do.DropReminder("r"))
    assert periods.last_evening(campaign.journal).positions == range(3, 5)
