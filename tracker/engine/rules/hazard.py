"""The Hazard Number and the check against it."""

from tracker.engine.dice import Ask, Purpose
from tracker.engine.model.commands import March
from tracker.engine.model.events import Checked, Hazard, HazardFaced, TimePassed
from tracker.engine.model.house_rules import Rules, TravelDice
from tracker.engine.model.land import ONE_BETTER, Category, TerrainOrWeather, Way
from tracker.engine.rule_numbers import (
    DAYS_PER_HAZARD_DIE,
    HALVED_UNDER_HP,
    HAZARD_DIE,
    HP_PER_HAZARD_DIE,
)
from tracker.engine.rules.checks import HazardCheck
from tracker.engine.rules.loss import lose, travel_wears
from tracker.engine.rules.outcome import Outcome
from tracker.engine.rules.weather import roll_weather

GOING_ADDS = {Category.GOOD: 0, Category.AVERAGE: 1, Category.BAD: 2, Category.WORST: 3}
WEATHER_ADDS = {Category.GOOD: 0, Category.AVERAGE: 0, Category.BAD: 1, Category.WORST: 3}


def going_part(march: March) -> tuple[str, int]:
    """Return what the terrain adds to the Hazard Number, after its name."""
    name, category = march.terrain.name, march.terrain.category
    if march.way is not Way.NONE:
        return f"{name} on a {march.way}", GOING_ADDS[ONE_BETTER[category]]
    if march.guide:
        return f"{name} with a guide", GOING_ADDS[ONE_BETTER[category]]
    return name, GOING_ADDS[category]


def modifier_part(march: March) -> list[tuple[str, int]]:
    return [("modifier", march.modifier)] if march.modifier else []


def hazard(march: March | None, weather: TerrainOrWeather, gear: bool) -> Hazard:
    """Work out the Hazard Number of a march or, without one, of an exposed night."""
    category = ONE_BETTER[weather.category] if gear else weather.category
    sky = (weather.name, WEATHER_ADDS[category])
    return Hazard((going_part(march), sky, *modifier_part(march)) if march else (sky,))


def dice_for(rules: Rules, hp: int, days_out: int) -> int:
    """Return how many dice a check takes. The laid out are carried, and roll none."""
    if hp <= 0:
        return 0
    if rules.travel_dice is TravelDice.BY_DAYS:
        return 1 + days_out // DAYS_PER_HAZARD_DIE
    return max(1, hp // HP_PER_HAZARD_DIE)


def harm(face: int, hazard_number: int) -> int:
    """Return what one die deals: its own face, if that is at or under the Hazard Number."""
    return face if face <= hazard_number else 0


def is_halved(hp: int) -> bool:
    return hp < HALVED_UNDER_HP


def damage_from(harms: int, halved: bool) -> int:
    return (harms + 1) // 2 if halved else harms


def roll_check(outcome: Outcome, check: HazardCheck) -> TerrainOrWeather:
    """Roll a hazard check for everyone that it falls on, and return its weather."""
    weather = check.weather or roll_weather(outcome, check.weather_roll, check.season)
    if not check.hurts:
        outcome.emit(TimePassed())
        return weather
    state, purpose = outcome.state, Purpose.MARCH if check.march else Purpose.NIGHT
    numbers = {gear: hazard(check.march, weather, gear).number for gear in (False, True)}
    outcome.emit(HazardFaced(hazard(check.march, weather, gear=False), numbers[True]))
    asks = {
        member: Ask(
            state.day, purpose, member.id, HAZARD_DIE, count, f"Hazard {numbers[member.gear]}"
        )
        for member in filter(check.falls_on, state.members)
        if numbers[member.gear] and (count := dice_for(state.rules, member.hp, member.days_out))
    }
    for member, dice in zip(asks, outcome.dice.roll(list(asks.values())), strict=True):
        number, halved = numbers[member.gear], is_halved(member.hp)
        harms = tuple(harm(die.face, number) for die in dice)
        damage = damage_from(sum(harms), halved)
        after = outcome.put(lose(member, damage, as_wear=travel_wears(state.rules)))
        outcome.emit(Checked(member.id, number, dice, harms, halved, damage, after.hp))
    return weather
