"""Magical healing."""

from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Amount, Magic, Source
from tracker.engine.model.events import MagicWasted
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.state import Member, Stat
from tracker.engine.rules.amounts import settle
from tracker.engine.rules.loss import hits_wear, regain, travel_wears
from tracker.engine.rules.outcome import Outcome
from tracker.engine.rules.recovery import restore
from tracker.engine.rules.wounds import heal, next_to_heal


class Spread(Enum):
    """How a source of magic shares its points among the stats."""

    ONE_STAT = auto()
    POINT_BY_POINT = auto()
    EACH_STAT = auto()


class Power(NamedTuple):
    """What a source of magic heals."""

    title: str
    points: int
    spread: Spread
    per_round: bool = False

    @property
    def stats_to_name(self) -> int:
        if self.spread is Spread.EACH_STAT:
            return 0
        return self.points if self.spread is Spread.POINT_BY_POINT else 1


POWERS = {
    Source.CURE_LIGHT_WOUNDS: Power("Cure light wounds", 1, Spread.ONE_STAT),
    Source.POTION_OF_HEALING: Power("Potion of healing", 1, Spread.ONE_STAT),
    Source.STAFF_OF_HEALING: Power("Staff of healing", 1, Spread.ONE_STAT),
    Source.CURE_SERIOUS_WOUNDS: Power("Cure serious wounds", 2, Spread.ONE_STAT),
    Source.POTION_OF_EXTRA_HEALING: Power("Potion of extra-healing", 2, Spread.POINT_BY_POINT),
    Source.CURE_CRITICAL_WOUNDS: Power("Cure critical wounds", 1, Spread.EACH_STAT),
    Source.HEAL: Power("Heal", 2, Spread.EACH_STAT),
    Source.RING_OF_REGENERATION: Power("Ring of regeneration", 1, Spread.POINT_BY_POINT, True),
}


def has_magic(rules: Rules) -> bool:
    """Return whether these rules ever leave anything for magic to heal."""
    return rules.wounds or hits_wear(rules) or (rules.travel_damage and travel_wears(rules))


def use_magic(outcome: Outcome, magic: Magic) -> None:
    member = outcome.state.living_member(magic.member)
    if magic.wear is None:
        wasted = _heal_wounds(outcome, member, magic)
    elif magic.stats:
        raise Refused("One use of magic heals either wounds or wear, never both.")
    else:
        wasted = _heal_wear(outcome, member, magic.wear)
    if wasted:
        outcome.emit(MagicWasted(wasted))


def _heal_wear(outcome: Outcome, member: Member, amount: Amount) -> int:
    """Heal up to this much wear, and return how much of it was wasted."""
    if not member.wear:
        raise _nothing_to_heal(member, "wear")
    offered = settle(outcome, amount, limits.WEAR_HEALED, Purpose.HEALING)
    after = restore(outcome, member, regain(member, wear=offered))
    return offered - (after.hp - member.hp)


def _heal_wounds(outcome: Outcome, member: Member, magic: Magic) -> int:
    """Heal wound points, and return how many of the source's points were wasted."""
    power = POWERS[magic.source]
    doses = _doses(outcome, member, magic, power)
    after = member
    for stat, run in groupby(doses):
        after = heal(outcome, after, stat, len(list(run)), power.title.lower())
    healed = member.points_lost - after.points_lost
    if not healed:
        named = " or ".join(dict.fromkeys(stat.name for stat in magic.stats))
        raise _nothing_to_heal(member, f"{named} wound" if member.wounds else "wounds")
    outcome.put(after)
    return len(doses) - healed


def _doses(outcome: Outcome, member: Member, magic: Magic, power: Power) -> list[Stat]:
    """List the stat that each of the source's points goes to."""
    points = power.points * (limits.ROUNDS.check(magic.rounds) if power.per_round else 1)
    if power.spread is Spread.EACH_STAT:
        return [stat for stat in Stat for _ in range(points)]
    if len(magic.stats) > power.stats_to_name:
        raise Refused(f"{power.title} cannot be split between that many stats.")
    if len(magic.stats) > 1:
        return list(magic.stats)
    if magic.stats or power.spread is Spread.ONE_STAT:
        return [magic.stats[0] if magic.stats else next_to_heal(member)] * points
    doses, rehearsal = [], Outcome(outcome.state, outcome.dice)
    for _ in range(points):
        doses.append(next_to_heal(member))
        member = heal(rehearsal, member, doses[-1], 1, "")
    return doses


def _nothing_to_heal(member: Member, what: str) -> Refused:
    """Return a refusal that says what the magic could heal instead, in words to read out."""
    others = {
        f"the wound to {next_to_heal(member).name}": member.wounds,
        f"up to {member.wear} wear, if you give the amount": member.wear,
    }
    sentences = [f"{member.label} has no {what} to heal."]
    if could := " or ".join(text for text, applies in others.items() if applies):
        sentences.append(f"The magic could instead heal {could}.")
    if member.superficial and member.cannot_heal:
        sentences.append(
            f"Magic never heals the other {member.superficial} hp, which are superficial. While"
            " the condition stops healing, only your word gives them back."
        )
    elif member.superficial:
        sentences.append(
            f"The other {member.superficial} hp are superficial. Magic never heals those, but a"
            " night's sleep does."
        )
    return Refused(" ".join(sentences))
