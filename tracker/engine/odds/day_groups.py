"""Groups a route's days into runs of like days, first for the party and then for each member."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.dice import Purpose
from tracker.engine.model.day import Day
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.land import TerrainOrWeather
from tracker.engine.model.state import Member
from tracker.engine.odds.check_matrix import Hazards
from tracker.engine.rules.checks import HazardCheck, SoFar, checks_ahead
from tracker.engine.rules.conditions import a_night, after_time
from tracker.engine.rules.hazard import dice_for, hazard
from tracker.engine.rules.loss import lose, travel_wears
from tracker.engine.rules.night import (
    Relief,
    days_out_after,
    is_bed_rest,
    relief,
)
from tracker.engine.rules.weather import weather_chances


class WeatherCase(NamedTuple):
    """One way that the day's weather roll can go: its chance, and a member's checks under it."""

    chance: float
    checks: tuple[Hazards, ...]


class MemberDays(NamedTuple):
    """Days in a row on which one member has the same checks, dice and recovery.

    The weather cases are in the same order for every member.
    """

    days: int
    cases: tuple[WeatherCase, ...]
    merged: tuple[
        WeatherCase, ...
    ]  # the same odds in fewer steps, for when the weather is not needed
    days_out: int  # lowered to the fewest that roll the same dice, so that matrices are shared
    relief: Relief
    member: Member  # with all loss that travel can change taken off


class PartyDays(NamedTuple):
    """Days in a row on which the party has the same march, night and checks."""

    days: int
    day: Day
    checks: list[HazardCheck]


def group_party_days(today: SoFar, days: Sequence[Day]) -> list[PartyDays]:
    """Group the days into runs that are alike for the party.

    Only the first day can have weather that is already known, and it then stands alone.
    """
    known = 0 if today == today.tomorrow() else 1
    first = [PartyDays(1, day, checks_ahead(today, *day)) for day in days[:known]]
    runs = groupby(days[known:])
    return first + [
        PartyDays(len(list(run)), day, checks_ahead(today.tomorrow(), *day)) for day, run in runs
    ]


def group_member_days(
    member: Member, rules: Rules, road: Sequence[PartyDays]
) -> Iterator[MemberDays]:
    """Split the party's runs of days into runs that are alike for this member.

    Days are given singly while the member's dice, their loss from other causes, or a condition that
    stops their healing still change.
    """
    blocking = tuple(each for each in member.conditions if each.no_healing)
    days_out, rested = (
        member.days_out,
        replace(without_travel_loss(member, rules), conditions=blocking),
    )
    for left, day, checks in road:
        cases = _weather_cases(member, checks)
        merged, elapsed = _merged(cases), a_night(is_bed_rest(member, day.night))
        while left:
            given = relief(rested, day.night, rules)
            next_morning = after_time(given.given_to(rested), elapsed)
            dice = dice_for(rules, 1, days_out)
            tomorrow = days_out_after(member, day.night, days_out)
            at_the_end = tomorrow + left - 1 if tomorrow else 0
            steady = next_morning == rested and dice_for(rules, 1, at_the_end) == dice
            days = left if steady else 1
            least_out = bisect_left(range(days_out), dice, key=partial(dice_for, rules, 1))
            yield MemberDays(days, cases, merged, least_out, given, replace(rested, conditions=()))
            left, rested = left - days, next_morning
            days_out = at_the_end if steady else tomorrow


def without_travel_loss(member: Member, rules: Rules) -> Member:
    """Return the member healed of the kind of loss that travel deals.

    Travel books all its loss as one kind, so the kind that is left does not depend on the dice.
    """
    wears = travel_wears(rules)
    return lose(member, -(member.wear if wears else member.superficial), as_wear=wears)


def hp_after_night(group: MemberDays, rules: Rules, lowest: int) -> tuple[int, ...] | None:
    """Return the hit points after the night, for each total from `lowest` to the maximum.

    Return None if the night changes none of them.
    """
    member, wears = group.member, travel_wears(rules)

    def after(hp: int) -> int:
        """Return the hit points after the night, for a member who has `hp` before it."""
        return group.relief.given_to(lose(member, max(0, member.hp - hp), as_wear=wears)).hp

    worst = min(lowest, member.hp - 1)
    if after(worst) == worst:  # a night that does nothing for the worst off helps nobody
        return None
    return tuple(map(after, range(lowest, member.max_hp + 1)))


def _weather_cases(member: Member, checks: Sequence[HazardCheck]) -> tuple[WeatherCase, ...]:
    """Return the member's checks under each result of the day's weather roll.

    There is a single case if no check depends on that roll.
    """

    def awaits_the_days_roll(check: HazardCheck) -> bool:
        """Return whether the check takes its weather from the day's roll, not yet made."""
        return check.weather is None and check.weather_roll is Purpose.WEATHER

    def hazards(check: HazardCheck, rolled: TerrainOrWeather | None) -> Hazards:
        """Return the Hazard Numbers that the check may have, once the day's roll gave `rolled`."""
        known = rolled if awaits_the_days_roll(check) else check.weather
        weathers = weather_chances(known, check.season)
        return tuple((hazard(check.march, w, member.gear).number, p) for w, p in weathers.items())

    rolls: Iterable[tuple[TerrainOrWeather | None, float]] = [(None, 1.0)]
    for check in filter(awaits_the_days_roll, checks):
        rolls = weather_chances(None, check.season).items()
    own = [check for check in checks if check.falls_on(member)]
    return tuple(
        WeatherCase(p, tuple(hazards(check, rolled) for check in own)) for rolled, p in rolls
    )


def _merged(cases: tuple[WeatherCase, ...]) -> tuple[WeatherCase, ...]:
    """Merge weather cases of one check each into a single case with the same odds.

    Cases with any other number of checks come back as they are.
    """
    if any(len(case.checks) != 1 for case in cases):
        return cases
    hazards = tuple((n, case.chance * p) for case in cases for n, p in case.checks[0])
    return (WeatherCase(1.0, (hazards,)),)
