"""Whether the party meets something, or loses its way. What comes of it is the GM's."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import prod

from tracker.engine.dice import Ask, Purpose
from tracker.engine.model.commands import March, Night
from tracker.engine.model.events import SecretCheckRolled
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.land import Camp, Category, TerrainOrWeather, Way
from tracker.engine.model.state import State
from tracker.engine.rule_numbers import SECRET_CHECK_DIE
from tracker.engine.rules.outcome import Outcome

COMES_UP_ON = {Category.GOOD: 1, Category.AVERAGE: 1, Category.BAD: 2, Category.WORST: 3}


def encounter_chance(terrain: TerrainOrWeather) -> int:
    return COMES_UP_ON[terrain.category] if terrain.encounter is None else terrain.encounter


def secret_check_chances(journey: Journey, march: March) -> dict[Purpose, int]:
    """Return the secret dice that this march rolls, with the highest face that comes up."""
    terrain, chances = march.terrain, {}
    if journey.lost and march.way is Way.NONE and not march.guide:
        usual = COMES_UP_ON[terrain.category]
        chances[Purpose.LOST] = usual if terrain.lost is None else terrain.lost
    if journey.encounters:
        chances[Purpose.ENCOUNTER] = encounter_chance(terrain)
    return chances


def chances_in_camp(state: State, night: Night) -> dict[Purpose, int]:
    """Return the secret dice that a night rolls. Only a rest day in the wilds has any."""
    is_anyone_there = any(member.with_party for member in state.members)
    rests_in_the_wilds = night.rest and night.camp is not Camp.SECURE and is_anyone_there
    rolls = state.journey.encounters and rests_in_the_wilds and night.risks_encounter
    return {Purpose.ENCOUNTER: state.camp_encounter} if rolls else {}


def roll_secret_checks(outcome: Outcome, chances: Mapping[Purpose, int]) -> set[Purpose]:
    """Roll these secret dice, and return those that come up."""
    if not chances:
        return set()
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
