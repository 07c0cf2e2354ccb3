"""Playing a day or several, stopping for whatever needs the GM, and what is chosen afterwards."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import partial

from msgspec.structs import replace

from tracker.engine.dice import Purpose
from tracker.engine.model.calendar import Calendar, season_on
from tracker.engine.model.commands import March, Meanwhile, Night
from tracker.engine.model.events import Event, LaidOut, RationsEaten, ReminderDue, SecretCheckRolled
from tracker.engine.model.state import State
from tracker.engine.model.trips import Day, Trip, Trips
from tracker.engine.play import Entry
from tracker.engine.progress import Work
from tracker.engine.step import Plan, Step
from tracker.engine.travel.day_choices import TravelChoices


class Stop(Enum):
    """A reason to stop playing days. An encounter stops before the night, and the others after."""

    ENCOUNTER = auto()
    LAID_OUT = auto()
    LOST = auto()
    GOING_SHORT = auto()
    REMINDER = auto()


def stops_in(entries: Iterable[Entry]) -> list[Stop]:
    found = {stop_for(event) for entry in entries for event in entry.events}
    return [stop for stop in Stop if stop in found]


def stopped_by(entries: Sequence[Entry]) -> list[Stop]:
    """List the reasons why a step of travel stopped. Any other step has none."""
    last = entries[-1]
    is_travel = isinstance(last.command, March | Night)
    return stops_in(entry for entry in entries[-2:] if is_travel and entry.day == last.day)


def stop_for(event: Event) -> Stop | None:
    match event:
        case LaidOut():
            return Stop.LAID_OUT
        case SecretCheckRolled(comes_up=True):
            return Stop.LOST if event.purpose is Purpose.LOST else Stop.ENCOUNTER
        case RationsEaten(newly_short=True):
            return Stop.GOING_SHORT
        case ReminderDue():
            return Stop.REMINDER
    return None


def chosen_days(choices: TravelChoices, state: State) -> list[Day]:
    return [choices.today(state)] * choices.days_to_play(state)


def resolve(choices: TravelChoices, state: State, trip: Trip, calendar: Calendar | None) -> Plan:
    """Return a plan for the chosen days. Any that continue a waiting trip count towards it."""
    days = trip.days
    trips = choices.trips.changed(partial(_kept_through, days[0], state))
    if len(days) > 1:
        trips = Trips(trips.main, trip) if trips.main else Trips(trip)
    return partial(_play_days, days, trips, calendar)


def march_only(choices: TravelChoices, state: State, calendar: Calendar | None) -> Plan:
    choices.check_can_stop(state)
    today = choices.today(state)
    trips = choices.trips.changed(partial(_kept_through, today, state))
    return partial(_play_days, [today], trips, calendar, with_nights=False)


def set_out(choices: TravelChoices, state: State, trip: Trip, calendar: Calendar | None) -> Plan:
    """Return a plan for a route, which takes the place of any days that were left."""
    return partial(_play_days, _from_now(choices, state, trip), Trips(trip), calendar)


def carry_on(choices: TravelChoices, state: State, calendar: Calendar | None) -> Plan:
    waiting = choices.waiting_trip(state)
    trip = waiting.with_days_left(state, _as_now_chosen(choices, state, waiting))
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


def choices_after(choices: TravelChoices, before: State, step: Step) -> TravelChoices | None:
    """Return the travel choices that follow a step, or None if it leaves them as they are."""
    commands = [entry.command for entry in step.entries]
    after = replace(choices, trips=step.trips or choices.trips)
    if step.last_day:
        after = after.for_day(step.last_day)
    if not any(isinstance(command, Night) for command in commands):
        return None if after == choices else after
    if step.state.marched:
        return after  # tonight is still to come
    marches = before.marched or any(isinstance(command, March) for command in commands)
    after = after.next_morning(bool(step.last_day.march) if step.last_day else marches)
    waiting = after.trips.waiting(step.state)
    if waiting and (step.last_day is None or _is_part_of(waiting, step.last_day)):
        return after.for_day(waiting.days_left(step.state)[0])
    return after


def _is_part_of(trip: Trip, day: Day) -> bool:
    return trip.id in (day.march or day.night).trips


def _kept_through(day: Day, state: State, trip: Trip) -> Trip | None:
    """Return what is kept of a waiting trip when this day is played, or None if it is dropped.

    If the party stops to rest, the rest of the march is kept for afterwards, but not any hard
    weather chosen for it. If it marches elsewhere, only a route or a rest until a date is kept.
    """
    left = trip.days_left(state)
    if not (left or state.marched):
        return None
    if day.march is not None:
        return trip if trip.goes_on_with(day, state) or trip.route or trip.until else None
    if state.marched or trip.route or trip.until:
        return trip
    return trip.with_days_left(state, [each.without_hard_weather() for each in left])


def _as_now_chosen(choices: TravelChoices, state: State, trip: Trip) -> list[Day]:
    """List the days left, with what the GM has changed this morning.

    On a route the changes hold for today only, and otherwise for every day.
    """
    first, *later = (day.at("") for day in trip.days_left(state))
    today = choices.today(state).at("")
    if state.marched or not (
        today.is_like(first) or (today.march and first.march and not trip.route)
    ):
        return [first, *later]
    if not trip.route:
        usual = today._replace(night=replace(today.night, broken=False))
        later = [usual.guided(bool(day.march and day.march.guide)) for day in later]
    return [today, *later]


def _from_now(choices: TravelChoices, state: State, trip: Trip) -> list[Day]:
    """List the days to play for a trip. If today's march is made, tonight comes first."""
    first, *later = trip.days_left(state)
    if state.marched:
        return [choices.today(state), first, *later]
    return [first.at(choices.where), *later]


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
            step.last_day = day = day.part_of(trips.ids_for(day, step.state))
        march, night = day.in_season(season_on(calendar, step.state.day))
        played = []
        if march is not None:
            played.append(step.play(march))
            yield (index + 0.5) / len(days)
        if Stop.ENCOUNTER in stops_in(played) or not with_nights:
            return
        played.append(step.play(night))
        yield (index + 1) / len(days)
        if stops_in(played):
            return
