"""Planned routes, and the days that they come to."""

from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import March, Night
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.land import Camp, Renames, TerrainOrWeather, Way, renamed
from tracker.engine.model.trips import Day
from tracker.engine.rules.miles import miles_of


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

    def runs(self, journey: Journey) -> list[tuple[int, Day]]:
        """List the leg's days, each after the number of times that it repeats.

        A leg given as a distance may end with a short day.
        """
        length = self.unit.limit.check(self.length)
        if self.terrain is None:
            night = Night(self.camp, self.weather, self.weather is None, rest=True)
            return [(length, Day(None, night))]
        march, night = March(self.terrain, self.way, self.guide, self.weather), Night(self.camp)
        if self.unit is Unit.DAYS:
            return [(length, Day(march, night))]
        if journey.pace is None:
            raise Refused("A leg by distance needs a pace. Turn miles on, or give the leg in days.")
        if not (daily := miles_of(march, journey.pace)):
            raise Refused(f"At this pace the party gets nowhere in {self.terrain.label}.")
        days, rest = divmod(length * (journey.hex_miles if self.unit is Unit.HEXES else 1), daily)
        last = [(1, Day(replace(march, miles=rest), night))] if rest else []
        return [(days, Day(march, night)), *last]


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

    def days(self, journey: Journey) -> list[Day]:
        """List every day of the route. Raises `Refused` if it has none, or too many."""
        runs = [run for leg in self.legs for run in leg.runs(journey)]
        length = sum(count for count, _ in runs)
        if not length:
            raise Refused("Add a leg to see the odds.")
        if length > limits.DAYS.high:
            raise Refused(f"This route takes {length:,} days; the limit is {limits.DAYS.high}.")
        return [day for count, day in runs for _ in range(count)]
