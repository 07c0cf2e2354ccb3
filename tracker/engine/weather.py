"""Rolling the weather."""

from collections import Counter
from itertools import product

from tracker.engine.dice import Ask, Purpose, total
from tracker.engine.errors import Refused
from tracker.engine.events import WeatherRolled
from tracker.engine.land import FAIR, Category, Condition
from tracker.engine.turn import Turn

_BAD = Condition("Bad weather", Category.BAD)
_WORST = Condition("Worst weather", Category.WORST)


def weather_on(two_dice: int) -> Condition:
    if two_dice == 2:
        return _WORST
    return _BAD if two_dice <= 4 else FAIR


_WAYS = Counter(weather_on(sum(faces)) for faces in product(range(1, 7), repeat=2))
WEATHER_CHANCES = {weather: ways / _WAYS.total() for weather, ways in _WAYS.items()}


def roll_weather(turn: Turn, purpose: Purpose) -> Condition:
    [dice] = turn.dice.roll([Ask(turn.state.day, purpose, "", sides=6, number=2)])
    weather = weather_on(total(dice))
    turn.emit(WeatherRolled(dice, weather))
    return weather


def todays_roll(turn: Turn) -> Condition:
    return turn.state.weather or roll_weather(turn, Purpose.WEATHER)


def roll_ahead(turn: Turn) -> None:
    if turn.state.weather is not None:
        raise Refused("Today's weather is already known.")
    turn.update(weather=todays_roll(turn))
