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

Bed = tuple[Camp, bool]
"""A camp, and whether the party lodges on arrival instead."""

RANDOM_WEATHER = "Random weather"
_LODGINGS = {
    Camp.SHELTERED: "Tents, then an inn",
    Camp.EXPOSED: "Exposed, then an inn",
    Camp.SECURE: "Secure, then an inn",
}
STATUSES = list(vocabulary.STATUSES.items())
STATS = [(stat, stat.name) for stat in Stat]


def camps(
    *, is_marching: bool, can_lodge: bool = True, on_the_way: Camp = Camp.SHELTERED
) -> list[tuple[Bed, str]]:
    """List the camps. A leg that was reversed may reach its lodging by other nights than tents."""
    lodging = [((on_the_way, True), _LODGINGS[on_the_way])]
    return [
        ((Camp.SECURE, False), "Secure every night" if is_marching else "Secure (inn)"),
        *(lodging if is_marching and can_lodge else []),
        ((Camp.SHELTERED, False), "Sheltered (tents)"),
        ((Camp.EXPOSED, False), "Exposed"),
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
    land: Land, current: TerrainOrWeather | None, rules: Rules, roll: str = RANDOM_WEATHER
) -> list[tuple[TerrainOrWeather | None, str]]:
    named = [(w, _with_hazard(w, WEATHER_ADDS, rules)) for w in _with(land.weathers, current)]
    return [(None, roll), *named]


def night_weathers(
    land: Land, current: NightWeather, by_day: TerrainOrWeather | None, marching: bool
) -> list[tuple[NightWeather, str]]:
    """List the night's weathers, naming the day's if it is known.

    After a march the night can have a roll of its own. Without one, the day's roll is the night's.
    """
    as_by_day = f"{by_day.label}, as by day" if by_day else ""
    (_, roll), *named = weathers(land, current[0], Rules(), "Roll for the night")
    unnamed: list[tuple[NightWeather, str]] = [((None, current[1]), as_by_day or roll)]
    if marching:
        unnamed = [((None, False), as_by_day or "As by day"), ((None, True), roll)]
    return [*unnamed, *(((weather, False), text) for weather, text in named)]


def members(party: Iterable[Member]) -> list[tuple[str, str]]:
    return [(member.id, shortened(member.label, 40)) for member in party]


def _with_hazard(named: TerrainOrWeather, adds: Mapping[Category, int], rules: Rules) -> str:
    return f"{named.label}  +{adds[named.category]}" if rules.travel_damage else named.label


def _with(
    known: tuple[TerrainOrWeather, ...], current: TerrainOrWeather | None
) -> tuple[TerrainOrWeather, ...]:
    """Add `current` to the list if need be, since an old entry may name one that is gone."""
    return known if current is None or current in known else (*known, current)
