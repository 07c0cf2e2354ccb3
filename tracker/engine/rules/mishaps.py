"""Whether a march meets something, or loses its way. What comes of it is the GM's."""

from tracker.engine.commands import March
from tracker.engine.dice import Ask, Purpose
from tracker.engine.events import MishapRolled
from tracker.engine.journey import Journey
from tracker.engine.land import Category, Way
from tracker.engine.outcome import Outcome
from tracker.engine.rule_numbers import MISHAP_DIE

COMES_UP_ON = {Category.GOOD: 1, Category.AVERAGE: 1, Category.BAD: 2, Category.WORST: 3}


def mishap_chances(journey: Journey, march: March) -> dict[Purpose, int]:
    """For each die that this march rolls, the highest face on which it comes up."""
    terrain, can_stray = march.terrain, march.way is Way.NONE and not march.guide
    rolled = {
        Purpose.LOST: (journey.lost and can_stray, terrain.lost),
        Purpose.ENCOUNTER: (journey.encounters, terrain.encounter),
    }
    usual = COMES_UP_ON[terrain.category]
    return {each: usual if own is None else own for each, (on, own) in rolled.items() if on}


def roll_mishaps(outcome: Outcome, march: March) -> None:
    chances = mishap_chances(outcome.state.journey, march)
    asks = [
        Ask(outcome.state.day, purpose, "", MISHAP_DIE, meaning=f"{chance} in {MISHAP_DIE}")
        for purpose, chance in chances.items()
    ]
    for (purpose, chance), dice in zip(chances.items(), outcome.dice.roll(asks), strict=True):
        outcome.emit(MishapRolled(purpose, dice, chance))
