"""What the players' window shows. It is made from states that have lost their secrets."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.campaign import Campaign
from tracker.campaign.change import Change
from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.history.secrets import state_for_players
from tracker.engine.model.land import TerrainOrWeather
from tracker.engine.model.state import Member, State, Status
from tracker.text import journey
from tracker.text.cards import Card, CardLine, card_line, card_of, scores_of, wound_on_a_card
from tracker.text.dates import capitalised, day_title
from tracker.text.member_facts import hit_point_changes, versions_of_members
from tracker.text.places import place_phrase
from tracker.text.spans import Span, Style

_MOST_WOUNDS = 3


class PlayersView(NamedTuple):
    date: str = ""
    weather: TerrainOrWeather | None = None
    place: str = ""
    food: str = ""
    members: tuple[Card, ...] = ()


class PlayersFeed:
    """Follows a campaign for the players. A step that is all secret changes nothing here."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._state = state_for_players(campaign.state)
        self._last_changes: dict[str, tuple[Span, ...]] = {}  # of today or last night
        # By member id, until their story changes:
        self._wounds: dict[str, list[WoundRecord]] = {}
        self._before_death: dict[str, State] = {}

    def take_in(self, change: Change) -> None:
        before, after = self._state, state_for_players(change.after)
        if after.day != before.day:
            self._last_changes = {}
        for who, lives in versions_of_members(before, change.played, after).items():
            was, now = lives[0], lives[-1]
            # An undo, a correction or a new maximum is no healing: the old figure just goes.
            is_play = change.only_adds and was.max_hp == now.max_hp
            moves = hit_point_changes(lives) if is_play else ()
            if moves or was.hp != now.hp:
                self._last_changes[who] = moves
        for who in change.stories_touched:
            self._wounds.pop(who, None)
            self._before_death.pop(who, None)
        self._state = after

    def view(self) -> PlayersView:
        state = self._state
        return PlayersView(
            day_title(state.day, self._campaign.calendar, year=False),
            state.weather,
            capitalised(place_phrase(state.whereabouts, state.journey.kilometres)),
            journey.food(state),
            tuple(map(self._card, self._shown())),
        )

    def _shown(self) -> list[Member]:
        """List the members who are present, including any who have died today."""
        members = self._state.members
        as_this_morning = replace(self._state, members=tuple(map(self._unless_just_dead, members)))
        shown = {member.id for member in as_this_morning.present}
        return [member for member in members if member.id in shown]

    def _unless_just_dead(self, member: Member) -> Member:
        """Return a member as they were before death, if they died today with the party."""
        if member.alive or member.died_on != self._state.day:
            return member
        if member.id not in self._before_death:
            self._before_death[member.id] = self._campaign.journal.state_before_death(member.id)
        return next((m for m in self._before_death[member.id].present if m.id == member.id), member)

    def _card(self, member: Member) -> Card:
        scores = scores_of(member, self._state.rules.bonus_table) if member.alive else ()
        is_marked = member.status in (Status.IN_CAMP, Status.DEAD)
        card = card_of(member, scores, self._wound_lines(member), with_status=is_marked)
        return card._replace(last_change=self._last_changes.get(member.id, ()))

    def _wound_lines(self, member: Member) -> list[CardLine]:
        wounds = member.wounds if member.alive else ()
        latest = wounds if len(wounds) <= _MOST_WOUNDS else wounds[1 - _MOST_WOUNDS :]
        if member.id not in self._wounds:
            records = (self._campaign.journal.wound(member.id, wound.id) for wound in latest)
            self._wounds[member.id] = list(filter(None, records))
        older = len(wounds) - len(latest)
        today, calendar = self._state.day, self._campaign.calendar
        return [
            *([card_line("bandage", Span(f"{older} older wounds", Style.HARM))] if older else []),
            *(wound_on_a_card(record, today, calendar) for record in self._wounds[member.id]),
        ]
