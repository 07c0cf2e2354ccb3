"""The day's march."""

from tracker.engine import limits
from tracker.engine.commands import March
from tracker.engine.errors import Refused
from tracker.engine.outcome import Outcome
from tracker.engine.rules.checks import checks_ahead, so_far
from tracker.engine.rules.hazard import roll_check
from tracker.engine.rules.recovery import close_fight


def march(outcome: Outcome, command: March) -> None:
    if outcome.state.marched:
        raise Refused("The party has already marched today. The night comes next.")
    limits.PLACE.check(command.where)
    close_fight(outcome)
    [check] = checks_ahead(so_far(outcome.state), command, None)
    outcome.update(marched=True, weather=roll_check(outcome, check))
