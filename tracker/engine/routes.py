"""Planned routes, and the days that they come to."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.commands import March, Night
from tracker.engine.day_choices import Day
from tracker.engine.errors import Refused
from tracker.engine.land import Camp, Renames, TerrainOrWeather, Way, renamed


class Leg(Struct, frozen=True):
    days: int
    terrain: TerrainOrWeather | None  # None: rest days
    way: Way = Way.NONE
    guide: bool = False
    weather: TerrainOrWeather | None = None  # None: rolled each day
    camp: Camp = Camp.SHELTERED

    def day(self) -> Day:
        if self.terrain is None:
            return Day(None, Night(self.camp, self.weather, self.weather is None, rest=True))
        return Day(March(self.terrain, self.way, self.guide, self.weather), Night(self.camp))


class Route(Struct, frozen=True):
    name: str
    legs: tuple[Leg, ...]
    gear_for_all: bool = False

    def renamed(self, terrains: Renames, weathers: Renames) -> "Route":
        legs = (
            replace(
                leg, terrain=renamed(leg.terrain, terrains), weather=renamed(leg.weather, weathers)
            )
            for leg in self.legs
        )
        return replace(self, legs=tuple(legs))

    def days(self) -> list[Day]:
        length = sum(limits.DAYS.check(leg.days) for leg in self.legs)
        if not length:
            raise Refused("Add a leg to see the odds.")
        if length > limits.DAYS.high:
            raise Refused(f"This route takes {length:,} days; the limit is {limits.DAYS.high}.")
        return [day for leg in self.legs for day in [leg.day()] * leg.days]
