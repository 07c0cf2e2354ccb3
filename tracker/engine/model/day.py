"""One day of travel or rest, as the commands that play it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.model.commands import March, Night
from tracker.engine.model.land import Camp, Renames, renamed, unless_hard
from tracker.engine.model.seasons import Season


class Day(NamedTuple):
    march: March | None
    night: Night

    @property
    def destination(self) -> str:
        return self.march.where if self.march else ""

    @property
    def trips(self) -> tuple[str, ...]:
        """The ids of the trips that it counts towards. Its first command carries them."""
        return (self.march or self.night).trips

    def with_march(self, **changes: object) -> "Day":
        """Return the day with these changes to its march, if it has one."""
        return self._replace(march=self.march and replace(self.march, **changes)).lodged()

    def lodged(self) -> "Day":
        """Return the day with the camp that any lodging comes to: secure only on arrival."""
        if not (self.march and self.night.lodging):
            return self
        has_arrived = self.destination and self.march.arrives
        return self.with_night(camp=Camp.SECURE if has_arrived else Camp.SHELTERED)

    def with_night(self, **changes: object) -> "Day":
        return self._replace(night=replace(self.night, **changes))

    def in_season(self, season: Season | None) -> "Day":
        return self.with_march(season=season).with_night(season=season)

    def counted_towards(self, trip_ids: tuple[str, ...]) -> "Day":
        return self.with_march(trips=trip_ids) if self.march else self.with_night(trips=trip_ids)

    def in_place_of(self, planned: "Day") -> "Day":
        """Return this day with the places of the day that was planned.

        Over the same ground it has that day's miles too, unless it has its own.
        """
        march, plan = self.march, planned.march
        if march is None or plan is None:
            return self
        is_the_same_ground = (march.terrain, march.way) == (plan.terrain, plan.way)
        miles = plan.miles if march.miles is None and is_the_same_ground else march.miles
        return self.with_march(
            where=plan.where or march.where,
            arrives=plan.arrives or not plan.where,
            passes=plan.passes,
            miles_beyond=plan.miles_beyond,
            miles=miles,
            miles_by_route=plan.miles_by_route and miles == plan.miles,
        )

    def without_hard_weather(self) -> "Day":
        return self.with_march(weather=unless_hard(self.march.weather)) if self.march else self

    def renamed(self, terrains: Renames, weathers: Renames) -> "Day":
        march = self.march and replace(
            self.march,
            terrain=renamed(self.march.terrain, terrains),
            weather=renamed(self.march.weather, weathers),
        )
        return Day(march, replace(self.night, weather=renamed(self.night.weather, weathers)))


def leading_to(days: Sequence[Day], place: str) -> list[Day]:
    """Return the days with this destination, which the last of their marches reaches."""
    last = max((index for index, day in enumerate(days) if day.march), default=0)
    return [
        day.with_march(where=place, arrives=index == last or not place)
        for index, day in enumerate(days)
    ]
