"""How long until a member is fit again."""

from enum import Enum
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.model.commands import Night
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.land import Camp
from tracker.engine.model.state import Member, State
from tracker.engine.rule_numbers import SIXTHS_PER_POINT
from tracker.engine.rules.night import Relief, relief


class Lodging(Enum):
    """A way to rest, as the night that it gives."""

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
    """Count the days of this rest that a member needs, from a morning.

    `night` must be bed rest for them. Those left in town stay where they are.
    """
    daily = relief(member, night, rules)
    sixths = member.points_lost * SIXTHS_PER_POINT - member.mending
    hp_days = max(ceil(member.wear / daily.wear), 1 if member.superficial else 0)
    return Fit(hp_days, ceil(sixths / daily.sixths))


def rest_needed(state: State, member: Member, night: Night) -> Fit:
    """Count the days of rest that a member needs. Today's march undoes their mending."""
    return fit_after(_as_rest_begins(state, member, night), night, state.rules)


def fit_on(state: State, member: Member, night: Night) -> Fit:
    """Return the days on whose mornings a member in play is fit, if every night is like `night`.

    After today's march, tonight is no bed rest, but it still gives back what a night there does.
    """
    needed = rest_needed(state, member, night)
    if not state.marched:
        return Fit(*(state.day + days for days in needed))
    tonight = _tonight(state, member, night)
    hp_nights = 1 + fit_after(tonight.given_to(member), night, state.rules).hp
    wound_nights = needed.wounds + (0 if tonight.sixths else 1)
    return Fit(
        state.day + (hp_nights if needed.hp else 0),
        state.day + (wound_nights if needed.wounds else 0),
    )


def days_to_next_point(state: State, member: Member, night: Night) -> int:
    mending = _as_rest_begins(state, member, night).mending
    return ceil((SIXTHS_PER_POINT - mending) / relief(member, night, state.rules).sixths)


def party_fit_after(state: State, night: Night) -> Fit:
    """Return the longest wait among those for whom `night` is bed rest."""
    resting = (m for m in state.in_play if relief(m, night, state.rules).sixths)
    fits = [rest_needed(state, member, night) for member in resting]
    return Fit(max((f.hp for f in fits), default=0), max((f.wounds for f in fits), default=0))


def days_until_whole(state: State, night: Night) -> int:
    """Count the days of this rest until the party has no loss or wound left.

    It waits for those left in town only once it has nobody of its own to wait for.
    """
    present = replace(state, members=tuple(m for m in state.members if m.with_party))
    return party_fit_after(present, night).whole or party_fit_after(state, night).whole


def _tonight(state: State, member: Member, night: Night) -> Relief:
    """Return what tonight would give this member, if it were spent as `night` is."""
    return relief(member, replace(night, rest=not state.marched), state.rules)


def _as_rest_begins(state: State, member: Member, night: Night) -> Member:
    """Return the member without any mending that today, as no day in bed, will cost them."""
    loses_today = member.in_play and not _tonight(state, member, night).sixths
    return replace(member, mending=0) if loses_today else member
