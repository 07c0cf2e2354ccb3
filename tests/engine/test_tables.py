"""The rules' tables and the stated limits, number by number."""

import pytest
from msgspec.structs import replace

from tests.helpers import PARTY, WOODS, adding, played
from tracker.engine import limits
from tracker.engine.dice import Die, Purpose
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.house_rules import BonusTable, Recovery, Rules
from tracker.engine.model.land import Camp, Category
from tracker.engine.model.state import Stat
from tracker.engine.rules.bonuses import modifier
from tracker.engine.rules.magic import POWERS, Spread, has_magic
from tracker.engine.rules.secret_checks import encounter_chance
from tracker.engine.travel.routes import Unit

FROM_2_TO_19 = {
    BonusTable.BX: "-3 -3 -2 -2 -1 -1 -1 0 0 0 0 1 1 1 2 2 3 3",
    BonusTable.ODND: "-1 -1 -1 -1 -1 0 0 0 0 0 0 0 0 1 1 1 1 1",
    BonusTable.ADND: "-2 -2 -1 -1 -1 0 0 0 0 0 0 0 0 1 2 2 2 2",
    BonusTable.MODERN: "-4 -4 -3 -3 -2 -2 -1 -1 0 0 1 1 2 2 3 3 4 4",
}
RANGES = {
    (0, 99): "LEVEL",
    (1, 99): "LEVELS DICE",
    (1, 999): "MAX_HP HP_GAINED DURATION ROUNDS PACE HEX MONTH_DAYS",
    (-9_999, 999): "HP",
    (0, 10_998): "WEAR",
    (1, 30): "SCORE DRAIN",
    (0, 30): "POINTS_LOST",
    (1, 100): "PERCENTILE",
    (0, 5): "MENDING",
    (0, 9): "REST_RATE",
    (0, 9_999): "DAYS_OUT",
    (1, 9_999): "DAMAGE HEALING WEAR_HEALED REPEAT LEAP_EVERY",
    (2, 100): "SIDES",
    (-99, 99): "DICE_BONUS",
    (-20, 20): "BONUS",
    (1, 24): "HOURS",
    (1, 144): "TURNS",
    (1, 365): "DAYS",
    (1, 999_999): "DAY",
    (0, 999): "MILES",
    (1, 99_999): "DISTANCE",
    (1, 400): "SPEED",
    (0, 6): "CHANCE_IN_SIX",
    (-3, 3): "HAZARD_MODIFIER",
    (0, 99_999): "RATIONS",
    (-99_999, 99_999): "YEAR",
    (1, 1_000): "DAY_OF_MONTH",
    (-2, 2): "SEASON_MODIFIER",
}
LENGTHS = {
    20: "ARMOUR_CLASS",
    40: "PLAYER CONDITION",
    80: "NAME CLASS PLACE AWAY_REASON",
    200: "CAUSE DESCRIPTION EPITAPH REMINDER",
    1_000: "LINE",
    5_000: "NOTE",
}


def limits_named(names):
    return [getattr(limits, name) for name in names.split()]


@pytest.mark.parametrize("table", BonusTable)
def test_each_bonus_of_each_table(table):
    bonuses = [modifier(table, Stat.CON, score) for score in range(2, 20)]
    assert bonuses == list(map(int, FROM_2_TO_19[table].split()))


@pytest.mark.parametrize(("low", "high"), RANGES)
def test_a_number_is_taken_up_to_its_limits_and_no_further(low, high):
    for limit in limits_named(RANGES[low, high]):
        assert (limit.parse(str(low)), limit.parse(str(high))) == (low, high)
        for past in (low - 1, high + 1):
            with pytest.raises(Refused, match=f"from {low:,} to {high:,}"):
                limit.parse(str(past))


@pytest.mark.parametrize("most", LENGTHS)
def test_a_text_is_taken_up_to_its_length_and_no_further(most):
    for limit in limits_named(LENGTHS[most]):
        assert limit.check("x" * most) == "x" * most
        with pytest.raises(Refused, match=f"at most {most:,}"):
            limit.check("x" * (most + 1))


def test_how_many_there_can_be():
    most = limits_named("MOST_ROUTES MOST_MONTHS MOST_WEEKDAYS MOST_SEASONS MOST_REMINDERS")
    assert [*most, limits.MOST_CONDITIONS] == [3, 100, 30, 12, 100, 10]
    assert [unit.limit.high for unit in Unit] == [365, 99_999, 99_999]


def test_which_dice_the_rules_ask_for():
    class Noting:
        def roll(self, asks):
            assert all(ask.number for ask in asks)
            asked.update({ask.purpose: (ask.number, ask.sides) for ask in asks})
            return [(Die(1),) * ask.number for ask in asks]

    asked = {}
    journey = do.ChangeJourney({"encounters": True, "lost": True})
    played(journey, *adding(PARTY[0]), do.March(WOODS), do.Night(Camp.SHELTERED), dice=Noting())
    assert asked == {
        Purpose.WEATHER: (2, 6),
        Purpose.MARCH: (4, 6),
        Purpose.ENCOUNTER: (1, 6),
        Purpose.LOST: (1, 6),
    }


def test_what_each_magic_heals():
    healed = {source.name: (power.points, power.spread) for source, power in POWERS.items()}
    assert healed == {
        "CURE_LIGHT_WOUNDS": (1, Spread.ONE_STAT),
        "POTION_OF_HEALING": (1, Spread.ONE_STAT),
        "STAFF_OF_HEALING": (1, Spread.ONE_STAT),
        "CURE_SERIOUS_WOUNDS": (2, Spread.ONE_STAT),
        "POTION_OF_EXTRA_HEALING": (2, Spread.POINT_BY_POINT),
        "CURE_CRITICAL_WOUNDS": (1, Spread.EACH_STAT),
        "HEAL": (2, Spread.EACH_STAT),
        "RING_OF_REGENERATION": (1, Spread.POINT_BY_POINT),
    }


@pytest.mark.parametrize(
    ("recovery", "with_travel", "without"),
    [(Recovery.QUICK, False, False), (Recovery.SPLIT, True, False), (Recovery.SLOW, True, True)],
)
def test_without_wounds_there_is_magic_only_where_there_is_wear(recovery, with_travel, without):
    rules = (Rules(recovery=recovery, wounds=False, travel_damage=each) for each in (True, False))
    assert list(map(has_magic, rules)) == [with_travel, without]
    assert has_magic(Rules(recovery=recovery, travel_damage=False))


def test_the_usual_chance_of_an_encounter_in_each_category():
    usual = (replace(WOODS, category=category, encounter=None) for category in Category)
    assert list(map(encounter_chance, usual)) == [1, 1, 2, 3]


@pytest.mark.parametrize(("setting", "past"), [("pace", 0), ("hex_miles", 0), ("rations", -1)])
def test_a_setting_of_the_journey_past_its_limit_is_refused(setting, past):
    with pytest.raises(Refused, match=f"from {past + 1} to"):
        played(do.ChangeJourney({setting: past}))
