"""The GM's choices for a day: the commands they stand for, and what carries over."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import March, Night
from tracker.engine.model.day import Day
from tracker.engine.model.land import (
    ANY_TERRAIN,
    Camp,
    Category,
    Renames,
    TerrainOrWeather,
    Way,
    renamed,
    unless_hard,
)
from tracker.engine.model.state import State
from tracker.engine.model.trips import Trip, Trips
from tracker.engine.rules.night import lodged_in
from tracker.engine.rules.time_to_heal import days_until_whole, never_heals


class Activity(StrEnum):
    MARCH = "march"
    REST = "rest"
    STAY = "stay"


class TravelChoices(Struct, frozen=True):
    """What the travel panel has set for today. It is saved, and undo brings it back."""

    activity: Activity = Activity.MARCH
    terrain: TerrainOrWeather = TerrainOrWeather("Plains", Category.AVERAGE)
    way: Way = Way.NONE
    weather: TerrainOrWeather | None = None  # None: roll each day
    camp: Camp = Camp.SHELTERED
    night_weather: TerrainOrWeather | None = None
    roll_night_weather: bool = False
    guide: bool = False
    broken: bool = False
    safe_day: bool = False
    where: str = ""
    days: int = 1
    until_whole: bool = False
    physician: bool = False
    up: tuple[str, ...] = ()
    modifier: int = 0
    miles: int | None = None
    trips: Trips = Trips()
    later_destination: str = ""  # set aside while the party does not march
    lodging: bool = False  # for a march, in place of the camp
    risks_encounter: bool = True  # or else tonight's has come up already

    def for_activity(self, activity: Activity, slept: Camp, state: State) -> "TravelChoices":
        """Return the choices after a switch to marching, resting or staying.

        They are those of the next day that is left, if it is of that kind. A destination that the
        GM has typed is set aside until the party marches, so that it is never the place of a stay.
        """
        typed = self._typed_destination(state)
        choices, left = self._switched_to(activity, slept), self.days_left(state)
        if left and activity is not self.activity and self.for_day(left[0]).activity is activity:
            choices = self.for_day(left[0])
        if activity is Activity.MARCH:
            where = typed or self.destination_waiting(state)
            return replace(choices, where=where, later_destination="")
        where = "" if self.activity is Activity.MARCH else self.where
        return replace(choices, where=where, later_destination=typed)

    def _switched_to(self, activity: Activity, slept: Camp) -> "TravelChoices":
        """Return the choices for one day of this activity.

        A party that does not march stays where it `slept`, unless another camp has been chosen. A
        camp or a number of days chosen for a stay must not slip into a march.
        """
        camp, usual = self.camp, TravelChoices().camp
        if activity is Activity.MARCH:
            camp = usual
        elif self.activity is Activity.MARCH and (camp is usual or self.lodging):
            camp = slept
        one_day = {"days": 1, "until_whole": False, "up": (), "lodging": False}
        return replace(self, activity=activity, camp=camp, **one_day)

    def _typed_destination(self, state: State) -> str:
        """Return the destination that is the GM's own, and not that of the days left."""
        chosen = self.where if self.activity is Activity.MARCH else self.later_destination
        return "" if chosen == self.destination_waiting(state) else chosen

    def next_morning(self, marched: bool) -> "TravelChoices":
        """Return tomorrow's choices: only those that cannot give a wrong result unnoticed."""
        kept = TravelChoices(Activity.MARCH, self.terrain, self.way, self.weather, trips=self.trips)
        if marched:
            return kept
        weather = unless_hard(self.weather)
        kept = replace(kept, later_destination=self.later_destination)
        return replace(kept, activity=self.activity, camp=self.camp, weather=weather)

    def for_day(self, day: Day) -> "TravelChoices":
        """Return the choices that would play this day."""
        marching = self.for_march(day.march) if day.march else self
        offered = marching.for_night(day.night, marched=day.march is not None)
        return replace(offered, where=day.destination) if day.march else offered

    def days_left(self, state: State) -> list[Day]:
        """List the days that remain of a step of several days that stopped early."""
        trip = self.trips.waiting(state)
        return trip.days_left(state) if trip else []

    def destination_waiting(self, state: State) -> str:
        """Return where the next of the marches that are left is bound, or a blank."""
        return next((day.destination for day in self.days_left(state) if day.march), "")

    @property
    def places(self) -> set[str]:
        """Every place that these choices still name."""
        ahead = (day.destination for trip in self.trips.held for _, day in trip.runs)
        return {self.where, self.later_destination, *ahead} - {""}

    def has_planned_miles(self, state: State) -> bool:
        """Return whether today's miles are those that a route gives it, and not the GM's own."""
        return any(d.march and d.march.miles == self.miles for d in self.days_left(state)[:1])

    def with_picks(self, picked: "TravelChoices", state: State) -> "TravelChoices":
        """Return the choices that the GM has `picked` in place of these.

        The miles that a route gave the day are dropped if the terrain or the path has
        changed. Sending for a physician moves the party to a secure place, where alone one helps.
        """
        if picked.physician and not self.physician:
            picked = replace(picked, camp=Camp.SECURE)
        has_moved = (picked.terrain, picked.way) != (self.terrain, self.way)
        return (
            replace(picked, miles=None) if self.has_planned_miles(state) and has_moved else picked
        )

    def without_options(self, state: State) -> "TravelChoices":
        """Return the choices with each of the rare ones as it usually is, or as a route has it."""
        usual = TravelChoices(miles=self.miles if self.has_planned_miles(state) else None)
        return replace(self, **{field: getattr(usual, field) for field in _OPTIONS})

    def giving_up(self, state: State) -> "TravelChoices":
        """Return the choices without the days left, or whatever those had set for today."""
        waiting = self.trips.waiting(state)
        choices = replace(self, trips=self.trips.changed(lambda t: None if t is waiting else t))
        if state.marched:
            return choices
        is_marching = self.activity is Activity.MARCH
        where = self._typed_destination(state) if is_marching else self.where
        return replace(choices.next_morning(is_marching), where=where)

    def gives_up_destination(self, state: State) -> bool:
        """Return whether giving up the days left leaves none that lead where the party is bound."""
        ahead = (trip.places_ahead(state) for trip in self.giving_up(state).trips.held)
        return bool(state.destination) and not any(state.destination in each for each in ahead)

    def for_march(self, march: March) -> "TravelChoices":
        """Return the choices that would play this march."""
        return replace(
            self, activity=Activity.MARCH, **{f: getattr(march, f) for f in _AS_IN_A_MARCH}
        )

    def for_night(self, night: Night, marched: bool) -> "TravelChoices":
        """Return the choices that would play this night."""
        unmarched = Activity.REST if night.rest else Activity.STAY
        return replace(
            self,
            activity=Activity.MARCH if marched else unmarched,
            night_weather=night.weather,
            roll_night_weather=night.roll_weather,
            days=1,
            until_whole=False,
            **{field: getattr(night, field) for field in _AS_IN_A_NIGHT},
        )

    def renamed(self, terrains: Renames, weathers: Renames) -> "TravelChoices":
        return replace(
            self,
            terrain=renamed(self.terrain, terrains),
            weather=renamed(self.weather, weathers),
            night_weather=renamed(self.night_weather, weathers),
            trips=self.trips.changed(lambda trip: trip.renamed(terrains, weathers)),
        )

    def march(self, played: March | None = None) -> March:
        """Return the march as it is chosen, with whatever else one that was `played` had."""
        chosen = {field: getattr(self, field) for field in _AS_IN_A_MARCH}
        if played is None:
            return March(**chosen)
        by_route = played.miles_by_route and self.miles == played.miles
        return replace(played, **chosen, miles_by_route=by_route)

    def night(self) -> Night:
        """Return the night as it is chosen, even with choices that do not apply today."""
        return Night(
            weather=self.night_weather,
            roll_weather=self.roll_night_weather,
            rest=self.activity is Activity.REST,
            **{field: getattr(self, field) for field in _AS_IN_A_NIGHT},
        )

    def known_weather(self, state: State) -> TerrainOrWeather | None:
        """Return today's weather if it is rolled, marched in, or chosen for the march."""
        march = self.today(state).march
        return march.weather if march and march.weather else state.weather

    def check_lodging_has_a_place(self, state: State) -> None:
        if self.lodging and not (self.where or state.marched):
            raise Refused("Where is the inn? Type the place after To, or choose another camp.")

    def is_one_night(self, state: State) -> bool:
        return state.marched or (self.days == 1 and not self.until_whole)

    def check_can_stop(self, state: State) -> None:
        """Raise `Refused` unless today's march can be made without its night."""
        if state.marched:
            raise Refused("Today's march is made. Resolve the night.")
        if not (self.activity is Activity.MARCH and self.is_one_night(state)):
            raise Refused("Only a single day's march can stop before the night.")

    def waiting_trip(self, state: State) -> Trip:
        """Return the trip that Carry on would play. Raises `Refused` if there is none."""
        if trip := self.trips.waiting(state):
            return trip
        raise Refused("No days are waiting. Carry on is for several days that stopped early.")

    def today(self, state: State) -> Day:
        """Return what remains of today, without the choices that do not apply to it."""
        activity = None if state.marched else self.activity
        rest = activity is Activity.REST
        night = replace(
            self.night(),
            rest=rest,
            physician=rest and self.physician,
            camp=lodged_in(state) if self.lodging and state.marched else self.camp,
            broken=self.broken and self.is_one_night(state),
            risks_encounter=self.risks_encounter or not self.is_one_night(state),
            where=self.where if activity in (Activity.REST, Activity.STAY) else "",
        )
        day = Day(self.march() if activity is Activity.MARCH else None, night).lodged()
        if self.asks_for_terrain(state):
            return day
        return day.with_march(terrain=ANY_TERRAIN, way=Way.NONE, guide=False)

    def asks_for_terrain(self, state: State) -> bool:
        """Return whether anything goes by a march's terrain and path."""
        journey, trip = state.journey, self.trips.waiting(state)
        is_counted = journey.pace or journey.encounters or journey.lost
        return bool(state.rules.travel_damage or is_counted or (trip and trip.route))

    def days_to_play(self, state: State) -> int:
        """Return how many days Resolve would play. Raises `Refused` if it cannot play any."""
        if state.marched:
            return 1
        if not (self.until_whole and self.activity is Activity.REST):
            return limits.DAYS.check(self.days)
        if self.camp is Camp.EXPOSED:
            raise Refused("Nobody heals in an exposed camp. Find shelter to rest until fit.")
        days = days_until_whole(state, self.today(state).night)
        if not days and (stuck := [m.label for m in state.in_play if never_heals(m)]):
            raise Refused(
                f"Rest can do no more: a condition stops {', '.join(stuck)} from healing."
            )
        if not days:
            raise Refused("Everyone who is resting is already fit.")
        return in_one_step(days)


def in_one_step(days: int) -> int:
    """Return this number of days. Raises `Refused` if it is more than one step can play."""
    if days > limits.DAYS.high:
        raise Refused(f"That takes {days:,} days; one step is at most {limits.DAYS.high}.")
    return days


_OPTIONS = "miles", "modifier", "night_weather", "roll_night_weather", "broken", "safe_day", "up"
_ADDED_IN_PLAY = {
    *("season", "trips", "arrives", "passes", "miles_beyond", "counts_if_lost", "miles_by_route"),
}
# These fields have the same name among the choices.
_AS_IN_A_MARCH = set(March.__struct_fields__) - _ADDED_IN_PLAY
_AS_IN_A_NIGHT = set(Night.__struct_fields__) - _ADDED_IN_PLAY - {"weather", "roll_weather", "rest"}
