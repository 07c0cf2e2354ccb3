"""Taking wound points off a score, and giving them back."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.dice import Faces
from tracker.engine.model.events import Mended, ScoreChange, Wounded, WoundHealed
from tracker.engine.model.state import Member, Stat, Wound
from tracker.engine.rule_numbers import SIXTHS_IN_BED, SIXTHS_PER_POINT, SIXTHS_WITH_PHYSICIAN
from tracker.engine.rules.bonuses import modifier
from tracker.engine.rules.outcome import Outcome


class Care(NamedTuple):
    name: str  # as the chronicle tells how a wound healed
    sixths: int  # a day


BED_REST = Care("bed rest", SIXTHS_IN_BED)
PHYSICIANS_CARE = Care("a physician's care", SIXTHS_WITH_PHYSICIAN)


def next_to_heal(member: Member) -> Stat:
    """Return the stat that has lost most. `max` keeps the first of equals, which settles a tie."""
    return max((member.heals_first, Stat.CON, Stat.STR, Stat.DEX), key=member.lost)


def tied_to_heal(member: Member) -> list[Stat]:
    """List the stats that share the greatest loss, or none if one stat has lost most."""
    most = max(map(member.lost, Stat))
    tied = [stat for stat in Stat if most and member.lost(stat) == most]
    return tied if len(tied) > 1 else []


def wound_id(command_id: str, stat: Stat) -> str:
    """Name a wound by its command and stat, so that no correction can move its description."""
    return f"{command_id}.{stat}"


def inflict(outcome: Outcome, member: Member, wound: Wound, dice: Faces = ()) -> Member:
    after = replace(member, wounds=(*member.wounds, wound))
    outcome.emit(Wounded(member.id, wound, _change(outcome, member, after, wound.stat), dice))
    return after


def heal(outcome: Outcome, member: Member, stat: Stat, points: int, how: str) -> Member:
    """Heal up to `points` on one stat, the oldest wound first."""
    for wound in member.wounds:
        if wound.stat is not stat or not points:
            continue
        left = max(0, wound.points - points)
        points -= wound.points - left
        kept = (replace(wound, points=left) if old is wound else old for old in member.wounds)
        wounds = tuple(each for each in kept if each.points)
        after = replace(member, wounds=wounds, mending=member.mending if wounds else 0)
        change = _change(outcome, member, after, stat)
        outcome.emit(WoundHealed(member.id, wound.id, change, closed=not left, how=how))
        member = after
    return member


def mend(outcome: Outcome, member: Member, care: Care | None) -> Member:
    """Add one day in bed to a member's mending, and heal a point if that completes one.

    A day with no `care` loses what was gathered.
    """
    if not member.wounds:
        return member
    points, mending = divmod(member.mending + care.sixths, SIXTHS_PER_POINT) if care else (0, 0)
    after = replace(member, mending=mending)
    if care and points:
        return heal(outcome, after, next_to_heal(member), points, care.name)
    if mending != member.mending:
        outcome.emit(Mended(member.id, mending))
    return after


def _change(outcome: Outcome, before: Member, after: Member, stat: Stat) -> ScoreChange:
    table = outcome.state.rules.bonus_table
    was, now = (modifier(table, stat, each.score(stat) or 0) for each in (before, after))
    old, new = before.unwounded(stat), after.unwounded(stat)
    return ScoreChange(stat, old, new, was, now, after.drained(stat))
