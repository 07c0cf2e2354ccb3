"""The Hazard Number and the check against it."""

from collections.abc import Callable, Iterable

from tracker.engine.commands import March
from tracker.engine.dice import Ask, Purpose
from tracker.engine.events import Checked, Hazard, HazardFaced
from tracker.engine.land import Category, Condition, Way
from tracker.engine.loss import lose, travel_wears
from tracker.engine.settings import Rules, TravelDice
from tracker.engine.state import Member
from tracker.engine.turn import Turn

SIDES = 6
GOING_ADDS = {Category.GOOD: 0, Category.AVERAGE: 1, Category.BAD: 2, Category.WORST: 3}
WEATHER_ADDS = {Category.GOOD: 0, Category.AVERAGE: 0, Category.BAD: 1, Category.WORST: 3}
_ONE_BETTER = {
    Category.WORST: Category.BAD,
    Category.BAD: Category.AVERAGE,
    Category.AVERAGE: Category.GOOD,
    Category.GOOD: Category.GOOD,
}


def going_part(march: March) -> tuple[str, int]:
    name, category = march.terrain.name, march.terrain.category
    if march.way is not Way.NONE:
        return f"{name} on a {march.way}", GOING_ADDS[_ONE_BETTER[category]]
    if march.guide:
        return f"{name} with a guide", GOING_ADDS[_ONE_BETTER[category]]
    return name, GOING_ADDS[category]


def hazard(march: March | None, weather: Condition, gear: bool) -> Hazard:
    """The Hazard Number of a march or, without one, of an exposed night."""
    category = _ONE_BETTER[weather.category] if gear else weather.category
    sky = (weather.name, WEATHER_ADDS[category])
    return Hazard((going_part(march), sky) if march else (sky,))


def dice_for(rules: Rules, hp: int, days_out: int) -> int:
    """How many dice a check takes: none for the laid out, who are carried."""
    if hp <= 0:
        return 0
    if rules.travel_dice is TravelDice.BY_DAYS:
        return 1 + days_out // 3
    return max(1, hp // 10)


def harm(face: int, hazard_number: int) -> int:
    return face if face <= hazard_number else 0


def is_halved(hp: int) -> bool:
    return hp < 10


def damage_from(harms: int, halved: bool) -> int:
    return (harms + 1) // 2 if halved else harms


def check(
    turn: Turn, members: Iterable[Member], purpose: Purpose, faced: Callable[[bool], Hazard]
) -> None:
    """Roll for each of `members`. `faced` gives the hazard without gear and with it."""
    state = turn.state
    numbers = {gear: faced(gear).number for gear in (False, True)}
    turn.emit(HazardFaced(faced(False), numbers[True]))
    asks = {
        member: Ask(state.day, purpose, member.id, SIDES, count, f"Hazard {numbers[member.gear]}")
        for member in members
        if numbers[member.gear] and (count := dice_for(state.rules, member.hp, member.days_out))
    }
    for member, dice in zip(asks, turn.dice.roll(list(asks.values())), strict=True):
        number, halved = numbers[member.gear], is_halved(member.hp)
        harms = tuple(harm(die.face, number) for die in dice)
        damage = damage_from(sum(harms), halved)
        after = turn.put(lose(member, damage, as_wear=travel_wears(state.rules)))
        turn.emit(Checked(member.id, number, dice, harms, halved, damage, after.hp))
