"""What a command brought about, with its arithmetic. Tags and fields are in the file format."""

from msgspec import Struct

from tracker.engine.dice import Faces, Purpose, total
from tracker.engine.model.commands import Aid
from tracker.engine.model.land import TerrainOrWeather
from tracker.engine.model.member_sheet import Field, Value
from tracker.engine.model.state import Condition, Stat, Wound


class Hazard(Struct, frozen=True, gc=False):
    """A Hazard Number as the named parts that add up to it."""

    parts: tuple[tuple[str, int], ...]

    @property
    def number(self) -> int:
        return max(0, sum(amount for _, amount in self.parts))


class _Event(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class MemberEvent(_Event, frozen=True):
    member: str


class WeatherRolled(_Event, frozen=True, tag="WeatherRolled"):
    dice: Faces
    weather: TerrainOrWeather
    modifier: int = 0  # the season's


class AmountRolled(_Event, frozen=True, tag="AmountRolled"):
    dice: Faces
    bonus: int
    result: int
    drains: Stat | None = None


class HazardFaced(_Event, frozen=True, tag="HazardFaced"):
    hazard: Hazard
    with_gear: int


class DayEnded(_Event, frozen=True, tag="DayEnded"):
    pass


class FightClosed(_Event, frozen=True, tag="FightClosed"):
    breath: bool


class TimePassed(_Event, frozen=True, tag="TimePassed"):
    pass


class MagicWasted(_Event, frozen=True, tag="MagicWasted"):
    amount: int


class RuleChanged(_Event, frozen=True, tag="RuleChanged"):
    setting: str
    before: str | bool | int
    after: str | bool | int


class JourneyChanged(_Event, frozen=True, tag="JourneyChanged"):
    setting: str
    before: int | bool | None
    after: int | bool | None


class Travelled(_Event, frozen=True, tag="Travelled"):
    miles: int
    kilometres: bool = False  # as the unit was called then


class Arrived(_Event, frozen=True, tag="Arrived"):
    place: str
    goes_on: bool = False  # that same day


class DestinationGivenUp(_Event, frozen=True, tag="DestinationGivenUp"):
    place: str


class RationsEaten(_Event, frozen=True, tag="RationsEaten"):
    eaten: int
    left: int
    short: int = 0  # how many go without
    newly_short: bool = False


class SecretCheckRolled(_Event, frozen=True, tag="MishapRolled"):
    """The die for an encounter, or for getting lost."""

    purpose: Purpose
    dice: Faces
    chance: int

    @property
    def comes_up(self) -> bool:
        return total(self.dice) <= self.chance


class ReminderSet(_Event, frozen=True, tag="ReminderSet"):
    day: int
    text: str
    every: int = 0


class TurnReminderSet(_Event, frozen=True, tag="TurnReminderSet"):
    turn: int
    text: str
    every: int = 0


class ReminderDropped(_Event, frozen=True, tag="ReminderDropped"):
    text: str


class ReminderDue(_Event, frozen=True, tag="ReminderDue"):
    day: int
    text: str
    times: int = 1  # more for one that repeats, if the GM has set the day past several
    turn: int = 0  # if it was set in turns


class Sorted(_Event, frozen=True, tag="Sorted"):
    pass


class DaySet(_Event, frozen=True, tag="DaySet"):
    before: int
    after: int


class EveningBegun(_Event, frozen=True, tag="EveningBegun"):
    pass


class Noted(_Event, frozen=True, tag="Noted"):
    text: str
    shared: bool = False


class Checked(MemberEvent, frozen=True, tag="Checked"):
    hazard: int
    dice: Faces
    harms: tuple[int, ...]  # what each die dealt
    halved: bool
    damage: int
    hp: int


class Struck(MemberEvent, frozen=True, tag="Struck"):
    damage: int
    saved: bool
    hp: int
    threshold: int | None
    over_threshold: bool
    points: int


class ScoreChange(Struct, frozen=True, array_like=True):
    stat: Stat
    before: int
    after: int
    modifier_before: int | None
    modifier_after: int | None
    drained: int = 0  # which `before` and `after` leave out


class Wounded(MemberEvent, frozen=True, tag="Wounded"):
    wound: Wound
    change: ScoreChange
    dice: Faces = ()


class PointsLost(MemberEvent, frozen=True, tag="PointsLost"):
    """Wound points that found no score above 0."""

    points: int


class WoundHealed(MemberEvent, frozen=True, tag="WoundHealed"):
    wound: str
    change: ScoreChange
    closed: bool
    how: str


class Recovered(MemberEvent, frozen=True, tag="Recovered"):
    """Superficial loss given back by dice: `offered` is what they came to."""

    purpose: Purpose
    dice: Faces
    modifiers: tuple[int, ...]
    offered: int
    gained: int
    hp: int


class AidUnused(MemberEvent, frozen=True, tag="AidUnused"):
    aid: Aid
    reason: str


class Restored(MemberEvent, frozen=True, tag="Restored"):
    """Hit points given back without dice."""

    superficial: int
    wear: int
    hp: int


class Mended(MemberEvent, frozen=True, tag="Mended"):
    sixths: int


class LaidOut(MemberEvent, frozen=True, tag="LaidOut"):
    hp: int


class BackUp(MemberEvent, frozen=True, tag="BackUp"):
    pass


class Joined(MemberEvent, frozen=True, tag="Joined"):
    pass


class Left(MemberEvent, frozen=True, tag="Left"):
    label: str


class Moved(MemberEvent, frozen=True, tag="Moved"):
    index: int  # in their part of the roster


class Edited(MemberEvent, frozen=True, tag="Edited"):
    field: Field
    before: Value
    after: Value


class LevelGained(MemberEvent, frozen=True, tag="LevelGained"):
    level: int


class LevelLost(MemberEvent, frozen=True, tag="LevelLost"):
    level: int
    cause: str = ""


class ConditionGiven(MemberEvent, frozen=True, tag="ConditionGiven"):
    condition: Condition  # as it now stands
    is_change: bool = False  # to one that they had


class ConditionEnded(MemberEvent, frozen=True, tag="ConditionEnded"):
    condition: Condition
    ran_out: bool = False  # or else the GM ended it


class Died(MemberEvent, frozen=True, tag="Died"):
    cause: str = ""


class Revived(MemberEvent, frozen=True, tag="Revived"):
    pass


class WoundDescribed(MemberEvent, frozen=True, tag="WoundDescribed"):
    wound: str
    description: str
    scar: bool


class EpitaphWritten(MemberEvent, frozen=True, tag="EpitaphWritten"):
    text: str


class PrivateNoteWritten(MemberEvent, frozen=True, tag="PrivateNoteWritten"):
    text: str


Casualty = Wounded | LaidOut | Died
DiceEvent = WeatherRolled | AmountRolled | SecretCheckRolled | Checked | Wounded | Recovered
ConditionEvent = ConditionGiven | ConditionEnded
Milestone = Joined | Wounded | LaidOut | LevelGained | LevelLost | Died | Revived | ConditionEvent
StoryEvent = Milestone | WoundHealed | WoundDescribed | EpitaphWritten | PrivateNoteWritten
Event = (
    StoryEvent
    | WeatherRolled
    | AmountRolled
    | HazardFaced
    | DayEnded
    | FightClosed
    | TimePassed
    | MagicWasted
    | RuleChanged
    | JourneyChanged
    | Travelled
    | Arrived
    | DestinationGivenUp
    | RationsEaten
    | SecretCheckRolled
    | ReminderSet
    | TurnReminderSet
    | ReminderDropped
    | ReminderDue
    | Sorted
    | DaySet
    | EveningBegun
    | Noted
    | Checked
    | Struck
    | PointsLost
    | Recovered
    | AidUnused
    | Restored
    | Mended
    | BackUp
    | Left
    | Moved
    | Edited
)
