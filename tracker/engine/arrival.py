"""What is certain about a route: when it ends, how far it goes, and what it eats."""

from typing import NamedTuple

from tracker.engine.calendar import Calendar, season_on
from tracker.engine.routes import Route
from tracker.engine.rules.miles import miles_of
from tracker.engine.rules.rations import rations_for
from tracker.engine.state import State
from tracker.engine.trips import Day


class Arrival(NamedTuple):
    days: list[Day]  # each in its season
    day: int  # the last
    miles: int | None  # None, here and below, where the campaign does not count them
    rations: int | None


def arrival_by(route: Route, state: State, calendar: Calendar | None, tonight: Day) -> Arrival:
    """From tomorrow if today's march is made, and then `tonight` still eats."""
    first, journey = state.day + state.marched, state.journey
    days = [d.in_season(season_on(calendar, n)) for n, d in enumerate(route.days(journey), first)]
    nights = [day.night for day in ([tonight] * state.marched + days)]
    return Arrival(
        days,
        first + len(days) - 1,
        journey.pace and sum(miles_of(day.march, journey.pace) for day in days if day.march),
        None if journey.rations is None else sum(rations_for(state, each.camp) for each in nights),
    )
