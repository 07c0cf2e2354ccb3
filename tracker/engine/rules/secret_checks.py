"""Whether a march meets something, or loses its way. What comes of it is the GM's."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from tracker.engine.dice import Ask, Purpose
from tracker.engine.model.commands import March
from tracker.engine.model.events import SecretCheckRolled
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.land import Category, Way
from tracker.engine.rule_numbers import SECRET_CHECK_DIE
from tracker.engine.rules.outcome import Outcome

COMES_UP_ON = {Category.GOOD: 1, Category.AVERAGE: 1, Category.BAD: 2, Category.WORST: 3}


def secret_check_chances(journey: Journey, march: March) -> dict[Purpose, int]:
    """Return the secret dice that this march rolls, with the highest face that comes up."""
    terrain, can_stray = march.terrain, march.way is Way.NONE and not march.guide
    rolled = {
        Purpose.LOST: (journey.lost and can_stray, terrain.lost),
        Purpose.ENCOUNTER: (journey.encounters, terrain.encounter),
    }
    usual = COMES_UP_ON[terrain.category]
    return {each: usual if own is None else own for each, (on, own) in rolled.items() if on}


def roll_secret_checks(outcome: Outcome, march: March) -> set[Purpose]:
    """Roll a march's secret dice, and return those that come up."""
    chances = secret_check_chances(outcome.state.journey, march)
    asks = [
        Ask(
            outcome.state.day,
            purpose,
            "",
            SECRET_CHECK_DIE,
            meaning=f"{chance} in {SECRET_CHECK_DIE}",
        )
        for purpose, chance in chances.items()
    ]
    rolls = zip(chances.items(), outcome.dice.roll(asks), strict=True)
    checks = [SecretCheckRolled(purpose, dice, chance) for (purpose, chance), dice in rolls]
    outcome.events += checks
    return {check.purpose for check in checks if check.comes_up}


def chance_of_getting_lost(journey: Journey, marches: Iterable[March]) -> Fraction:
    """Return the chance that the party is lost on at least one of these marches."""
    faces = (secret_check_chances(journey, march).get(Purpose.LOST, 0) for march in marches)
    return 1 - prod((1 - Fraction(each, SECRET_CHECK_DIE) for each in faces), start=Fraction(1))
