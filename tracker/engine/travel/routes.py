"""Planned routes, as the GM writes them."""

from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.model.land import Camp, Renames, TerrainOrWeather, Way, renamed


class Unit(StrEnum):
    DAYS = "days"
    MILES = "miles"
    HEXES = "hexes"

    @property
    def limit(self) -> limits.Range:
        return limits.DAYS if self is Unit.DAYS else limits.DISTANCE


class Leg(Struct, frozen=True):
    """A part of a route with one terrain, path, weather and camp, or some days of rest."""

    length: int = field(name="days")
    terrain: TerrainOrWeather | None  # None: rest days
    way: Way = Way.NONE
    guide: bool = False
    weather: TerrainOrWeather | None = None  # None: rolled each day
    camp: Camp = Camp.SHELTERED
    unit: Unit = Unit.DAYS
    place: str = ""  # at which a leg of marching ends
    lodging: bool = False  # its last day ends there with a secure night, whatever its camp


class Route(Struct, frozen=True):
    name: str
    legs: tuple[Leg, ...]
    gear_for_all: bool = False
    start: str = ""  # the place that the way back leads to, if it is known
    lodging_at_start: bool = False

    def renamed(self, terrains: Renames, weathers: Renames) -> "Route":
        legs = (
            replace(
                leg, terrain=renamed(leg.terrain, terrains), weather=renamed(leg.weather, weathers)
            )
            for leg in self.legs
        )
        return replace(self, legs=tuple(legs))

    def reversed(self, here: str = "") -> "Route":
        """Return the way back, on which each leg ends at the place and lodging where it began.

        A route with no start of its own starts `here`, unless that is where it ends.
        """
        end = next((leg.place for leg in reversed(self.legs) if leg.terrain), "")
        place, lodging = self.start or ("" if here == end else here), self.lodging_at_start
        legs = []
        for leg in self.legs:
            legs.append(replace(leg, place=place, lodging=lodging) if leg.terrain else leg)
            place, lodging = (leg.place, leg.lodging) if leg.terrain else (place, lodging)
        return replace(self, legs=tuple(legs[::-1]), start=place, lodging_at_start=lodging)
