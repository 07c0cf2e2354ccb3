"""Steps of several days: what stops them, and carrying on."""

import pytest
from msgspec.structs import replace

from tests.helpers import (
    FAIR,
    PLAINS,
    SWAMP,
    WOODS,
    always,
    corrected,
    edit,
    entries,
    hit,
    new_id,
    resolve,
    seeded,
)
from tracker.engine.dice import Die, Purpose
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN, Date
from tracker.engine.model.land import Camp, Way
from tracker.engine.model.seasons import SEASONS
from tracker.engine.model.trips import Trip
from tracker.engine.odds.forecast import forecast, risks_today
from tracker.engine.progress import finish
from tracker.engine.travel import playing_days
from tracker.engine.travel.arrival import arrival_by
from tracker.engine.travel.day_choices import Activity
from tracker.engine.travel.route_days import days_on
from tracker.engine.travel.routes import Leg, Route, Unit

ROUTE = Route("North", (Leg(2, WOODS), Leg(2, SWAMP, camp=Camp.EXPOSED)))


class Sixes:
    """But for a one on that die on those days."""

    def __init__(self, purpose=None, *days):
        self.ones = {(purpose, day) for day in days}

    def roll(self, asks):
        return [(Die(1 if (a.purpose, a.day) in self.ones else 6),) * a.number for a in asks]


@pytest.fixture
def out(campaign):
    campaign.do(do.ChangeJourney({"pace": 24, "rations": 99, "encounters": True, "lost": True}))
    return campaign


def set_out(campaign, dice, route=ROUTE):
    trip = Trip.of(new_id(), days_on(route, campaign.state.journey), route.name)
    plan = playing_days.set_out(campaign.choices, campaign.state, trip, campaign.calendar)
    finish(campaign.run(plan, dice))


def carry_on(campaign, dice=None):
    plan = playing_days.carry_on(campaign.choices, campaign.state, campaign.calendar)
    finish(campaign.run(plan, dice or Sixes()))


def left(campaign):
    return len(campaign.choices.days_left(campaign.state))


def marched(campaign):
    return [e.command.terrain.name for e in entries(campaign) if isinstance(e.command, do.March)]


def stop_on(campaign, morning):
    campaign.do(do.AddReminder(new_id(), morning, "stop"))


def winter(modifier):
    seasons = tuple(replace(s, modifier=modifier * (s.name == "Winter")) for s in SEASONS)
    return replace(GREGORIAN, seasons=seasons).with_date(1, Date(1200, 11, 30))


def test_an_encounter_stops_after_the_march_and_keeps_tonights_choices(out):
    resolve(out, Sixes(Purpose.ENCOUNTER, 2), days=5, camp=Camp.EXPOSED)
    assert (out.state.day, out.state.marched, out.choices.camp, left(out)) == (
        2,
        True,
        Camp.EXPOSED,
        3,
    )
    out.do(hit("Ada", 3))
    out.choose(replace(out.choices, broken=True))
    carry_on(out)
    nights = [e.command for e in entries(out) if isinstance(e.command, do.Night)]
    assert [night.broken for night in nights] == [False, True, False, False, False]
    assert {night.camp for night in nights} == {Camp.EXPOSED}
    assert (out.state.day, out.state.miles, left(out)) == (6, 120, 0)


def test_getting_lost_ends_that_day_and_leaves_it_to_be_travelled(out):
    set_out(out, Sixes(Purpose.LOST, 2))
    assert (out.state.day, out.state.miles, left(out), out.choices.terrain) == (3, 32, 3, WOODS)


def test_only_the_first_night_short_stops_a_step(out):
    out.do(do.ChangeRations(4))
    resolve(out, Sixes(), days=6)
    assert (out.state.day, out.state.journey.rations, left(out)) == (3, 0, 4)
    carry_on(out)
    assert out.state.day == 7


def test_a_reminder_stops_a_rest_on_its_morning_whatever_the_calendar(out):
    out.do(do.AddReminder("r", 4, "the ransom is due"))
    out.set_calendar(GREGORIAN)
    resolve(out, activity=Activity.REST, days=30)
    assert (out.state.day, out.state.due[0].text, left(out)) == (4, "the ransom is due", 27)
    carry_on(out)
    assert (out.state.day, out.state.due, out.state.reminders) == (31, (), ())


def test_a_skipped_reminder_is_announced_and_waits_again_if_that_was_a_slip(out):
    out.do(do.AddReminder("r", 4, "rent"), do.SetDay(9))
    assert [each.text for each in out.state.due] == ["rent"]
    out.do(do.SetDay(2))
    assert ([each.day for each in out.state.reminders], out.state.due) == ([4], ())


def test_the_days_left_follow_undo_going_back_and_corrections(out):
    stop_on(out, 3)
    set_out(out, Sixes())
    out.take_back_night()
    assert (out.state.marched, left(out), out.choices.camp) == (True, 2, Camp.SHELTERED)
    out.undo()
    carry_on(out)
    out.undo()
    assert (left(out), out.choices.terrain) == (2, SWAMP)
    last_night = out.journal.end - 1
    out.accept(corrected(out, last_night, None))
    out.accept(corrected(out, last_night - 1, None))
    assert left(out) == 3
    out.roll_afresh()
    carry_on(out)
    carry_on(out)  # past the reminder, which waits again
    assert marched(out) == ["Woods", "Woods", "Swamp", "Swamp"]
    while out.undo() and out.state.day > 1:
        pass
    assert left(out) == 0


def test_a_route_waits_through_a_rest_and_a_detour_and_counts_its_own_single_days(out):
    set_out(out, Sixes(Purpose.ENCOUNTER, 1))
    resolve(out, Sixes())
    assert left(out) == 3
    resolve(out, Sixes(), activity=Activity.REST, days=2)
    resolve(out, Sixes(), activity=Activity.MARCH, terrain=PLAINS)
    resolve(out, Sixes(), terrain=WOODS)
    assert left(out) == 2
    carry_on(out)
    assert marched(out) == ["Woods", "Plains", "Woods", "Swamp", "Swamp"]
    assert (out.choices.terrain, out.choices.camp) == (SWAMP, Camp.SHELTERED)


def test_plain_days_left_are_given_up_by_marching_elsewhere(out):
    resolve(out, Sixes(Purpose.LOST, 1), days=4)
    resolve(out, Sixes(), terrain=WOODS)
    assert left(out) == 0


def test_setting_out_in_the_evening_starts_tomorrow(out):
    out.do(do.March(PLAINS), dice=Sixes())
    arrival = arrival_by(ROUTE, out.state, None, out.today)
    set_out(out, Sixes())
    assert (arrival.day + 1, 99 - arrival.rations) == (out.state.day, out.state.journey.rations)
    assert marched(out) == ["Plains", "Woods", "Woods", "Swamp", "Swamp"]


def test_a_leg_in_hexes_ends_with_a_short_day(out):
    set_out(out, Sixes(), Route("", (Leg(7, WOODS, unit=Unit.HEXES),)))
    assert (out.state.day, out.state.miles) == (4, 42)


def test_the_modifier_and_typed_miles_clear_at_night_and_an_inn_restarts_the_miles(out):
    resolve(out, Sixes(), modifier=2, miles=5, camp=Camp.SECURE, where="Inn")
    resolve(out, Sixes())
    assert (out.choices.modifier, out.choices.miles, out.choices.where) == (0, None, "")
    assert (out.state.miles, out.state.miles_out, out.state.where) == (29, 24, "Inn")


def test_a_terrains_own_speed_and_chances(out):
    ice = replace(SWAMP, speed=125, encounter=6, lost=0)
    resolve(out, always(6), terrain=ice, way=Way.TRAIL, weather=FAIR)
    assert (out.state.miles, out.state.marched) == (30, True)


def test_undo_keeps_the_secret_dice(out):
    resolve(out, Sixes(Purpose.ENCOUNTER, 1))
    out.undo()
    assert resolve(out, Sixes()).after.marched


def test_a_correction_says_when_a_secret_die_now_falls_otherwise(out):
    march = resolve(out, always(2), terrain=PLAINS, weather=FAIR).entries[0].command
    correction = corrected(out, out.journal.end - 2, replace(march, terrain=WOODS))
    assert correction.changed_checks == [(1, Purpose.ENCOUNTER, True), (1, Purpose.LOST, True)]


def test_a_new_calendar_never_changes_a_day_already_played(campaign):
    campaign.set_calendar(winter(-2))
    resolve(campaign, seeded(), days=4, way=Way.ROAD)
    before = entries(campaign)
    campaign.set_calendar(GREGORIAN)
    rename = do.AddMember("Mule", before[2].command.sheet | {"name": "Thistle"})
    campaign.accept(corrected(campaign, 2, rename))
    assert [e.events for e in entries(campaign)] == [e.events for e in before]


def test_the_odds_follow_each_days_season(campaign):
    """On a road, a member at 1 hp falls on a die of 1 in bad weather, and of 1-3 in the worst."""
    campaign.do(edit("Mule", hp=1, wear=8))
    campaign.set_calendar(winter(-2))
    autumn, hard = (5 * 1 + 1 * 3) / 36 / 6, (9 * 1 + 6 * 3) / 36 / 6
    route = Route("", (Leg(2, PLAINS, Way.ROAD),))
    days = arrival_by(route, campaign.state, campaign.calendar, campaign.today).days
    mule = finish(forecast(campaign.state, days)).outlooks[-1]
    assert mule.laid_out.value == pytest.approx(1 - (1 - autumn) * (1 - hard), abs=1e-12)
    campaign.do(do.SetDay(2))
    campaign.choose(replace(campaign.choices, way=Way.ROAD))
    assert risks_today(campaign.state, campaign.today)["Mule"].value == pytest.approx(hard)


def test_meanwhile_stops_at_a_fall_and_leaves_the_partys_day_alone(out):
    out.do(edit("Mule", status="away", hp=2, wear=7))
    first = resolve(out, seeded(1), terrain=SWAMP)
    out.undo()
    before, kept = out.state, out.kept_dice.on(1)
    day = do.Meanwhile(("Mule",), do.March(SWAMP, weather=FAIR), do.Night(Camp.SECURE))
    assert len(finish(out.run(playing_days.meanwhile(day, 9), always(3))).entries) == 1
    assert replace(out.state, members=before.members) == before
    assert (out.state.member("Mule").hp, out.state.member("Mule").status) == (1, "away")
    out.undo()
    assert out.kept_dice.on(1) == kept
    assert resolve(out, seeded(2)).after.members == first.after.members


def test_what_is_changed_in_the_morning_holds_for_all_the_plain_days_left(out):
    stop_on(out, 2)
    resolve(out, Sixes(), terrain=WOODS, modifier=2, days=3, where="Ford")
    out.choose(replace(out.choices, terrain=SWAMP, modifier=0, where="Black Fen"))
    carry_on(out)
    marches = [e.command for e in entries(out) if isinstance(e.command, do.March)]
    assert [(m.terrain, m.modifier) for m in marches] == [(WOODS, 2), (SWAMP, 0), (SWAMP, 0)]
    assert (out.state.where, left(out)) == ("Black Fen", 0)


def test_a_route_waits_behind_a_rest_that_stops_early_too(out):
    out.do(do.AddReminder("r", 3, "rent"))
    stop_on(out, 2)
    set_out(out, Sixes())
    resolve(out, Sixes(), activity=Activity.REST, days=3)
    assert left(out) == 2
    carry_on(out)
    assert (out.state.day, left(out)) == (5, 3)
    assert out.choices_for(Activity.MARCH).terrain == WOODS
    carry_on(out)
    assert marched(out) == ["Woods", "Woods", "Swamp", "Swamp"]


def test_several_days_along_a_route_count_towards_it(out):
    stop_on(out, 2)
    set_out(out, Sixes(), Route("North", (Leg(3, WOODS), Leg(2, SWAMP))))
    resolve(out, Sixes(), days=2)
    assert (left(out), out.choices.terrain) == (2, SWAMP)


def test_going_back_to_the_night_of_a_detour_does_not_count_it(out):
    stop_on(out, 2)
    set_out(out, Sixes())
    resolve(out, Sixes(), terrain=PLAINS)
    out.choose(replace(out.choices, terrain=WOODS))
    out.take_back_night()
    resolve(out, Sixes())
    assert left(out) == 3


def test_a_rest_until_a_date_keeps_its_date(out):
    out.do(do.AddReminder("r", 3, "rent"))
    resolve(out, activity=Activity.REST, camp=Camp.SECURE, days=10, until=11)
    resolve(out, Sixes(), activity=Activity.MARCH)
    out.do(do.SetDay(8))
    carry_on(out)
    assert (out.state.day, left(out)) == (11, 0)


def test_what_a_trip_set_for_today_goes_when_it_is_given_up_or_left(out):
    stop_on(out, 2)
    set_out(out, Sixes(), Route("R", (Leg(20, WOODS, camp=Camp.SECURE, unit=Unit.MILES),)))
    choices, state = out.choices, out.state
    assert (choices.miles, choices.camp) == (4, Camp.SECURE)
    assert choices.with_picks(replace(choices, terrain=PLAINS), state).miles is None
    given_up = choices.giving_up(state)
    assert (given_up.miles, given_up.camp, given_up.days_left(state)) == (None, Camp.SHELTERED, [])


@pytest.mark.parametrize(("guided", "day"), [({0, 1, 2}, 4), ({0, 2}, 3)])
def test_a_guide_keeps_the_party_from_getting_lost_on_the_days_they_succeed(out, guided, day):
    resolve(out, Sixes(Purpose.LOST, 1, 2, 3), guided=guided, days=3)
    assert out.state.day == day


def test_a_guide_does_not_prevent_an_encounter(out):
    resolve(out, Sixes(Purpose.ENCOUNTER, 1), guide=True)
    assert (out.state.day, out.state.marched) == (1, True)


def test_a_march_can_be_given_no_miles_at_all(out):
    resolve(out, Sixes(), miles=0)
    assert (out.state.day, out.state.miles) == (2, 0)


def test_more_rations_cannot_be_taken_away_than_are_carried(out):
    with pytest.raises(Refused, match="carries only 99"):
        out.do(do.ChangeRations(-100, is_change=True))
    assert out.do(do.ChangeRations(-99, is_change=True)).after.journey.rations == 0


def test_running_short_again_after_a_full_meal_stops_a_step_again(out):
    out.do(do.ChangeRations(0))
    resolve(out, Sixes())
    out.do(do.ChangeRations(3))
    resolve(out, Sixes(), days=5)
    assert (out.state.day, left(out)) == (4, 3)


def test_todays_weather_cannot_be_rolled_a_second_time(out):
    out.do(do.RollWeather())
    with pytest.raises(Refused, match="already known"):
        out.do(do.RollWeather())


def test_the_house_rules_hold_for_those_who_are_away(out):
    out.do(do.ChangeRules({"camp_heals_wear": True}), edit("Ada", status="away", hp=30, wear=10))
    out.do(do.Meanwhile(("Ada",), None, do.Night(Camp.SHELTERED)))
    assert out.state.member("Ada").hp == 34


def test_todays_modifier_counts_for_only_the_first_day_of_a_route(out):
    out.choose(replace(out.choices, modifier=2))
    days = arrival_by(ROUTE, out.state, None, out.today).days
    assert [day.march.modifier for day in days] == [2, 0, 0, 0]


def test_a_leg_in_hexes_goes_by_the_campaigns_own_hex(out):
    out.do(do.ChangeJourney({"hex_miles": 10}))
    set_out(out, Sixes(), Route("", (Leg(5, PLAINS, unit=Unit.HEXES),)))
    assert (out.state.day, out.state.miles) == (4, 50)


def test_a_broken_night_chosen_in_the_morning_is_not_repeated_on_the_days_left(out):
    stop_on(out, 2)
    resolve(out, Sixes(), days=4)
    out.choose(replace(out.choices, broken=True))
    carry_on(out)
    nights = [e.command for e in entries(out) if isinstance(e.command, do.Night)]
    assert [night.broken for night in nights] == [False, True, False, False]
