from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests import reference_odds, strategies
from tests.helpers import BLIZZARD, FAIR, PLAINS, SWAMP, WOODS, adding, edit, played, seeded
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.events import LaidOut
from tracker.engine.model.house_rules import Recovery, TravelDice
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.land import Camp, Way
from tracker.engine.odds import party_risk
from tracker.engine.odds.day_groups import without_travel_loss
from tracker.engine.odds.forecast import forecast, risks_today
from tracker.engine.progress import finish
from tracker.engine.rules.weather import weather_chances
from tracker.engine.step import Step
from tracker.engine.travel.day_choices import TravelChoices
from tracker.engine.travel.route_days import days_on
from tracker.engine.travel.routes import Leg, Route
from tracker.text.vocabulary import percent

EVERY_SETTING = pytest.mark.parametrize(
    "rules",
    [
        {"recovery": recovery, "travel_dice": dice, "camp_heals_wear": heals}
        for recovery, dice, heals in product(Recovery, TravelDice, (False, True))
    ],
    ids=lambda rules: "-".join(map(str, rules.values())),
)
PARTY = (
    {"name": "Ada", "level": 2, "max_hp": 24, "hp": 15, "wear": 5, "days_out": 2},
    {"name": "Bram", "max_hp": 8, "gear": True},
    {"name": "Cato", "level": 1, "max_hp": 6},
)
LEGS = (
    Leg(2, SWAMP, camp=Camp.EXPOSED),
    Leg(1, None, camp=Camp.SECURE),
    Leg(2, SWAMP, guide=True, weather=BLIZZARD),
)
legs = st.builds(
    Leg,
    st.integers(1, 3),
    st.none() | strategies.terrain,
    st.sampled_from(Way),
    st.booleans(),
    strategies.weather,
    st.sampled_from(Camp),
)


def party(*hit_points, **rules):
    sheets = ({"name": f"M{n}", "max_hp": hp} for n, hp in enumerate(hit_points))
    return played(do.ChangeRules(rules), *adding(*sheets))


def odds(state, *legs, seed=0, gear=False):
    return finish(forecast(state, days_on(Route("", legs), state.journey), gear, seed))


@EVERY_SETTING
@settings(max_examples=6)
@given(st.lists(legs, min_size=1, max_size=3))
def test_each_members_figures_match_icepool(rules, route):
    state = played(do.ChangeRules(rules), *adding(*PARTY))
    for outlook in odds(state, *route).outlooks:
        hp, fell = reference_odds.outcome(outlook.member, state.rules, route).marginals
        chance = fell.probability(True)
        assert outlook.laid_out.value == pytest.approx(float(chance), abs=1e-12)
        assert (outlook.laid_out.possible, outlook.laid_out.certain) == (chance > 0, chance == 1)
        assert outlook.hp[-1].mean == pytest.approx(float(hp.mean()), abs=1e-10)
        assert outlook.hp[-1][1:] == (hp.quantile_low(10), hp.quantile_low(90))


@EVERY_SETTING
def test_the_odds_match_many_runs_of_the_real_engine(rules):
    state, runs, dice = played(do.ChangeRules(rules), *adding(*PARTY)), 800, seeded()
    commands = [
        command for day in days_on(Route("", LEGS), Journey()) for command in day if command
    ]
    falls, arrivals = [], []
    for _ in range(runs):
        step = Step(state, dice)
        events = [event for command in commands for event in step.play(command).events]
        falls.append({event.member for event in events if isinstance(event, LaidOut)})
        arrivals.append(step.state)

    def near(chance):
        return pytest.approx(
            chance.value, abs=4 * (chance.value * (1 - chance.value) / runs) ** 0.5 + 0.002
        )

    result = odds(state, *LEGS)
    assert sum(map(bool, falls)) / runs == near(result.anyone)
    for member, laid_out, hp in result.outlooks:
        assert sum(member.id in fallen for fallen in falls) / runs == near(laid_out)
        mean = sum(each.member(member.id).hp for each in arrivals) / runs
        assert mean == pytest.approx(hp[-1].mean, abs=0.5)


def test_the_party_figure_is_the_sum_over_every_run_of_weather():
    state, leg = party(4, 6, 7), Leg(1, WOODS, camp=Camp.EXPOSED)
    expected = 0
    for weathers in product(weather_chances(), repeat=3):
        fixed = [replace(leg, weather=weather) for weather in weathers]
        falls = (reference_odds.outcome(m, state.rules, fixed).marginals[1] for m in state.members)
        nobody = prod(float(fell.probability(False)) for fell in falls)
        expected += prod(weather_chances()[weather] for weather in weathers) * (1 - nobody)
    assert odds(state, replace(leg, length=3)).anyone.value == pytest.approx(expected, abs=1e-12)


def test_the_party_figure_is_exact_up_to_seven_rolled_days():
    state = party(5, 6, 7)
    assert not odds(state, Leg(7, WOODS), Leg(30, PLAINS, weather=FAIR)).anyone.approximate
    assert percent(odds(state, Leg(8, WOODS)).anyone).startswith("about ")


@pytest.mark.parametrize(
    ("hit_points", "leg"),
    [
        ((4, 7, 12, 19), Leg(8, PLAINS)),
        ((6,) * 12, Leg(8, PLAINS, camp=Camp.EXPOSED)),
        ((3,) * 20, Leg(8, PLAINS, Way.ROAD)),
    ],
)
def test_the_sampled_figure_is_within_half_a_point(monkeypatch, hit_points, leg):
    state = party(*hit_points)
    sampled = [odds(state, leg, seed=seed).anyone for seed in range(25)]
    monkeypatch.setattr(party_risk, "MOST_EXACT_ROLLS", 8)
    exact = odds(state, leg).anyone
    assert sampled[0].approximate
    assert not exact.approximate
    assert max(abs(chance.value - exact.value) for chance in sampled) <= 0.005


def test_only_the_impossible_is_0_and_only_the_certain_is_100():
    def shown(state, leg):
        return percent(odds(state, leg).anyone)

    assert (
        shown(party(60), Leg(45, PLAINS, weather=FAIR)) == "<1%"
    )  # far below a float's last digit
    assert shown(party(60), Leg(20, PLAINS, weather=FAIR)) == "0%"
    assert shown(party(1), Leg(365, SWAMP, weather=FAIR)) == ">99%"  # a float says 1.0
    assert shown(party(2), Leg(2, SWAMP, weather=BLIZZARD)) == "100%"


def test_gear_for_all_is_the_same_as_giving_it():
    state, leg = party(7), Leg(4, WOODS, weather=BLIZZARD)
    geared = odds(played(edit("M0", gear=True), state=state), leg)
    assert odds(state, leg, gear=True) == geared != odds(state, leg)


def test_a_route_is_at_most_365_days():
    with pytest.raises(Refused, match="366 days; the limit is 365"):
        odds(party(9), Leg(365, PLAINS), Leg(1, None))


def test_todays_risk_counts_only_what_remains_of_today():
    state = party(2, 40)
    choices = TravelChoices(terrain=SWAMP, weather=FAIR, camp=Camp.EXPOSED, night_weather=BLIZZARD)
    # By day only a 3 does it, and a 1 or 2 leaves 1 hp, which the night takes on 1-3.
    expected = 1 / 6 + 2 / 6 * 3 / 6 + 3 / 6 * 1 / 6
    risks = risks_today(state, choices.today(state))
    assert {who: risk.value for who, risk in risks.items()} == {"M0": pytest.approx(expected)}
    marched = replace(state, marched=True, weather=FAIR)
    assert risks_today(marched, choices.today(marched))["M0"].value == pytest.approx(1 / 6)


def test_weather_rolled_ahead_is_not_rolled_again():
    state = replace(party(2), weather=BLIZZARD)
    risk = risks_today(state, TravelChoices(terrain=SWAMP).today(state))["M0"]
    assert risk.value == pytest.approx(4 / 6)
    assert odds(state, Leg(1, SWAMP)).anyone.value == pytest.approx(4 / 6)


def test_a_large_member_after_todays_march_matches_icepool():
    state = played(do.March(SWAMP, weather=BLIZZARD), state=party(130, 9))
    route = [Leg(4, SWAMP, weather=BLIZZARD, camp=Camp.EXPOSED)]
    for outlook in odds(state, *route).outlooks:
        hp, fell = reference_odds.outcome(outlook.member, state.rules, route).marginals
        assert outlook.laid_out.value == pytest.approx(float(fell.probability(True)), abs=1e-12)
        assert outlook.hp[-1].mean == pytest.approx(float(hp.mean()), abs=1e-10)


def test_todays_risk_counts_a_march_and_a_night_that_fell_only_together():
    by_days = do.ChangeRules({"travel_dice": "by_days"})
    state = played(by_days, *adding({"name": "Ada", "max_hp": 14, "days_out": 3}))  # two dice
    today = TravelChoices(terrain=SWAMP, weather=BLIZZARD, camp=Camp.EXPOSED).today(state)
    assert risks_today(state, today)["Ada"].value > 0
    assert risks_today(state, today._replace(night=do.Night(Camp.SHELTERED))) == {}


@pytest.mark.parametrize(("recovery", "left"), [(Recovery.SPLIT, (0, 4)), (Recovery.QUICK, (5, 0))])
def test_only_the_kind_of_loss_that_travel_deals_is_set_aside(recovery, left):
    state = played(*adding(PARTY[0]))
    rested = without_travel_loss(state.members[0], replace(state.rules, recovery=recovery))
    assert (rested.wear, rested.superficial) == left
