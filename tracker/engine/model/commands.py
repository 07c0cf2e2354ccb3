"""Everything that the GM can do. Tags, field names and defaults are part of the file format."""

from enum import StrEnum

from msgspec import Struct, field

from tracker.engine.model.journey_settings import Reminder
from tracker.engine.model.land import Camp, TerrainOrWeather, Way
from tracker.engine.model.member_sheet import Field, Value
from tracker.engine.model.seasons import Season
from tracker.engine.model.state import Stat, drain_name
from tracker.engine.rule_numbers import TURNS_PER_HOUR


class _Command(Struct, frozen=True, omit_defaults=True):
    pass


class RollWeather(_Command, frozen=True, tag="RollWeather"):
    season: Season | None = None


class March(_Command, frozen=True, tag="March"):
    terrain: TerrainOrWeather
    way: Way = Way.NONE
    guide: bool = False
    weather: TerrainOrWeather | None = None  # None: today's roll
    where: str = ""  # its destination
    modifier: int = 0  # to the Hazard Number
    miles: int | None = None  # None: as the pace and the terrain give
    season: Season | None = None
    trips: tuple[str, ...] = ()  # ids of the steps of several days that it counts towards
    arrives: bool = True  # or else more marches to that place are to come
    passes: tuple[str, ...] = ()  # places on a route that it goes through without stopping
    miles_beyond: int = 0  # the last of those
    counts_if_lost: bool = True  # by the GM's word, and for any march saved before format 3
    miles_by_route: bool = False  # or else any `miles` are the GM's own

    @property
    def first_place(self) -> str:
        """The first named place that the march heads for, or a blank."""
        return self.passes[0] if self.passes else self.where


class Night(_Command, frozen=True, tag="Night"):
    camp: Camp
    weather: TerrainOrWeather | None = None  # None: the march's, or fair, unless `roll_weather`
    roll_weather: bool = False
    rest: bool = False
    physician: bool = False
    safe_day: bool = False
    broken: bool = False
    up: tuple[str, ...] = ()
    where: str = ""
    season: Season | None = None
    trips: tuple[str, ...] = ()  # as for a march, on a day without one
    lodging: bool = False  # the camp was to be secure if the march arrived, and else sheltered
    risks_encounter: bool = True  # unless that has been played, or it is from before format 4


class Arrive(_Command, frozen=True, tag="Arrive"):
    """The GM's word that the party is at a place, with no march to get there."""

    where: str


class GiveUpDestination(_Command, frozen=True, tag="GiveUpDestination"):
    pass


class Meanwhile(_Command, frozen=True, tag="Meanwhile"):
    """One day for members who are away."""

    members: tuple[str, ...]
    march: March | None
    night: Night


class Throw(Struct, frozen=True, omit_defaults=True):
    """Dice to roll, such as 2d6+1."""

    number: int
    sides: int
    bonus: int = 0


Amount = int | Throw


class Target(Struct, frozen=True, omit_defaults=True):
    member: str
    saved: bool = False
    stats: tuple[Stat, ...] = ()  # one for each point; the last takes any that remain


class Hit(_Command, frozen=True, tag="Hit"):
    id: str
    targets: tuple[Target, ...]
    damage: Amount
    critical: bool = False
    can_wound: bool = True
    cause: str = ""
    wear: bool = False
    for_all: bool = False  # the GM said "all", here and below, so a correction may change who
    involves_all: bool = False  # in any fight that it opens, as every hit did before format 4

    @property
    def wounds(self) -> bool:
        return self.can_wound and not self.wear


class GiveBack(_Command, frozen=True, tag="GiveBack"):
    """Hit points, by the GM's word."""

    members: tuple[str, ...]
    hit_points: Amount
    cause: str = ""
    for_all: bool = False


class Remedy(StrEnum):
    FIRST_AID = "first_aid"
    DRINK = "drink"


class Aid(_Command, frozen=True, tag="Aid"):
    member: str
    remedy: Remedy
    bonus: int = 0


class EndFight(_Command, frozen=True, tag="EndFight"):
    aid: tuple[Aid, ...] = ()  # given after the breath, to those who can still use it


class PassTime(_Command, frozen=True, tag="PassHours"):
    hours: int = 0
    turns: int = 0
    cut_short_by: int = 0  # more turns that the GM had asked for

    @property
    def in_turns(self) -> int:
        return self.hours * TURNS_PER_HOUR + self.turns


class Sleep(_Command, frozen=True, tag="Sleep"):
    pass


class Source(StrEnum):
    CURE_LIGHT_WOUNDS = "cure_light_wounds"
    POTION_OF_HEALING = "potion_of_healing"
    STAFF_OF_HEALING = "staff_of_healing"
    CURE_SERIOUS_WOUNDS = "cure_serious_wounds"
    POTION_OF_EXTRA_HEALING = "potion_of_extra_healing"
    CURE_CRITICAL_WOUNDS = "cure_critical_wounds"
    HEAL = "heal"
    RING_OF_REGENERATION = "ring_of_regeneration"


class Magic(_Command, frozen=True, tag="Magic"):
    member: str
    source: Source
    stats: tuple[Stat, ...] = ()
    wear: Amount | None = None
    rounds: int = 1


class AddMember(_Command, frozen=True, tag="AddMember"):
    member: str
    sheet: dict[Field, Value]


class EditMember(_Command, frozen=True, tag="EditMember"):
    id: str
    member: str
    changes: dict[Field, Value]
    shifts: dict[Field, int] = field(default_factory=dict)  # added to whatever the number then is
    cause: str | None = ""  # of death, if it is one; None: whatever laid them out


class ChangeLevel(_Command, frozen=True, tag="LevelUp"):
    member: str
    hit_points: Amount  # added to the maximum, or taken from it
    levels: int = 1  # gained, or lost
    is_loss: bool = False
    cause: str = ""


class TimeUnit(StrEnum):
    TURNS = "turns"
    HOURS = "hours"
    DAYS = "days"
    WEEKS = "weeks"
    REST_DAYS = "rest_days"


class ConditionPart(StrEnum):
    NAME = "name"
    TIME = "time"
    NO_HEALING = "no_healing"
    SECRET = "secret"
    STR = "str"  # these three are the points drained
    DEX = "dex"
    CON = "con"


class GiveCondition(_Command, frozen=True, tag="GiveCondition"):
    members: tuple[str, ...]
    name: str  # blank for a drain that is to be named for its scores
    time: Amount | None = None  # None: until the GM ends it
    unit: TimeUnit = TimeUnit.DAYS
    no_healing: bool = False
    drain: tuple[tuple[Stat, Amount], ...] = ()
    secret: bool = False
    replaces: str = ""  # the name of one that the GM is changing, which is then not added to
    untouched: tuple[ConditionPart, ...] = ()  # by that change, whatever the fields above say
    may_weaken: bool = False  # as a second dose did before format 4
    for_all: bool = False

    @property
    def label(self) -> str:
        return self.name or drain_name(self.drain)


class EndCondition(_Command, frozen=True, tag="EndCondition"):
    members: tuple[str, ...]
    name: str
    own_names: tuple[tuple[str, str], ...] = ()  # by member, if a correction has renamed only some
    for_all: bool = False

    def name_for(self, member_id: str) -> str:
        return dict(self.own_names).get(member_id, self.name)


class MoveMember(_Command, frozen=True, tag="MoveMember"):
    member: str
    index: int


class RemoveMember(_Command, frozen=True, tag="RemoveMember"):
    member: str


class SortKey(StrEnum):
    NAME = "name"
    CLASS = "class"
    LEVEL = "level"
    MAX_HP = "max_hp"


class SortParty(_Command, frozen=True, tag="SortParty"):
    by: SortKey


class ChangeJourney(_Command, frozen=True, tag="ChangeJourney"):
    changes: dict[str, int | bool | None]


class ChangeRations(_Command, frozen=True, tag="ChangeRations"):
    number: Amount
    is_change: bool = False  # or else it is the total
    cause: str = ""
    is_loss: bool = False  # for dice, which have no sign of their own


class AddReminder(_Command, frozen=True, tag="AddReminder"):
    id: str
    day: int
    text: str
    every: int = 0  # days; 0 if it comes only once
    from_today: bool = False  # the GM typed such as "+7", so a correction may move the day


class AddTurnReminder(_Command, frozen=True, tag="AddTurnReminder"):
    id: str
    turns: int  # from now
    text: str
    repeats: bool = False


class DropReminder(_Command, frozen=True, tag="DropReminder"):
    reminder: str


class ChangeRules(_Command, frozen=True, tag="ChangeRules"):
    changes: dict[str, str | bool | int]


class SetDay(_Command, frozen=True, tag="SetDay"):
    day: int
    waiting_again: tuple[Reminder, ...] = ()  # announced already, but for a later day than this
    from_today: bool = False  # as for a reminder


class BeginEvening(_Command, frozen=True, tag="BeginEvening"):
    pass


class AddNote(_Command, frozen=True, tag="AddNote"):
    text: str
    shared: bool = False  # with the players


class DescribeWound(_Command, frozen=True, tag="DescribeWound"):
    member: str
    wound: str
    description: str
    scar: bool


class WriteEpitaph(_Command, frozen=True, tag="WriteEpitaph"):
    member: str
    text: str


class WritePrivateNote(_Command, frozen=True, tag="WritePrivateNote"):
    member: str
    text: str


ReminderCommand = AddReminder | DropReminder
ConditionCommand = GiveCondition | EndCondition
StatementCommand = ConditionCommand | ChangeLevel | EditMember | AddNote
LineCommand = Hit | GiveBack | Aid | Magic | ChangeRations | PassTime | StatementCommand
Command = (
    RollWeather
    | March
    | Night
    | Arrive
    | GiveUpDestination
    | Hit
    | GiveBack
    | Aid
    | EndFight
    | PassTime
    | Sleep
    | Magic
    | AddMember
    | EditMember
    | ChangeLevel
    | GiveCondition
    | EndCondition
    | MoveMember
    | RemoveMember
    | SortParty
    | Meanwhile
    | ChangeJourney
    | ChangeRations
    | AddReminder
    | AddTurnReminder
    | DropReminder
    | ChangeRules
    | SetDay
    | BeginEvening
    | AddNote
    | DescribeWound
    | WriteEpitaph
    | WritePrivateNote
)


def place_given(command: Command) -> str:
    """Return the place that the GM named in a command, or a blank."""
    return command.where if isinstance(command, March | Night | Arrive) else ""
