"""Damage, healing or a gain, given as a number or as dice."""

from tracker.engine import limits
from tracker.engine.dice import Ask, Purpose, total
from tracker.engine.limits import Range
from tracker.engine.model.commands import Amount, Throw
from tracker.engine.model.events import AmountRolled
from tracker.engine.model.state import Stat
from tracker.engine.rules.outcome import Outcome


def at_most(amount: Amount) -> int:
    return amount.number * amount.sides + amount.bonus if isinstance(amount, Throw) else amount


def settle(
    outcome: Outcome, amount: Amount, limit: Range, purpose: Purpose, drains: Stat | None = None
) -> int:
    """Return an amount as a number, rolling it if it is dice.

    One roll serves every target, and comes to at least the limit's lowest.
    """
    if not isinstance(amount, Throw):
        return limit.check(amount)
    sides, number = limits.SIDES.check(amount.sides), limits.DICE.check(amount.number)
    bonus = limits.DICE_BONUS.check(amount.bonus)
    ask = Ask(outcome.state.day, purpose, "", sides, number, drains.name if drains else "")
    [dice] = outcome.dice.roll([ask])
    result = max(limit.low, total(dice) + bonus)
    outcome.emit(AmountRolled(dice, bonus, result, drains))
    return result
