"""The party's store of food."""

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.model.commands import ChangeRations, Throw
from tracker.engine.model.events import JourneyChanged, RationsEaten
from tracker.engine.model.land import Camp
from tracker.engine.model.state import State
from tracker.engine.rules.amounts import settle
from tracker.engine.rules.outcome import Outcome


def mouths(state: State) -> int:
    """Count the members who eat from the party's rations."""
    return sum(member.with_party and member.eats for member in state.members)


def rations_for(state: State, camp: Camp) -> int:
    """Return how many rations one night in this camp takes."""
    return 0 if camp is Camp.SECURE else mouths(state)


def days_of_food(state: State) -> int | None:
    """Return how many whole nights in the wild the rations last.

    None if they are not counted, or nobody eats them.
    """
    rations = state.journey.rations
    return rations // mouths(state) if rations is not None and mouths(state) else None


def eat(outcome: Outcome, camp: Camp) -> None:
    """Take one night's rations from the store, and report anyone who goes without."""
    state, carried = outcome.state, outcome.state.journey.rations
    wanted = 0 if carried is None else rations_for(state, camp)
    eaten = min(wanted, carried or 0)
    short = wanted - eaten
    outcome.update(hungry_days=state.hungry_days + 1 if short else 0)
    if carried is not None and wanted:
        outcome.update(journey=replace(state.journey, rations=carried - eaten))
        outcome.emit(
            RationsEaten(eaten, carried - eaten, short, short > 0 and not state.hungry_days)
        )


def change_rations(outcome: Outcome, command: ChangeRations) -> None:
    limits.CAUSE.check(command.cause)
    journey = outcome.state.journey
    before = journey.rations or 0
    number = command.number
    if isinstance(number, Throw):
        number = settle(outcome, number, limits.RATIONS, Purpose.RATIONS)
        number = -min(number, before) if command.is_loss else number
    after = before + number if command.is_change else number
    if after < 0 and command.is_change:
        raise Refused(f"The party carries only {before:,}. Type “rations 0” for none.")
    if limits.RATIONS.check(after) != journey.rations:
        outcome.update(journey=replace(journey, rations=after))
        outcome.emit(JourneyChanged("rations", journey.rations, after))
