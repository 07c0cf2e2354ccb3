"""Who is numbered in the roster, and who is folded away."""

from enum import Enum, auto

from tracker.engine.model.state import Fight, Member, State, Status


class RosterGroup(Enum):
    """A heading under which the roster folds away those who are not travelling."""

    IN_CAMP = auto()
    IN_TOWN = auto()
    AWAY = auto()
    DEAD = auto()


_GROUPS = {
    Status.IN_CAMP: RosterGroup.IN_CAMP,
    Status.IN_TOWN: RosterGroup.IN_TOWN,
    Status.IN_CARE: RosterGroup.IN_TOWN,
    Status.AWAY: RosterGroup.AWAY,
    Status.DEAD: RosterGroup.DEAD,
}


def lineup(state: State) -> tuple[str, ...]:
    """Return the ids of those who are travelling, in roster order.

    During a fight nobody leaves the list or moves in it, and whoever joins goes last.
    """
    held = state.fight_lineup if state.fight is Fight.OPEN else ()
    return (*held, *(m.id for m in state.everyone if m.id not in held))


def numbered(state: State) -> dict[int, Member]:
    """Return the lineup by roster number. A member removed in a fight leaves a gap."""
    members = {member.id: member for member in state.members}
    return {n: members[who] for n, who in enumerate(lineup(state), 1) if who in members}


def members_by_group(state: State) -> dict[RosterGroup, list[Member]]:
    """Return the members who are outside the lineup, by group. No group is empty."""
    shown = set(lineup(state))
    others = [member for member in state.members if member.id not in shown]
    groups = {group: [m for m in others if _GROUPS[m.status] is group] for group in RosterGroup}
    return {group: members for group, members in groups.items() if members}


def alongside(state: State, member: Member) -> list[Member]:
    """List the members in the same part of the roster as this one, in marching order."""
    return [m for m in state.members if _GROUPS.get(m.status) is _GROUPS.get(member.status)]
