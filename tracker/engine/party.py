"""Who is in the party, and in what order."""

from collections.abc import Sequence

from tracker.engine import limits
from tracker.engine.commands import AddMember, MoveMember, RemoveMember
from tracker.engine.edits import fill_in
from tracker.engine.errors import Refused
from tracker.engine.events import Joined, Left, Moved
from tracker.engine.sheet import Field
from tracker.engine.state import Member
from tracker.engine.turn import Turn


def add_member(turn: Turn, command: AddMember) -> None:
    if len(turn.state.members) >= limits.MOST_MEMBERS:
        raise Refused(f"A party can have at most {limits.MOST_MEMBERS} members.")
    if turn.state.find(command.member):
        raise Refused("That member is already in the party.")
    turn.emit(Joined(command.member))
    # The required fields start blank, so that leaving one out is refused like any bad value.
    sheet = {Field.NAME: None, Field.MAX_HP: None, **command.sheet}
    member = fill_in(turn, Member(command.member, "", 0), sheet, command.member, shifts={})
    turn.update(members=(*turn.state.members, member))


def move_member(turn: Turn, command: MoveMember) -> None:
    member = turn.state.member(command.member)
    members = [other for other in turn.state.members if other is not member]
    members.insert(max(0, command.index), member)
    if tuple(members) != turn.state.members:
        turn.update(members=tuple(members))
        turn.emit(Moved(member.id, members.index(member)))


def remove_member(turn: Turn, command: RemoveMember) -> None:
    member = turn.state.member(command.member)
    turn.update(members=tuple(other for other in turn.state.members if other is not member))
    turn.emit(Left(member.id, member.label))


def open_to_a_status(members: Sequence[Member]) -> Sequence[Member]:
    """Among the living, the dead are passed over: they return only when chosen by themselves."""
    return [member for member in members if member.alive] or members
