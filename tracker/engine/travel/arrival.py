"""What is certain about a route: when it ends, how far it goes, and what it eats."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.model.calendar import Calendar, season_on
from tracker.engine.model.state import State
from tracker.engine.model.trips import Day
from tracker.engine.rules.miles import miles_of
from tracker.engine.rules.rations import rations_for
from tracker.engine.travel.routes import Route


class Arrival(NamedTuple):
    days: list[Day]  # each in its season
    day: int  # the last
    miles: int | None  # None, here and below, where the campaign does not count them
    rations: int | None


def days_of(route: Route, state: State, today: Day) -> list[Day]:
    """List the days of a route.

    If the first is today's march, it has the hazard modifier that is chosen for today.
    """
    first, *later = route.days(state.journey)
    if first.march and today.march:
        first = first._replace(march=replace(first.march, modifier=today.march.modifier))
    return [first, *later]


def arrival_by(route: Route, state: State, calendar: Calendar | None, today: Day) -> Arrival:
    """Work out a route's arrival date, its miles and the rations needed.

    After today's march, it counts tonight's rations and starts tomorrow.
    """
    first, journey = state.next_whole_day, state.journey
    planned = enumerate(days_of(route, state, today), first)
    days = [day.in_season(season_on(calendar, number)) for number, day in planned]
    nights = [day.night for day in ([today, *days] if state.marched else days)]
    return Arrival(
        days,
        first + len(days) - 1,
        journey.pace and sum(miles_of(day.march, journey.pace) for day in days if day.march),
        None if journey.rations is None else sum(rations_for(state, each.camp) for each in nights),
    )
