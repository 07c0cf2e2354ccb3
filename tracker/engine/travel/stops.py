"""Why a step of several days stops early: something has happened that needs the GM."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from tracker.engine.dice import Purpose
from tracker.engine.model.commands import March, Night
from tracker.engine.model.events import (
    ConditionEnded,
    Event,
    LaidOut,
    RationsEaten,
    ReminderDue,
    SecretCheckRolled,
)
from tracker.engine.model.land import Camp
from tracker.engine.model.state import Clock
from tracker.engine.play import Entry


class Stop(Enum):
    ENCOUNTER = auto()
    LAID_OUT = auto()
    LOST = auto()
    GOING_SHORT = auto()
    REMINDER = auto()
    CONDITION_OVER = auto()


def stops_in(entries: Iterable[Entry]) -> list[Stop]:
    found = {stop_for(event) for entry in entries for event in entry.events}
    return [stop for stop in Stop if stop in found]


def stops_before_night(march: Entry, night: Night) -> bool:
    """Return whether the night must wait for the GM.

    It does after an encounter, and if a party that is lost was to sleep in a secure place.
    """
    return Stop.ENCOUNTER in stops_in([march]) or (march.state.lost and night.camp is Camp.SECURE)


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
        case ConditionEnded(ran_out=True) if event.condition.clock is not Clock.TURNS:
            return Stop.CONDITION_OVER
    return None
