"""Where the party is: arriving at a place, and leaving it behind."""

from tracker.engine import limits
from tracker.engine.model.commands import Arrive, March
from tracker.engine.model.events import Arrived, DestinationGivenUp
from tracker.engine.rules.outcome import Outcome


def name_the_place(outcome: Outcome, command: Arrive) -> None:
    be_at(outcome, limits.PLACE._replace(required=True).check(command.where))


def give_up_destination(outcome: Outcome) -> None:
    if destination := outcome.state.destination:
        outcome.update(destination="")
        outcome.emit(DestinationGivenUp(destination))


def be_at(outcome: Outcome, place: str) -> None:
    """Put the party at a place. A blank, or the place where it is already, changes nothing."""
    if place and place != outcome.state.whereabouts.place:
        _arrive(outcome, Arrived(place))


def move(outcome: Outcome, march: March, miles: int | None, *, gains: bool) -> None:
    """Move the party by a march of so many miles, which are None if they are not counted.

    A march that `gains` nothing leaves the last place behind, and reaches no other.
    """
    destination = limits.PLACE.check(march.where)
    for place in march.passes if gains else ():
        _arrive(outcome, Arrived(place, goes_on=True))
        miles = None if miles is None else min(miles, march.miles_beyond)
    if gains and march.arrives and destination:
        be_at(outcome, destination)
        return
    before = outcome.state.miles_on
    outcome.update(
        has_left=True,
        destination=destination if gains else march.first_place,
        miles_on=None if miles is None or before is None else before + miles,
    )


def _arrive(outcome: Outcome, arrival: Arrived) -> None:
    outcome.update(where=arrival.place, has_left=False, miles_on=0, destination="")
    outcome.emit(arrival)
