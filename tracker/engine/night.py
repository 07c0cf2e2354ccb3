"""The night that ends a day."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.commands import Night
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.events import DayEnded
from tracker.engine.hazard import check, hazard
from tracker.engine.land import FAIR, Camp, Condition
from tracker.engine.loss import regain
from tracker.engine.recovery import close_fight, restore
from tracker.engine.settings import Rules
from tracker.engine.state import Fight, Member, State, Status
from tracker.engine.turn import Turn
from tracker.engine.weather import roll_weather, todays_roll
from tracker.engine.wounds import SIXTHS_IN_BED, SIXTHS_WITH_PHYSICIAN, mend


class Relief(NamedTuple):
    """What a night does for one member."""

    superficial: bool = False
    wear: int = 0
    sixths: int = 0

    def given_to(self, member: Member) -> Member:
        superficial = member.superficial if self.superficial else 0
        return regain(member, superficial=superficial, wear=self.wear)


def night_of(member: Member, night: Night) -> Night:
    """The party's night as this member has it."""
    if not member.with_party:
        return Night(Camp.SECURE, rest=True, physician=member.status is Status.IN_CARE)
    rest = (night.rest or member.status is Status.IN_CAMP) and member.id not in night.up
    return replace(night, rest=rest)


def could_be_up(member: Member, night: Night) -> bool:
    """Whether naming them as up would make a difference."""
    return member.with_party and night_of(member, replace(night, up=())).rest


def has_physician(night: Night) -> bool:
    return night.physician and night.camp is Camp.SECURE


def relief(member: Member, night: Night, rules: Rules) -> Relief:
    own = night_of(member, night)
    if own.broken or own.camp is Camp.EXPOSED:
        return Relief()
    secure = own.camp is Camp.SECURE
    mends_wear = secure or own.rest or rules.camp_heals_wear
    in_bed = SIXTHS_WITH_PHYSICIAN if has_physician(own) else SIXTHS_IN_BED
    return Relief(True, max(1, member.level or 0) if mends_wear else 0, in_bed if own.rest else 0)


def left_unhealed(state: State, night: Night) -> list[Member]:
    """The wounded for whom the day that this night ends is no bed rest."""
    return [m for m in state.living if m.wounds and not relief(m, night, state.rules).sixths]


def is_exposed(member: Member, night: Night) -> bool:
    return member.with_party and night.camp is Camp.EXPOSED


def days_out_after(member: Member, night: Night, days_out: int) -> int:
    own = night_of(member, night)
    return 0 if own.camp is Camp.SECURE or own.safe_day else days_out + 1


def known_night_weather(state: State, night: Night) -> Condition | None:
    """Tonight's weather, or None while it has yet to be rolled."""
    if night.weather is not None:
        return night.weather
    if night.roll_weather:
        return None if state.marched else state.weather
    return state.weather if state.marched else FAIR


def pass_night(turn: Turn, night: Night) -> None:
    if night.rest and turn.state.marched:
        raise Refused("A day with a march cannot be a rest day.")
    limits.PLACE.check(night.where)
    close_fight(turn)
    if night.camp is Camp.EXPOSED:
        exposed = [member for member in turn.state.members if is_exposed(member, night)]
        check(turn, exposed, Purpose.NIGHT, partial(hazard, None, _weather(turn, night)))
    for member in turn.state.living:
        given = relief(member, night, turn.state.rules)
        rested = mend(turn, restore(turn, member, given.given_to(member)), given.sixths)
        turn.put(replace(rested, days_out=days_out_after(member, night, member.days_out)))
    turn.update(day=turn.state.day + 1, marched=False, weather=None, fight=Fight.NONE)
    turn.emit(DayEnded())


def _weather(turn: Turn, night: Night) -> Condition:
    if known := known_night_weather(turn.state, night):
        return known
    return roll_weather(turn, Purpose.NIGHT_WEATHER) if turn.state.marched else todays_roll(turn)
