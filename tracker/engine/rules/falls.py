"""Reporting who has been laid out, and who is up again."""

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.model.commands import ChangeLevel, Command, Hit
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


def note_what_laid_out(outcome: Outcome, command: Command) -> None:
    """Have each member who has just fallen remember the cause, and each who is up forget it."""
    cause = limits.CAUSE.check(command.cause) if isinstance(command, Hit | ChangeLevel) else ""
    fallen = {event.member for event in outcome.events if isinstance(event, LaidOut)}
    for member in outcome.state.members:
        by = "" if not member.laid_out else cause if member.id in fallen else member.laid_out_by
        if by != member.laid_out_by:
            outcome.put(replace(member, laid_out_by=by))
