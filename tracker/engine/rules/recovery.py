"""Getting superficial loss back: breath, first aid and drink."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.dice import Ask, Faces, Purpose, total
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Aid, EndFight, Remedy
from tracker.engine.model.events import AidUnused, Recovered, Restored
from tracker.engine.model.state import Fight, Member, Stat, State
from tracker.engine.rule_numbers import (
    AID_DIE,
    BREATH_DIE,
    BREATH_PENALTY,
)
from tracker.engine.rules.bonuses import modifier
from tracker.engine.rules.fights import close_fight, fallen_in_the_fight, in_the_fight
from tracker.engine.rules.loss import regain
from tracker.engine.rules.outcome import Outcome


class _Had(NamedTuple):
    field: str  # of a member
    what: str


_HAD = {
    Remedy.FIRST_AID: _Had("had_first_aid", "first aid"),
    Remedy.DRINK: _Had("had_drink", "a drink"),
}


def winded(state: State) -> list[Member]:
    """List the members who catch their breath when the open fight ends."""
    return [m for m in in_the_fight(state) if m.superficial and not m.cannot_heal]


def breath_modifiers(state: State, member: Member) -> tuple[int, int]:
    """Return what is added to the breath die: the fixed penalty, and the CON bonus."""
    return BREATH_PENALTY, modifier(state.rules.bonus_table, Stat.CON, member.score(Stat.CON)) or 0


def why_no_fight_to_end(state: State) -> str:
    return "" if state.fight is Fight.OPEN else "No fight is open. The first hit opens one."


def has_aftermath(state: State) -> bool:
    """Return whether ending the fight has anything to ask or to roll."""
    return bool(fallen_in_the_fight(state) or winded(state))


def end_fight(outcome: Outcome, command: EndFight) -> None:
    """Close the fight, let everyone catch their breath, and then give any aid."""
    if why_not := why_no_fight_to_end(outcome.state):
        raise Refused(why_not)
    resting = winded(outcome.state)
    close_fight(outcome, breath=True)
    asks = [Ask(outcome.state.day, Purpose.BREATH, member.id, BREATH_DIE) for member in resting]
    for member, dice in zip(resting, outcome.dice.roll(asks), strict=True):
        _recover(outcome, member, Purpose.BREATH, dice, breath_modifiers(outcome.state, member))
    for remedy in Remedy:  # first aid before drink, as it may get someone on their feet
        usable = []
        for aid in {aid.member: aid for aid in command.aid if aid.remedy is remedy}.values():
            if reason := why_no_aid(outcome.state, aid.member, remedy):
                outcome.emit(AidUnused(aid.member, aid, reason))
            else:
                usable.append(aid)
        _give(outcome, usable)


def has_had(member: Member, remedy: Remedy) -> bool:
    return bool(getattr(member, _HAD[remedy].field))


def why_no_aid(state: State, member_id: str, remedy: Remedy) -> str | None:
    """Return why a member cannot have this remedy now, or None if they can."""
    try:
        member = state.living_member(member_id)
    except Refused as refusal:
        return str(refusal)
    if state.fight is Fight.NONE:
        return "First aid and drink are only for a fight, and until that night."
    if has_had(member, remedy):
        return f"{member.label} has already had {_HAD[remedy].what} for this fight."
    if member.cannot_heal:
        return f"{member.label} has a condition that stops natural healing."
    if not member.superficial:
        return f"{member.label} has no superficial loss left."
    if remedy is Remedy.DRINK and member.laid_out:
        return f"Strong drink does nothing while {member.label} is laid out."
    return None


def give_aid(outcome: Outcome, aid: Aid) -> None:
    if reason := why_no_aid(outcome.state, aid.member, aid.remedy):
        raise Refused(reason)
    _give(outcome, [aid])


def restore(outcome: Outcome, before: Member, after: Member) -> Member:
    """Put a healed member into the state, and report the hit points that came back."""
    if after.hp != before.hp:
        superficial, wear = before.superficial - after.superficial, before.wear - after.wear
        outcome.emit(Restored(after.id, superficial, wear, after.hp))
        outcome.put(after)
    return after


def _give(outcome: Outcome, aids: Sequence[Aid]) -> None:
    """Roll and give each of these remedies."""
    bonuses = [limits.BONUS.check(aid.bonus) for aid in aids]
    asks = [Ask(outcome.state.day, Purpose(aid.remedy), aid.member, AID_DIE) for aid in aids]
    for aid, bonus, dice in zip(aids, bonuses, outcome.dice.roll(asks), strict=True):
        member = replace(outcome.state.member(aid.member), **{_HAD[aid.remedy].field: True})
        _recover(outcome, member, Purpose(aid.remedy), dice, (bonus,))


def _recover(
    outcome: Outcome, member: Member, purpose: Purpose, dice: Faces, modifiers: tuple[int, ...]
) -> None:
    """Give back as much superficial loss as the dice and modifiers come to, and report it."""
    offered = total(dice) + sum(modifiers)
    after = outcome.put(regain(member, superficial=max(0, offered)))
    gained = after.hp - member.hp
    outcome.emit(Recovered(member.id, purpose, dice, modifiers, offered, gained, after.hp))
