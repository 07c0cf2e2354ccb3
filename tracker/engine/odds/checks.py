"""A hazard check as a matrix from hit points before to hit points after."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracker.engine.hazard import SIDES, damage_from, dice_for, harm, is_halved
from tracker.engine.settings import Rules

Floats = NDArray[np.float64]

_LEAST = 1e-100  # a possible result is never rounded to an impossible one
_SIZE_STEP = 100  # members of about the same size share a matrix


class Check(NamedTuple):
    """`matrix[hp - 1]` gives the chance of each result, from `1 - depth` hit points upwards."""

    matrix: Floats
    depth: int

    def standing(self, top: int) -> Floats:
        """The part in which a member of at most `top` hit points stays on their feet."""
        return self.matrix[:top, self.depth : self.depth + top]


def check_for(
    hazards: tuple[tuple[int, float], ...], rules: Rules, days_out: int, top: int
) -> Check:
    """The check against each Hazard Number in `hazards`, weighted by its chance."""
    return _check(hazards, _bands(rules, days_out, -(-top // _SIZE_STEP) * _SIZE_STEP))


def clear_caches() -> None:
    for cached in (_bands, _check, _damage, _harms):
        cached.cache_clear()


@lru_cache(maxsize=512)
def _bands(rules: Rules, days_out: int, top: int) -> tuple[tuple[int, bool], ...]:
    """For each hit point total from 1: how many dice, and whether they are halved."""
    return tuple((dice_for(rules, hp, days_out), is_halved(hp)) for hp in range(1, top + 1))


@lru_cache(maxsize=24)
def _check(hazards: tuple[tuple[int, float], ...], bands: tuple[tuple[int, bool], ...]) -> Check:
    damages = {
        band: np.sum([chance * _damage(number, *band) for number, chance in hazards], axis=0)[::-1]
        for band in set(bands)
    }
    depth = max(len(damages[band]) - hp for hp, band in enumerate(bands, 1))
    matrix = np.zeros((len(bands), depth + len(bands)))
    for row, band in enumerate(bands):
        end = depth + row + 1
        matrix[row, end - len(damages[band]) : end] = damages[band]
    return Check(matrix, depth)


@lru_cache(maxsize=1024)
def _damage(hazard: int, dice: int, halved: bool) -> Floats:
    """The chance of each amount of damage, from 0."""
    harms = _harms(hazard, dice)
    amounts = [damage_from(harms_total, halved) for harms_total in range(len(harms))]
    return np.bincount(amounts, harms).astype(np.float64)


@lru_cache(maxsize=1024)
def _harms(hazard: int, dice: int) -> Floats:
    if dice == 1:
        faces = [harm(face, hazard) for face in range(1, SIDES + 1)]
        return np.bincount(faces, minlength=SIDES + 1) / np.float64(SIDES)
    sums = np.convolve(_harms(hazard, dice // 2), _harms(hazard, dice - dice // 2))
    return np.where(sums > 0, np.maximum(sums, _LEAST), 0.0)
