"""The chance that anyone is laid out. Members are independent only once the weather is given."""

from collections.abc import Generator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracker.engine.odds.check_matrix import Floats
from tracker.engine.odds.day_groups import MemberDays
from tracker.engine.odds.hp_distribution import HpDistribution
from tracker.engine.odds.member_risk import Chance

MOST_EXACT_ROLLS = 7
_SAMPLES = 1_000
_SAMPLES_PER_CONTROL = 25
_STANDARD_ERROR = 0.0014  # so that half a percentage point is 3.5 standard errors
_CLOSE_ENOUGH = 0.001
_WORK_PER_SLICE = 30_000_000  # multiplications between one yield and the next

Weathers = NDArray[np.intp]
"""A row for each sequence of weather, and in it the index of each day's weather case."""


class Traveller(NamedTuple):
    """One member's hit point odds, their days ahead, and their own chance of being laid out."""

    hit_points: HpDistribution
    groups: Sequence[MemberDays]  # one for each day
    chance: Chance


def anyone_falls(party: Sequence[Traveller], seed: int) -> Generator[float, None, Chance]:
    """Return the chance that at least one member is laid out.

    It is exact if at most `MOST_EXACT_ROLLS` weather rolls matter, and otherwise an estimate.
    Yields the share done, often enough to keep a window responsive.
    """
    at_risk = [traveller for traveller in party if traveller.chance.possible]
    if not at_risk:
        return Chance(0.0, possible=False, certain=False)
    worst = max((traveller.chance for traveller in at_risk), key=lambda c: (c.certain, c.value))
    if worst.certain or len(at_risk) == 1:
        return worst
    rolls = _rolls_that_matter(at_risk)
    if sum(len(chances) > 1 for chances in rolls) <= MOST_EXACT_ROLLS:
        value = yield from _over_every_weather(at_risk, rolls)
        return Chance(min(1.0, max(worst.value, value)), possible=True, certain=False)
    # The answer lies between the highest member's chance and the sum of all their chances.
    # If those two are close, there is no need to sample.
    low, high = worst.value, min(1.0, sum(traveller.chance.value for traveller in at_risk))
    value = (low + high) / 2
    if high - low > _CLOSE_ENOUGH:
        # Skip those who can hardly fall: they have the most hit points, so they take the longest.
        worth_sampling = [
            each for each in at_risk if each.chance.value > _CLOSE_ENOUGH / 4 / len(at_risk)
        ]
        value = yield from _over_samples(worth_sampling, rolls, seed)
    return Chance(min(high, max(low, value)), possible=True, certain=False, approximate=True)


def _rolls_that_matter(party: Sequence[Traveller]) -> list[list[float]]:
    """List the chance of each weather case, by day.

    A day whose roll changes nobody's checks is given a single case.
    """
    return [
        [case.chance for case in day[0].cases]
        if any(len({case.checks for case in group.cases}) > 1 for group in day)
        else [1.0]
        for day in zip(*(traveller.groups for traveller in party), strict=True)
    ]


def _over_every_weather(
    party: Sequence[Traveller], rolls: list[list[float]]
) -> Generator[float, None, float]:
    """Return the exact chance that anyone falls, by trying every sequence of weather."""
    weathers = np.array(list(product(*(range(len(day)) for day in rolls))), dtype=np.intp)
    chances = np.prod([np.array(day)[weathers[:, i]] for i, day in enumerate(rolls)], axis=0)
    standing = yield from _standing(party, weathers)
    return 1 - float(chances @ standing.prod(axis=1))


def _over_samples(
    party: Sequence[Traveller], rolls: list[list[float]], seed: int
) -> Generator[float, None, float]:
    """Estimate the chance that anyone falls, by sampling weather until the error is small.

    The members' own exact odds serve as control variates, so that fewer samples are needed.
    """
    generator = np.random.default_rng(seed)
    exact = np.array([1 - traveller.chance.value for traveller in party])
    controls = np.argsort(np.abs(exact - 0.5))[: _SAMPLES // _SAMPLES_PER_CONTROL]
    standing = np.empty((0, len(party)))
    while True:
        draws = [np.searchsorted(np.cumsum(day)[:-1], generator.random(_SAMPLES)) for day in rolls]
        standing = np.vstack([standing, (yield from _standing(party, np.column_stack(draws)))])
        nobody_falls = standing.prod(axis=1)
        offsets = (standing - exact)[:, controls]
        # A member whose fall the samples hardly saw would only add noise to the fit.
        offsets = offsets[:, offsets.std(axis=0) > _STANDARD_ERROR]
        terms = np.column_stack([np.ones(len(standing)), offsets])
        fit = np.linalg.lstsq(terms, nobody_falls, rcond=1e-3)[0]
        if (nobody_falls - terms @ fit).std() / len(standing) ** 0.5 <= _STANDARD_ERROR:
            return 1 - float(fit[0])


def _standing(party: Sequence[Traveller], weathers: Weathers) -> Generator[float, None, Floats]:
    """Return each member's chance of never falling, with a row for each sequence of weather."""
    standing = np.empty((len(weathers), len(party)))
    for column, (hit_points, groups, _) in enumerate(party):
        batch = max(1, _WORK_PER_SLICE // hit_points.member.max_hp**2)
        for start in range(0, len(weathers), batch):
            runs = weathers[start : start + batch]
            odds = hit_points.start(len(runs))
            for rolls, group in zip(runs.T, groups, strict=True):
                odds = hit_points.after_night(_in_weathers(hit_points, odds, group, rolls), group)
                yield (column + start / len(weathers)) / len(party)
            standing[start : start + batch, column] = odds.sum(axis=1)
    return standing


def _in_weathers(
    hit_points: HpDistribution, odds: Floats, group: MemberDays, rolls: NDArray[np.intp]
) -> Floats:
    """Return the odds after one day's checks, with each row in its weather from `rolls`."""
    # Most rows have the likeliest weather, so it is cheaper to use it for all and redo the others.
    usual = max(range(len(group.cases)), key=lambda roll: group.cases[roll].chance)
    after = hit_points.after_checks_standing(odds, group, group.cases[usual])
    for roll, case in enumerate(group.cases):
        if case.checks != group.cases[usual].checks:
            rows = np.flatnonzero(rolls == roll)
            after[rows] = hit_points.after_checks_standing(odds[rows], group, case)
    return after
