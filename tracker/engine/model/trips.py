"""Days that lie ahead: which are left, and which day played counts as one of them.

A trip is the list of days that the GM asked for, and it is never ticked off. Instead each day that
is played carries the trip's id, and the state counts those days. So the days that are left follow
undo and corrections with no work of their own.

Say that the GM asks for three marches to the Tower, and gets trip `t`:

    Played                Counts towards   Begun   Left   The party is
    a march               t                1       2      on the way to the Tower
    a march, lost         nothing          1       2      on the way to the Tower
    a day of rest         nothing          1       2      on the way to the Tower
    a march               t                2       1      on the way to the Tower
    a march, the last     t                3       0      at the Tower

Had that rest been of several days, it would have been a trip too: the pause, while `t` waited.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.model.day import Day
from tracker.engine.model.land import Renames
from tracker.engine.model.state import State

_NO_TRIP = ""


class Trip(Struct, frozen=True):
    """The days that were asked for in one step."""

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

    def days_done(self, state: State) -> list[Day]:
        return self.days[: max(0, len(self.days) - len(self.days_left(state)))]

    def with_days_left(self, state: State, left: Sequence[Day]) -> "Trip":
        return Trip.of(self.id, [*self.days_done(state), *left], self.route, self.until)

    def goes_on_with(self, day: Day, state: State) -> bool:
        """Return whether this day would count as the trip's next."""
        return any(self._stands_for(day, planned) for planned in self.days_left(state)[:1])

    def renamed(self, terrains: Renames, weathers: Renames) -> "Trip":
        return replace(self, runs=tuple((n, d.renamed(terrains, weathers)) for n, d in self.runs))

    def _stands_for(self, day: Day, planned: Day) -> bool:
        """Return whether a day can be played as one that was planned.

        A rest stands for a rest, and a march for one over the same terrain, unless it is bound
        elsewhere. Only a route says which way to go: off one, any march to the same place will do.
        """
        march, plan = day.march, planned.march
        if march is None or plan is None:
            return march is plan and day.night.rest == planned.night.rest
        is_the_same_way = march.terrain == plan.terrain
        if not (march.where and plan.where):
            return is_the_same_way
        return march.where in (plan.where, *plan.passes) and (is_the_same_way or not self.route)


class Trips(Struct, frozen=True):
    """The main trip, and a rest or a detour that has interrupted it."""

    main: Trip | None = None
    pause: Trip | None = None

    def waiting(self, state: State) -> Trip | None:
        """Return the trip that Carry on would play, if any."""
        return next((t for t in (self.pause, self.main) if t and t.days_left(state)), None)

    def joined_by(self, trip: Trip) -> "Trips":
        return Trips(self.main, trip) if self.main else Trips(trip)

    def changed(self, change: Callable[[Trip], Trip | None]) -> "Trips":
        return Trips(self.main and change(self.main), self.pause and change(self.pause))

    def fitted(self, day: Day, state: State) -> Day:
        """Return a day as it is to be played next.

        It counts towards the trips that it continues, and takes their places. It arrives only if
        no march to the same place would still be waiting.
        """
        ids, next_places = [], []
        for trip in (self.main, self.pause):
            left = trip.days_left(state) if trip else []
            if trip and trip.goes_on_with(day, state):
                ids.append(trip.id)
                day = day.in_place_of(left.pop(0))
            else:
                ids.append(_NO_TRIP)
            next_places.append(next((d.march.first_place for d in left if d.march), ""))
        arrives = not day.destination or day.destination not in next_places
        day = day.with_march(arrives=arrives, counts_if_lost=False)
        return day.counted_towards(tuple(ids) if any(ids) else ())


def count_day(state: State, trip_ids: Sequence[str]) -> tuple[tuple[str, int], ...]:
    """Return the state's counts of days begun, with one more for each of these trips.

    The ids and the counts both have the main trip first and the pause second. A new trip takes
    the place of the one before it, so that the state never grows.
    """
    begun, counts = dict(state.trip_days), []
    for trip_id, before in zip_longest(trip_ids, state.trip_days):
        counts.append((trip_id, begun.get(trip_id, 0) + 1) if trip_id else before or (_NO_TRIP, 0))
    return tuple(counts)
