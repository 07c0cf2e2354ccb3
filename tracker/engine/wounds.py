"""Taking wound points off a score, and giving them back."""

from msgspec.structs import replace

from tracker.engine.bonuses import modifier
from tracker.engine.dice import Faces
from tracker.engine.events import Mended, ScoreChange, Wounded, WoundHealed
from tracker.engine.state import Member, Stat, Wound
from tracker.engine.turn import Turn

SIXTHS_IN_BED = 2
SIXTHS_WITH_PHYSICIAN = 3
SIXTHS_PER_POINT = 6


def next_to_heal(member: Member) -> Stat:
    """The stat that has lost most. `max` keeps the first of equals, which settles a tie."""
    return max((member.heals_first, Stat.CON, Stat.STR, Stat.DEX), key=member.lost)


def can_tie(member: Member) -> bool:
    """Whether `heals_first` could ever matter."""
    return sum(member.base(stat) is not None for stat in Stat) > 1


def wound_id(command_id: str, stat: Stat) -> str:
    """By its stat, so that no correction can move its description to another wound."""
    return f"{command_id}.{stat}"


def inflict(turn: Turn, member: Member, wound: Wound, dice: Faces = ()) -> Member:
    after = replace(member, wounds=(*member.wounds, wound))
    turn.emit(Wounded(member.id, wound, _change(turn, member, after, wound.stat), dice))
    return after


def heal(turn: Turn, member: Member, stat: Stat, points: int, how: str) -> Member:
    """Heal up to `points` on one stat, the oldest wound first."""
    for wound in member.wounds:
        if wound.stat is not stat or not points:
            continue
        left = max(0, wound.points - points)
        points -= wound.points - left
        kept = (replace(wound, points=left) if old is wound else old for old in member.wounds)
        wounds = tuple(each for each in kept if each.points)
        after = replace(member, wounds=wounds, mending=member.mending if wounds else 0)
        change = _change(turn, member, after, stat)
        turn.emit(WoundHealed(member.id, wound.id, change, closed=not left, how=how))
        member = after
    return member


def mend(turn: Turn, member: Member, sixths: int) -> Member:
    """One day's progress in bed. A day that adds nothing loses what was gathered."""
    if not member.wounds:
        return member
    points, mending = divmod(member.mending + sixths, SIXTHS_PER_POINT) if sixths else (0, 0)
    after = replace(member, mending=mending)
    if points:
        how = "a physician's care" if sixths == SIXTHS_WITH_PHYSICIAN else "bed rest"
        return heal(turn, after, next_to_heal(member), points, how)
    if mending != member.mending:
        turn.emit(Mended(member.id, mending))
    return after


def _change(turn: Turn, before: Member, after: Member, stat: Stat) -> ScoreChange:
    table = turn.state.rules.bonus_table
    old, new = before.score(stat) or 0, after.score(stat) or 0
    return ScoreChange(stat, old, new, modifier(table, stat, old), modifier(table, stat, new))
