"""The days that a route comes to.

Each leg takes a length of time, which for a distance may be a fraction of a day. Laid end to end,
the legs are then cut into days. At a pace of 24 miles:

    Leg                           Takes      Day 1   Day 2   Day 3   Day 4
    36 miles of plains by road    1 day      1
    18 miles of woods             9/8 days           1       1/8
    18 miles of swamp             3/2 days                   7/8     5/8
    The day's miles                          36      16      13      7
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import March, Night
from tracker.engine.model.day import Day
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.land import Camp
from tracker.engine.rules.miles import usual_miles, whole_miles
from tracker.engine.travel.routes import Leg, Route, Unit


class _TimedLeg(NamedTuple):
    leg: Leg
    start: Fraction  # in days from the route's first morning
    end: Fraction
    daily_miles: int  # 0 for a rest, or where miles are not counted

    def time_on(self, day: int) -> Fraction:
        """Return the share of a day, counted from 0, that is spent on this leg."""
        return min(self.end, Fraction(day + 1)) - max(self.start, Fraction(day))


def days_on(route: Route, journey: Journey) -> list[Day]:
    """List every day of a route. Raises `Refused` if it has none, or too many."""
    legs = list(_timed(route.legs, journey))
    if not legs:
        raise Refused("Add a leg to see the odds.")
    if (length := ceil(legs[-1].end)) > limits.DAYS.high:
        raise Refused(f"This route takes {length:,} days; the limit is {limits.DAYS.high}.")
    by_day: list[list[int]] = [[] for _ in range(length)]
    for index, timed in enumerate(legs):
        for day in range(floor(timed.start), ceil(timed.end)):
            by_day[day].append(index)
    days, total = [], Fraction(0)
    for day, indexes in enumerate(by_day):
        todays, yesterday = [legs[index] for index in indexes], whole_miles(total)
        total += _miles(todays, day)
        ahead = (each.leg.place for each in legs[indexes[-1] :] if each.leg.place)
        days.append(_day(day, todays, whole_miles(total) - yesterday, next(ahead, "")))
    return days


def _timed(legs: Sequence[Leg], journey: Journey) -> Iterator[_TimedLeg]:
    """Lay the legs end to end. Only one by distance runs on, and never from a lodging."""
    now = Fraction(0)
    for leg in legs:
        length, pace = leg.unit.limit.check(leg.length), journey.pace
        daily = usual_miles(pace, leg.terrain, leg.way) if pace and leg.terrain else 0
        if leg.terrain is None or leg.unit is Unit.DAYS:
            start, takes = Fraction(ceil(now)), Fraction(length)
        elif pace is None:
            raise Refused("A leg by distance needs a pace. Turn miles on, or give the leg in days.")
        elif not daily:
            raise Refused(f"At this pace the party gets nowhere in {leg.terrain.label}.")
        else:
            miles = length * (journey.hex_miles if leg.unit is Unit.HEXES else 1)
            start, takes = now, Fraction(miles, daily)
        yield _TimedLeg(leg, start, start + takes, daily)
        now = Fraction(ceil(start + takes)) if leg.lodging else start + takes


def _day(day: int, legs: Sequence[_TimedLeg], miles: int, destination: str) -> Day:
    """Make the day that is spent on these legs.

    It is like the one that takes most of it, or the earlier of two, and camps on the last.
    """
    main = max(legs, key=lambda each: each.time_on(day))
    leg, last, is_over = main.leg, legs[-1].leg, legs[-1].end <= day + 1
    if leg.terrain is None:
        return Day(None, Night(last.camp, leg.weather, rest=True))
    passed = [index for index, each in enumerate(legs[:-1]) if each.leg.place]
    march = March(
        leg.terrain,
        leg.way,
        leg.guide,
        leg.weather,
        destination,
        arrives=not destination or (bool(last.place) and is_over),
        miles=None if miles == main.daily_miles else miles,
        miles_by_route=miles != main.daily_miles,
        passes=tuple(legs[index].leg.place for index in passed),
        miles_beyond=whole_miles(_miles(legs[passed[-1] + 1 :], day)) if passed else 0,
    )
    camp = Camp.SECURE if last.lodging and is_over else last.camp
    follows_arrival = last.lodging and bool(last.place) and last.camp is Camp.SHELTERED
    return Day(march, Night(camp, lodging=follows_arrival))


def _miles(legs: Sequence[_TimedLeg], day: int) -> Fraction:
    return sum((each.time_on(day) * each.daily_miles for each in legs), Fraction(0))
