"""Hits, the threshold, and where wound points fall."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.dice import Ask, Faces, Purpose
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Hit, Target
from tracker.engine.model.events import Event, PointsLost, Struck
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.state import Member, Stat, Wound
from tracker.engine.rules.amounts import settle
from tracker.engine.rules.fights import draw_into_fight
from tracker.engine.rules.loss import hits_wear, lose
from tracker.engine.rules.outcome import Outcome
from tracker.engine.rules.wounds import inflict, wound_id


def threshold(member: Member, rules: Rules) -> int | None:
    """Return the damage above which a hit wounds, or None if no hit can."""
    if member.constitution is None or not rules.wounds:
        return None
    if rules.death_spiral:
        return max(1, member.score(Stat.CON) or 0)
    return member.constitution


def pickable(member: Member) -> list[Stat]:
    """List the stats that a wound can be put on: those that are not blank."""
    return [stat for stat in Stat if member.base(stat) is not None]


class _Blow(Struct):
    """One target's share of a hit, while its wound points are being placed."""

    member: Member
    struck: Struck
    taken: Counter[Stat] = field(default_factory=Counter)
    dice: dict[Stat, Faces] = field(default_factory=dict)

    @property
    def unplaced(self) -> int:
        return self.struck.points - self.taken.total()

    @property
    def open_stats(self) -> list[Stat]:
        return [stat for stat in Stat if self.member.unwounded(stat) > self.taken[stat]]

    def place(self, stat: Stat, dice: Faces = ()) -> None:
        self.taken[stat] += 1
        self.dice[stat] = self.dice.get(stat, ()) + dice


def strike(outcome: Outcome, hit: Hit) -> None:
    """Deal one attack's damage and wounds to each of its targets."""
    cause = limits.CAUSE.check(hit.cause)
    if not hit.targets:
        raise Refused("Say who is hit.")
    if len({target.member for target in hit.targets}) < len(hit.targets):
        raise Refused("One attack hits a member only once.")
    for target in hit.targets:
        outcome.state.living_member(target.member)  # a refusal comes before any dice are asked for
    draw_into_fight(outcome, hit)
    damage = settle(outcome, hit.damage, limits.DAMAGE, Purpose.DAMAGE)
    blows = {target: _blow(outcome, hit, target, damage) for target in hit.targets}
    for target, blow in blows.items():
        _place_picked(hit, target, blow)
    _place_at_random(outcome, [blow for target, blow in blows.items() if not target.stats])
    for blow in blows.values():
        outcome.emit(blow.struck)
        member = blow.member
        for stat, points in blow.taken.items():
            wound = Wound(wound_id(hit.id, stat), stat, points, outcome.state.day, cause)
            member = inflict(outcome, member, wound, blow.dice[stat])
        if blow.unplaced:
            outcome.emit(PointsLost(member.id, blow.unplaced))
        outcome.put(member)


def _blow(outcome: Outcome, hit: Hit, target: Target, whole: int) -> _Blow:
    """Work out one target's damage and wound points, from the `whole` damage before any save."""
    rules = outcome.state.rules
    member = outcome.state.member(target.member)
    damage = whole // 2 if target.saved else whole
    limit = threshold(member, rules)
    over, points = False, 0
    if limit is not None and hit.wounds:
        over = damage > limit
        if over:
            points = damage // limit if rules.grievous else 1
        points += hit.critical
    member = lose(member, damage, as_wear=hit.wear or hits_wear(rules))
    return _Blow(member, Struck(member.id, damage, target.saved, member.hp, limit, over, points))


def _place_picked(hit: Hit, target: Target, blow: _Blow) -> None:
    """Put the wound points on the stats that were picked. A critical must have some."""
    if not target.stats:
        if hit.critical and blow.struck.points:
            raise Refused(f"On a critical, the attacker picks the stat for {blow.member.label}.")
        return
    for point in range(blow.struck.points):
        stat = target.stats[min(point, len(target.stats) - 1)]
        if stat not in pickable(blow.member):
            raise Refused(f"{blow.member.label} has no {stat.name} score to wound.")
        if stat in blow.open_stats:
            blow.place(stat)


def _place_at_random(outcome: Outcome, blows: list[_Blow]) -> None:
    """Roll where each wound point falls.

    It goes a point at a time, since one that empties a score changes the die for the next.
    """
    while blows := [blow for blow in blows if blow.unplaced and blow.open_stats]:
        rolling = []
        for blow in blows:
            if len(blow.open_stats) == 1:
                blow.place(blow.open_stats[0])
            else:
                rolling.append(blow)
        asks = [_stat_die(outcome.state.day, blow) for blow in rolling]
        for blow, dice in zip(rolling, outcome.dice.roll(asks), strict=True):
            blow.place(blow.open_stats[dice[0].face - 1], dice)


def _stat_die(day: int, blow: _Blow) -> Ask:
    stats = blow.open_stats
    meaning = ", ".join(f"{face} {stat.name}" for face, stat in enumerate(stats, 1))
    return Ask(day, Purpose.STAT, blow.member.id, len(stats), meaning=meaning)


def wound_points(events: Iterable[Event]) -> dict[str, int]:
    """Return the wound points in these events by member id, for those who took any."""
    return {e.member: e.points for e in events if isinstance(e, Struck) and e.points}


def awaits_stats(hit: Hit) -> bool:
    """Return whether this is a critical whose attacker has yet to pick the stats."""
    return hit.critical and not all(target.stats for target in hit.targets)


def with_any_stats(hit: Hit) -> Hit:
    """Return a hit with stand-in stats, to learn its wound points before any stat is picked.

    The stand-in is CON, which whoever can be wounded has.
    """
    targets = (replace(target, stats=target.stats or (Stat.CON,)) for target in hit.targets)
    return replace(hit, targets=tuple(targets))
