"""Terrain, weather, paths and camps."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from tracker.engine.bidi import isolated


class Category(StrEnum):
    """How hard a terrain or a weather is, from best to worst. Weather is never good."""

    GOOD = "good"
    AVERAGE = "average"
    BAD = "bad"
    WORST = "worst"


WEATHER_CATEGORIES = (Category.AVERAGE, Category.BAD, Category.WORST)
ONE_BETTER = {
    Category.WORST: Category.BAD,
    Category.BAD: Category.AVERAGE,
    Category.AVERAGE: Category.GOOD,
    Category.GOOD: Category.GOOD,
}


class TerrainOrWeather(Struct, frozen=True, omit_defaults=True):
    """A named terrain or weather.

    It carries its own category, so that a replay does not depend on the campaign's lists.
    """

    name: str
    category: Category
    # A terrain's own numbers, in place of its category's.
    speed: int | None = None  # per cent of the pace
    encounter: int | None = None  # the highest face on which the die comes up
    lost: int | None = None

    @property
    def label(self) -> str:
        return isolated(self.name)


Renames = Mapping[TerrainOrWeather, TerrainOrWeather]


def renamed(named: TerrainOrWeather | None, renames: Renames) -> TerrainOrWeather | None:
    return named and renames.get(named, named)


def unless_hard(weather: TerrainOrWeather | None) -> TerrainOrWeather | None:
    """Return a chosen weather if it is mild, and else None, which stands for a roll."""
    return weather if weather and weather.category is Category.AVERAGE else None


FAIR = TerrainOrWeather("Fair", Category.AVERAGE)
ANY_TERRAIN = TerrainOrWeather("On the march", Category.AVERAGE)  # where the GM is not asked


class Land(Struct, frozen=True):
    """The names that a campaign offers."""

    terrains: tuple[TerrainOrWeather, ...]
    weathers: tuple[TerrainOrWeather, ...]


class Way(StrEnum):
    NONE = "none"
    TRAIL = "trail"
    ROAD = "road"


class Camp(StrEnum):
    SECURE = "secure"
    SHELTERED = "sheltered"
    EXPOSED = "exposed"
