"""One member's days on the road, as steps that carry a distribution of hit points."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tracker.engine.hazard import dice_for, hazard
from tracker.engine.land import Condition
from tracker.engine.loss import lose, travel_wears
from tracker.engine.march import marches
from tracker.engine.night import Relief, days_out_after, is_exposed, known_night_weather, relief
from tracker.engine.odds.checks import Hazards
from tracker.engine.settings import Rules
from tracker.engine.state import Member, State
from tracker.engine.travel import Day
from tracker.engine.weather import WEATHER_CHANCES

_NEW_DAY = State()


class Sky(NamedTuple):
    """One way that a day's weather can turn out. `night` is None if it gets a roll of its own."""

    chance: float
    day: Condition | None
    night: Condition | None


class Course(NamedTuple):
    """A member's checks under one sky."""

    chance: float
    checks: tuple[Hazards, ...]


class Stage(NamedTuple):
    """Days that are alike for a member. There is a course for each sky, in one order for all."""

    days: int
    courses: tuple[Course, ...]
    merged: tuple[Course, ...]  # the same odds in fewer steps, where the sky need not be told
    days_out: int  # the fewest that roll the same dice, so that more stages share a matrix
    relief: Relief
    member: Member  # with all loss that travel can change taken off


def skies(state: State, day: Day) -> list[Sky]:
    """`state` tells what is already known of today's weather."""
    night = known_night_weather(state, day.night)
    if day.march is None:
        if night is not None:
            return [Sky(1.0, None, night)]
        return [Sky(chance, None, weather) for weather, chance in WEATHER_CHANCES.items()]
    known = day.march.weather or state.weather
    return [
        Sky(chance, weather, known_night_weather(State(marched=True, weather=weather), day.night))
        for weather, chance in ({known: 1.0} if known else WEATHER_CHANCES).items()
    ]


class Stretch(NamedTuple):
    """Days that are alike for the party."""

    days: int
    day: Day
    skies: list[Sky]


def stretches(state: State, days: Sequence[Day]) -> list[Stretch]:
    """Only the first day can have weather that is already known."""
    known = 1 if state.marched or state.weather else 0
    first = [Stretch(1, day, skies(state, day)) for day in days[:known]]
    runs = groupby(days[known:])
    return first + [Stretch(len(list(run)), day, skies(_NEW_DAY, day)) for day, run in runs]


def stages(member: Member, rules: Rules, road: Sequence[Stretch]) -> Iterator[Stage]:
    days_out, rested = member.days_out, without_travel_loss(member, rules)
    for left, day, day_skies in road:
        courses = tuple(_course(member, day, sky) for sky in day_skies)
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


def _course(member: Member, day: Day, sky: Sky) -> Course:
    checks: list[Hazards] = []
    if day.march is not None and sky.day is not None and marches(member):
        checks.append(((hazard(day.march, sky.day, member.gear).number, 1.0),))
    if is_exposed(member, day.night):
        weathers = {sky.night: 1.0} if sky.night else WEATHER_CHANCES
        checks.append(tuple((hazard(None, w, member.gear).number, p) for w, p in weathers.items()))
    return Course(sky.chance, tuple(checks))


def _merged(courses: tuple[Course, ...]) -> tuple[Course, ...]:
    if any(len(course.checks) != 1 for course in courses):
        return courses
    hazards = tuple((n, course.chance * p) for course in courses for n, p in course.checks[0])
    return (Course(1.0, (hazards,)),)
