"""The GM's word on one member's numbers."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.model.commands import ChangeLevel, EditMember, GiveBack
from tracker.engine.model.events import Died, Edited, LevelGained, LevelLost, Revived
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.member_sheet import (
    ATTRIBUTES,
    BASE_FIELD,
    LOST_FIELD,
    Field,
    Sheet,
    Value,
    checked,
    sheet_of,
)
from tracker.engine.model.state import EXCEPTIONAL_SCORE, Member, Stat, Status, Wound
from tracker.engine.rules.amounts import settle
from tracker.engine.rules.loss import give_back, hits_wear, lose, travel_wears
from tracker.engine.rules.outcome import Outcome
from tracker.engine.rules.recovery import restore
from tracker.engine.rules.wounds import heal, inflict, wound_id

BY_HAND = "the GM's word"
_STAT_OF = {field: stat for fields in (BASE_FIELD, LOST_FIELD) for stat, field in fields.items()}


def edit_member(outcome: Outcome, command: EditMember) -> None:
    before = outcome.state.member(command.member)
    cause = before.laid_out_by if command.cause is None else limits.CAUSE.check(command.cause)
    after = fill_in(outcome, before, command.changes, command.id, command.shifts)
    if before.alive != after.alive:
        after = replace(after, died_on=None if after.alive else outcome.state.day)
    if after.alive and not before.alive and Field.WEAR not in {*command.changes, *command.shifts}:
        after = as_raised(after, outcome.state.rules)
    outcome.put(after)
    old, new = sheet_of(before), sheet_of(after)
    for field in Field:
        if old[field] != new[field] and field not in LOST_FIELD.values():
            outcome.emit(Edited(after.id, field, old[field], new[field]))
    if before.level is not None and after.level is not None and after.level != before.level:
        has_gained = after.level > before.level
        why = cause if after.alive else ""
        outcome.emit(
            LevelGained(after.id, after.level)
            if has_gained
            else LevelLost(after.id, after.level, why)
        )
    if before.alive != after.alive:
        outcome.emit(Revived(after.id) if after.alive else Died(after.id, cause))


def as_raised(member: Member, rules: Rules) -> Member:
    """Return the member with all that they are missing booked as a hazard check's loss would be."""
    whole = replace(member, wear=0, superficial=0)
    return lose(whole, member.max_hp - member.hp, as_wear=travel_wears(rules))


def level_after(member: Member, command: ChangeLevel) -> int:
    return (member.level or 0) + (-command.levels if command.is_loss else command.levels)


def change_level(outcome: Outcome, command: ChangeLevel) -> None:
    """Move a member's level, and their maximum hit points and so their current ones.

    A maximum that is lost stops at 1.
    """
    member = outcome.state.living_member(command.member)
    level, now = level_after(member, command), member.level or 0
    if level < 0:
        raise Refused(f"{member.label} is only level {now}. Is this a death?", Field.LEVEL)
    if command.levels < 1:
        only = "only" if command.is_loss else "already"
        raise Refused(f"{member.label} is {only} level {now}.", Field.LEVEL)
    limits.LEVEL.check(level)
    change = settle(outcome, command.hit_points, limits.HP_GAINED, Purpose.HIT_POINTS)
    shift = -min(change, member.max_hp - 1) if command.is_loss else change
    edit = EditMember("", member.id, {Field.LEVEL: level}, {Field.MAX_HP: shift}, command.cause)
    edit_member(outcome, edit)
    if member.level is None:  # an edit takes a first level for a blank being filled in
        outcome.emit(LevelGained(member.id, level))


def give_hit_points(outcome: Outcome, command: GiveBack) -> None:
    limits.CAUSE.check(command.cause)
    members = [outcome.state.living_member(who) for who in dict.fromkeys(command.members)]
    if not members:
        raise Refused("Say who gets the hit points back.")
    if all(member.hp == member.max_hp for member in members):
        who = f"{members[0].label} is" if len(members) == 1 else "They are all"
        raise Refused(f"{who} already at full hit points.")
    amount = settle(outcome, command.hit_points, limits.HEALING, Purpose.HEALING)
    for member in members:
        restore(outcome, member, give_back(member, amount))


def fill_in(
    outcome: Outcome, member: Member, sheet: Sheet, command_id: str, shifts: Mapping[Field, int]
) -> Member:
    """Return the member with the fields in `sheet` set, and those in `shifts` added to.

    A refusal names the field at fault.
    """
    for field in Field:
        if field in sheet or field in shifts:
            try:
                value = sheet[field] if field in sheet else _shifted(member, field, shifts[field])
                member = _set(outcome, member, field, checked(field, value), command_id)
            except Refused as refusal:
                raise Refused(str(refusal), field) from None
    return member


def _shifted(member: Member, field: Field, shift: int) -> int:
    now = (member.level or 0) if field is Field.LEVEL else sheet_of(member)[field]
    if not isinstance(now, int):
        raise Refused("This is blank, so there is nothing to change. Type the number itself.")
    return min(now + shift, member.max_hp) if field is Field.HP else now + shift


def _set(outcome: Outcome, member: Member, field: Field, value: Value, command_id: str) -> Member:
    """Return the member with one field set, and with whatever must follow from that."""
    match field, value:
        case Field.NAME, str(name):
            return _renamed(outcome, member, name)
        case Field.HP, int(hp):
            return _with_hp(outcome, member, hp)
        case Field.WEAR, int(wear):
            loss = member.max_hp - member.hp
            if wear > loss:
                raise Refused(f"Wear cannot be more than the {loss} hit points lost.")
            return replace(member, wear=wear, superficial=loss - wear)
        case ((Field.STR | Field.DEX | Field.CON), (int() | None) as base):
            return _with_base(outcome, member, _STAT_OF[field], base)
        case ((Field.STR_LOST | Field.DEX_LOST | Field.CON_LOST), int(lost)):
            return _with_lost(outcome, member, _STAT_OF[field], lost, command_id)
        case Field.PERCENTILE, int() if member.strength != EXCEPTIONAL_SCORE:
            raise Refused(f"Only STR {EXCEPTIONAL_SCORE} can be exceptional.")
        case Field.MENDING, int(sixths) if sixths and not member.wounds:
            raise Refused("There is no wound to mend.")
        case Field.STATUS, Status.DEAD:
            ended = replace(member, mending=0, days_out=0, away_reason="", conditions=())
            return replace(ended, status=Status.DEAD)
        case Field.STATUS, Status() as status if status is not Status.AWAY:
            return replace(member, status=status, away_reason="")
        case Field.AWAY_REASON, _ if member.status is not Status.AWAY:
            return member
    return replace(member, **{ATTRIBUTES[field]: value})


def _renamed(outcome: Outcome, member: Member, name: str) -> Member:
    """Return the member under a new name, with the lowest number that no namesake has."""
    if name == member.name:
        return member
    taken = {
        other.namesake
        for other in outcome.state.members
        if other.id != member.id and other.name.casefold() == name.casefold()
    }
    return replace(member, name=name, namesake=min(set(range(1, len(taken) + 2)) - taken))


def _with_hp(outcome: Outcome, member: Member, hp: int) -> Member:
    if hp > member.max_hp:
        raise Refused(f"Hit points cannot be above the maximum of {member.max_hp}.")
    gain = hp - member.hp
    if gain < 0:
        return lose(member, -gain, as_wear=hits_wear(outcome.state.rules))
    return give_back(member, gain)


def _with_base(outcome: Outcome, member: Member, stat: Stat, base: int | None) -> Member:
    """Return the member with a new base score. Wounds beyond that score are healed."""
    member = heal(outcome, member, stat, max(0, member.lost(stat) - (base or 0)), BY_HAND)
    if stat is Stat.STR and base != EXCEPTIONAL_SCORE:
        member = replace(member, percentile=None)
    return replace(member, **{ATTRIBUTES[BASE_FIELD[stat]]: base})


def _with_lost(outcome: Outcome, member: Member, stat: Stat, lost: int, command_id: str) -> Member:
    """Wound or heal a stat until it has lost exactly this many points."""
    base = member.base(stat) or 0
    if lost > base:
        raise Refused(
            f"{stat.name} cannot lose more than its {base} points."
            if base
            else f"A blank {stat.name} has no points to lose."
        )
    more = lost - member.lost(stat)
    if more > 0:
        return inflict(
            outcome, member, Wound(wound_id(command_id, stat), stat, more, outcome.state.day)
        )
    return heal(outcome, member, stat, -more, BY_HAND)
