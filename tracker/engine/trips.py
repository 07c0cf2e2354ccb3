"""Days of travel or rest that lie ahead, and how many of them remain."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.commands import March, Night
from tracker.engine.land import Renames, renamed
from tracker.engine.seasons import Season
from tracker.engine.state import State


class Day(NamedTuple):
    march: March | None
    night: Night

    def in_season(self, season: Season | None) -> "Day":
        march = self.march and replace(self.march, season=season)
        return Day(march, replace(self.night, season=season))

    def nowhere(self) -> "Day":
        return Day(self.march and replace(self.march, where=""), replace(self.night, where=""))

    def guided(self, guide: bool) -> "Day":
        return self._replace(march=self.march and replace(self.march, guide=guide))

    def renamed(self, terrains: Renames, weathers: Renames) -> "Day":
        march = self.march and replace(
            self.march,
            terrain=renamed(self.march.terrain, terrains),
            weather=renamed(self.march.weather, weathers),
        )
        return Day(march, replace(self.night, weather=renamed(self.night.weather, weathers)))


class Trip(Struct, frozen=True):
    """A step of several days. Its nights bear its id, and the state counts them.

    So what remains follows undo, corrections and going back to last night by itself.
    """

    id: str
    runs: tuple[tuple[int, Day], ...]  # so many days alike
    route: str = ""  # the name of the one that it follows

    @staticmethod
    def of(trip_id: str, days: Iterable[Day], route: str = "") -> "Trip":
        return Trip(trip_id, tuple((len(list(run)), day) for day, run in groupby(days)), route)

    @property
    def days(self) -> list[Day]:
        return [day for count, day in self.runs for _ in range(count)]

    def nights_passed(self, state: State) -> int:
        return state.trip_nights if state.trip == self.id else 0

    def days_left(self, state: State) -> list[Day]:
        """Today is the first, even once its march is made."""
        return self.days[self.nights_passed(state) :]

    def with_today(self, state: State, today: Day) -> "Trip":
        days, passed = self.days, self.nights_passed(state)
        days[passed] = Day(today.march or days[passed].march, today.night)
        return Trip.of(self.id, days, self.route)

    def renamed(self, terrains: Renames, weathers: Renames) -> "Trip":
        return replace(self, runs=tuple((n, d.renamed(terrains, weathers)) for n, d in self.runs))
