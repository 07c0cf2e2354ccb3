"""Conditions, deaths and levels through play, the odds and the exports."""

import csv
import io
import json
import re

import pytest
from msgspec.structs import replace

from tests.exports.test_recap import last, recap
from tests.exports.test_summaries import render, text_of
from tests.helpers import SWAMP, always, corrected, edit, hit, resolve
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.commands import Throw, TimeUnit
from tracker.engine.model.land import Camp
from tracker.engine.model.state import Stat
from tracker.engine.rules.conditions import parts_alike
from tracker.engine.rules.time_to_heal import Lodging, fit_on
from tracker.engine.travel.day_choices import Activity
from tracker.text.fit_table import fit_table
from tracker.text.journal import entry_text
from tracker.text.previews.outlooks import fit_sentence

INN = Lodging.INN.value
SHADOW = do.GiveCondition(("Ada",), "shadow", 8, TimeUnit.TURNS, drain=((Stat.STR, 2),))


def give(who, name, time=None, unit="days", **effects):
    return do.GiveCondition((who,), name, time, TimeUnit(unit), **effects)


def rest_until_whole(campaign):
    return resolve(campaign, activity=Activity.REST, camp=Camp.SECURE, until_whole=True)


def fit(campaign, who):
    return fit_sentence(campaign.state.member(who), campaign.state, None)


def test_a_rolled_time_is_kept_through_a_correction(campaign):
    campaign.do(hit("Ada", 1))
    campaign.do(give("Ada", "paralysed", Throw(2, 4), "turns"), dice=always(3))
    campaign.accept(corrected(campaign, campaign.journal.end - 2, hit("Ada", 2), always(1)))
    assert campaign.state.member("Ada").condition("Paralysed").left == 6


def test_changing_a_drain_sets_it_where_giving_it_again_adds(campaign):
    campaign.do(SHADOW, SHADOW)
    assert campaign.state.member("Ada").score(Stat.STR) == 12
    campaign.do(replace(SHADOW, name="a shadow's touch", replaces="shadow"))
    ada = campaign.state.member("Ada")
    assert (ada.score(Stat.STR), len(ada.conditions)) == (14, 1)


def test_a_wound_under_a_drain_reads_as_the_score_stands_and_heals_in_full(campaign):
    campaign.do(replace(SHADOW, time=None), hit("Ada", 14, "str"))
    assert "STR 14 → 13" in entry_text(campaign.latest)
    rest_until_whole(campaign)
    [wound] = campaign.journal.chronicle("Ada").wounds.values()
    assert (wound.open_points, campaign.state.member("Ada").score(Stat.STR)) == (0, 14)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (give("Ada", "x" * 41), "at most 40"),
        (give("Ada", "old", 1000), "at most 999 days"),
        (give("Ada", "old", 143, "weeks"), "at most 999 days"),
        (give("Ada", "old", Throw(2, 100), "hours"), "at most 999 turns"),
        (give("Ada", "rot", no_healing=True, secret=True), "secret"),
    ],
)
def test_limits(campaign, command, why):
    with pytest.raises(Refused, match=why):
        campaign.do(command)


def test_ten_is_the_most_but_one_of_them_can_be_given_again(campaign):
    campaign.do(*(give("Ada", f"curse {letter}") for letter in "abcdefghij"))
    assert campaign.do(give("Ada", "Curse a", 3))
    with pytest.raises(Refused, match="10 conditions"):
        campaign.do(give("Ada", "one more"))


def test_one_that_runs_out_stops_a_step_but_turns_do_not(campaign):
    campaign.do(give("Ada", "feverish", 3), SHADOW)
    assert resolve(campaign, activity=Activity.REST, days=9).after.day == 4


@pytest.mark.parametrize("unit", ["days", "rest_days"])
@pytest.mark.parametrize("has_marched", [False, True])
def test_fit_again_names_the_morning_on_which_rest_really_ends(campaign, unit, has_marched):
    campaign.do(
        edit("Ada", hp=30, wear=10, str_lost=1), give("Ada", "rot", 4, unit, no_healing=True)
    )
    if has_marched:
        campaign.do(do.March(SWAMP), dice=always(6))
    promised = fit_on(campaign.state, campaign.state.member("Ada"), INN).whole
    while (ada := campaign.state.member("Ada")).wounds or ada.hp < ada.max_hp:
        campaign.do(replace(INN, rest=not campaign.state.marched))
    assert campaign.state.day == promised


def test_until_whole_does_not_wait_for_one_who_can_never_heal(campaign):
    campaign.do(hit("Ada", 5), edit("Bram", hp=8, wear=4), give("Ada", "rot", no_healing=True))
    assert [row[1] for row in fit_table(campaign.state, None)[1][:2]] == [
        *("2 days, but not all", "not by rest")
    ]
    assert rest_until_whole(campaign).after.day == 3
    assert json.loads(render(campaign, ".json"))["members"][0]["days_until_fit"] is None
    with pytest.raises(Refused, match="stops Ada from healing"):
        rest_until_whole(campaign)


def test_nobody_with_a_condition_that_players_can_see_is_called_fit(campaign):
    campaign.do(give("Ada", "cursed"), give("Bram", "diseased", 30), hit("Bram", 1))
    campaign.do(give("Mule", "marked", secret=True))
    assert [fit(campaign, who) for who in ("Ada", "Bram", "Mule")] == [
        *("No hurts to heal", "Healed after 1 day of rest", "Fit")
    ]
    campaign.do(do.Sleep())
    assert "fit" not in recap(campaign).text


def test_the_raised_are_slow_to_heal_and_can_need_their_bed(campaign):
    campaign.do(hit("Mule", 12), replace(edit("Mule", status="dead"), cause="wolf"))
    campaign.do(do.SetDay(4))
    assert campaign.state.member("Mule").died_on == 1
    campaign.do(
        edit("Mule", status="travelling", hp=1), give("Mule", "recovering", 14, "rest_days")
    )
    campaign.do(do.Night(Camp.SHELTERED))
    assert (campaign.state.member("Mule").hp, campaign.state.member("Mule").died_on) == (1, None)
    assert rest_until_whole(campaign).after.day == 5 + 14


def test_a_lost_level_never_takes_the_last_hit_point_of_the_maximum(campaign):
    campaign.do(do.ChangeLevel("Bram", 40, is_loss=True))
    assert (campaign.state.member("Bram").max_hp, campaign.state.member("Bram").level) == (1, 1)


@pytest.fixture
def dungeon(campaign):
    campaign.do(edit("Ada", ac="2 [17]", player="Sam"), do.BeginEvening())
    campaign.do(hit("Ada", 3, cause="ghoul"), hit("Bram", 2, cause="ghoul"))
    campaign.do(do.GiveCondition(("Ada", "Bram"), "paralysed", 3, TimeUnit.TURNS), SHADOW)
    campaign.do(
        do.ChangeLevel("Bram", 4, 1, True, "wight"), give("Bram", "mummy rot", no_healing=True)
    )
    campaign.do(replace(edit("Mule", status="dead"), cause="spider venom"))
    campaign.do(do.EndCondition(("Ada", "Bram"), "paralysed"))
    return campaign


def test_the_recap_tells_them(dungeon):
    text = recap(dungeon).text
    for told in (
        "Fight (ghoul). Paralysed: Ada and Bram. Shadow: Ada (STR −2). Bram lost a level (wight).",
        "Mummy rot: Bram. Mule died (spider venom).",
        "• Bram: 6/8 hp, mummy rot",
    ):
        assert told in text


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md", ".txt"])
def test_each_summary_shows_them(qapp, dungeon, suffix):
    text = " ".join(text_of(dungeon, suffix).replace("\\", "").split())
    for told in ("ummy rot.{2,3}no healing", "spider venom", "14(/|.* of )16", "Sam"):
        assert re.search(told, text)


def test_the_data_formats(dungeon):
    ada, bram, _ = json.loads(render(dungeon, ".json"))["members"]
    assert (ada["ac"], ada["player"], bram["ac"]) == ("2 [17]", "Sam", None)
    assert [*ada["conditions"], *bram["conditions"]] == [
        {"name": "shadow", "left": 8, "unit": "turns", "no_healing": False, "drain": {"str": 2}},
        {"name": "mummy rot", "left": None, "unit": None, "no_healing": True, "drain": {}},
    ]
    header, row, *_ = csv.reader(io.StringIO(render(dungeon, ".csv").decode()))
    assert header[-4:-1] == ["ac", "player", "conditions"]
    assert row[-4:-1] == ["2 [17]", "Sam", "shadow (STR −2, 8 turns)"]


def test_a_secret_one_leaves_no_trace_in_what_players_get(campaign):
    def handed_out():
        period, sheet = last(campaign), frozenset({"Ada"})
        pages = [render(campaign, suffix) for suffix in (".json", ".csv", ".txt")]
        return pages + [
            render(campaign, ".md", **asked)
            for asked in ({"recap": period}, {"journal": period}, {"who": sheet})
        ]

    def play(*secrets):
        campaign.do(hit("Ada", 1), *secrets, *[INN] * 4, dice=always(1))
        found = handed_out()
        campaign.undo()
        return found

    marked = give("Ada", "marked", Throw(1, 4), secret=True)
    again = give("Ada", "Marked", Throw(2, 4))  # as the line gives it, which keeps it secret
    with_end = replace(marked, name="watched"), do.EndCondition(("Ada",), "watched")
    assert play(marked, again, *with_end) == play()


def test_a_condition_that_the_players_have_seen_cannot_be_hidden_afterwards(campaign):
    campaign.do(do.GiveCondition(("Ada",), "charmed"))
    for replaces in ("", "charmed"):
        with pytest.raises(Refused, match="Correct beside its entry"):
            campaign.do(do.GiveCondition(("Ada",), "charmed", secret=True, replaces=replaces))


def test_the_same_number_in_another_unit_is_another_time():
    in_days, in_hours = give("Ada", "rot", 3), give("Ada", "rot", 3, "hours")
    assert do.ConditionPart.TIME not in parts_alike(in_days, in_hours)
    assert do.ConditionPart.TIME in parts_alike(give("Ada", "rot"), replace(in_hours, time=None))
