"""Opening and closing a fight, and who is in it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.model.commands import Hit
from tracker.engine.model.events import FightClosed, LaidOut, Struck
from tracker.engine.model.state import Fight, Member, State
from tracker.engine.rules.checks import marches
from tracker.engine.rules.outcome import Outcome


def draw_into_fight(outcome: Outcome, hit: Hit) -> None:
    """Open a fight if this hit does, and bring its targets into the one that is open.

    A hit on anyone who is travelling brings in all who are.
    """
    if hit.wounds and outcome.state.fight is not Fight.OPEN:
        outcome.update(fight=Fight.OPEN, fighters=None if hit.involves_all else ())
        _renew_remedies(outcome, outcome.state.members if hit.involves_all else ())
    state = outcome.state
    if state.fighters is None:
        return
    drawn = [state.member(target.member) for target in hit.targets]
    if any(map(marches, drawn)):
        drawn += state.everyone
    newcomers = {member.id: member for member in drawn if member.id not in state.fighters}
    outcome.update(fighters=(*state.fighters, *newcomers))
    _renew_remedies(outcome, list(newcomers.values()))


def note_victims(outcome: Outcome) -> None:
    """Remember whom a command has hit or laid out, if a fight is open."""
    if outcome.state.fight is Fight.OPEN:
        new = (event.member for event in outcome.events if isinstance(event, Struck | LaidOut))
        outcome.update(fight_victims=tuple(dict.fromkeys((*outcome.state.fight_victims, *new))))


def close_fight(outcome: Outcome, *, breath: bool = False) -> None:
    if outcome.state.fight is Fight.OPEN:
        outcome.update(fight=Fight.OVER, fighters=None, fight_victims=())
        outcome.emit(FightClosed(breath))


def in_the_fight(state: State) -> list[Member]:
    """List the living members who are in the open fight."""
    if state.fighters is None:
        return state.in_play
    return [member for member in state.living if member.id in state.fighters]


def fallen_in_the_fight(state: State) -> list[Member]:
    """List the members who are down and whom the open fight has hit or laid out."""
    fallen = (member for member in state.members if member.laid_out)
    return [m for m in fallen if state.fighters is None or m.id in state.fight_victims]


def _renew_remedies(outcome: Outcome, members: Sequence[Member]) -> None:
    for member in members:
        if member.had_first_aid or member.had_drink:
            outcome.put(replace(member, had_first_aid=False, had_drink=False))
