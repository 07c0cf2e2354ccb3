"""One hit point total, two kinds of loss."""

from msgspec.structs import replace

from tracker.engine.model.house_rules import Recovery, Rules
from tracker.engine.model.state import Member


def travel_wears(rules: Rules) -> bool:
    """Return whether a hazard check's damage is booked as wear."""
    return rules.recovery is not Recovery.QUICK


def hits_wear(rules: Rules) -> bool:
    """Return whether a hit's damage is booked as wear."""
    return rules.recovery is Recovery.SLOW


def lose(member: Member, amount: int, *, as_wear: bool) -> Member:
    if as_wear:
        return replace(member, wear=member.wear + amount)
    return replace(member, superficial=member.superficial + amount)


def regain(member: Member, *, superficial: int = 0, wear: int = 0) -> Member:
    """Give back up to these amounts, each from its own kind of loss."""
    return replace(
        member,
        superficial=max(0, member.superficial - superficial),
        wear=max(0, member.wear - wear),
    )


def give_back(member: Member, amount: int) -> Member:
    """Give hit points back by the GM's word: superficial loss first, and then wear."""
    return regain(member, superficial=amount, wear=max(0, amount - member.superficial))
