"""One member's days on the road, as steps that carry a distribution of hit points."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tracker.engine.dice import Purpose
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.land import TerrainOrWeather
from tracker.engine.model.state import Member
from tracker.engine.model.trips import Day
from tracker.engine.odds.check_matrix import Hazards
from tracker.engine.rules.checks import HazardCheck, SoFar, checks_ahead
from tracker.engine.rules.hazard import dice_for, hazard
from tracker.engine.rules.loss import lose, travel_wears
from tracker.engine.rules.night import (
    Relief,
    days_out_after,
    relief,
)
from tracker.engine.rules.weather import weather_chances


class Course(NamedTuple):
    """A member's checks under one roll of the day's weather."""

    chance: float
    checks: tuple[Hazards, ...]


class Stage(NamedTuple):
    """Days that are alike for a member. Its courses are in the same order for everyone."""

    days: int
    courses: tuple[Course, ...]
    merged: tuple[Course, ...]  # the same odds in fewer steps, where the weather need not be told
    days_out: int  # the fewest that roll the same dice, so that more stages share a matrix
    relief: Relief
    member: Member  # with all loss that travel can change taken off


class Stretch(NamedTuple):
    """Days that are alike for the party."""

    days: int
    day: Day
    checks: list[HazardCheck]


def stretches(today: SoFar, days: Sequence[Day]) -> list[Stretch]:
    """Only the first day can have weather that is already known."""
    known = 0 if today == SoFar() else 1
    first = [Stretch(1, day, checks_ahead(today, *day)) for day in days[:known]]
    runs = groupby(days[known:])
    return first + [Stretch(len(list(run)), day, checks_ahead(SoFar(), *day)) for day, run in runs]


def stages(member: Member, rules: Rules, road: Sequence[Stretch]) -> Iterator[Stage]:
    days_out, rested = member.days_out, without_travel_loss(member, rules)
    for left, day, checks in road:
        courses = _courses(member, checks)
        merged, given = _merged(courses), relief(member, day.night, rules)
        while left:
            dice = dice_for(rules, 1, days_out)
            tomorrow = days_out_after(member, day.night, days_out)
            at_the_end = tomorrow + left - 1 if tomorrow else 0
            steady = given.given_to(rested) == rested and dice_for(rules, 1, at_the_end) == dice
            days = left if steady else 1
            least_out = bisect_left(range(days_out), dice, key=partial(dice_for, rules, 1))
            yield Stage(days, courses, merged, least_out, given, rested)
            left, rested = left - days, given.given_to(rested)
            days_out = at_the_end if steady else tomorrow


def without_travel_loss(member: Member, rules: Rules) -> Member:
    """Travel books all its loss as one kind, so the other kind does not depend on the dice."""
    wears = travel_wears(rules)
    return lose(member, -(member.wear if wears else member.superficial), as_wear=wears)


def hp_after_night(stage: Stage, rules: Rules, lowest: int) -> tuple[int, ...] | None:
    """What the night makes of each total from `lowest` to the maximum. None if it changes none."""
    member, wears = stage.member, travel_wears(rules)

    def after(hp: int) -> int:
        return stage.relief.given_to(lose(member, max(0, member.hp - hp), as_wear=wears)).hp

    worst = min(lowest, member.hp - 1)
    if after(worst) == worst:  # a night that does nothing for the worst off helps nobody
        return None
    return tuple(map(after, range(lowest, member.max_hp + 1)))


def _courses(member: Member, checks: Sequence[HazardCheck]) -> tuple[Course, ...]:
    def awaits_the_days_roll(check: HazardCheck) -> bool:
        return check.weather is None and check.weather_roll is Purpose.WEATHER

    def hazards(check: HazardCheck, rolled: TerrainOrWeather | None) -> Hazards:
        known = rolled if awaits_the_days_roll(check) else check.weather
        weathers = weather_chances(known, check.season)
        return tuple((hazard(check.march, w, member.gear).number, p) for w, p in weathers.items())

    rolls: Iterable[tuple[TerrainOrWeather | None, float]] = [(None, 1.0)]
    for check in filter(awaits_the_days_roll, checks):
        rolls = weather_chances(None, check.season).items()
    own = [check for check in checks if check.falls_on(member)]
    return tuple(Course(p, tuple(hazards(check, rolled) for check in own)) for rolled, p in rolls)


def _merged(courses: tuple[Course, ...]) -> tuple[Course, ...]:
    if any(len(course.checks) != 1 for course in courses):
        return courses
    hazards = tuple((n, course.chance * p) for course in courses for n, p in course.checks[0])
    return (Course(1.0, (hazards,)),)
