"""The party as it stands. Every value is frozen."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field

from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.journey_settings import Journey, Reminder, TurnReminder
from tracker.engine.model.land import TerrainOrWeather

EXCEPTIONAL_SCORE = 18


class Stat(StrEnum):
    STR = "str"
    DEX = "dex"
    CON = "con"


class Status(StrEnum):
    TRAVELLING = "travelling"
    IN_CAMP = "in_camp"
    IN_TOWN = "in_town"
    IN_CARE = "in_care"
    AWAY = "away"
    DEAD = "dead"


class Fight(StrEnum):
    NONE = "none"
    OPEN = "open"
    OVER = "over"  # first aid and drink can still be had


class Wound(Struct, frozen=True):
    """What one blow took from one stat. `points` counts those not yet healed."""

    id: str
    stat: Stat
    points: int
    day: int
    cause: str = ""


class Clock(StrEnum):
    """What a condition's time is counted in."""

    TURNS = "turns"
    DAYS = "days"
    REST_DAYS = "rest_days"


Drain = tuple[tuple[Stat, int], ...]
"""Points by stat."""


def drain_name(drain: Iterable[tuple[Stat, object]]) -> str:
    """Name a drain that has no cause for its scores, as in "CON drain". Blank for no drain."""
    drained = dict(drain)
    scores = "/".join(stat.name for stat in Stat if stat in drained)
    return scores and f"{scores} drain"


class Condition(Struct, frozen=True, omit_defaults=True):
    """A few words on a living member, with any time that is left and its two possible effects."""

    name: str
    left: int = 0
    clock: Clock | None = None  # None: until the GM ends it
    no_healing: bool = False
    drain: Drain = ()
    secret: bool = False
    rolled: bool = False  # its time came from dice, and so is the GM's secret

    @property
    def has_effects(self) -> bool:
        return self.no_healing or bool(self.drain)


class Member(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    name: str
    max_hp: int
    namesake: int = 1  # 2 for the second member of this name, and so on
    class_name: str = ""
    level: int | None = None
    wear: int = 0
    superficial: int = 0
    strength: int | None = None
    percentile: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    wounds: tuple[Wound, ...] = ()
    gear: bool = False
    status: Status = Status.TRAVELLING
    days_out: int = 0
    mending: int = 0  # sixths of the next wound point that bed rest has healed
    heals_first: Stat = Stat.CON
    had_first_aid: bool = False
    had_drink: bool = False
    eats: bool = True  # from the party's rations
    away_reason: str = ""
    own_day: int | None = None  # while away, the day that they have reached
    conditions: tuple[Condition, ...] = ()
    died_on: int | None = None  # the day, if they died in play
    ac: str = ""
    player: str = ""
    laid_out_by: str = ""  # the cause that the GM typed, for as long as they stay down

    @property
    def label(self) -> str:
        """The name to show, with a number for a namesake. `name` is the text as typed."""
        name = isolated(self.name)
        return name if self.namesake == 1 else f"{name} ({self.namesake})"

    @property
    def hp(self) -> int:
        return self.max_hp - self.wear - self.superficial

    @property
    def alive(self) -> bool:
        return self.status is not Status.DEAD

    @property
    def laid_out(self) -> bool:
        return self.alive and self.hp <= 0

    @property
    def with_party(self) -> bool:
        return self.status in (Status.TRAVELLING, Status.IN_CAMP)

    @property
    def in_play(self) -> bool:
        """Whether the party's time passes for them."""
        return self.status not in (Status.AWAY, Status.DEAD)

    @property
    def cannot_heal(self) -> bool:
        return any(condition.no_healing for condition in self.conditions)

    @property
    def public_conditions(self) -> tuple[Condition, ...]:
        return tuple(condition for condition in self.conditions if not condition.secret)

    def condition(self, name: str) -> Condition | None:
        """Return the condition of this name, in any letter case, or None."""
        return next((c for c in self.conditions if c.name.casefold() == name.casefold()), None)

    @property
    def points_lost(self) -> int:
        return sum(wound.points for wound in self.wounds)

    def base(self, stat: Stat) -> int | None:
        if stat is Stat.STR:
            return self.strength
        return self.dexterity if stat is Stat.DEX else self.constitution

    def lost(self, stat: Stat) -> int:
        """Return the points that open wounds have taken from a stat."""
        return sum(wound.points for wound in self.wounds if wound.stat is stat)

    def drained(self, stat: Stat) -> int:
        return sum(n for each in self.conditions for drained, n in each.drain if drained is stat)

    def unwounded(self, stat: Stat) -> int:
        """Return the points of a stat that wounds have not taken, whatever is drained."""
        return (self.base(stat) or 0) - self.lost(stat)

    def score(self, stat: Stat) -> int | None:
        """Return a stat as wounds and drains leave it, or None if it is blank."""
        if self.base(stat) is None:
            return None
        return max(0, self.unwounded(stat) - self.drained(stat))

    def is_lowered(self, stat: Stat) -> bool:
        return self.score(stat) != self.base(stat)


class Whereabouts(NamedTuple):
    """Where the party is: at a place, on the way to one, or somewhere past the last."""

    last_place: str = ""
    is_there: bool = False
    destination: str = ""
    miles_on: int | None = 0  # from the last place; None if some were not counted

    @property
    def place(self) -> str:
        """The place that the party is at, or a blank."""
        return self.last_place if self.is_there else ""


class State(Struct, frozen=True, omit_defaults=True):
    day: int = 1
    members: tuple[Member, ...] = ()
    rules: Rules = Rules()
    marched: bool = False
    weather: TerrainOrWeather | None = None  # today's, once rolled ahead or marched in
    fight: Fight = Fight.NONE
    fight_lineup: tuple[str, ...] = ()  # ids, while a fight is open, so that numbers hold still
    # Ids, while a fight is open. None stands for all in play, in one from before format 4.
    fighters: tuple[str, ...] | None = None
    fight_victims: tuple[str, ...] = ()  # those whom it has hit or laid out
    turn: int = 0  # how many have passed since the last march, sleep or night
    turn_reminders: tuple[TurnReminder, ...] = ()  # the soonest first
    camp_encounter: int = 1  # the chance in 6, in the terrain last marched through
    journey: Journey = Journey()
    where: str = ""  # the last place that the party was at
    has_left: bool = False
    miles_on: int | None = 0  # since it left; None if some were not counted
    destination: str = ""
    lost: bool = False
    miles: int = 0
    miles_out: int = 0  # since the last secure night
    # Nights in a row that were short of food. A file may hold True for 1.
    hungry_days: int | bool = field(default=0, name="going_short")
    reminders: tuple[Reminder, ...] = ()  # waiting, the soonest first
    due: tuple[Reminder, ...] = ()  # today's reminders
    trip_days: tuple[tuple[str, int], ...] = ()  # of the latest trips: an id, and the days begun

    @property
    def whereabouts(self) -> Whereabouts:
        is_there = bool(self.where) and not self.has_left
        return Whereabouts(self.where, is_there, self.destination, self.miles_on)

    @property
    def next_whole_day(self) -> int:
        """The first day whose march is still to come: today, or else tomorrow."""
        return self.day + 1 if self.marched else self.day

    @property
    def in_play(self) -> list[Member]:
        return [member for member in self.members if member.in_play]

    @property
    def everyone(self) -> list[Member]:
        """The members whom the GM means by "all"."""
        return [member for member in self.members if member.status is Status.TRAVELLING]

    @property
    def in_camp(self) -> list[Member]:
        return [member for member in self.members if member.status is Status.IN_CAMP]

    @property
    def present(self) -> list[Member]:
        """The members who are with the party or, while nobody is, the members in town."""
        return [member for member in self.members if member.with_party] or self.in_play

    @property
    def living(self) -> list[Member]:
        return [member for member in self.members if member.alive]

    def find(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def member(self, member_id: str) -> Member:
        member = self.find(member_id)
        if member is None:
            raise Refused("That member is not in the party.")
        return member

    def living_member(self, member_id: str) -> Member:
        member = self.member(member_id)
        if not member.alive:
            raise Refused(f"{member.label} is dead. Change their status first.")
        return member
