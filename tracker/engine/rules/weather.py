"""Rolling the weather."""

from collections import Counter
from functools import cache
from itertools import product

from tracker.engine.dice import Ask, Purpose, total
from tracker.engine.errors import Refused
from tracker.engine.events import WeatherRolled
from tracker.engine.land import FAIR, Category, TerrainOrWeather
from tracker.engine.outcome import Outcome
from tracker.engine.rule_numbers import WEATHER_DICE, WEATHER_DIE

_BAD = TerrainOrWeather("Bad weather", Category.BAD)
_WORST = TerrainOrWeather("Worst weather", Category.WORST)


def weather_on(dice_total: int) -> TerrainOrWeather:
    """The weather table. Rolls, odds and previews all come from here."""
    if dice_total == 2:
        return _WORST
    return _BAD if dice_total <= 4 else FAIR


@cache
def weather_chances(known: TerrainOrWeather | None = None) -> dict[TerrainOrWeather, float]:
    """Each way that it can turn out: just one, if it is `known`."""
    throws = product(range(1, WEATHER_DIE + 1), repeat=WEATHER_DICE)
    ways = Counter(known or weather_on(sum(faces)) for faces in throws)
    return {weather: count / ways.total() for weather, count in ways.items()}


def roll_weather(outcome: Outcome, purpose: Purpose) -> TerrainOrWeather:
    [dice] = outcome.dice.roll([Ask(outcome.state.day, purpose, "", WEATHER_DIE, WEATHER_DICE)])
    weather = weather_on(total(dice))
    outcome.emit(WeatherRolled(dice, weather))
    return weather


def roll_ahead(outcome: Outcome) -> None:
    if outcome.state.weather is not None:
        raise Refused("Today's weather is already known.")
    outcome.update(weather=roll_weather(outcome, Purpose.WEATHER))
