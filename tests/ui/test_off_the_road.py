"""Turns, the base camp, a split party's fights, rest in the wilds and lodging, in the window."""

import pytest
from msgspec.structs import replace

from tests.exports.test_summaries import text_of
from tests.helpers import PLAINS, SWAMP, WOODS, always, corrected, edit, hit
from tests.ui.gm import rows_of
from tracker.campaign import periods
from tracker.engine.dice import Purpose
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp, Way
from tracker.engine.model.state import Stat, Status
from tracker.engine.travel.route_days import days_on
from tracker.engine.travel.routes import Leg, Route, Unit
from tracker.ui.planner.window import Planner


def leave(gm, status, *names):
    gm.window.bridge.do(*(edit(gm.member(name).id, status=status) for name in names))


def remind(gm, text, turns, repeats=False):
    def fill(_dialog):
        gm.fill("Reminder", text)
        gm.fill("Turns", str(turns))
        if repeats:
            gm.click("Repeat")
        gm.click("Add")

    with gm.answering(fill):
        gm.click_item("Time", "Remind")


def nights(gm):
    entries = (entry for _, entry in gm.campaign.journal.last(30))
    return [entry.command.camp for entry in entries if isinstance(entry.command, do.Night)]


def test_a_turn_is_one_click_one_key_or_one_line(gm):
    assert not gm.panels.header.facts.turn.isVisible()
    gm.click("Stay put")
    gm.click("Next turn")
    gm.press("F9")
    gm.type("1 turn\n4 turns\n2 hours\n")
    assert (gm.state.turn, gm.state.day, gm.readout) == (19, 1, "Turns 8–19.")
    assert gm.panels.header.facts.turn.text() == "Turn 19"
    assert gm.panels.travel.turns.clock.text() == "Turn 19 · 3 h 10"
    assert gm.journal[0].endswith("Turns 1–19 · 19 quiet turns")


def test_turns_stop_when_a_condition_ends_or_a_reminder_is_due(gm):
    gm.type("pip is poisoned 2 turns\n")
    remind(gm, "Torch", 5, repeats=True)
    gm.type("2 hours\n")
    assert gm.readout == (
        "Turns 1–2. Pip: poisoned (ended). Stopped after 2 of 12 turns. Next: Torch in 3 turns."
    )
    gm.click_item("Time", "An hour")
    assert (gm.state.turn, "REMINDER Torch" in gm.readout) == (5, True)
    assert [each.turn for each in gm.state.turn_reminders] == [10]


def test_a_half_typed_line_does_not_hide_a_reminder(gm):
    remind(gm, "Torch", 1)
    gm.type("bran 1")
    gm.press("F9")
    assert "REMINDER Torch" in gm.readout
    gm.type("2")
    assert gm.readout.startswith("12 damage")


@pytest.mark.parametrize("ending", ["Sleep", "Camp for the night"])
def test_a_reminder_in_turns_is_secret_and_does_not_outlast_the_turns(gm, ending):
    remind(gm, "Wandering ghouls", 2, repeats=True)
    gm.type("3 turns\n")
    gm.click_item("Time", ending)
    assert (gm.state.turn, gm.state.turn_reminders) == (0, ())
    everything = periods.whole(gm.campaign.journal)
    for suffix in (".md", ".json"):
        told = text_of(gm.campaign, suffix, journal=everything, recap=everything)
        assert not any(secret in told for secret in ("ghouls", "stopped", '"cut_short_by"'))


def test_time_on_the_line_offers_to_end_a_fight_first(gm):
    gm.type("bran 5\n")
    with gm.answering(lambda _dialog: gm.press("Escape")):
        gm.type("1 turn\n")
    assert (gm.state.turn, gm.find("Hit line").text()) == (0, "1 turn")


def test_a_drain_can_be_dice_and_a_correction_keeps_them(gm):
    gm.window.bridge.dice = always(3)
    gm.type("bran 1\nbran drain str 1d4 2d4 turns: shadow")
    assert gm.readout == "Brannoc: shadow, for 2d4 turns, STR −d4."
    gm.press("Return")
    position = gm.campaign.journal.end - 2
    gm.campaign.accept(corrected(gm.campaign, position, hit(gm.member("Brannoc").id, 2)))
    assert (gm.member("Brannoc").drained(Stat.STR), gm.member("Brannoc").conditions[0].left) == (
        3,
        6,
    )


def test_sleep_keeps_the_day_and_camping_ends_it_with_the_march_still_set(gm):
    gm.fill("Days", "3")
    gm.fill("To", "the Tower\t")
    gm.click_item("Time", "Sleep")
    assert gm.readout == "Sleep. It is still the same day."
    gm.click_item("Time", "Camp for the night")
    assert (gm.state.day, nights(gm), gm.state.whereabouts.destination) == (2, [Camp.SHELTERED], "")
    assert (gm.campaign.today.march.where, gm.campaign.choices.days) == ("the Tower", 3)


def test_all_leaves_out_those_in_camp_who_are_reached_by_name(gm):
    leave(gm, "in_camp", "Odo", "Thistle")
    gm.type("all 3 falling stones\n")
    assert [m.label for m in gm.state.members if m.hp == m.max_hp] == ["Odo", "Thistle"]
    gm.click("Pick all")
    assert gm.window.bridge.selected == gm.state.everyone
    assert gm.panels.roster.model.rows[-1].names == ("Odo", "Thistle")
    gm.type("odo 1\n")
    assert gm.member("Odo").superficial == 1


@pytest.mark.parametrize(
    ("days", "where", "answer", "status"),
    [
        ("6", "", "March", Status.TRAVELLING),
        ("1", "", "Leave them", Status.IN_CAMP),
        ("2", "", "Leave them", Status.AWAY),
        ("1", "Ford", "Leave them", Status.AWAY),
        ("2", "", "Cancel", Status.IN_CAMP),
    ],
)
def test_a_march_asks_about_those_in_camp_in_the_same_step(gm, days, where, answer, status):
    leave(gm, "in_camp", "Odo")
    before = gm.state
    gm.fill("Days", days)
    gm.fill("To", where)
    with gm.answering(lambda _dialog: gm.click(answer)):
        gm.press("Ctrl+Return")
    assert gm.member("Odo").status is status
    if answer != "Cancel":
        gm.press("Ctrl+Z")
    assert gm.state == before


def test_who_sets_out_brings_those_in_camp_and_shows_player_and_conditions(gm):
    gm.window.bridge.do(edit(gm.member("Odo").id, status="in_camp", player="Noor"))
    gm.type("odo is cursed\n")

    def save(_dialog):
        assert all(word in gm.words() for word in ("Noor", "In camp, cursed"))
        gm.click("Save")

    with gm.answering(save):
        gm.menu("Party", "Who sets out")
    assert gm.member("Odo").status is Status.TRAVELLING


def test_end_fight_is_for_those_in_it_and_asks_only_about_its_own_fallen(gm):
    gm.window.bridge.do(edit(gm.member("Pip").id, hp=0), edit(gm.member("Ysolde").id, hp=9))
    leave(gm, "away", "Brannoc")
    gm.type("brannoc 5 bear\n")

    def end_it(_dialog):
        words = gm.words()
        assert ["Brannoc" in words, "Ysolde" in words, "Pip" in words] == [True, False, False]
        gm.click("End fight")

    with gm.answering(end_it):
        gm.press("Ctrl+E")
    assert [roll.member for roll in gm.campaign.latest.dice] == [gm.member("Brannoc").id]


@pytest.mark.parametrize("rested_apart", [False, True])
def test_meanwhile_opens_on_what_they_last_did(gm, rested_apart):
    bridge, rest = gm.window.bridge, do.Night(Camp.SECURE, rest=True)
    bridge.do(*([do.March(WOODS), do.Night(Camp.SHELTERED)] if rested_apart else [rest]))
    leave(gm, "away", "Odo")
    bridge.do(*[do.March(PLAINS), do.Night(Camp.SHELTERED)] * 2)
    bridge.do(*([do.Meanwhile((gm.member("Odo").id,), None, rest)] if rested_apart else []))
    with gm.answering(lambda _dialog: gm.click("Play their days")):
        gm.menu("Party", "Meanwhile")
    assert gm.campaign.latest.command.night == rest
    assert gm.campaign.latest.command.march is None


def test_bed_rest_in_the_open_rolls_the_weather_and_an_encounter_stops_it(gm):
    bridge = gm.window.bridge
    bridge.do(do.ChangeJourney({"encounters": True}), do.March(SWAMP), do.Night(Camp.SHELTERED))
    bridge.dice = always(3)
    gm.click("Bed rest")
    gm.choose("Camp", "Exposed")
    gm.fill("Days", "3")
    gm.press("Ctrl+Return")
    assert [roll.purpose for roll in gm.campaign.latest.dice] == [
        Purpose.WEATHER,
        Purpose.ENCOUNTER,
    ]
    assert (gm.state.day, len(gm.campaign.choices.days_left(gm.state))) == (3, 2)
    assert "ENCOUNTER" in gm.readout
    bridge.dice = always(6)
    gm.click("Back to last night")
    gm.click("Carry on")
    assert (gm.state.day, "ENCOUNTER" in gm.readout) == (5, False)
    assert Purpose.ENCOUNTER in [roll.purpose for roll in gm.campaign.latest.dice]


def test_lodging_is_tents_until_the_party_arrives_even_after_a_stop(traveller):
    gm, rations = traveller, traveller.state.journey.rations
    gm.window.bridge.do(do.AddReminder("r", gm.state.day + 1, "the ransom"))
    gm.choose("Camp", "Tents, then")
    gm.fill("Days", "3")
    gm.press("Ctrl+Return")
    assert "Where is the inn?" in gm.words()
    gm.fill("To", "Crow's Ferry")
    gm.press("Ctrl+Return")
    gm.click("Carry on")
    assert nights(gm) == [Camp.SHELTERED, Camp.SHELTERED, Camp.SECURE]
    assert rations - gm.state.journey.rations == 2 * sum(m.eats for m in gm.state.members)


def test_a_party_that_is_lost_does_not_find_its_lodging(gm):
    gm.window.bridge.do(do.ChangeJourney({"lost": True}))
    gm.choose("Camp", "Tents, then")
    gm.fill("To", "Crow's Ferry")
    gm.window.bridge.dice = always(1)
    gm.press("Ctrl+Return", "Ctrl+Return")
    gm.window.bridge.dice = always(6)
    gm.click("Carry on")
    assert nights(gm) == [Camp.SHELTERED, Camp.SECURE]


def test_the_night_follows_when_a_lost_march_to_a_lodging_counts_after_all(gm):
    gm.window.bridge.do(do.ChangeJourney({"lost": True}))
    gm.choose("Camp", "Tents, then")
    gm.fill("To", "Crow's Ferry")
    gm.window.bridge.dice = always(1)
    gm.press("Ctrl+Return", "Ctrl+Return")
    gm.click("Count it anyway")
    assert nights(gm) == [Camp.SECURE]


TO_THE_INN = Leg(40, PLAINS, Way.ROAD, unit=Unit.MILES, place="Ferry", lodging=True)
THERE = Route("There", (TO_THE_INN, Leg(16, WOODS, unit=Unit.MILES, place="Tower")), start="Kelven")


def test_the_way_back_lodges_at_the_same_place(traveller):
    back = days_on(THERE.reversed(), traveller.state.journey)
    assert [(day.destination, day.night.camp) for day in back] == [
        ("Ferry", Camp.SECURE),
        ("Kelven", Camp.SHELTERED),
        ("Kelven", Camp.SHELTERED),
    ]
    exposed = replace(THERE, legs=(TO_THE_INN, replace(THERE.legs[1], camp=Camp.EXPOSED)))
    assert exposed.reversed().reversed() == exposed


def test_the_planner_lists_everyone_by_risk_and_says_how_long_it_will_play(traveller):
    gm = traveller
    gm.window.bridge.do(edit(gm.member("Odo").id, hp=1, status="in_camp"))
    gm.campaign.set_routes((THERE,))
    gm.press("Ctrl+L")
    [(editor, odds)] = gm.window.findChild(Planner).columns.items()
    gm.wait_for(odds._job)
    names = [row[0] for row in rows_of(odds.table)]
    assert (names[0], len(names)) == ("Odo", len(gm.state.members))
    assert editor.set_out_button.text() == "Set out for 3 days"
