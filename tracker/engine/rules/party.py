"""Who is in the party, and in what order."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import AddMember, MoveMember, RemoveMember, SortKey, SortParty
from tracker.engine.model.day import Day
from tracker.engine.model.events import Joined, Left, Moved, Sorted
from tracker.engine.model.lineup import alongside
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Member, State, Status
from tracker.engine.natural_order import SortableText, naturally
from tracker.engine.rules.edits import fill_in
from tracker.engine.rules.outcome import Outcome

# Words from A to Z, and numbers from the highest down.
_SORT_KEYS: dict[SortKey, Callable[[Member], tuple[SortableText, int]]] = {
    SortKey.NAME: lambda member: (naturally(member.name), member.namesake),
    SortKey.CLASS: lambda member: (naturally(member.class_name), -(member.level or 0)),
    SortKey.LEVEL: lambda member: ([], -(member.level or 0)),
    SortKey.MAX_HP: lambda member: ([], -member.max_hp),
}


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
        outcome.emit(Moved(member.id, alongside(outcome.state, member).index(member)))


def moves_by(state: State, members: Sequence[Member], places: int) -> list[MoveMember]:
    """Return the commands that move these members one place, within their part of the roster.

    `places` is -1 for up or 1 for down. There are none if any of them is already at that end.
    """
    order, moves = list(state.members), []
    for member in members[::-places]:
        part = alongside(replace(state, members=tuple(order)), member)
        if not 0 <= (place := part.index(member) + places) < len(part):
            return []
        moves.append(MoveMember(member.id, order.index(part[place])))
        order.insert(moves[-1].index, order.pop(order.index(member)))
    return moves


def sort_party(outcome: Outcome, command: SortParty) -> None:
    members = tuple(sorted(outcome.state.members, key=_SORT_KEYS[command.by]))
    if members != outcome.state.members:
        outcome.update(members=members)
        outcome.emit(Sorted())


def remove_member(outcome: Outcome, command: RemoveMember) -> None:
    member = outcome.state.member(command.member)
    outcome.update(members=tuple(other for other in outcome.state.members if other is not member))
    outcome.emit(Left(member.id, member.label))


def status_targets(members: Sequence[Member]) -> Sequence[Member]:
    """Return the members who get a new status: only the living, if any of them was chosen.

    So the dead return only when they are chosen by themselves.
    """
    return [member for member in members if member.alive] or members


def status_on_setting_out(member: Member, goes: bool, others: Status) -> Status:
    """Return a member's status once the GM has said whether they go.

    Whoever was not with the party, and does not go, stays just as they are.
    """
    if goes:
        return Status.TRAVELLING
    return others if member.with_party else member.status


def status_if_left_in_camp(days: Sequence[Day]) -> Status:
    """Return what becomes of one who is left in camp for these days, since a camp does not move."""
    is_a_day_out = len(days) == 1 and not days[0].destination
    return Status.IN_CAMP if is_a_day_out else Status.AWAY


def with_camp_struck(state: State) -> State:
    """Return the state as it would be if those in camp came along."""
    camp = state.in_camp
    members = (replace(m, status=Status.TRAVELLING) if m in camp else m for m in state.members)
    return replace(state, members=tuple(members))
