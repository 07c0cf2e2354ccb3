"""The day's march."""

from tracker.engine import limits
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.model.commands import March
from tracker.engine.model.events import Travelled
from tracker.engine.model.trips import count_day
from tracker.engine.rules.checks import checks_ahead, so_far
from tracker.engine.rules.hazard import roll_check
from tracker.engine.rules.miles import count_miles
from tracker.engine.rules.outcome import Outcome
from tracker.engine.rules.places import move
from tracker.engine.rules.secret_checks import (
    encounter_chance,
    roll_secret_checks,
    secret_check_chances,
)
from tracker.engine.rules.turns import end_the_turns


def march(outcome: Outcome, command: March) -> None:
    """Play today's march: its miles, its hazard check, its secret checks and where it leads.

    On a day when the party is lost the miles are walked, but the day is still to be travelled.
    """
    if outcome.state.marched:
        raise Refused("The party has already marched today. The night comes next.")
    limits.HAZARD_MODIFIER.check(command.modifier)
    end_the_turns(outcome)
    before_the_dice = len(outcome.events)
    [check] = checks_ahead(so_far(outcome.state), command, None)
    outcome.update(marched=True, weather=roll_check(outcome, check))
    came_up = roll_secret_checks(outcome, secret_check_chances(outcome.state.journey, command))
    is_lost = Purpose.LOST in came_up and not command.counts_if_lost
    outcome.update(lost=is_lost, camp_encounter=encounter_chance(command.terrain))
    if (miles := count_miles(outcome, command, is_lost=is_lost)) is not None:
        outcome.events.insert(before_the_dice, Travelled(miles, outcome.state.journey.kilometres))
    if not is_lost:
        outcome.update(trip_days=count_day(outcome.state, command.trips))
    move(outcome, command, miles, gains=not is_lost)
