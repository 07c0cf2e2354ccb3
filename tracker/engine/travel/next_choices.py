"""What the travel panel offers after a step or a correction."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.model.commands import Arrive, GiveUpDestination, March, Night
from tracker.engine.model.day import Day
from tracker.engine.model.land import Camp
from tracker.engine.model.state import State
from tracker.engine.step import Step
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.engine.travel.days_left import bound_for


def choices_after(choices: TravelChoices, before: State, step: Step) -> TravelChoices | None:
    """Return the travel choices that follow a step, or None if it leaves them as they are."""
    state, commands = step.state, [entry.command for entry in step.entries]
    played = replace(choices, trips=step.trips or choices.trips)
    if step.last_day:
        played = played.for_day(step.last_day)
    if not state.marched and any(isinstance(command, Night) for command in commands):
        return _next_morning(
            played, step, before.marched or any(isinstance(c, March) for c in commands)
        )
    if step.last_day and state.lost and played.camp is Camp.SECURE:
        return replace(played, camp=Camp.SHELTERED)  # they have not found the inn
    is_there = isinstance(commands[-1], Arrive) and _ends_at(played.days_left(state), state.where)
    if is_there or isinstance(commands[-1], GiveUpDestination):
        return played.giving_up(state)
    return None if played == choices else played


def _next_morning(played: TravelChoices, step: Step, has_marched: bool) -> TravelChoices:
    """Offer the next of the days left, unless the party has just spent its day on something else.

    The step has no last day if it played only the night.
    """
    state, day = step.state, step.last_day
    morning = played.next_morning(bool(day.march) if day else has_marched)
    waiting = morning.trips.waiting(state)
    if waiting and (day is None or waiting.id in day.trips):
        return morning.for_day(waiting.days_left(state)[0])
    is_detour = morning.activity is Activity.MARCH
    return replace(morning, where=morning.destination_waiting(state)) if is_detour else morning


def _ends_at(days: Sequence[Day], place: str) -> bool:
    return {day.destination for day in days if day.march} == {place}


def choices_after_correction(
    choices: TravelChoices, before: State, after: State
) -> TravelChoices | None:
    """Return the travel choices that suit the days that a correction leaves to travel.

    None if those days are as they were, or the GM has turned to something else.
    """
    was, now = choices.days_left(before), choices.days_left(after)
    if was == now:
        return _with_new_destination(choices, before, after)
    if choices.activity is not Activity.MARCH:
        return None
    if not after.marched:
        morning = choices.next_morning(marched=True)
        return morning.for_day(now[0]) if now else morning
    has_found_the_way = before.marched and before.lost and was and not after.lost
    return replace(choices, camp=was[0].night.camp) if has_found_the_way else None


def _with_new_destination(
    choices: TravelChoices, before: State, after: State
) -> TravelChoices | None:
    """Give the days left the place to which the latest march was corrected, if it was."""
    old, new, waiting = before.destination, after.destination, choices.trips.waiting(after)
    if not (waiting and old and new) or old == new or old != choices.destination_waiting(after):
        return None
    renamed = waiting.with_days_left(after, bound_for(waiting.days_left(after), new))
    trips = choices.trips.changed(lambda trip: renamed if trip is waiting else trip)
    return replace(choices, trips=trips, where=new if choices.where == old else choices.where)
