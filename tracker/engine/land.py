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


class TerrainOrWeather(Struct, frozen=True):
    """The category travels with the name, so a replay needs no list."""

    name: str
    category: Category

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
