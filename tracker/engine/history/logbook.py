"""Part of the journal, gathered by day and without its dice, for a recap or a travel log."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct, field

from tracker.engine.dice import Purpose
from tracker.engine.history.traps import is_trap
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.land import TerrainOrWeather
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Fight, Member, State, Status, Whereabouts
from tracker.engine.play import Entry
from tracker.engine.rules.checks import checks_ahead, so_far


class News(NamedTuple):
    """An event that a recap may tell."""

    day: int
    event: ev.Event
    member: Member | None  # whom it is about, just after it
    command: do.Command  # that brought it about
    night_weather: TerrainOrWeather | None  # if that command is an exposed night
    is_apart: bool  # whether it befell a member who was away
    remedy: Purpose | None = None  # the dice that got them up, if that is the event


class Scene(Struct):
    """What came of one command, or of all the blows of a fight."""

    command: do.Command  # the first
    place: str  # where the party was as it began
    party: tuple[str, ...]  # the ids of those who were then with it
    news: list[News] = field(default_factory=list)
    hits: list[do.Hit] = field(default_factory=list)
    goes_on: bool = False  # from a fight that began before this part of the journal

    is_trap: bool = False
    is_apart: bool = False  # whether its blows fell only on members who are not with the party

    @property
    def strikes_the_party(self) -> bool:
        return bool(self.hits) and not self.is_apart

    @property
    def is_fight(self) -> bool:
        """Whether it has several blows, or goes on from earlier ones. One blow may be anything."""
        has_several = len(self.hits) > 1 and any(hit.wounds for hit in self.hits)
        return not self.is_trap and (self.goes_on or has_several)


class Hunger(Struct):
    """Nights in a row on which the food was short."""

    nights: int
    is_new: bool  # or else it began before this part of the journal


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
    reached: list[str] = field(default_factory=list)  # the places that it came to, in order
    march: do.March | None = None
    night: do.Night | None = None
    weather: TerrainOrWeather | None = None
    miles: int | None = None
    rations: int | None = None  # left
    tolls: Counter[str] = field(default_factory=Counter)  # of the road and the weather, by member
    blow_harm: int = 0
    health: dict[str, Health] = field(default_factory=dict)
    scenes: list[Scene] = field(default_factory=list)

    @property
    def news(self) -> list[News]:
        return [news for scene in self.scenes for news in scene.news]

    @property
    def travel_harm(self) -> int:
        return self.tolls.total()

    @property
    def place(self) -> str:
        return self.here.place

    @property
    def has_play(self) -> bool:
        """Whether the day had a march, a night or a hit."""
        return bool(self.march or self.night or any(scene.hits for scene in self.scenes))


class Logbook:
    """A period's days, filled by giving `add` each entry in turn."""

    def __init__(self, before: State, only: Collection[str] | None, kilometres: bool) -> None:
        """Start from the state `before` the period. With `only`, other members are left out."""
        self.state = before
        self.kilometres = kilometres  # as the unit is called now, whatever it was then
        self.days: list[DayRecord] = []
        self.members: dict[str, Member] = {}  # as they were last seen
        self.hungers: dict[int, Hunger] = {}  # by the day of the first night
        self._only = only
        self._went_out: set[str] = set(only or ())
        self._rested: set[str] = set()
        self._open_scenes: list[Scene] = []  # of today's fight and its traps, the latest last
        self._has_fought = False

    @property
    def news(self) -> list[News]:
        return [news for day in self.days for news in day.news]

    @property
    def miles(self) -> int:
        return sum(day.miles or 0 for day in self.days)

    @property
    def companions(self) -> set[str]:
        """The ids of those whose story this is: whoever marched or fought, or else rested."""
        in_play = {member.id for member in self.members.values() if member.in_play}
        return self._went_out or (self._rested & self.members.keys()) or in_play

    @property
    def is_of_a_few(self) -> bool:
        return self._only is not None

    def tells_of(self, member_id: str) -> bool:
        return self._only is None or member_id in self._only

    def add(self, before: State, entry: Entry) -> None:
        """Take in the next entry, which was played on the state `before`."""
        self.state = before
        if not self.days or self.days[-1].day != entry.day:
            self.days.append(DayRecord(entry.day, before.marched, before.whereabouts))
            self._note_health(self.state)
            self._open_scenes = []
        events = [
            e for e in entry.events if not isinstance(e, ev.MemberEvent) or self.tells_of(e.member)
        ]
        if not isinstance(entry.command, do.Meanwhile):
            self._note_travel(entry, events)
        self._note_scene(entry, events)
        self._note_health(entry.state)
        self.state = entry.state

    def _note_travel(self, entry: Entry, events: list[ev.Event]) -> None:
        """Add the entry's march, night, weather, miles and harm to today's record."""
        day, command = self.days[-1], entry.command
        if isinstance(command, do.March):
            day.march, day.marched = command, True
            day.reached.clear()  # those were where it started
            self._went_out.update(self._party)
        day.weather = day.weather or entry.state.weather or self.state.weather
        if isinstance(command, do.Night):
            self._rested.update(self._party or (m.id for m in self.state.in_play))
            day.night = command
            day.weather = day.weather or command.weather
        for event in events:
            match event:
                case ev.WeatherRolled():
                    day.weather = day.weather or event.weather
                case ev.Travelled():
                    day.miles = event.miles
                case ev.Checked():
                    day.tolls[event.member] += event.damage
                case ev.RationsEaten() if self._starts_a_hunger(event):
                    self.hungers[entry.day] = Hunger(1, event.newly_short)
                case ev.RationsEaten() if event.short:
                    next(reversed(self.hungers.values())).nights += 1
                case ev.Arrived(goes_on=True):
                    day.reached.append(event.place)
                case ev.Struck() if not self._is_away(event.member):
                    day.blow_harm += event.damage
        day.here, day.rations = entry.state.whereabouts, entry.state.journey.rations
        if day.place and day.place != self.state.whereabouts.place:
            day.reached.append(day.place)

    @property
    def _party(self) -> tuple[str, ...]:
        return tuple(m.id for m in self.state.members if m.with_party and self.tells_of(m.id))

    def _starts_a_hunger(self, meal: ev.RationsEaten) -> bool:
        return meal.short > 0 and (meal.newly_short or not self.hungers)

    def _is_elsewhere(self, member_id: str) -> bool:
        """Return whether a member is not with the party. While all are in town, they are it."""
        member, is_out = self.state.member(member_id), any(m.with_party for m in self.state.members)
        return not (member.with_party if is_out else member.in_play)

    def _is_away(self, member_id: str) -> bool:
        member = self.state.find(member_id)
        return member is not None and member.status is Status.AWAY

    def _note_scene(self, entry: Entry, events: list[ev.Event]) -> None:
        """Add the entry's news to the fight that is under way, or else to a scene of its own."""
        day, command = self.days[-1], entry.command
        news = [self._news(event, entry) for event in events if self._is_news(event, entry)]
        if self.state.fight is not Fight.OPEN:
            self._open_scenes = []
        if isinstance(command, do.Hit):
            scene = self._scene_of_a_hit(command)
            scene.hits.append(command)
            scene.news += news
        elif self._open_scenes and not isinstance(command, _ON_THEIR_OWN):
            for each in news:
                self._open_scene_for(each.event).news.append(each)
        elif news or isinstance(command, _ON_THEIR_OWN):
            day.scenes.append(Scene(command, self.state.whereabouts.place, self._party, news))

    def _scene_of_a_hit(self, hit: do.Hit) -> Scene:
        """Return the scene that a hit belongs to. Traps and blows elsewhere have their own."""
        scenes, by_trap = self._open_scenes, is_trap(hit.cause)
        is_apart = all(self._is_elsewhere(target.member) for target in hit.targets)
        alike = (s for s in (scenes[-1:] if by_trap else scenes) if s.is_apart == is_apart)
        scene = next((each for each in alike if each.is_trap == by_trap), None)
        if scene is None:
            goes_on = self.state.fight is Fight.OPEN and not self._has_fought
            place = self.state.whereabouts.place
            scene = Scene(
                hit, place, self._party, goes_on=goes_on, is_trap=by_trap, is_apart=is_apart
            )
            self.days[-1].scenes.append(scene)
        self._open_scenes = [*(each for each in scenes if each is not scene), scene]
        self._has_fought = True
        self._went_out.update(() if is_apart else self._party)
        return scene

    def _open_scene_for(self, event: ev.Event) -> Scene:
        """Return the latest scene or, for a death or a recovery, the last to strike that member."""
        if isinstance(event, ev.Died | ev.BackUp):
            for scene in reversed(self._open_scenes):
                if any(each.member == event.member for hit in scene.hits for each in hit.targets):
                    return scene
        return self._open_scenes[-1]

    def _is_news(self, event: ev.Event, entry: Entry) -> bool:
        """Return whether a recap has any use for this event. The GM's bookkeeping is no news."""
        match event:
            case ev.Edited():
                return event.field in (Field.STATUS, Field.AWAY_REASON, Field.LEVEL)
            case ev.RationsEaten():
                return event.short > 0 and entry.day in self.hungers
            case ev.HazardFaced():
                return isinstance(entry.command, do.Night) and event.hazard.number > 0
            case ev.Wounded() | ev.WoundHealed():
                return not isinstance(entry.command, do.AddMember | do.EditMember)
        return isinstance(event, ev.StoryEvent | ev.BackUp)

    def _news(self, event: ev.Event, entry: Entry) -> News:
        who = event.member if isinstance(event, ev.MemberEvent) else ""
        sky = _exposed_to(self.state, entry) if isinstance(event, ev.HazardFaced) else None
        rolls = entry.events if isinstance(event, ev.BackUp) else ()
        helped = (e for e in rolls if isinstance(e, ev.Recovered) and e.member == who and e.hp > 0)
        remedy = next((each.purpose for each in helped), None)
        member, is_apart = entry.state.find(who), self._is_away(who)
        return News(entry.day, event, member, entry.command, sky, is_apart, remedy)

    def _note_health(self, state: State) -> None:
        """Follow each member's hit points through today."""
        health = self.days[-1].health
        for member in state.members:
            if not self.tells_of(member.id):
                continue
            self.members[member.id] = member
            if member.alive or member.id in health:
                share = max(0, member.hp) / member.max_hp if member.alive else 0
                first, lowest, _ = health.get(member.id, (share, share, share))
                health[member.id] = Health(first, min(lowest, share), share)


_ON_THEIR_OWN = do.March | do.Night | do.Meanwhile | do.AddNote | do.Arrive


def _exposed_to(before: State, entry: Entry) -> TerrainOrWeather | None:
    """Return the weather of the entry's night, or None unless it is a night in the open."""
    night = entry.command if isinstance(entry.command, do.Night) else None
    for check in checks_ahead(so_far(before), None, night):
        rolled = (event.weather for event in entry.events if isinstance(event, ev.WeatherRolled))
        return next(rolled, check.weather)
    return None
