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
from tracker.engine.model.commands import March, Night
from tracker.engine.model.day import Day
from tracker.engine.model.land import Camp, Renames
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

    def next_day(self, state: State) -> Day | None:
        return next(iter(self.days_left(state)), None)

    def places_ahead(self, state: State) -> set[str]:
        marches = (day.march for day in self.days_left(state) if day.march)
        return {place for march in marches for place in (*march.passes, march.where) if place}

    def day_continued_by(self, day: Day, state: State) -> Day | None:
        """Return the trip's next day if this one would count as it, and else None.

        A rest counts as a rest. A march counts if it is over the same terrain, unless it is bound
        elsewhere. Only a route says which way to go: off one, any march to the same place will do.
        """
        planned = self.next_day(state)
        if planned is None or bool(day.march) != bool(planned.march):
            return None
        if day.march is None or planned.march is None:
            return planned if day.night.rest == planned.night.rest else None
        counts = day.march.terrain == planned.march.terrain
        if day.destination and planned.destination:
            counts = day.destination in self.places_ahead(state) and (counts or not self.route)
        return planned if counts else None

    def renamed(self, terrains: Renames, weathers: Renames) -> "Trip":
        return replace(self, runs=tuple((n, d.renamed(terrains, weathers)) for n, d in self.runs))


class Trips(Struct, frozen=True):
    """The main trip, and a rest or a detour that has interrupted it."""

    main: Trip | None = None
    pause: Trip | None = None

    @property
    def held(self) -> list[Trip]:
        return [trip for trip in (self.main, self.pause) if trip]

    def waiting(self, state: State) -> Trip | None:
        """Return the trip that Carry on would play, if any."""
        return next((trip for trip in reversed(self.held) if trip.days_left(state)), None)

    def with_trip(self, trip: Trip) -> "Trips":
        """Add a trip: as the main one or, if there is one, as its pause."""
        return Trips(self.main, trip) if self.main else Trips(trip)

    def changed(self, change: Callable[[Trip], Trip | None]) -> "Trips":
        return Trips(self.main and change(self.main), self.pause and change(self.pause))

    def day_to_play(self, day: Day, state: State) -> Day:
        """Return a day as it is to be played next.

        It counts towards the trips that it continues, and takes their places. It arrives only if
        no trip has more marches to make to that place.
        """
        planned = {t.id: plan for t in self.held if (plan := t.day_continued_by(day, state))}
        for plan in reversed(planned.values()):  # so that the main trip has the last word
            day = day.in_place_of(plan)
        not_yet = {p.destination for p in planned.values() if p.march and not p.march.arrives}
        for trip in self.held:
            not_yet |= set() if trip.id in planned else trip.places_ahead(state)
        ids = (t.id if t and t.id in planned else _NO_TRIP for t in (self.main, self.pause))
        day = day.with_march(arrives=day.destination not in not_yet)
        return day.counted_towards(tuple(ids) if planned else ())

    def march_to_replay(self, march: March, was: State, now: State) -> March:
        """Return a march as it is to be played again, on `now` in place of `was`.

        If a correction has changed how far along its trip it is, its places are chosen afresh.
        """
        own = [trip for trip in self.held if trip.id in march.trips]
        if all(trip.days_left(was) == trip.days_left(now) for trip in own):
            return march
        own_miles = None if march.miles_by_route else march.miles
        as_chosen = replace(march, passes=(), miles_beyond=0, miles=own_miles, miles_by_route=False)
        return self.day_to_play(Day(as_chosen, Night(Camp.SHELTERED)), now).march or march


def count_day(state: State, trip_ids: Sequence[str]) -> tuple[tuple[str, int], ...]:
    """Return the state's counts of days begun, with one more for each of these trips.

    The ids and the counts both have the main trip first and the pause second. A new trip takes
    the place of the one before it, so that the state never grows.
    """
    begun, counts = dict(state.trip_days), []
    for trip_id, count in zip_longest(trip_ids, state.trip_days):
        if trip_id:
            counts.append((trip_id, begun.get(trip_id, 0) + 1))
        else:
            counts.append(count or (_NO_TRIP, 0))
    return tuple(counts)
