"""What the travel panel offers after a step or a correction."""

from msgspec.structs import replace

from tracker.engine.model.commands import March, Night
from tracker.engine.model.land import Camp
from tracker.engine.model.state import State
from tracker.engine.step import Step
from tracker.engine.travel.day_choices import Activity, TravelChoices


def choices_after(choices: TravelChoices, before: State, step: Step) -> TravelChoices | None:
    """Return the travel choices that follow a step, or None if it leaves them as they are."""
    state, day = step.state, step.last_day
    commands = [entry.command for entry in step.entries]
    after = replace(choices, trips=step.trips or choices.trips)
    if day:
        after = after.for_day(day)
    if day and state.marched and state.lost and after.camp is Camp.SECURE:
        after = replace(after, camp=Camp.SHELTERED)  # they have not found the inn
    if state.marched or not any(isinstance(command, Night) for command in commands):
        return None if after == choices else after
    marches = before.marched or any(isinstance(command, March) for command in commands)
    after = after.next_morning(bool(day.march) if day else marches)
    waiting = after.trips.waiting(state)
    if waiting and (day is None or waiting.id in day.trips):
        return after.for_day(waiting.days_left(state)[0])
    is_detour = after.activity is Activity.MARCH
    return replace(after, where=after.destination_waiting(state)) if is_detour else after


def choices_after_correction(
    choices: TravelChoices, before: State, after: State
) -> TravelChoices | None:
    """Return the travel choices that suit the days that a correction leaves to travel.

    None if those days are as they were, or the GM has turned to something else.
    """
    was, now = choices.days_left(before), choices.days_left(after)
    if was == now or choices.activity is not Activity.MARCH:
        return None
    if not after.marched:
        morning = choices.next_morning(marched=True)
        return morning.for_day(now[0]) if now else morning
    has_found_the_way = before.marched and before.lost and was and not after.lost
    return replace(choices, camp=was[0].night.camp) if has_found_the_way else None
