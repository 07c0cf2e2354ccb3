"""Terrain, weather, paths and camps."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from tracker.engine.bidi import isolated


class Category(StrEnum):
    """From best to worst. Weather is never better than average."""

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
    """The category travels with the name, so a replay needs no list."""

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


FAIR = TerrainOrWeather("Fair", Category.AVERAGE)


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
