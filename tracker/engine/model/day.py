"""One day of travel or rest, as the commands that play it."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.model.commands import March, Night
from tracker.engine.model.land import Renames, renamed, unless_hard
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
        return self._replace(march=self.march and replace(self.march, **changes))

    def with_night(self, **changes: object) -> "Day":
        return self._replace(night=replace(self.night, **changes))

    def in_season(self, season: Season | None) -> "Day":
        return self.with_march(season=season).with_night(season=season)

    def counted_towards(self, trip_ids: tuple[str, ...]) -> "Day":
        return self.with_march(trips=trip_ids) if self.march else self.with_night(trips=trip_ids)

    def in_place_of(self, planned: "Day") -> "Day":
        """Return this day with the places of the day that was planned.

        It keeps its own destination, if it has one.
        """
        if planned.march is None:
            return self
        passes = planned.march.passes
        is_as_planned = self.destination in ("", *passes)
        where = planned.destination if is_as_planned else self.destination
        return self.with_march(where=where, passes=passes, miles_beyond=planned.march.miles_beyond)

    def without_hard_weather(self) -> "Day":
        return self.with_march(weather=unless_hard(self.march.weather)) if self.march else self

    def renamed(self, terrains: Renames, weathers: Renames) -> "Day":
        march = self.march and replace(
            self.march,
            terrain=renamed(self.march.terrain, terrains),
            weather=renamed(self.march.weather, weathers),
        )
        return Day(march, replace(self.night, weather=renamed(self.night.weather, weathers)))
