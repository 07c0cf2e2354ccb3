"""Days of travel or rest that lie ahead, and how many of them remain."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.model.commands import March, Night
from tracker.engine.model.land import Renames, renamed, unless_hard
from tracker.engine.model.seasons import Season
from tracker.engine.model.state import State


class Day(NamedTuple):
    march: March | None
    night: Night

    def in_season(self, season: Season | None) -> "Day":
        march = self.march and replace(self.march, season=season)
        return Day(march, replace(self.night, season=season))

    def is_like(self, other: "Day") -> bool:
        """Return whether both march over the same terrain, or both rest, or both stay."""
        if self.march and other.march:
            return self.march.terrain == other.march.terrain
        return self.march == other.march and self.night.rest == other.night.rest

    def at(self, where: str) -> "Day":
        return self._begun_with(where=where)

    def part_of(self, trip_ids: tuple[str, ...]) -> "Day":
        return self._begun_with(trips=trip_ids)

    def guided(self, guide: bool) -> "Day":
        return self._replace(march=self.march and replace(self.march, guide=guide))

    def without_hard_weather(self) -> "Day":
        march = self.march and replace(self.march, weather=unless_hard(self.march.weather))
        return self._replace(march=march)

    def renamed(self, terrains: Renames, weathers: Renames) -> "Day":
        march = self.march and replace(
            self.march,
            terrain=renamed(self.march.terrain, terrains),
            weather=renamed(self.march.weather, weathers),
        )
        return Day(march, replace(self.night, weather=renamed(self.night.weather, weathers)))

    def _begun_with(self, **changes: object) -> "Day":
        if self.march:
            return self._replace(march=replace(self.march, **changes))
        return self._replace(night=replace(self.night, **changes))


class Trip(Struct, frozen=True):
    """Several days that were asked for in one step.

    Each day bears the trip's id and the state counts them, so the days left follow undo,
    corrections and going back to last night.
    """

    id: str
    runs: tuple[tuple[int, Day], ...]  # so many days alike
    route: str = ""  # the name of the one that it follows
    until: int | None = None  # the day on which it ends, however those between are spent

    @staticmethod
    def of(trip_id: str, days: Iterable[Day], route: str = "", until: int | None = None) -> "Trip":
        runs = tuple((len(list(run)), day) for day, run in groupby(days))
        return Trip(trip_id, runs, route, until)

    @property
    def days(self) -> list[Day]:
        return [day for count, day in self.runs for _ in range(count)]

    def days_left(self, state: State) -> list[Day]:
        """List the days not yet begun. A day begins with its march, or else with its night."""
        if self.until is not None:
            return self.days[-1:] * min(self.until - state.next_whole_day, limits.DAYS.high)
        return self.days[dict(state.trip_days).get(self.id, 0) :]

    def goes_on_with(self, day: Day, state: State) -> bool:
        """Return whether this day would count as the trip's next."""
        return any(day.is_like(each) for each in self.days_left(state)[:1])

    def with_days_left(self, state: State, left: Sequence[Day]) -> "Trip":
        begun = self.days[: max(0, len(self.days) - len(self.days_left(state)))]
        return Trip.of(self.id, [*begun, *left], self.route, self.until)

    def renamed(self, terrains: Renames, weathers: Renames) -> "Trip":
        return replace(self, runs=tuple((n, d.renamed(terrains, weathers)) for n, d in self.runs))


class Trips(Struct, frozen=True):
    """The main trip, and a rest or a detour that has interrupted it."""

    main: Trip | None = None
    pause: Trip | None = None

    def waiting(self, state: State) -> Trip | None:
        """Return the trip that Carry on would play, if any."""
        return next((t for t in (self.pause, self.main) if t and t.days_left(state)), None)

    def changed(self, change: Callable[[Trip], Trip | None]) -> "Trips":
        return Trips(self.main and change(self.main), self.pause and change(self.pause))

    def ids_for(self, day: Day, state: State) -> tuple[str, ...]:
        """Return the ids of the trips that this day continues.

        The main trip's comes first, and a blank stands for one that the day does not continue.
        """
        ids = [t.id if t and t.goes_on_with(day, state) else "" for t in (self.main, self.pause)]
        return tuple(ids) if any(ids) else ()


def count_day(state: State, trip_ids: Sequence[str]) -> tuple[tuple[str, int], ...]:
    """Return the state's count of days begun, with one more for each of these trips."""
    counts = dict(state.trip_days)
    return tuple(
        (new, counts.get(new, 0) + 1) if new else old or ("", 0)
        for new, old in zip_longest(trip_ids, state.trip_days)
    )
