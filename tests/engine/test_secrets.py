import shutil
from contextlib import closing
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from tests.helpers import SWAMP, WOODS, always, corrected, entries
from tests.storage.released import FORMAT_4
from tracker.campaign.campaign import Campaign
from tracker.engine.dice import Die, Purpose, Roll
from tracker.engine.history.secrets import for_players, state_for_players
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.land import Camp
from tracker.engine.model.state import State
from tracker.engine.play import Entry


def test_no_part_of_an_entry_keeps_a_secret(campaign):
    campaign.do(do.ChangeJourney({"pace": 24, "encounters": True, "lost": True}))
    campaign.do(do.AddReminder("a", 2, "ransom"), do.AddReminder("b", 9, "ransom"))
    campaign.do(do.March(SWAMP), do.Night(Camp.SECURE), do.SetDay(1), dice=always(1))
    campaign.do(do.DropReminder("b"), do.AddNote("ransom"), do.WritePrivateNote("Ada", "ransom"))
    whole = msgspec.json.encode(entries(campaign)).decode()
    public = msgspec.json.encode([for_players(entry) for entry in entries(campaign)]).decode()
    for secret in ("ransom", "encounter", '"lost"'):
        assert (secret in whole, secret in public) == (True, False)


def test_each_field_of_the_state_is_either_public_or_known_to_be_left_out():
    marked = State(
        **{name: name for name in State.__struct_fields__ if name not in ("journey", "members")}
    )
    shown = state_for_players(marked)
    left_out = {
        name for name in State.__struct_fields__ if getattr(shown, name) != getattr(marked, name)
    }
    assert left_out == {
        *("reminders", "turn_reminders", "due", "trip_days", "lost"),
        *("camp_encounter", "fighters", "fight_victims"),
    }


def test_a_secret_setting_that_a_correction_made_idle_leaves_no_row(campaign):
    campaign.do(do.ChangeJourney({"pace": 24}))
    campaign.do(do.ChangeJourney({"lost": True}))
    campaign.accept(corrected(campaign, 3, do.ChangeJourney({"pace": 24, "lost": True})))
    assert (campaign.latest.events, for_players(campaign.latest)) == ((), None)


def public_entry(command, **parts):
    return replace(Entry(1, command, (), (ev.DayEnded(),), State()), **parts)


@pytest.mark.parametrize("purpose", Purpose)
def test_only_three_kinds_of_dice_are_secret(purpose):
    entry = public_entry(do.Sleep(), dice=(Roll(purpose, 1, "", (Die(1),)),))
    is_secret_die = purpose in (Purpose.ENCOUNTER, Purpose.LOST, Purpose.DURATION)
    assert for_players(entry).dice == (() if is_secret_die else entry.dice)


@pytest.mark.parametrize(
    "command",
    [
        do.AddNote("spy"),
        do.WritePrivateNote("Ada", "spy"),
        do.AddReminder("r", 2, "rent"),
        do.AddTurnReminder("t", 2, "torch"),
        do.DropReminder("r"),
    ],
)
def test_a_secret_command_is_left_out_whatever_came_of_it(command):
    assert for_players(public_entry(command)) is None


def test_time_does_not_show_that_something_cut_it_short():
    shown = for_players(public_entry(do.PassTime(turns=2, cut_short_by=4)))
    assert shown.command == do.PassTime(turns=2)


@pytest.mark.parametrize("by_route", [True, False])
@pytest.mark.parametrize("has_arrived", [True, False])
def test_a_march_is_given_as_it_turned_out(by_route, has_arrived):
    planned = do.March(
        WOODS, where="Tower", passes=("Ford",), miles=9, miles_beyond=3, trips=("t",)
    )
    planned = replace(planned, miles_by_route=by_route, counts_if_lost=False)
    state = State(where="Tower") if has_arrived else State(has_left=True, destination="Ford")
    assert for_players(public_entry(planned, state=state)).command == do.March(
        WOODS,
        where="Tower" if has_arrived else "Ford",
        arrives=has_arrived,
        miles=None if by_route else 9,
        counts_if_lost=True,
    )


def test_a_time_that_was_rolled_is_not_in_the_events(campaign):
    campaign.do(do.GiveCondition(("Ada",), "paralysed", do.Throw(2, 4, 1)))
    [given] = for_players(campaign.latest).events
    assert (given.condition.name, given.condition.left) == ("paralysed", 0)


def test_only_these_kinds_of_event_and_of_command_never_reach_the_players(tmp_path):
    with closing(Campaign(shutil.copyfile(FORMAT_4, tmp_path / "every kind.wayworn"))) as campaign:
        shown = list(filter(None, map(for_players, entries(campaign))))
    assert set(get_args(ev.Event)) - {type(event) for each in shown for event in each.events} == {
        *(ev.SecretCheckRolled, ev.PrivateNoteWritten, ev.ReminderSet),
        *(ev.TurnReminderSet, ev.ReminderDropped, ev.ReminderDue),
    }
    assert set(get_args(do.Command)) - {type(each.command) for each in shown} == {
        *(do.WritePrivateNote, do.AddReminder, do.AddTurnReminder, do.DropReminder)
    }
