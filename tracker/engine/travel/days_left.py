"""What becomes of the days that are left of a trip, and how far along it the party is."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tracker.engine.model.day import Day
from tracker.engine.model.state import State
from tracker.engine.model.trips import Trip
from tracker.engine.rules.miles import miles_of


class Progress(NamedTuple):
    days_done: int
    days_left: int
    miles_done: int  # these are 0 for a rest, or where miles are not counted
    miles_left: int

    @property
    def share(self) -> float:
        if miles := self.miles_done + self.miles_left:
            return self.miles_done / miles
        return self.days_done / (self.days_done + self.days_left)


def progress_of(trip: Trip, state: State) -> Progress:
    done, left = trip.days_done(state), trip.days_left(state)
    return Progress(len(done), len(left), miles_in(done, state), miles_in(left, state))


def miles_in(days: Sequence[Day], state: State) -> int:
    pace = state.journey.pace
    return sum(miles_of(day.march, pace) for day in days if day.march) if pace else 0


def kept_through(day: Day, state: State, trip: Trip) -> Trip | None:
    """Return what is kept of a waiting trip when this day is played, or None if it is dropped.

    If the party stops to rest, the rest of the march is kept for afterwards, but not any hard
    weather chosen for it. If it marches elsewhere, only a route or a rest until a date is kept.
    """
    if state.marched:
        return trip  # the day is only tonight, which decides nothing
    if not (left := trip.days_left(state)):
        return None
    if trip.route or trip.until or trip.goes_on_with(day, state):
        return trip
    if day.march is None:
        return trip.with_days_left(state, [each.without_hard_weather() for each in left])
    return None


def as_chosen_today(trip: Trip, today: Day, state: State) -> Trip:
    """Return a waiting trip with whatever the GM has changed in this morning's choices.

    On a route the changes hold for today only, and otherwise for every day. A new destination
    holds for the whole way to the old one.
    """
    if state.marched:
        return trip
    first, *later = bound_for(trip.days_left(state), today.destination)
    trip = trip.with_days_left(state, [first, *later])
    if not (trip.goes_on_with(today, state) or (today.march and first.march and not trip.route)):
        return trip
    today = today.in_place_of(first)
    if not trip.route:
        usual = today.with_night(broken=False)
        later = [usual.with_march(guide=bool(day.march and day.march.guide)) for day in later]
    return trip.with_days_left(state, [today, *later])


def bound_for(days: Sequence[Day], place: str) -> list[Day]:
    """Return the days with this place as their next destination. A blank changes nothing."""
    before = next((day.destination for day in days if day.march), "")
    stage = list(takewhile(lambda day: not day.march or day.destination == before, days))
    return [*(day.with_march(where=place or before) for day in stage), *days[len(stage) :]]
