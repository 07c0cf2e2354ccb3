"""Who is in the party, and in what order."""

from collections.abc import Sequence

from tracker.engine import limits
from tracker.engine.commands import AddMember, MoveMember, RemoveMember
from tracker.engine.errors import Refused
from tracker.engine.events import Joined, Left, Moved
from tracker.engine.member_sheet import Field
from tracker.engine.outcome import Outcome
from tracker.engine.rules.edits import fill_in
from tracker.engine.state import Member


def add_member(outcome: Outcome, command: AddMember) -> None:
    if len(outcome.state.members) >= limits.MOST_MEMBERS:
        raise Refused(f"A party can have at most {limits.MOST_MEMBERS} members.")
    if outcome.state.find(command.member):
        raise Refused("That member is already in the party.")
    outcome.emit(Joined(command.member))
    # The required fields start blank, so that leaving one out is refused like any bad value.
    sheet = {Field.NAME: None, Field.MAX_HP: None, **command.sheet}
    member = fill_in(outcome, Member(command.member, "", 0), sheet, command.member, shifts={})
    outcome.update(members=(*outcome.state.members, member))


def move_member(outcome: Outcome, command: MoveMember) -> None:
    member = outcome.state.member(command.member)
    members = [other for other in outcome.state.members if other is not member]
    members.insert(max(0, command.index), member)
    if tuple(members) != outcome.state.members:
        outcome.update(members=tuple(members))
        outcome.emit(Moved(member.id, members.index(member)))


def remove_member(outcome: Outcome, command: RemoveMember) -> None:
    member = outcome.state.member(command.member)
    outcome.update(members=tuple(other for other in outcome.state.members if other is not member))
    outcome.emit(Left(member.id, member.label))


def status_targets(members: Sequence[Member]) -> Sequence[Member]:
    """Among the living, the dead are passed over: they return only when chosen by themselves."""
    return [member for member in members if member.alive] or members
