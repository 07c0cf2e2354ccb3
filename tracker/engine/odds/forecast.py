"""The odds of a route, and of what remains of today."""

from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.model.day import Day
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.state import Member, State
from tracker.engine.odds.check_matrix import Floats
from tracker.engine.odds.day_groups import group_member_days, group_party_days
from tracker.engine.odds.hp_distribution import HpDistribution
from tracker.engine.odds.member_risk import Chance, chances_to_fall
from tracker.engine.odds.party_risk import Traveller, anyone_falls
from tracker.engine.progress import finish, part_of
from tracker.engine.rule_numbers import HAZARD_DIE
from tracker.engine.rules.checks import checks_ahead, marches, so_far
from tracker.engine.rules.hazard import dice_for

_FALLS_DONE, _MEMBERS_DONE = 0.1, 0.3  # where the first two parts end on the progress bar
_ROUNDING = 1e-12
BAND = 0.1, 0.9  # the percentiles shown as the low and high hit points


class HpBand(NamedTuple):
    """A member's expected hit points, and their hit points at the two percentiles in `BAND`."""

    mean: float
    low: int
    high: int


class Outlook(NamedTuple):
    """One member's chance of being laid out on a route, and their hit points along it."""

    member: Member
    laid_out: Chance
    hp: list[HpBand]  # at the start, then after each night


class Forecast(NamedTuple):
    """The odds of a route: each member's outlook, and the chance that anyone is laid out."""

    days: int
    outlooks: list[Outlook]
    anyone: Chance

    @property
    def by_risk(self) -> list[Outlook]:
        """The outlooks with the likeliest to fall first, and then the weakest on arrival."""
        return sorted(
            self.outlooks,
            key=lambda o: (-o.laid_out.value, not o.laid_out.possible, o.hp[-1].mean),
        )


def forecast(
    state: State, days: Sequence[Day], gear_for_all: bool = False, seed: int = 0
) -> Generator[float, None, Forecast]:
    """Work out the odds of these days for the members who march and are on their feet.

    Yields the share done, often enough to keep a window responsive.
    """
    members = [
        replace(member, gear=member.gear or gear_for_all)
        for member in state.members
        if marches(member) and not member.laid_out
    ]
    road = group_party_days(so_far(state).tomorrow() if state.marched else so_far(state), days)
    party = []
    for member in members:
        party.append((member, list(group_member_days(member, state.rules, road))))
        yield 0
    chances = yield from part_of(chances_to_fall(party, state.rules), 0, _FALLS_DONE)
    travellers = [
        Traveller(
            HpDistribution(member, state.rules), [s for s in own for _ in range(s.days)], chance
        )
        for (member, own), chance in zip(party, chances, strict=True)
    ]
    outlooks = yield from part_of(_outlooks(travellers), _FALLS_DONE, _MEMBERS_DONE)
    anyone = yield from part_of(anyone_falls(travellers, seed), _MEMBERS_DONE, 1)
    return Forecast(len(days), outlooks, anyone)


def fall_chances(state: State, members: Sequence[Member], days: Sequence[Day]) -> list[Chance]:
    """Return each member's chance of being laid out during these days.

    It does not pause, so it suits only a short route. `state` gives the rules and what is known of
    today.
    """
    road = group_party_days(so_far(state), days)
    party = [(member, list(group_member_days(member, state.rules, road))) for member in members]
    return finish(chances_to_fall(party, state.rules))


def risks_today(state: State, today: Day) -> dict[str, Chance]:
    """Return the chance of being laid out in the rest of today, by id, for each member at risk."""
    checks = len(checks_ahead(so_far(state), *today))
    members = [member for member in state.in_play if _could_fall(state, member, checks)]
    chances = zip(members, fall_chances(state, members, [today]), strict=True)
    return {member.id: chance for member, chance in chances if chance.possible}


def _could_fall(state: State, member: Member, checks: int) -> bool:
    """Return whether this many checks could lay the member out if every die dealt six.

    This saves building large matrices for members with too many hit points to be at risk.
    """
    lowest = member.hp
    after_sixes = _after_sixes(state.rules, member.days_out)
    for _check in range(checks):
        if lowest > 0:
            lowest = min(after_sixes[lowest : member.hp + 1])
    return lowest <= 0 < member.hp


@lru_cache(maxsize=limits.MOST_MEMBERS)
def _after_sixes(rules: Rules, days_out: int) -> list[int]:
    """List the hit points left after a check in which every die deals six, by hit points before."""
    return [hp - HAZARD_DIE * dice_for(rules, hp, days_out) for hp in range(limits.MAX_HP.high + 1)]


def _outlooks(party: Sequence[Traveller]) -> Generator[float, None, list[Outlook]]:
    """Return each member's outlook by following their hit points day by day. Yields progress."""
    outlooks = []
    for index, (hit_points, days, chance) in enumerate(party):
        odds = hit_points.start()
        hp = [_band(odds, hit_points.member)]
        for group in days:
            odds = hit_points.after_day(odds, group)
            hp.append(_band(odds, hit_points.member))
            yield index / len(party)
        outlooks.append(Outlook(hit_points.member, chance, hp))
    return outlooks


def _band(odds: Floats, member: Member) -> HpBand:
    """Return the mean and the `BAND` percentiles of a single row of hit point odds."""
    [row] = odds
    lowest = member.max_hp - len(row) + 1
    low, high = row.cumsum().searchsorted([share - _ROUNDING for share in BAND])
    return HpBand(lowest + float(row @ np.arange(len(row))), lowest + int(low), lowest + int(high))
