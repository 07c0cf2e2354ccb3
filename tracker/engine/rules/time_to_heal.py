"""How long until a member is fit again."""

from enum import Enum
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.model.commands import Night
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.land import Camp
from tracker.engine.model.state import Clock, Member, State
from tracker.engine.rule_numbers import SIXTHS_PER_POINT
from tracker.engine.rules.conditions import ALL_TURNS, a_night, after_time
from tracker.engine.rules.night import is_bed_rest, relief


class Lodging(Enum):
    """A way to rest, as the night that it gives."""

    CAMP = Night(Camp.SHELTERED, rest=True)
    INN = Night(Camp.SECURE, rest=True)
    PHYSICIAN = Night(Camp.SECURE, rest=True, physician=True)


class Fit(NamedTuple):
    """Days of rest until hit points are full, wounds are gone, and conditions have run out.

    The conditions are those with an effect, or in days of bed rest. Nothing is counted that rest
    would never mend.
    """

    hp: int
    wounds: int
    conditions: int

    @property
    def whole(self) -> int:
        return max(self)


def never_heals(member: Member) -> bool:
    """Return whether a member has something to heal, and a condition with no end stops that."""
    is_hurt = member.hp < member.max_hp or bool(member.wounds)
    return is_hurt and any(each.no_healing and not each.clock for each in member.conditions)


def fit_after(member: Member, night: Night, rules: Rules) -> Fit:
    """Count the days of this rest that a member needs, from a morning.

    `night` must be bed rest for them. Those left in town stay where they are.
    """
    timed = [each for each in member.public_conditions if each.clock]
    waits = (
        1 if each.clock is Clock.TURNS else each.left
        for each in timed
        if each.has_effects or each.clock is Clock.REST_DAYS
    )
    conditions = max(waits, default=0)
    if never_heals(member):
        return Fit(0, 0, conditions)
    blocked = _days_blocked(member)
    daily = relief(replace(member, conditions=()), night, rules)
    sixths = member.points_lost * SIXTHS_PER_POINT - (0 if blocked else member.mending)
    hp_days = max(ceil(member.wear / daily.wear), 1 if member.superficial else 0)
    hp, wounds = (days and blocked + days for days in (hp_days, ceil(sixths / daily.sixths)))
    return Fit(hp, wounds, conditions)


def rest_needed(state: State, member: Member, night: Night) -> Fit:
    """Count the days of rest that a member needs. Today's march undoes their mending."""
    return fit_after(_as_rest_begins(state, member, night), night, state.rules)


def fit_on(state: State, member: Member, night: Night) -> Fit:
    """Return the days on whose mornings a member in play is fit, if every night is like `night`.

    After today's march, tonight is no bed rest, but it still gives back what a night there does.
    """
    needed = rest_needed(state, member, night)
    if not state.marched or is_bed_rest(member, _tonight(state, night)):
        return Fit(*(state.day + days for days in needed))
    rested = relief(member, _tonight(state, night), state.rules).given_to(member)
    tomorrow = after_time(replace(rested, mending=0), {**a_night(in_bed=False), **ALL_TURNS})
    later = zip(needed, fit_after(tomorrow, night, state.rules), strict=True)
    return Fit(*(state.day + (1 + days if is_needed else 0) for is_needed, days in later))


def days_to_next_point(state: State, member: Member, night: Night) -> int:
    """Count the days until a wound point heals, for a member who is not kept from ever healing."""
    blocked = _days_blocked(member)
    mending = 0 if blocked else _as_rest_begins(state, member, night).mending
    daily = relief(replace(member, conditions=()), night, state.rules).sixths
    return blocked + ceil((SIXTHS_PER_POINT - mending) / daily)


def party_fit_after(state: State, night: Night) -> Fit:
    """Return the longest wait among those for whom `night` is bed rest."""
    fits = [rest_needed(state, m, night) for m in state.in_play if is_bed_rest(m, night)]
    return Fit(*map(max, zip(Fit(0, 0, 0), *fits, strict=True))) if fits else Fit(0, 0, 0)


def days_until_whole(state: State, night: Night) -> int:
    """Count the days of this rest until the party has no loss or wound left that it can heal.

    It waits for those left in town only once it has nobody of its own to wait for.
    """
    present = replace(state, members=tuple(m for m in state.members if m.with_party))
    return party_fit_after(present, night).whole or party_fit_after(state, night).whole


def _days_blocked(member: Member) -> int:
    return max((each.left for each in member.conditions if each.no_healing), default=0)


def _tonight(state: State, night: Night) -> Night:
    return replace(night, rest=not state.marched)


def _as_rest_begins(state: State, member: Member, night: Night) -> Member:
    """Return the member without any mending that today, as no day in bed, will cost them."""
    loses_today = member.in_play and not is_bed_rest(member, _tonight(state, night))
    return replace(member, mending=0) if loses_today else member
