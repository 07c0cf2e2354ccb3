"""What the dropdowns offer, wherever a terrain, weather, camp or member is chosen."""

from collections.abc import Iterable, Mapping

from tracker.engine.model.house_rules import Rules
from tracker.engine.model.land import Camp, Category, Land, TerrainOrWeather, Way
from tracker.engine.model.state import Member, Stat
from tracker.engine.rules.hazard import GOING_ADDS, WEATHER_ADDS
from tracker.text import vocabulary
from tracker.ui.widgets.text import shortened

NightWeather = tuple[TerrainOrWeather | None, bool]
"""A named weather, and whether the night is rolled for instead."""
Path = tuple[Way, bool]
"""A way, and whether a guide finds it."""

STATUSES = list(vocabulary.STATUSES.items())
STATS = [(stat, stat.name) for stat in Stat]
CAMPS = [
    (Camp.SECURE, "Secure (inn)"),
    (Camp.SHELTERED, "Sheltered (tents)"),
    (Camp.EXPOSED, "Exposed"),
]


def terrains(
    land: Land, current: TerrainOrWeather | None, rules: Rules
) -> list[tuple[TerrainOrWeather, str]]:
    return [(t, _with_hazard(t, GOING_ADDS, rules)) for t in _with(land.terrains, current)]


def paths(current: Path) -> list[tuple[Path, str]]:
    """List the ways, and a guide. A guide adds nothing to a way, but an old entry may have both."""
    none, *ways = (((way, False), text) for way, text in vocabulary.WAYS.items())
    offered = [none, ((Way.NONE, True), "With a guide"), *ways]
    both = (current, f"{vocabulary.WAYS[current[0]]} and guide")
    return offered if current in dict(offered) else [*offered, both]


def weathers(
    land: Land, current: TerrainOrWeather | None, rules: Rules, roll: str = "Roll weather"
) -> list[tuple[TerrainOrWeather | None, str]]:
    named = [(w, _with_hazard(w, WEATHER_ADDS, rules)) for w in _with(land.weathers, current)]
    return [(None, roll), *named]


def night_weathers(
    land: Land, current: TerrainOrWeather | None, by_day: TerrainOrWeather | None, marching: bool
) -> list[tuple[NightWeather, str]]:
    """List the night's weathers, naming the day's if it is known.

    After a march the night usually has the day's. Without one it is fair, unless the GM says so.
    """
    as_by_day = f"{by_day.label}, as by day" if by_day else ""
    usual = (as_by_day or "As by day") if marching else "Fair night"
    roll = as_by_day if by_day and not marching else "Roll for the night"
    rolled, *named = weathers(land, current, Rules(), roll)
    return [((None, False), usual), ((None, True), rolled[1]), *(((w, False), t) for w, t in named)]


def members(party: Iterable[Member]) -> list[tuple[str, str]]:
    return [(member.id, shortened(member.label, 40)) for member in party]


def _with_hazard(named: TerrainOrWeather, adds: Mapping[Category, int], rules: Rules) -> str:
    return f"{named.label}  +{adds[named.category]}" if rules.travel_damage else named.label


def _with(
    known: tuple[TerrainOrWeather, ...], current: TerrainOrWeather | None
) -> tuple[TerrainOrWeather, ...]:
    """Add `current` to the list if need be, since an old entry may name one that is gone."""
    return known if current is None or current in known else (*known, current)
