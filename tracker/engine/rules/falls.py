"""Reporting who has been laid out, and who is up again."""

from tracker.engine.model.events import BackUp, LaidOut
from tracker.engine.model.state import State
from tracker.engine.rules.outcome import Outcome


def report_falls(outcome: Outcome, before: State) -> None:
    """Report each member who has been laid out or has got up since the state `before`.

    What the outcome has already reported is not repeated.
    """
    was_down = {member.id: member.hp <= 0 for member in before.members}
    reported = (event for event in outcome.events if isinstance(event, LaidOut | BackUp))
    was_down |= {event.member: isinstance(event, LaidOut) for event in reported}
    for member in outcome.state.living:
        if was_down.get(member.id, member.laid_out) != member.laid_out:
            outcome.emit(LaidOut(member.id, member.hp) if member.laid_out else BackUp(member.id))
