"""Part of the journal, gathered by day and without its dice, for a recap or a travel log."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct, field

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


class Scene(Struct):
    """What came of one command, or of all the blows of a fight."""

    command: do.Command  # the first
    place: str
    news: list[News] = field(default_factory=list)
    hits: list[do.Hit] = field(default_factory=list)
    goes_on: bool = False  # from a fight that began before this part of the journal

    @property
    def is_fight(self) -> bool:
        """Whether it has several blows, or goes on from earlier ones. One blow may be a trap."""
        return self.goes_on or (len(self.hits) > 1 and any(hit.wounds for hit in self.hits))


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
    travel_harm: int = 0
    blow_harm: int = 0
    health: dict[str, Health] = field(default_factory=dict)
    scenes: list[Scene] = field(default_factory=list)

    @property
    def news(self) -> list[News]:
        return [news for scene in self.scenes for news in scene.news]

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
        self.is_the_beginning = not before.members
        self.days: list[DayRecord] = []
        self.members: dict[str, Member] = {}  # as they were last seen
        self.companions: set[str] = set(only or ())  # who was ever with the party, or hit
        self._only = only
        self._blows: Scene | None = None

    @property
    def news(self) -> list[News]:
        return [news for day in self.days for news in day.news]

    @property
    def miles(self) -> int:
        return sum(day.miles or 0 for day in self.days)

    def tells_of(self, member_id: str) -> bool:
        return self._only is None or member_id in self._only

    def add(self, before: State, entry: Entry) -> None:
        """Take in the next entry, which was played on the state `before`."""
        self.state = before
        if not self.days or self.days[-1].day != entry.day:
            self.days.append(DayRecord(entry.day, before.marched, before.whereabouts))
            self._note_health(self.state, with_party=False)
        events = [
            e for e in entry.events if not isinstance(e, ev.MemberEvent) or self.tells_of(e.member)
        ]
        if not isinstance(entry.command, do.Meanwhile):
            self._note_travel(entry, events)
        self._note_scene(entry, events)
        self._note_health(entry.state, with_party=self.days[-1].has_play)
        self.state = entry.state

    def _note_travel(self, entry: Entry, events: list[ev.Event]) -> None:
        """Add the entry's march, night, weather, miles and harm to today's record."""
        day, command = self.days[-1], entry.command
        if isinstance(command, do.March):
            day.march, day.marched = command, True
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
                case ev.Arrived(goes_on=True):
                    day.reached.append(event.place)
                case ev.Struck() if not self._is_away(event.member):
                    day.blow_harm += event.damage
                    self.companions.add(event.member)
        day.here, day.rations = entry.state.whereabouts, entry.state.journey.rations
        if day.place and day.place != self.state.whereabouts.place:
            day.reached.append(day.place)

    def _is_away(self, member_id: str) -> bool:
        member = self.state.find(member_id)
        return member is not None and member.status is Status.AWAY

    def _note_scene(self, entry: Entry, events: list[ev.Event]) -> None:
        """Add the entry's news to the fight that is under way, or else to a scene of its own."""
        day, command = self.days[-1], entry.command
        sky = _exposed_to(self.state, entry)
        about = ((e, getattr(e, "member", "")) for e in events if _is_news(e, command))
        news = [
            News(entry.day, event, entry.state.find(who), command, sky, self._is_away(who))
            for event, who in about
        ]
        is_blow = isinstance(command, do.Hit)
        in_fight = self.state.fight is Fight.OPEN and not isinstance(command, _ON_THEIR_OWN)
        scene = self._blows if in_fight and any(s is self._blows for s in day.scenes) else None
        if scene is None:
            scene = Scene(command, day.place, goes_on=is_blow and in_fight and not self._blows)
            if news or is_blow or isinstance(command, _ON_THEIR_OWN):
                day.scenes.append(scene)
        scene.news += news
        if isinstance(command, do.Hit):
            scene.hits.append(command)
            self._blows = scene

    def _note_health(self, state: State, with_party: bool) -> None:
        """Follow each member's hit points through today.

        `with_party` says whether those with the party now count as having shared its day.
        """
        health = self.days[-1].health
        for member in state.members:
            if not self.tells_of(member.id):
                continue
            self.members[member.id] = member
            if with_party and member.with_party:
                self.companions.add(member.id)
            if member.alive or member.id in health:
                share = max(0, member.hp) / member.max_hp if member.alive else 0
                first, lowest, _ = health.get(member.id, (share, share, share))
                health[member.id] = Health(first, min(lowest, share), share)


_ON_THEIR_OWN = do.March | do.Night | do.Meanwhile | do.AddNote


def _exposed_to(before: State, entry: Entry) -> TerrainOrWeather | None:
    """Return the weather of the entry's night, or None unless it is a night in the open."""
    night = entry.command if isinstance(entry.command, do.Night) else None
    for check in checks_ahead(so_far(before), None, night):
        rolled = (event.weather for event in entry.events if isinstance(event, ev.WeatherRolled))
        return next(rolled, check.weather)
    return None


def _is_news(event: ev.Event, command: do.Command) -> bool:
    """Return whether a recap has any use for this event."""
    match event:
        case ev.Edited():
            return event.field in (Field.STATUS, Field.AWAY_REASON, Field.LEVEL)
        case ev.RationsEaten():
            return event.newly_short
        case ev.HazardFaced():
            return isinstance(command, do.Night) and event.hazard.number > 0
        case ev.Wounded():
            return not isinstance(command, do.AddMember)  # they came with it
    return isinstance(event, ev.StoryEvent | ev.Left | ev.BackUp)
