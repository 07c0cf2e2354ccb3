"""Who is numbered in the roster, and who is folded away."""

from enum import Enum, auto

from tracker.engine.state import Fight, Member, State, Status


class Fold(Enum):
    IN_TOWN = auto()
    AWAY = auto()
    DEAD = auto()


_FOLDS = {
    Status.IN_TOWN: Fold.IN_TOWN,
    Status.IN_CARE: Fold.IN_TOWN,
    Status.AWAY: Fold.AWAY,
    Status.DEAD: Fold.DEAD,
}


def lineup(state: State) -> tuple[str, ...]:
    """Ids of those with the party. In a fight nobody leaves it or moves, and joiners go last."""
    held = state.fight_lineup if state.fight is Fight.OPEN else ()
    return (*held, *(m.id for m in state.members if m.with_party and m.id not in held))


def numbered(state: State) -> dict[int, Member]:
    """By roster number. One who is removed in a fight leaves a gap."""
    members = {member.id: member for member in state.members}
    return {n: members[who] for n, who in enumerate(lineup(state), 1) if who in members}


def folded(state: State) -> dict[Fold, list[Member]]:
    """Only the folds that hold anyone."""
    shown = set(lineup(state))
    others = [member for member in state.members if member.id not in shown]
    folds = {fold: [m for m in others if _FOLDS[m.status] is fold] for fold in Fold}
    return {fold: members for fold, members in folds.items() if members}


def alongside(state: State, member: Member) -> list[Member]:
    """Those in the same part of the roster, in marching order."""
    return [m for m in state.members if _FOLDS.get(m.status) is _FOLDS.get(member.status)]
