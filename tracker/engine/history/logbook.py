"""Part of the journal, gathered by day and without its dice, for a recap or a travel log."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct, field

from tracker.engine.history.news import News, is_news
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.land import TerrainOrWeather
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Fight, Member, State, Status, Whereabouts
from tracker.engine.play import Entry

# What is part of a fight that is open. Anything else, such as a note, has a scene of its own.
_IN_A_FIGHT = (
    do.Hit | do.ConditionCommand | do.ChangeLevel | do.EditMember | do.AddMember | do.RemoveMember
)
# What the GM gives for one member at a time, so that a run of them is one scene.
_ONE_BY_ONE = do.EditMember | do.AddMember | do.RemoveMember | do.ChangeLevel | do.Meanwhile


class Scene(Struct):
    """What came of one command, of a run of like ones, or of a whole fight."""

    before: State
    goes_on: bool = False  # from a fight that began before this day, or this part of the journal
    commands: list[do.Command] = field(default_factory=list)
    news: list[News] = field(default_factory=list)

    @property
    def hits(self) -> list[do.Hit]:
        return [command for command in self.commands if isinstance(command, do.Hit)]


class Health(NamedTuple):
    """A member's hit points over a day, as shares of their maximum."""

    first: float
    lowest: float
    last: float


class DayRecord(Struct):
    """One day's travel, harm and scenes."""

    day: int
    marched: bool  # perhaps before this part of the journal began
    here: Whereabouts  # where the party ends it
    left_from: list[str] = field(default_factory=list)  # places that were named before its march
    reached: list[str] = field(default_factory=list)  # the other places that it came to, in order
    march: do.March | None = None
    night: do.Night | None = None
    weather: TerrainOrWeather | None = None
    miles: int | None = None
    rations: int | None = None  # left
    travel_harm: int = 0
    blow_harm: int = 0
    has_blows: bool = False
    health: dict[str, Health] = field(default_factory=dict)
    scenes: list[Scene] = field(default_factory=list)

    @property
    def news(self) -> list[News]:
        return [news for scene in self.scenes for news in scene.news]

    @property
    def place(self) -> str:
        return self.here.place

    @property
    def is_halt(self) -> bool:
        """Whether the day was played to its end with no march."""
        return self.night is not None and not self.marched

    @property
    def has_play(self) -> bool:
        return bool(self.march or self.night or self.has_blows)


class Logbook:
    """A period's days, filled by giving `add` each entry in turn."""

    def __init__(self, before: State, only: Collection[str] | None, kilometres: bool) -> None:
        """Start from the state `before` the period. With `only`, other members are left out."""
        self.state = self.start = before  # of a new campaign, `start` is as its play begins
        self.kilometres = kilometres  # as the unit is called now, whatever it was then
        self.days: list[DayRecord] = []
        self.members: dict[str, Member] = {}  # as they were last seen
        self.companions: set[str] = set(only or ())  # ids of those who were with it in any play
        self._only = only
        self._is_gathering = not before.members  # a first party, of whom nobody is a newcomer
        self._fight: Scene | None = None
        self._fight_goes_on = False
        self._run: Scene | None = None  # that the next entry may lengthen

    @property
    def miles(self) -> int:
        return sum(day.miles or 0 for day in self.days)

    def present_in(self, state: State) -> list[Member]:
        return [member for member in state.present if self._tells_of(member.id)]

    def add(self, before: State, entry: Entry) -> None:
        """Take in the next entry, which was played on the state `before`."""
        self.state = before
        if not self.days or self.days[-1].day != entry.day:
            self.days.append(DayRecord(entry.day, before.marched, before.whereabouts))
            self._note_health(before)
            self._fight = self._run = None
            self._fight_goes_on = before.fight is Fight.OPEN
        events = [
            e for e in entry.events if not isinstance(e, ev.MemberEvent) or self._tells_of(e.member)
        ]
        if isinstance(entry.command, do.March | do.Night | do.Hit):
            self.companions.update(member.id for member in self.present_in(before))
            self._is_gathering = False
        if not isinstance(entry.command, do.Meanwhile):
            self._note_travel(entry, events)
        if self._is_gathering and all(map(_sets_up_the_party, entry.events)):
            self.start = entry.state
        else:
            self._note_scene(entry, events)
        self._note_health(entry.state)
        self.state = entry.state

    def _tells_of(self, member_id: str) -> bool:
        return self._only is None or member_id in self._only

    def _note_travel(self, entry: Entry, events: list[ev.Event]) -> None:
        """Add the entry's march, night, weather, miles and harm to today's record."""
        day, command = self.days[-1], entry.command
        if isinstance(command, do.March):
            day.march, day.marched = command, True
            day.left_from, day.reached = day.reached, []
        day.weather = day.weather or entry.state.weather or self.state.weather
        if isinstance(command, do.Night):
            day.night = command
            day.weather = day.weather or command.weather
        for event in events:
            match event:
                case ev.WeatherRolled():
                    day.weather = day.weather or event.weather
                case ev.Travelled():
                    day.miles = event.miles
                case ev.Checked():
                    day.travel_harm += event.damage
                case ev.Arrived():
                    if day.scenes and not (day.reached or day.marched) and day.place:
                        day.reached.append(day.place)  # where those scenes took place
                    day.reached.append(event.place)
                case ev.Struck():
                    is_away = self.state.member(event.member).status is Status.AWAY
                    day.blow_harm += 0 if is_away else event.damage
                    day.has_blows = True
        day.here, day.rations = entry.state.whereabouts, entry.state.journey.rations
        if day.place not in ("", self.state.whereabouts.place, *day.reached[-1:]):
            day.reached.append(day.place)  # before format 3, no event told of it

    def _note_scene(self, entry: Entry, events: list[ev.Event]) -> None:
        """Add the entry's news to the open fight, to a run of its like, or to a new scene."""
        command, is_fighting = entry.command, entry.state.fight is Fight.OPEN
        news = [self._news(event, entry) for event in events if is_news(event, command)]
        fight, run = self._fight if is_fighting else None, self._run
        self._fight, self._run = fight, None
        self._fight_goes_on &= is_fighting
        is_told_apart = isinstance(command, do.Meanwhile) and any(
            map(self._tells_of, command.members)
        )
        if not (news or is_told_apart):
            return
        is_part_of_a_fight = is_fighting and isinstance(command, _IN_A_FIGHT)
        scene = fight if is_part_of_a_fight else run if run and _continues(run, command) else None
        if scene is None:
            goes_on = self._fight_goes_on and isinstance(command, do.Hit)
            self.days[-1].scenes.append(scene := Scene(self.state, goes_on))
        scene.commands.append(command)
        scene.news += news
        if is_part_of_a_fight and scene.hits:
            self._fight = scene
        elif isinstance(command, _ONE_BY_ONE):
            self._run = scene

    def _news(self, event: ev.Event, entry: Entry) -> News:
        who = event.member if isinstance(event, ev.MemberEvent) else ""
        return News(event, entry.command, self.state.find(who), entry.state.find(who))

    def _note_health(self, state: State) -> None:
        """Follow each member's hit points through today."""
        health = self.days[-1].health
        for member in state.members:
            if not self._tells_of(member.id):
                continue
            self.members[member.id] = member
            if member.alive or member.id in health:
                share = max(0, member.hp) / member.max_hp if member.alive else 0
                first, lowest, _ = health.get(member.id, (share, share, share))
                health[member.id] = Health(first, min(lowest, share), share)


def _sets_up_the_party(event: ev.Event) -> bool:
    return isinstance(event, ev.Joined | ev.Edited | ev.Wounded | ev.Left)


def _continues(run: Scene, command: do.Command) -> bool:
    """Return whether a command is like the last of a run: of one kind, and for the same end."""
    match run.commands[-1], command:
        case do.Meanwhile(members=these), do.Meanwhile(members=those):
            return these == those
        case do.EditMember(changes=these), do.EditMember(changes=those):
            return these.get(Field.STATUS) == those.get(Field.STATUS)
    return type(run.commands[-1]) is type(command)
