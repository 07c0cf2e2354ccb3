"""The odds of a route, and of what remains of today."""

from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from tracker.engine.march import marches
from tracker.engine.odds.anyone import Traveller, anyone_falls
from tracker.engine.odds.checks import Floats
from tracker.engine.odds.stages import stages
from tracker.engine.odds.walk import Chance, Fall, Walk
from tracker.engine.routes import Route
from tracker.engine.state import Member, State
from tracker.engine.travel import Day

_MEMBERS_SHARE = 0.3  # of the progress bar
_ROUNDING = 1e-12


class Spread(NamedTuple):
    """Hit points: expected, and the 10th and 90th percentiles."""

    mean: float
    low: int
    high: int


class Outlook(NamedTuple):
    member: Member
    laid_out: Chance
    hp: list[Spread]  # at the start, then after each night


class Forecast(NamedTuple):
    days: int
    outlooks: list[Outlook]
    anyone: Chance


def forecast(state: State, route: Route, seed: int = 0) -> Generator[float, None, Forecast]:
    """Yields the share done, often enough to keep a window alive."""
    days = route.days()
    if state.marched:
        state = replace(state, marched=False, weather=None)
    members = [
        replace(member, gear=member.gear or route.gear_for_all)
        for member in state.members
        if marches(member) and not member.laid_out
    ]
    party, outlooks = [], []
    for index, member in enumerate(members):
        walk, road = Walk(member, state.rules), list(stages(state, member, days))
        fall, odds = Fall(walk), walk.start()
        hp = [_spread(odds, member)]
        for day, stage in enumerate(road):
            fall.add(stage)
            odds = walk.day(odds, stage, walk.press_on)
            hp.append(_spread(odds, member))
            yield _MEMBERS_SHARE * (index + day / len(days)) / len(members)
        party.append(Traveller(walk, road, fall.chance))
        outlooks.append(Outlook(member, fall.chance, hp))
    job = anyone_falls(party, seed)
    try:
        while True:
            yield _MEMBERS_SHARE + (1 - _MEMBERS_SHARE) * next(job)
    except StopIteration as done:
        return Forecast(len(days), outlooks, done.value)


def chance_to_fall(state: State, member: Member, days: Sequence[Day]) -> Chance:
    return Fall(Walk(member, state.rules)).through(stages(state, member, days))


def risks_today(state: State, today: Day) -> dict[str, Chance]:
    """By member id, for those who could be laid out by what remains of today."""
    setting = State(rules=state.rules, marched=state.marched, weather=state.weather)
    chances = {m.id: _risk(setting, m, today) for m in state.living if not m.laid_out}
    return {member_id: chance for member_id, chance in chances.items() if chance.possible}


@lru_cache(maxsize=256)
def _risk(setting: State, member: Member, today: Day) -> Chance:
    return chance_to_fall(setting, member, [today])


def _spread(odds: Floats, member: Member) -> Spread:
    [row] = odds
    lowest = member.max_hp - len(row) + 1
    low, high = row.cumsum().searchsorted((0.1 - _ROUNDING, 0.9 - _ROUNDING))
    return Spread(lowest + float(row @ np.arange(len(row))), lowest + int(low), lowest + int(high))
