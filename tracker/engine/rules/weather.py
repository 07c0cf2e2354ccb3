"""Rolling the weather."""

from bisect import bisect
from collections import Counter
from functools import lru_cache
from itertools import product

from tracker.engine.dice import Ask, Purpose, total
from tracker.engine.errors import Refused
from tracker.engine.model.commands import RollWeather
from tracker.engine.model.events import WeatherRolled
from tracker.engine.model.land import FAIR, Category, TerrainOrWeather
from tracker.engine.model.seasons import NAMED_FROM, Season
from tracker.engine.rule_numbers import WEATHER_DICE, WEATHER_DIE
from tracker.engine.rules.outcome import Outcome

_BAD = TerrainOrWeather("Bad weather", Category.BAD)
_WORST = TerrainOrWeather("Worst weather", Category.WORST)
_PLAIN = {weather.category: weather for weather in (FAIR, _BAD, _WORST)}


def weather_on(dice_total: int, season: Season | None = None) -> TerrainOrWeather:
    """Look up a total in the weather table. Rolls, odds and previews all come from here."""
    result = max(NAMED_FROM[0], dice_total + (season.modifier if season else 0))
    plain = _WORST if result == 2 else _BAD if result <= 4 else FAIR
    if season is None:
        return plain
    return TerrainOrWeather(season.weathers[bisect(NAMED_FROM, result) - 1], plain.category)


@lru_cache(maxsize=64)
def weather_chances(
    known: TerrainOrWeather | None = None, season: Season | None = None
) -> dict[TerrainOrWeather, float]:
    """Return the chance of each category of weather. `known` weather is certain."""
    throws = product(range(1, WEATHER_DIE + 1), repeat=WEATHER_DICE)
    ways = Counter(known or _PLAIN[weather_on(sum(faces), season).category] for faces in throws)
    return {weather: count / ways.total() for weather, count in ways.items()}


def is_unnamed(weather: TerrainOrWeather) -> bool:
    """Return whether this is foul weather that was rolled with no season to name it."""
    return weather in (_BAD, _WORST)


def roll_weather(outcome: Outcome, purpose: Purpose, season: Season | None) -> TerrainOrWeather:
    [dice] = outcome.dice.roll([Ask(outcome.state.day, purpose, "", WEATHER_DIE, WEATHER_DICE)])
    weather = weather_on(total(dice), season)
    outcome.emit(WeatherRolled(dice, weather, season.modifier if season else 0))
    return weather


def roll_ahead(outcome: Outcome, command: RollWeather) -> None:
    """Roll today's weather before the march, so that the GM can describe it."""
    if outcome.state.weather is not None:
        raise Refused("Today's weather is already known.")
    outcome.update(weather=roll_weather(outcome, Purpose.WEATHER, command.season))
