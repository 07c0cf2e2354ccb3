"""Plans that play a day or several, and stop for whatever needs the GM.

`model/trips.py` has a worked example of how the days are counted.
"""

from collections.abc import Sequence
from functools import partial

from tracker.engine.model.calendar import Calendar, season_on
from tracker.engine.model.commands import Meanwhile
from tracker.engine.model.day import Day, leading_to
from tracker.engine.model.state import State
from tracker.engine.model.trips import Trip, Trips
from tracker.engine.progress import Work
from tracker.engine.step import Plan, Step
from tracker.engine.travel.day_choices import TravelChoices
from tracker.engine.travel.days_left import as_chosen_today, what_still_waits
from tracker.engine.travel.stops import stops_before_night, stops_in


def chosen_days(choices: TravelChoices, state: State) -> list[Day]:
    """List the days that Resolve would play.

    Along a waiting route they have no places or miles of their own, so as to take each day's.
    """
    choices.check_lodging_has_a_place(state)
    today, waiting = choices.today(state), choices.trips.waiting(state)
    planned = waiting.day_continued_by(today, state) if waiting and waiting.route else None
    if planned and planned.destination:
        today = today.with_march(where="")
    if planned and choices.has_planned_miles(state):
        today = today.with_march(miles=None)
    return leading_to([today] * choices.days_to_play(state), today.destination)


def resolve(choices: TravelChoices, state: State, trip: Trip, calendar: Calendar | None) -> Plan:
    """Return a plan for the chosen days. Any that continue a waiting trip count towards it."""
    return partial(_play_days, trip.days, _trips_with(trip, choices, state), calendar)


def march_only(
    choices: TravelChoices, state: State, trip_id: str, calendar: Calendar | None
) -> Plan:
    """Return a plan for today's march, without its night."""
    choices.check_can_stop(state)
    choices.check_lodging_has_a_place(state)
    trip = Trip.of(trip_id, [choices.today(state)])
    trips = _trips_with(trip, choices, state)
    return partial(_play_days, trip.days, trips, calendar, with_nights=False)


def set_out(choices: TravelChoices, state: State, trip: Trip, calendar: Calendar | None) -> Plan:
    """Return a plan for a route, which takes the place of any days that were left.

    One that names no place leads to the destination that the GM has typed for today, if any.
    """
    typed = choices.today(state).destination
    if not trip.places_ahead(state) and typed != choices.destination_waiting(state):
        trip = trip.with_days_left(state, leading_to(trip.days, typed))
    return partial(_play_days, _from_now(choices, state, trip), Trips(trip), calendar)


def carry_on(choices: TravelChoices, state: State, calendar: Calendar | None) -> Plan:
    """Return a plan for the days that are left."""
    waiting = choices.waiting_trip(state)
    trip = as_chosen_today(waiting, choices.today(state), state)
    trips = choices.trips.changed(lambda each: trip if each is waiting else each)
    return partial(_play_days, _from_now(choices, state, trip), trips, calendar)


def meanwhile(day: Meanwhile, days: int) -> Plan:
    """Return a plan that repeats a day for those away, and stops if one of them falls."""

    def plan(step: Step) -> Work[None]:
        for index in range(days):
            fallen = step.play(day).laid_out
            yield (index + 1) / days
            if fallen:
                return

    return plan


def _trips_with(new: Trip, choices: TravelChoices, state: State) -> Trips:
    """Return the trips that wait once the GM has asked for these days.

    A single day needs no trip of its own, unless it may be lost and so be left to travel.
    """
    first, *later = new.days
    kept = choices.trips.changed(partial(what_still_waits, first, state))
    may_be_left = first.march and state.journey.lost and not kept.day_to_play(first, state).trips
    return kept.with_trip(new) if later or may_be_left else kept


def _from_now(choices: TravelChoices, state: State, trip: Trip) -> list[Day]:
    """List the days to play for a trip. If today's march is made, tonight comes first."""
    tonight = [choices.today(state)] if state.marched else []
    return [*tonight, *trip.days_left(state)]


def _play_days(
    days: Sequence[Day],
    trips: Trips,
    calendar: Calendar | None,
    step: Step,
    with_nights: bool = True,
) -> Work[None]:
    step.trips = trips
    for index, day in enumerate(days):
        if not step.state.marched:
            step.last_day = day = trips.day_to_play(day, step.state).with_march(
                counts_if_lost=False
            )
        march, night = day.in_season(season_on(calendar, step.state.day))
        played = []
        if march is not None:
            played.append(step.play(march))
            yield (index + 0.5) / len(days)
            if stops_before_night(played[0], night) or not with_nights:
                return
        played.append(step.play(night))
        yield (index + 1) / len(days)
        if stops_in(played):
            return
