"""Damage, healing or a gain, given as a number or as dice."""

from tracker.engine import limits
from tracker.engine.dice import Ask, Purpose, total
from tracker.engine.limits import Range
from tracker.engine.model.commands import Amount, Throw
from tracker.engine.model.events import AmountRolled
from tracker.engine.rules.outcome import Outcome


def settle(outcome: Outcome, amount: Amount, limit: Range, purpose: Purpose) -> int:
    """Return an amount as a number, rolling it if it is dice.

    One roll serves every target, and comes to at least the limit's lowest.
    """
    if not isinstance(amount, Throw):
        return limit.check(amount)
    sides, number = limits.SIDES.check(amount.sides), limits.DICE.check(amount.number)
    bonus = limits.DICE_BONUS.check(amount.bonus)
    [dice] = outcome.dice.roll([Ask(outcome.state.day, purpose, "", sides, number)])
    result = max(limit.low, total(dice) + bonus)
    outcome.emit(AmountRolled(dice, bonus, result))
    return result
