"""What can be told of a route without its odds: when it ends, how far it goes, what it eats."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from tracker.engine.model.calendar import Calendar, season_on
from tracker.engine.model.day import Day
from tracker.engine.model.state import State
from tracker.engine.rules.rations import rations_for
from tracker.engine.rules.secret_checks import chance_of_getting_lost
from tracker.engine.travel.days_left import miles_in
from tracker.engine.travel.route_days import days_on
from tracker.engine.travel.routes import Route


class Arrival(NamedTuple):
    days: list[Day]  # each in its season
    day: int  # the last, if nobody gets lost
    place: str  # blank if the route's end has no name
    miles: int  # 0 where they are not counted
    rations: int
    rations_back: int
    chance_lost: Fraction  # at least once


def days_of(route: Route, state: State, today: Day) -> list[Day]:
    """List the days of a route.

    If the first is today's march, it has the hazard modifier that is chosen for today.
    """
    first, *later = days_on(route, state.journey)
    return [first.with_march(modifier=today.march.modifier) if today.march else first, *later]


def arrival_by(route: Route, state: State, calendar: Calendar | None, today: Day) -> Arrival:
    """Work out a route's arrival date, its miles and the rations needed.

    After today's march, it counts tonight's rations and starts tomorrow.
    """
    first = state.next_whole_day
    planned = enumerate(days_of(route, state, today), first)
    days = [day.in_season(season_on(calendar, number)) for number, day in planned]
    marches = [day.march for day in days if day.march]
    return Arrival(
        days,
        first + len(days) - 1,
        marches[-1].where if marches else "",
        miles_in(days, state),
        _rations([today, *days] if state.marched else days, state),
        _rations(days_on(route.reversed(), state.journey), state),
        chance_of_getting_lost(state.journey, marches),
    )


def _rations(days: Iterable[Day], state: State) -> int:
    nights = Counter(day.night.camp for day in days)
    return sum(count * rations_for(state, camp) for camp, count in nights.items())
