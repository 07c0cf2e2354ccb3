"""Playing a day or several, stopping for whatever needs the GM, and what is chosen afterwards."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import partial

from msgspec.structs import replace

from tracker.engine.calendar import Calendar, season_on
from tracker.engine.commands import March, Meanwhile, Night
from tracker.engine.day_choices import Choices
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.events import Event, LaidOut, MishapRolled, RationsEaten, ReminderDue
from tracker.engine.play import Entry
from tracker.engine.progress import Work
from tracker.engine.state import State
from tracker.engine.step import Plan, Step
from tracker.engine.trips import Day, Trip


class Stop(Enum):
    """An encounter stops a day after its march. The others let the day end."""

    ENCOUNTER = auto()
    LAID_OUT = auto()
    LOST = auto()
    GOING_SHORT = auto()
    REMINDER = auto()


def stops_in(entries: Iterable[Entry]) -> list[Stop]:
    found = {_stop_for(event) for entry in entries for event in entry.events}
    return [stop for stop in Stop if stop in found]


def stopped_by(entries: Sequence[Entry]) -> list[Stop]:
    """What ended a step, if it was one of travel."""
    last = entries[-1]
    is_travel = isinstance(last.command, March | Night)
    return stops_in(entry for entry in entries[-2:] if is_travel and entry.day == last.day)


def _stop_for(event: Event) -> Stop | None:
    match event:
        case LaidOut():
            return Stop.LAID_OUT
        case MishapRolled(comes_up=True):
            return Stop.LOST if event.purpose is Purpose.LOST else Stop.ENCOUNTER
        case RationsEaten(newly_short=True):
            return Stop.GOING_SHORT
        case ReminderDue():
            return Stop.REMINDER
    return None


def chosen_days(choices: Choices, state: State) -> list[Day]:
    return [choices.today(state)] * choices.days_to_play(state)


def resolve(
    choices: Choices, state: State, days: Sequence[Day], trip_id: str, calendar: Calendar | None
) -> Plan:
    """For the chosen `days`. A single one counts towards the days left, if it is the next."""
    if len(days) > 1:
        return set_out(choices, state, Trip.of(trip_id, days), calendar)
    counted = choices.trip.id if choices.trip and choices.follows_trip(state) else ""
    return partial(_play_days, [_part_of(counted, days[0])], None, calendar)


def set_out(choices: Choices, state: State, trip: Trip, calendar: Calendar | None) -> Plan:
    """From tomorrow, if today's march is made."""
    tonight = [choices.today(state)] if state.marched else []
    days = [_part_of(trip.id, day) for day in trip.days_left(state)]
    return partial(_play_days, [*tonight, *days], trip, calendar)


def carry_on(choices: Choices, state: State, calendar: Calendar | None) -> Plan:
    """The days left. If today is the first of them, it is played as the GM now has it."""
    if not (choices.trip and choices.days_left(state)):
        raise Refused("No step of several days has stopped early.")
    # The place that they were given would now take the party back to where it set out.
    trip = Trip.of(choices.trip.id, map(Day.nowhere, choices.trip.days), choices.trip.route)
    if not choices.follows_trip(state):
        return set_out(choices, state, trip, calendar)
    trip = trip.with_today(state, choices.today(state))
    days = [_part_of(trip.id, day) for day in trip.days_left(state)]
    return partial(_play_days, days, trip, calendar)


def meanwhile(day: Meanwhile, days: int) -> Plan:
    """To the end of the first day on which one of them falls."""

    def plan(step: Step) -> Work[None]:
        for index in range(days):
            fallen = step.play(day).laid_out
            yield (index + 1) / days
            if fallen:
                return

    return plan


def choices_after(choices: Choices, before: State, step: Step) -> Choices | None:
    """None if the step leaves them as they are."""
    commands, state = [entry.command for entry in step.entries], step.state
    nights = [command for command in commands if isinstance(command, Night)]
    if not (nights or step.trip):
        return None
    marches = [command for command in commands if isinstance(command, March)]
    trip = _trip_after(choices, before, step, strays=bool(marches or before.marched))
    after = replace(choices, trip=trip)
    if nights:
        last_day = [e.command for e in step.entries if e.day == state.day - 1]
        marched = any(isinstance(command, March) for command in last_day)
        if step.trip:  # a route may end far from what the panel had
            last_march = marches[-1] if marched else None
            after = after.for_day(Day(last_march, nights[-1]))
        after = after.next_morning(marched or (before.marched and len(nights) == 1))
    is_under_way = trip and (trip is step.trip or any(night.trip == trip.id for night in nights))
    if is_under_way and (left := after.days_left(state)):
        return after.for_day(left[0])
    return after


def _trip_after(choices: Choices, before: State, step: Step, strays: bool) -> Trip | None:
    """The days left outlast a rest on the way. Those of a route outlast a detour too."""
    old, new = choices.trip, step.trip
    is_waiting = old and choices.days_left(before) and not (new and new.id == old.id)
    if not (old and is_waiting) or (new and (new.route or new.days_left(step.state))):
        return new
    if strays and not old.route and (new or not choices.follows_trip(before)):
        return new
    if new is None:
        return old
    # The state has gone on to count the new step's nights, so the old count starts again.
    return Trip.of(f"{new.id}+", old.days_left(before), old.route)


def _part_of(trip_id: str, day: Day) -> Day:
    return day._replace(night=replace(day.night, trip=trip_id))


def _play_days(
    days: Sequence[Day], trip: Trip | None, calendar: Calendar | None, step: Step
) -> Work[None]:
    step.trip = trip
    for index, day in enumerate(days):
        march, night = day.in_season(season_on(calendar, step.state.day))
        played = []
        if march is not None and not step.state.marched:
            played.append(step.play(march))
            yield (index + 0.5) / len(days)
            if Stop.ENCOUNTER in stops_in(played):
                return
        played.append(step.play(night))
        yield (index + 1) / len(days)
        if stops_in(played):
            return
