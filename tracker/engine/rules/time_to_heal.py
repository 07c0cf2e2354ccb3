"""How long until a member is fit again."""

from enum import Enum
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.commands import Night
from tracker.engine.house_rules import Rules
from tracker.engine.land import Camp
from tracker.engine.rule_numbers import SIXTHS_PER_POINT
from tracker.engine.rules.night import relief
from tracker.engine.state import Member, State


class Lodging(Enum):
    CAMP = Night(Camp.SHELTERED, rest=True)
    INN = Night(Camp.SECURE, rest=True)
    PHYSICIAN = Night(Camp.SECURE, rest=True, physician=True)


class Fit(NamedTuple):
    """Days of rest until hit points are full, and until wounds are gone."""

    hp: int
    wounds: int

    @property
    def whole(self) -> int:
        return max(self)


def fit_after(member: Member, night: Night, rules: Rules) -> Fit:
    """`night` must be bed rest for this member. Those left in town stay where they are."""
    daily = relief(member, night, rules)
    sixths = member.points_lost * SIXTHS_PER_POINT - member.mending
    hp_days = max(ceil(member.wear / daily.wear), 1 if member.superficial else 0)
    return Fit(hp_days, ceil(sixths / daily.sixths))


def fit_on(state: State, member: Member, night: Night) -> Fit:
    """As the days on whose mornings it is so. A day with a march is no rest for the party."""
    loses_today = state.marched and member.with_party
    fit = fit_after(replace(member, mending=0) if loses_today else member, night, state.rules)
    return Fit(*(state.day + (days and days + loses_today) for days in fit))


def days_to_next_point(member: Member, night: Night, rules: Rules) -> int:
    return ceil((SIXTHS_PER_POINT - member.mending) / relief(member, night, rules).sixths)


def party_fit_after(state: State, night: Night) -> Fit:
    """The longest wait among those for whom `night` is bed rest."""
    rules = state.rules
    fits = [fit_after(m, night, rules) for m in state.in_play if relief(m, night, rules).sixths]
    return Fit(max((f.hp for f in fits), default=0), max((f.wounds for f in fits), default=0))


def days_until_whole(state: State, night: Night) -> int:
    """The party waits for those left in town only once it has nobody of its own to wait for."""
    present = replace(state, members=tuple(m for m in state.members if m.with_party))
    return party_fit_after(present, night).whole or party_fit_after(state, night).whole
