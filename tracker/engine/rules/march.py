"""The day's march."""

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import March
from tracker.engine.model.trips import count_day
from tracker.engine.rules.checks import checks_ahead, so_far
from tracker.engine.rules.hazard import roll_check
from tracker.engine.rules.miles import count_miles
from tracker.engine.rules.outcome import Outcome
from tracker.engine.rules.recovery import close_fight
from tracker.engine.rules.secret_checks import roll_secret_checks


def march(outcome: Outcome, command: March) -> None:
    """Play today's march: its miles, its hazard check and its secret checks."""
    if outcome.state.marched:
        raise Refused("The party has already marched today. The night comes next.")
    limits.HAZARD_MODIFIER.check(command.modifier)
    outcome.update(where=limits.PLACE.check(command.where) or outcome.state.where)
    outcome.update(trip_days=count_day(outcome.state, command.trips))
    close_fight(outcome)
    count_miles(outcome, command)
    [check] = checks_ahead(so_far(outcome.state), command, None)
    outcome.update(marched=True, weather=roll_check(outcome, check))
    roll_secret_checks(outcome, command)
