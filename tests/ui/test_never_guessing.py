"""Wayworn records what the GM meant, says only what is so, and loses no line and no secret."""

import csv
import io
import json
import re

import pytest

from tests.exports.test_summaries import render
from tests.helpers import FAIR, PLAINS, WOODS, always, edit, hit
from tracker.campaign import periods
from tracker.engine.dice import Die, Purpose
from tracker.engine.model import commands as do
from tracker.engine.odds.forecast import forecast
from tracker.engine.progress import finish
from tracker.engine.travel.arrival import arrival_by
from tracker.engine.travel.routes import Leg, Route, Unit
from tracker.storage import backups, folders
from tracker.storage.unsaved_words import unsaved_words
from tracker.text.conditions import condition_in_full
from tracker.text.places import place_phrase
from tracker.text.route_summary import route_facts
from tracker.text.spans import plain
from tracker.ui.travel.workflow import set_out


def labels(gm, who):
    return [condition_in_full(each) for each in gm.member(who).conditions]


def test_a_second_dose_never_weakens_the_first_and_the_preview_says_so(gm):
    gm.type("yso has mummy rot no healing\nyso has Mummy Rot 3 days")
    assert gm.readout == "Ysolde: mummy rot, until it is ended, with no healing."
    gm.press("Return")
    assert labels(gm, "Ysolde") == ["mummy rot (no healing)"]


def test_drains_of_different_scores_stay_apart(gm):
    gm.type("odo drain con 3\nodo drain str 1 2 turns\n")
    gm.window.bridge.do(do.PassTime(1))
    assert labels(gm, "Odo") == ["CON drain (CON −3)"]


@pytest.mark.parametrize("ending", ["odo is not drained", "odo has no con drain"])
def test_a_drain_with_no_cause_can_be_ended_on_the_line(gm, ending):
    gm.type(f"odo drain con 3\nodo is cursed\n{ending}\n")
    assert labels(gm, "Odo") == ["cursed"]


@pytest.mark.parametrize(("first", "cause"), [("pip 1 rat", ""), ("pip 9 ogre\npip 1 rat", "ogre")])
def test_a_cause_of_death_is_offered_only_if_it_is_what_laid_them_out(gm, first, cause):
    bridge, pip = gm.window.bridge, gm.member("Pip").id
    bridge.dice = always(1)
    gm.type(f"{first}\n")
    bridge.do(do.EndFight())
    if not cause:
        bridge.do(edit(pip, hp=1), do.March(WOODS))
    assert gm.member("Pip").laid_out
    gm.type("pip is dead\n")
    assert gm.campaign.journal.chronicle(pip).cause_of_death == cause


def lost_on(*days, meets=()):
    class Dice:
        def roll(self, asks):
            ones = {Purpose.LOST: days, Purpose.ENCOUNTER: meets}
            return [(Die(1 if a.day in ones.get(a.purpose, ()) else 6),) * a.number for a in asks]

    return Dice()


def through_three_hexes(gm, dice):
    bridge = gm.window.bridge
    bridge.do(do.ChangeJourney({"lost": True, "encounters": True}))
    bridge.dice = dice
    set_out(bridge, Route("A", (Leg(3, WOODS, unit=Unit.HEXES, place="the Tower"),)))
    gm.settle()


def miles_by_day(gm):
    log = render(gm.campaign, ".csv", log=periods.whole(gm.campaign.journal))
    return [row["miles"] for row in csv.DictReader(io.StringIO(log.decode("utf-8-sig")))]


def test_a_day_spent_lost_is_a_whole_days_walk(traveller):
    gm = traveller
    through_three_hexes(gm, lost_on(2, 3))
    gm.click("Carry on")
    gm.click("Resolve day")
    assert (miles_by_day(gm), gm.state.where) == (["16", "16", "16", "2"], "the Tower")


def test_counting_a_lost_day_that_an_encounter_stopped_tells_the_truth(traveller):
    gm = traveller
    through_three_hexes(gm, lost_on(2, meets=[2]))
    gm.click("Count it anyway")
    assert gm.readout == "Counting the lost day: the party is no longer lost, but at the Tower."
    assert miles_by_day(gm) == ["16", "2"]


def test_giving_up_a_march_leaves_the_party_past_the_last_place(traveller):
    gm = traveller
    gm.window.bridge.do(do.Arrive("Saltgate"))
    through_three_hexes(gm, lost_on(1))
    gm.window.menu_actions.give_up_days.trigger()
    assert place_phrase(gm.state.whereabouts, False) == "16 miles on from Saltgate"
    assert not gm.campaign.choices.days_left(gm.state)
    gm.press("Ctrl+Z")
    assert (gm.state.destination, len(gm.campaign.choices.days_left(gm.state))) == ("the Tower", 2)


def test_the_planner_says_whom_it_leaves_out(gm):
    gm.window.bridge.do(*(edit(member.id, hp=0) for member in gm.state.members[2:]))
    route = Route("A", (Leg(1, PLAINS, weather=FAIR),))
    arrival = arrival_by(route, gm.state, None, gm.campaign.today)
    told = plain(route_facts(arrival, gm.state, finish(forecast(gm.state, arrival.days))))
    assert told.splitlines()[-2:] == [
        "Nobody else can be laid out",
        "Not in these odds: Maelis, Corwin, Pip, Hild, Odo and Thistle, laid out already",
    ]


@pytest.mark.parametrize(("kilometres", "unit"), [(True, "km"), (False, "miles")])
def test_data_states_the_unit_of_its_distances(campaign, kilometres, unit):
    campaign.do(do.ChangeJourney({"pace": 24, "kilometres": kilometres}), do.March(WOODS))
    assert json.loads(render(campaign, ".json"))["distance_unit"] == unit
    for asked in ({}, {"log": periods.whole(campaign.journal)}):
        rows = csv.DictReader(io.StringIO(render(campaign, ".csv", **asked).decode()))
        assert next(rows)["distance_unit"] == unit


def test_dead_drunk_is_offered_both_ways_and_each_works(gm):
    gm.type("bran is dead drunk")
    offered = re.findall("“(.*?)”", gm.readout)
    assert offered == ['bran is "dead drunk"', "bran dead: drunk"]
    gm.fill("Hit line", f"{offered[0]} 2 hours\n")
    assert labels(gm, "Brannoc") == ["dead drunk (12 turns)"]


def test_the_offer_for_dead_drunk_keeps_its_time_and_secrecy_out_of_the_name(gm):
    gm.type("bran is dead drunk 2 hours secret")
    gm.fill("Hit line", re.findall("“(.*?)”", gm.readout)[0] + "\n")
    assert labels(gm, "Brannoc") == ["dead drunk (12 turns, secret)"]


def test_another_blow_for_the_same_member_does_not_mend_a_refused_one(gm):
    gm.type("bran 5 con\nbran 2 orc\n")
    assert "Not applied: “bran 5 con”" in gm.readout


def test_a_line_typed_ahead_does_not_run_into_an_unfinished_one(gm):
    gm.type("bran 5\ncor 1")
    gm.press("Ctrl+Shift+D")

    def end_it(_dialog):
        with gm.answering("yso 2 rat\n4\n"):
            gm.click("End fight")

    with gm.answering(end_it):
        gm.press("Ctrl+E")
    assert (gm.member("Ysolde").hp, "Not applied: “cor 1”" in gm.readout) == (25, True)


@pytest.mark.parametrize("word", ["hidden", "private", "gm only", "for DM only", "3 days secretly"])
def test_a_near_word_for_secret_is_taken_as_secret(gm, word):
    gm.type(f"cor is charmed {word}\n")
    assert [(c.name, c.secret) for c in gm.member("Corwin").conditions] == [("charmed", True)]


@pytest.mark.parametrize(
    "line",
    [
        *("cor is charmed (hidden)", "cor is charmed secert", "cor is charmed private 3 days"),
        *("cor is charmed don't tell the players", "cor has hidden curse", "cor 3 poison secret"),
        *("cor is charmed hiden", "cor is charmed not shown", "cor is charmed not public"),
    ],
)
def test_any_other_hint_of_secrecy_is_asked_about(gm, line):
    gm.type(f"{line}\n")
    assert (gm.campaign.to_undo, "secret" in gm.readout) == (None, True)


def test_a_thief_can_be_hidden_in_the_open(gm):
    gm.type('pip is hidden\ncor has "hidden curse"\n')
    assert (labels(gm, "Pip"), labels(gm, "Corwin")) == (["hidden"], ["hidden curse"])


def test_a_line_typed_into_the_dice_sheet_of_end_fight_is_played_after_it(gm):
    gm.type("bran 5\n")
    gm.press("Ctrl+Shift+D")

    def end_it(_dialog):
        with gm.answering("yso 2 rat\n4\n"):
            gm.click("End fight")

    with gm.answering(end_it):
        gm.press("Ctrl+E")
    assert (gm.member("Brannoc").hp, gm.member("Ysolde").hp) == (44, 25)


def test_a_good_line_behind_a_refused_one_is_played_and_the_other_is_shown_and_kept(gm):
    gm.type("bran 5 crit\nyos 2 rat\nzed 1\npip 2 rat\nd\n")
    assert gm.member("Pip").hp == 5
    assert "Not applied: “yos 2 rat” and “zed 1”" in gm.readout
    assert {"yos 2 rat", "zed 1"} <= {each.text for each in unsaved_words().newest_first()}


def test_lines_typed_into_a_dice_sheet_that_is_cancelled_are_shown_as_not_played(gm):
    gm.press("Ctrl+Shift+D")
    with gm.answering(lambda _sheet: (gm.type("yso 2\npip 1\n"), gm.press("Escape"))):
        gm.type("bran d6\n")
    assert (gm.campaign.to_undo, gm.find("Hit line").text()) == (None, "bran d6")
    assert "Not applied: “yso 2” and “pip 1”" in gm.readout


def test_a_secret_at_the_start_of_an_evening_leaves_the_latest_recap_alone(campaign):
    campaign.do(hit("Ada", 1), do.GiveCondition(("Ada",), "marked", secret=True))
    played = periods.last_evening(campaign.journal)
    campaign.do(do.BeginEvening())
    campaign.do(do.EndCondition(("Ada",), "marked"), do.ChangeJourney({"lost": True}))
    assert periods.last_evening(campaign.journal) == played


@pytest.mark.parametrize("suffix", [".html", ".md", ".txt", ".csv", ".json"])
def test_gm_notes_bring_secret_conditions_with_them(campaign, suffix):
    campaign.do(do.GiveCondition(("Ada",), "marked", secret=True))
    assert b"arked" not in render(campaign, suffix)
    assert re.search(rb"arked.*secret", render(campaign, suffix, with_notes=True), re.DOTALL)


def test_a_backup_that_is_opened_becomes_a_campaign_of_its_own(gm):
    gm.type("bran 5\n")
    folder = backups.folder_of(gm.campaign.path)
    for backup in (backups.backups_in(folder)[0].path, backups.running_path(folder)):
        with gm.answering(lambda dialog, path=backup: gm.pick_file(dialog, path)):
            gm.menu("File", "Open")
        assert (gm.campaign.path.parent, "backup of" in gm.campaign.name) == (
            folders.campaigns(),
            True,
        )
    assert gm.member("Brannoc").hp == 40
