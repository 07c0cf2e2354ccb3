"""Getting superficial loss back: breath, first aid, drink, hours and sleep."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.bonuses import modifier
from tracker.engine.commands import Aid, EndFight, PassHours, Remedy
from tracker.engine.dice import Ask, Faces, Purpose, total
from tracker.engine.errors import Refused
from tracker.engine.events import AidUnused, FightClosed, Recovered, Restored, TimePassed
from tracker.engine.loss import regain
from tracker.engine.state import Fight, Member, Stat, State
from tracker.engine.turn import Turn

_BREATH_PENALTY = -2


def close_fight(turn: Turn, *, breath: bool = False) -> None:
    if turn.state.fight is Fight.OPEN:
        turn.update(fight=Fight.OVER)
        turn.emit(FightClosed(breath))


def catches_breath(member: Member) -> bool:
    return member.alive and member.superficial > 0


def breath_modifiers(state: State, member: Member) -> tuple[int, int]:
    return _BREATH_PENALTY, modifier(state.rules.bonus_table, Stat.CON, member.score(Stat.CON)) or 0


def end_fight(turn: Turn, command: EndFight) -> None:
    if turn.state.fight is not Fight.OPEN:
        raise Refused("No fight is open.")
    close_fight(turn, breath=True)
    winded = [member for member in turn.state.members if catches_breath(member)]
    asks = [Ask(turn.state.day, Purpose.BREATH, member.id, sides=6) for member in winded]
    for member, dice in zip(winded, turn.dice.roll(asks), strict=True):
        _recover(turn, member, Purpose.BREATH, dice, breath_modifiers(turn.state, member))
    for remedy in Remedy:  # first aid before drink, as it may get someone on their feet
        usable = []
        for aid in {aid.member: aid for aid in command.aid if aid.remedy is remedy}.values():
            if reason := why_no_aid(turn.state, aid.member, remedy):
                turn.emit(AidUnused(aid.member, aid, reason))
            else:
                usable.append(aid)
        _give(turn, usable)


def has_had(member: Member, remedy: Remedy) -> bool:
    return member.had_drink if remedy is Remedy.DRINK else member.had_first_aid


def why_no_aid(state: State, member_id: str, remedy: Remedy) -> str | None:
    try:
        member = state.living_member(member_id)
    except Refused as refusal:
        return str(refusal)
    if state.fight is Fight.NONE:
        return "First aid and drink can be had only from the start of a fight until the night."
    if has_had(member, remedy):
        what = "a drink" if remedy is Remedy.DRINK else "first aid"
        return f"{member.label} has already had {what} for this fight."
    if not member.superficial:
        return f"{member.label} has no superficial loss left."
    if remedy is Remedy.DRINK and member.laid_out:
        return f"{member.label} is laid out and cannot drink."
    return None


def give_aid(turn: Turn, aid: Aid) -> None:
    if reason := why_no_aid(turn.state, aid.member, aid.remedy):
        raise Refused(reason)
    _give(turn, [aid])


def pass_hours(turn: Turn, command: PassHours) -> None:
    hours = limits.HOURS.check(command.hours)
    _let_time_pass(turn)
    for member in turn.state.living:
        restore(turn, member, regain(member, superficial=member.max_hp // 10 * hours))


def sleep(turn: Turn) -> None:
    _let_time_pass(turn)
    for member in turn.state.living:
        restore(turn, member, regain(member, superficial=member.superficial))


def restore(turn: Turn, before: Member, after: Member) -> Member:
    """Keep and report hit points that came back without dice."""
    if after.hp != before.hp:
        superficial, wear = before.superficial - after.superficial, before.wear - after.wear
        turn.emit(Restored(after.id, superficial, wear, after.hp))
        turn.put(after)
    return after


def _let_time_pass(turn: Turn) -> None:
    close_fight(turn)
    turn.emit(TimePassed())


def _give(turn: Turn, aids: Sequence[Aid]) -> None:
    bonuses = [limits.BONUS.check(aid.bonus) for aid in aids]
    asks = [Ask(turn.state.day, Purpose(aid.remedy), aid.member, sides=3) for aid in aids]
    for aid, bonus, dice in zip(aids, bonuses, turn.dice.roll(asks), strict=True):
        had = "had_drink" if aid.remedy is Remedy.DRINK else "had_first_aid"
        member = replace(turn.state.member(aid.member), **{had: True})
        _recover(turn, member, Purpose(aid.remedy), dice, (bonus,))


def _recover(
    turn: Turn, member: Member, purpose: Purpose, dice: Faces, modifiers: tuple[int, ...]
) -> None:
    offered = total(dice) + sum(modifiers)
    after = turn.put(regain(member, superficial=max(0, offered)))
    gained = after.hp - member.hp
    turn.emit(Recovered(member.id, purpose, dice, modifiers, offered, gained, after.hp))
