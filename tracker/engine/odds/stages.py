"""One member's days on the road, as steps that carry a distribution of hit points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.hazard import dice_for, hazard
from tracker.engine.land import Condition
from tracker.engine.loss import lose, travel_wears
from tracker.engine.march import marches
from tracker.engine.night import Relief, days_out_after, is_exposed, known_night_weather, relief
from tracker.engine.settings import Rules
from tracker.engine.state import Member, State
from tracker.engine.travel import Day
from tracker.engine.weather import WEATHER_CHANCES

Hazards = tuple[tuple[int, float], ...]
"""Hazard Numbers, each with its chance."""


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
    """A member's day. `courses` has one course for each sky, in the same order for everyone."""

    courses: tuple[Course, ...]
    merged: tuple[Course, ...]  # the same odds in fewer steps, where the sky need not be told
    days_out: int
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


def stages(state: State, member: Member, days: Sequence[Day]) -> Iterator[Stage]:
    rules, days_out = state.rules, member.days_out
    rested = without_travel_loss(member, rules)
    stage, known, last = None, state, None
    for day in days:
        if stage is None or last != (known, day):
            courses = tuple(_course(member, day, sky) for sky in skies(known, day))
            given = relief(member, day.night, rules)
            stage = Stage(courses, _merged(courses), days_out, given, rested)
        # While the dice stay the same, so does the stage, and what was worked out for it holds.
        if dice_for(rules, 1, days_out) != dice_for(rules, 1, stage.days_out):
            stage = stage._replace(days_out=days_out)
        if rested != stage.member:
            stage = stage._replace(member=rested)
        yield stage
        rested = stage.relief.given_to(rested)
        days_out = days_out_after(member, day.night, days_out)
        last, known = (known, day), _NEW_DAY


_NEW_DAY = State()


def without_travel_loss(member: Member, rules: Rules) -> Member:
    """Travel books all its loss as one kind, so the other kind does not depend on the dice."""
    wears = travel_wears(rules)
    return lose(member, -(member.wear if wears else member.superficial), as_wear=wears)


def hp_after_night(stage: Stage, rules: Rules, lowest: int) -> list[int]:
    """What the night makes of each hit point total from `lowest` to the maximum."""
    member, wears = stage.member, travel_wears(rules)
    return [
        stage.relief.given_to(lose(member, max(0, member.hp - hp), as_wear=wears)).hp
        for hp in range(lowest, member.max_hp + 1)
    ]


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
