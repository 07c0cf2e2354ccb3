"""Who is numbered in the roster, and who is folded away."""

from enum import Enum, auto

from tracker.engine.model.state import Fight, Member, State, Status


class RosterGroup(Enum):
    IN_TOWN = auto()
    AWAY = auto()
    DEAD = auto()


_GROUPS = {
    Status.IN_TOWN: RosterGroup.IN_TOWN,
    Status.IN_CARE: RosterGroup.IN_TOWN,
    Status.AWAY: RosterGroup.AWAY,
    Status.DEAD: RosterGroup.DEAD,
}


def lineup(state: State) -> tuple[str, ...]:
    """Ids of those with the party. In a fight nobody leaves it or moves, and joiners go last."""
    held = state.fight_lineup if state.fight is Fight.OPEN else ()
    return (*held, *(m.id for m in state.members if m.with_party and m.id not in held))


def numbered(state: State) -> dict[int, Member]:
    """By roster number. One who is removed in a fight leaves a gap."""
    members = {member.id: member for member in state.members}
    return {n: members[who] for n, who in enumerate(lineup(state), 1) if who in members}


def members_by_group(state: State) -> dict[RosterGroup, list[Member]]:
    """Only the groups that hold anyone."""
    shown = set(lineup(state))
    others = [member for member in state.members if member.id not in shown]
    groups = {group: [m for m in others if _GROUPS[m.status] is group] for group in RosterGroup}
    return {group: members for group, members in groups.items() if members}


def alongside(state: State, member: Member) -> list[Member]:
    """Those in the same part of the roster, in marching order."""
    return [m for m in state.members if _GROUPS.get(m.status) is _GROUPS.get(member.status)]
