"""What the players' window shows. It is made from states that have lost their secrets."""

from typing import NamedTuple

from tracker.campaign.campaign import Campaign
from tracker.campaign.change import Change
from tracker.engine.bidi import isolated
from tracker.engine.history.secrets import state_for_players
from tracker.engine.model.land import TerrainOrWeather
from tracker.engine.model.state import Member, Stat, State, Status, Wound
from tracker.text import journey, vocabulary
from tracker.text.action_result import hit_point_changes, versions_of_members
from tracker.text.conditions import condition_pill
from tracker.text.dates import capitalised, day_title
from tracker.text.places import place_phrase
from tracker.text.spans import Span, Style

_MOST_WOUNDS = 3


class MemberView(NamedTuple):
    member: Member
    last_change: tuple[Span, ...]  # to their hit points, if it was today or last night
    notes: tuple[Span, ...]  # how they stand, their lowered scores and their conditions
    wounds: tuple[str, ...]


class PlayersView(NamedTuple):
    date: str = ""
    weather: TerrainOrWeather | None = None
    place: str = ""
    food: str = ""
    members: tuple[MemberView, ...] = ()


class PlayersFeed:
    """Follows a campaign for the players. A step that is all secret changes nothing here."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._state = state_for_players(campaign.state)
        self._last_changes: dict[str, tuple[Span, ...]] = {}
        self._died_today: dict[str, bool] = {}  # of those shown: whether they were out of town
        self._wounds: dict[str, tuple[str, ...]] = {}  # by member id, until their story changes

    def take_in(self, change: Change) -> None:
        before, after = self._state, state_for_players(change.after)
        versions = versions_of_members(before, change.played, after)
        if after.day != before.day:
            self._last_changes, self._died_today = {}, {}
        dead = {member.id for member in after.members if not member.alive}
        seen = {member.id: member.with_party for member in self._present(before) if member.alive}
        self._died_today = {
            who: out for who, out in (self._died_today | seen).items() if who in dead
        }
        for member in after.members:
            was = before.find(member.id)
            lives = versions[member.id]
            # An undo, a correction or a new maximum is no healing: the old figure just goes.
            moves = (
                hit_point_changes(lives)
                if change.only_adds and was and was.max_hp == member.max_hp
                else ()
            )
            if was and (moves or was.hp != member.hp):
                self._last_changes[member.id] = moves
        for who in change.stories_touched:
            self._wounds.pop(who, None)
        self._state = after

    def view(self) -> PlayersView:
        state = self._state
        today = day_title(state.day, self._campaign.calendar, year=False)
        return PlayersView(
            today,
            state.weather,
            capitalised(place_phrase(state.whereabouts, state.journey.kilometres)),
            journey.food(state),
            tuple(map(self._member_view, self._present(state))),
        )

    def _present(self, state: State) -> list[Member]:
        """List those with the party, and its dead of today. While all are in town, they are it."""
        is_out = any(member.with_party for member in state.members) or any(
            self._died_today.values()
        )
        return [
            member
            for member in state.members
            if (member.with_party if is_out else member.in_play) or member.id in self._died_today
        ]

    def _member_view(self, member: Member) -> MemberView:
        if member.id not in self._wounds:
            lines = [self._wound_line(member, wound) for wound in member.wounds[-_MOST_WOUNDS:]]
            if (more := len(member.wounds) - _MOST_WOUNDS) > 0:
                lines[0] = f"{more + 1} older wounds"
            self._wounds[member.id] = tuple(filter(None, lines))
        wounds = self._wounds[member.id] if member.alive else ()
        return MemberView(member, self._last_changes.get(member.id, ()), _notes(member), wounds)

    def _wound_line(self, member: Member, wound: Wound) -> str:
        record = self._campaign.journal.wound(member.id, wound.id)
        words = isolated((record and record.description) or wound.cause)
        return f"{wound.stat.name}: {words}" if words else ""


def _notes(member: Member) -> tuple[Span, ...]:
    if not member.alive:
        return (Span(vocabulary.STATUSES[Status.DEAD], Style.MUTED),)
    lowered = (stat for stat in Stat if member.is_lowered(stat))
    return (
        *([Span("Laid out", Style.ALARM)] if member.laid_out else []),
        *(Span(f"{stat.name} {vocabulary.score(member, stat)}", Style.HARM) for stat in lowered),
        *map(condition_pill, member.conditions),
    )
