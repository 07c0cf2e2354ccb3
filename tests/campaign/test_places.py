"""Where the party is: destinations, getting lost, and what the players are told of them."""

import csv
import io
import json
from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.campaign.test_journey import Sixes, carry_on, left, set_out, stop_on
from tests.exports.test_recap import last, recap
from tests.exports.test_summaries import render, summary_of
from tests.helpers import PLAINS, SWAMP, WOODS, always, corrected, edit, entries, hit, resolve
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.history.secrets import for_players
from tracker.engine.model import commands as do
from tracker.engine.model.events import Arrived
from tracker.engine.model.land import Camp, Way
from tracker.engine.progress import finish
from tracker.engine.rules.meanwhile import days_behind
from tracker.engine.travel.arrival import arrival_by
from tracker.engine.travel.day_choices import Activity
from tracker.engine.travel.routes import Leg, Route, Unit
from tracker.text.places import dateline_facts, progress_text

TOWER = "the Black Tower"
BY_THE_FORD = Route(
    "North",
    (
        Leg(36, PLAINS, Way.ROAD, unit=Unit.MILES),
        Leg(18, WOODS, unit=Unit.MILES, place="Old Ford"),
        Leg(18, SWAMP, unit=Unit.MILES, place=TOWER),
    ),
)


@pytest.fixture
def out(campaign):
    journey = do.ChangeJourney({"pace": 24, "rations": 99, "encounters": True, "lost": True})
    campaign.do(journey, do.Arrive("the Keep"))
    return campaign


def place(campaign):
    return dateline_facts(campaign.state)[0]


def progress(campaign):
    return progress_text(campaign.choices.waiting_trip(campaign.state), campaign.state)


def log_places(campaign):
    return [row.place_told for row in summary_of(campaign, log=last(campaign)).log.rows]


def switch_to(campaign, activity):
    campaign.choose(campaign.choices_for(activity))


def test_a_long_march_arrives_with_its_last_day_and_not_before(out):
    resolve(out, Sixes(Purpose.ENCOUNTER, 2), days=12, where=TOWER)
    assert (place(out), progress(out)) == (
        f"On the way to {TOWER}",
        ("48 of 288 miles", "10 days to go"),
    )
    assert f"Now on the way to {TOWER}, with" in recap(out).text
    found = json.loads(render(out, ".json"))
    assert [found[key] for key in ("where", "at_place", "destination")] == [
        "the Keep",
        False,
        TOWER,
    ]
    carry_on(out)
    assert (place(out), out.state.day) == (f"At {TOWER}", 13)
    assert f"288 miles, to {TOWER}" in recap(out).text
    assert log_places(out)[-2:] == [f"On the way to {TOWER}", f"Arrived at {TOWER}"]


def test_a_march_with_no_destination_leaves_the_place_behind(out):
    resolve(out, Sixes(), days=4)
    assert dateline_facts(out.state)[:2] == ("96 miles on from the Keep", "")
    out.do(do.ChangeJourney({"pace": None}))
    resolve(out, Sixes())
    out.do(do.ChangeJourney({"pace": 24}))
    resolve(out, Sixes())
    assert place(out) == "Past the Keep"


@pytest.mark.parametrize("changes", [{}, {"terrain": WOODS}, {"where": ""}])
def test_the_days_left_can_be_played_singly_and_only_the_last_arrives(out, changes):
    stop_on(out, 2)
    resolve(out, Sixes(), days=3, where=TOWER)
    resolve(out, Sixes(), **changes)
    assert (place(out), left(out), out.choices.where) == (f"On the way to {TOWER}", 1, TOWER)
    resolve(out, Sixes(), **changes)
    assert (place(out), left(out), out.choices.where) == (f"At {TOWER}", 0, "")


@pytest.mark.parametrize(("days", "there"), [(2, False), (3, True), (5, True)])
def test_more_or_fewer_days_than_are_left_arrive_once_with_the_last_of_all(out, days, there):
    stop_on(out, 2)
    resolve(out, Sixes(), days=4, where=TOWER)
    resolve(out, Sixes(), days=days)
    assert log_places(out).count(f"Arrived at {TOWER}") == there
    assert out.state.whereabouts.is_there == there


def test_turning_for_another_place_gives_up_the_days_left(out):
    stop_on(out, 2)
    resolve(out, Sixes(), days=4, where=TOWER)
    resolve(out, Sixes(), where="the Keep")
    assert (place(out), left(out)) == ("At the Keep", 0)


def test_a_destination_waits_through_a_rest_and_is_never_taken_for_its_place(out):
    out.choose(replace(out.choices, where=TOWER))
    switch_to(out, Activity.REST)
    resolve(out, days=2)
    switch_to(out, Activity.STAY)
    switch_to(out, Activity.MARCH)
    assert (place(out), out.choices.where) == ("At the Keep", TOWER)


def test_a_detour_from_a_route_neither_counts_nor_arrives(out):
    stop_on(out, 4)
    set_out(out, Sixes(), BY_THE_FORD)
    for _ in range(2):
        resolve(out, Sixes(), terrain=PLAINS)
        assert (place(out), left(out)) == (f"On the way to {TOWER}", 1)


def test_giving_up_the_days_left_gives_up_their_destination(out):
    stop_on(out, 2)
    resolve(out, Sixes(), days=4, where=TOWER)
    assert out.choices.giving_up(out.state).where == ""


def test_a_place_in_the_middle_of_a_day_is_passed_and_costs_no_time(out):
    set_out(out, Sixes(), BY_THE_FORD)
    assert log_places(out) == [
        *["On the way to Old Ford"] * 2,
        f"On the way to {TOWER}, by way of Old Ford",
        f"Arrived at {TOWER}",
    ]
    assert (
        f"Old Ford (day 3), towards {TOWER}; then Swamp, 1 day, 7 miles, to {TOWER}"
        in recap(out).text
    )


def test_miles_are_counted_from_a_place_that_was_passed(out):
    legs = Leg(6, PLAINS, unit=Unit.MILES, place="Ford"), Leg(30, PLAINS, unit=Unit.MILES)
    set_out(out, Sixes(), Route("R", legs))
    assert log_places(out) == ["18 miles on from Ford", "30 miles on from Ford"]


def test_a_route_with_no_names_leads_to_what_is_typed_but_not_to_an_older_trips_end(out):
    out.choose(replace(out.choices, where=TOWER))
    stop_on(out, 2)
    set_out(out, Sixes(), Route("R", (Leg(3, PLAINS),)))
    assert place(out) == f"On the way to {TOWER}"
    set_out(out, Sixes(), Route("Elsewhere", (Leg(1, WOODS),)))
    assert place(out) == "40 miles on from the Keep"


def test_the_way_back_ends_where_each_leg_began():
    route = replace(BY_THE_FORD, legs=(*BY_THE_FORD.legs, Leg(1, None)))
    back = route.reversed("the Keep")
    assert [(leg.terrain, leg.place) for leg in back.legs] == [
        *((None, ""), (SWAMP, "Old Ford"), (WOODS, ""), (PLAINS, "the Keep"))
    ]
    assert back.reversed().legs == route.legs
    assert route.reversed(TOWER).legs[-1].place == ""


def test_the_planner_gives_the_rations_back_and_the_chance_of_getting_lost(out):
    route = Route("R", (Leg(2, WOODS), Leg(1, PLAINS, Way.ROAD, camp=Camp.SECURE), Leg(1, SWAMP)))
    arrival = arrival_by(route, out.state, None, out.today)
    assert (arrival.rations, arrival.rations_back) == (9, 9)
    assert arrival.chance_lost == 1 - Fraction(4 * 4 * 3, 6**3)


def test_mountains_are_lost_on_two_in_six(out):
    mountains = next(each for each in out.land.terrains if each.name == "Mountains")
    assert resolve(out, always(2), terrain=mountains).after.lost
    out.undo()
    out.roll_afresh()
    after = resolve(out, always(3), terrain=mountains).after
    assert (after.lost, after.marched) == (False, True)  # but it is an encounter


def test_a_lone_day_that_is_lost_is_still_to_be_travelled(out):
    resolve(out, Sixes(Purpose.LOST, 1), where="Ford")
    assert (out.state.lost, place(out), out.state.miles) == (True, "On the way to Ford", 24)
    assert (progress(out), out.choices.where) == (("0 of 24 miles", "1 day to go"), "Ford")
    resolve(out, Sixes())
    assert (out.state.lost, place(out), out.state.miles, left(out)) == (False, "At Ford", 48, 0)


def test_a_lost_march_passes_no_place_and_is_still_bound_for_the_first(out):
    march = do.March(WOODS, where=TOWER, passes=("Old Ford",), counts_if_lost=False)
    out.do(march, dice=Sixes(Purpose.LOST, 1))
    assert (out.state.where, out.state.destination) == ("the Keep", "Old Ford")
    assert not any(isinstance(event, Arrived) for event in out.latest.events)


def test_lost_on_three_days_of_five_arrives_three_days_late(out):
    dice = Sixes(Purpose.LOST, 1, 3, 7)
    resolve(out, dice, days=5, where=TOWER)
    while left(out):
        assert out.state.lost
        carry_on(out, dice)
    assert (out.state.day, out.state.miles, place(out)) == (9, 8 * 24, f"At {TOWER}")


def test_being_lost_lasts_through_a_camp_and_ends_with_a_secure_night(out):
    resolve(out, Sixes(Purpose.LOST, 1))
    switch_to(out, Activity.REST)
    assert resolve(out).after.lost
    assert not resolve(out, camp=Camp.SECURE).after.lost


def test_a_lost_party_is_not_put_to_bed_at_the_inn_unasked(out):
    resolve(out, Sixes(Purpose.LOST, 1), where="the inn", camp=Camp.SECURE)
    assert (out.state.marched, out.choices.camp) == (True, Camp.SHELTERED)
    finish(out.count_lost_day())
    assert (place(out), out.choices.camp, left(out)) == ("At the inn", Camp.SECURE, 0)


def test_a_lost_day_can_be_counted_after_all_and_that_undone(out):
    set_out(out, Sixes(Purpose.LOST, 2), BY_THE_FORD)
    before = out.state, out.choices
    finish(out.count_lost_day())
    assert (out.state.lost, out.state.members) == (False, before[0].members)
    assert (progress(out)[0], out.choices.terrain) == ("52 of 72 miles", SWAMP)
    with pytest.raises(Refused, match="not lost"):
        finish(out.count_lost_day())
    out.undo()
    assert (out.state, out.choices) == before


def test_a_correction_that_puts_the_party_on_a_road_makes_it_arrive(out):
    march = resolve(out, Sixes(Purpose.LOST, 1), where="Ford").entries[0].command
    out.accept(corrected(out, out.journal.end - 2, replace(march, way=Way.ROAD)))
    assert (place(out), left(out), out.choices.where) == ("At Ford", 0, "")


def test_to_the_players_a_lost_day_is_like_any_other_on_the_way(out):
    def as_they_see_it():
        seen = [replace(for_players(entry), time="") for entry in entries(out)]
        exports = ((".md", "recap"), (".csv", "log"), (".md", "journal"))
        pages = [render(out, kind, **{part: last(out)}) for kind, part in exports]
        return seen, pages, render(out, ".json"), render(out, ".txt")

    resolve(out, Sixes(Purpose.LOST, 1), where="Ford")
    lost = as_they_see_it()
    out.undo()
    out.roll_afresh()
    stop_on(out, 2)
    resolve(out, Sixes(), days=2, where="Ford")
    out.accept(corrected(out, out.journal.end - 3, None))  # the reminder
    assert as_they_see_it() == lost


def test_a_march_saved_before_lost_days_cost_anything_keeps_its_place_when_replayed(out):
    out.do(hit("Ada", 1))
    out.do(do.March(PLAINS, where="Ford"), do.Night(Camp.SHELTERED), dice=Sixes(Purpose.LOST, 1))
    out.accept(corrected(out, out.journal.end - 3, hit("Ada", 2)))
    assert (place(out), out.state.lost) == ("At Ford", False)


def test_a_place_named_without_a_march_holds_at_once(out):
    resolve(out, Sixes())
    out.do(hit("Ada", 1, cause="wolf"), hit("Bram", 1, cause="wolf"), do.EndFight())
    out.do(do.Arrive("the Caves"), hit("Ada", 2, cause="orc"), hit("Bram", 2, cause="orc"))
    text = recap(out).text
    assert "Day 2 · at the Caves\n• Fight (wolf).\n• Fight (orc).\n\nNow at the Caves" in text
    assert log_places(out) == ["24 miles on from the Keep", "Arrived at the Caves"]
    assert out.do(do.Arrive("the Caves")) is None


def test_hungry_days_are_counted_until_everyone_has_eaten(out):
    out.do(do.ChangeRations(1), *[do.Night(Camp.SHELTERED)] * 3)
    assert dateline_facts(out.state)[2] == "no food after 3 hungry days"
    out.do(do.ChangeRations(do.Throw(1, 6), is_change=True), dice=always(3))
    out.do(*[do.Night(Camp.SHELTERED)] * 2)
    assert dateline_facts(out.state)[2] == "no food after 1 hungry day"


def test_rolled_rations_that_are_lost_stop_at_none(out):
    out.do(do.ChangeRations(2), do.ChangeRations(do.Throw(1, 6), True, "", True), dice=always(5))
    assert out.state.journey.rations == 0


def test_the_away_fall_behind_and_meanwhile_catches_them_up(out):
    out.do(edit("Bram", status="away"))
    resolve(out, Sixes(), days=5)
    out.do(*[do.Meanwhile(("Bram",), None, do.Night(Camp.SECURE))] * 2)
    assert days_behind(out.state, out.state.member("Bram")) == 3
    out.do(edit("Bram", status="travelling"), edit("Bram", status="away"))
    assert days_behind(out.state, out.state.member("Bram")) == 0


def test_what_befalls_the_away_is_not_the_partys_harm(out):
    out.do(edit("Bram", status="away", hp=1, wear=11))
    out.do(do.Meanwhile(("Bram",), do.March(SWAMP), do.Night(Camp.SHELTERED)), dice=always(1))
    out.do(hit("Bram", 20), edit("Bram", status="dead"), hit("Ada", 3))
    [row] = csv.DictReader(io.StringIO(render(out, ".csv", log=last(out)).decode("utf-8-sig")))
    assert (row["harm"], row["casualties"]) == ("3", "")
    assert "Bram" in recap(out).text


def test_a_destination_that_still_waits_is_not_among_the_unsaved_words(out):
    stop_on(out, 2)
    resolve(out, Sixes(), days=4, where=TOWER)
    carry_on(out)
    out.undo()
    assert not out.do(hit("Ada", 1)).set_aside


def test_a_new_destination_outlasts_a_rest_while_days_are_left(out):
    stop_on(out, 2)
    resolve(out, Sixes(), days=4, where=TOWER)
    out.choose(replace(out.choices, where="Ford"))
    switch_to(out, Activity.REST)
    resolve(out)
    switch_to(out, Activity.MARCH)
    carry_on(out)
    assert place(out) == "At Ford"


def test_an_arrival_is_told_even_if_the_party_marches_on(out):
    resolve(out, Sixes(), days=2, where="Ford")
    resolve(out, Sixes(), where="Hex 12")
    resolve(out, Sixes(), where="Hex 13")
    assert recap(out).text.splitlines()[2] == (
        "Days 1–4 · from the Keep, Plains, 2 days, 48 miles, to Ford (day 2); then Plains, 1 day,"
        " 24 miles, to Hex 12 (day 3); then Plains, 1 day, 24 miles, to Hex 13"
    )


TWO_STAGES = Route("R", (Leg(2, PLAINS, place="Ford"), Leg(2, PLAINS, place=TOWER)))


def correct_first_march(campaign, **changes):
    position, march = next(
        (n, e.command) for n, e in campaign.journal.read(0, 99) if isinstance(e.command, do.March)
    )
    campaign.accept(corrected(campaign, position, replace(march, **changes) if changes else None))


def test_counting_an_earlier_lost_day_brings_the_arrival_forward(out):
    resolve(out, Sixes(Purpose.LOST, 1), days=2, where=TOWER)
    resolve(out, Sixes())
    correct_first_march(out, counts_if_lost=True)
    assert (place(out), left(out)) == (f"At {TOWER}", 0)


def test_counting_an_earlier_lost_day_skips_no_leg_of_a_route(out):
    legs = Leg(1, PLAINS), Leg(1, WOODS, place="Mill"), Leg(1, SWAMP, place=TOWER)
    set_out(out, Sixes(Purpose.LOST, 1), Route("R", legs))
    resolve(out, Sixes())
    correct_first_march(out, counts_if_lost=True)
    carry_on(out)
    assert log_places(out)[-2:] == ["Arrived at Mill", f"Arrived at {TOWER}"]


def test_removing_a_march_leaves_a_day_to_go_and_the_party_short_of_its_place(out):
    resolve(out, Sixes(), days=3, where=TOWER)
    correct_first_march(out)
    assert (place(out), left(out)) == (f"On the way to {TOWER}", 1)


def test_a_corrected_destination_is_that_of_the_days_left(out):
    stop_on(out, 2)
    resolve(out, Sixes(), days=3, where="Towr")
    correct_first_march(out, where=TOWER)
    resolve(out, Sixes())
    carry_on(out)
    assert (place(out), out.state.day) == (f"At {TOWER}", 4)


@pytest.mark.parametrize(("route", "stop", "days"), [(TWO_STAGES, 2, 3), (BY_THE_FORD, 3, 2)])
def test_several_days_resolved_along_a_route_are_the_routes_own(out, route, stop, days):
    stop_on(out, stop)
    set_out(out, Sixes(), route)
    carry_on(out)
    carried_on = log_places(out), out.state.miles
    out.undo()
    resolve(out, Sixes(), days=days)
    assert (log_places(out), out.state.miles) == carried_on


@pytest.mark.parametrize(("stop", "typed"), [(2, TOWER), (3, "Old Ford")])
@pytest.mark.parametrize("play", [carry_on, lambda campaign: resolve(campaign, Sixes())])
def test_typing_any_place_that_lies_ahead_leaves_the_route_as_it_is(out, stop, typed, play):
    stop_on(out, stop)
    set_out(out, Sixes(), BY_THE_FORD)
    out.choose(replace(out.choices, where=typed))
    play(out)
    if left(out):
        carry_on(out)
    assert log_places(out)[2:] == [
        f"On the way to {TOWER}, by way of Old Ford",
        f"Arrived at {TOWER}",
    ]


def test_a_loop_out_of_a_base_arrives_there_twice(out):
    legs = Leg(1, PLAINS, place="Ford"), Leg(1, None), Leg(2, WOODS, place="Ford")
    set_out(out, Sixes(), Route("R", legs))
    assert log_places(out) == [
        "Arrived at Ford",
        "At Ford",
        "On the way to Ford",
        "Arrived at Ford",
    ]


def test_naming_the_destination_as_the_place_ends_the_march(out):
    stop_on(out, 2)
    resolve(out, Sixes(), days=4, where=TOWER)
    out.do(do.Arrive(TOWER))
    assert (left(out), out.choices.where) == (0, "")
