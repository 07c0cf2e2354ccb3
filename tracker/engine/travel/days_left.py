"""What becomes of the days that are left of a trip, and how far along it the party is."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.model.day import Day, leading_to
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


def what_still_waits(day: Day, state: State, trip: Trip) -> Trip | None:
    """Return what is kept of a waiting trip when this day is played, or None if it is dropped.

    If the party stops to rest, the rest of the march is kept for afterwards, but not any hard
    weather chosen for it. If it marches elsewhere, only a route or a rest until a date is kept.
    """
    if state.marched:
        return trip  # the day is only tonight, which decides nothing
    if not (left := trip.days_left(state)):
        return None
    if trip.route or trip.until or trip.day_continued_by(day, state):
        return trip
    if day.march is None:
        return trip.with_days_left(state, [each.without_hard_weather() for each in left])
    return None


def as_chosen_today(trip: Trip, today: Day, state: State) -> Trip:
    """Return a waiting trip with whatever the GM has changed in this morning's choices.

    A new destination takes the place of the next one. Other changes hold for every day or, on a
    route, for today alone. Choices for another kind of day, or for a detour, change nothing.
    """
    if state.marched:
        return trip
    if today.destination not in ("", *trip.places_ahead(state)):
        trip = trip.with_days_left(state, bound_for(trip.days_left(state), today.destination))
    first, *later = trip.days_left(state)
    if trip.route and trip.day_continued_by(today, state):
        return trip.with_days_left(state, [today.in_place_of(first), *later])
    if not trip.route and ((today.march and first.march) or trip.day_continued_by(today, state)):
        usual = today.with_night(broken=False, risks_encounter=True)
        later = [usual.with_march(guide=bool(day.march and day.march.guide)) for day in later]
        return trip.with_days_left(state, leading_to([today, *later], first.destination))
    return trip


def bound_for(days: Sequence[Day], place: str) -> list[Day]:
    """Return the days with this place instead of their next destination, or as their end."""
    arrivals = (
        n for n, day in enumerate(days, 1) if day.march and day.destination and day.march.arrives
    )
    length = next(arrivals, len(days))
    return [*leading_to(days[:length], place), *days[length:]]
