"""A hazard check as a matrix from hit points before to hit points after."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracker.engine.model.house_rules import Rules
from tracker.engine.rule_numbers import HAZARD_DIE
from tracker.engine.rules.hazard import damage_from, dice_for, harm, is_halved

Floats = NDArray[np.float64]

Hazards = tuple[tuple[int, float], ...]
"""Hazard Numbers, each with its chance."""

_LEAST = 1e-80  # the floor for the chance of anything that is possible
_SIZE_STEP = 100  # members of about the same size share a matrix


class CheckMatrix(NamedTuple):
    """The chance of each hit point total after one check, for each total before it.

    `matrix[hp - 1]` gives the chance of each result, from `1 - depth` hit points upwards.
    """

    matrix: Floats
    depth: int  # how many columns stand for 0 hit points or less
    falls: Floats  # by row, the chance of ending at 0 or less

    def standing(self, top: int) -> Floats:
        """Return the part of the matrix in which a member of up to `top` hp does not fall."""
        return self.matrix[:top, self.depth : self.depth + top]


def check_for(hazards: Hazards, rules: Rules, days_out: int, top: int) -> CheckMatrix:
    """Return the cached matrix for one check, large enough for a member of `top` hit points."""
    return _check(hazards, rules, days_out, shared_size(top))


def shared_size(top: int) -> int:
    """Round a maximum up to a matrix size, so that members of about that size share a matrix."""
    return -(-top // _SIZE_STEP) * _SIZE_STEP


def without_underflow(odds: Floats) -> Floats:
    """Raise tiny chances to a floor, so that no product of possible things is rounded to 0."""
    return np.where(odds > 0, np.maximum(odds, _LEAST), 0.0)


def clear_caches() -> None:
    """Free the cached matrices and dice totals."""
    _check.cache_clear()
    _harms.cache_clear()


@lru_cache(maxsize=24)
def _check(hazards: Hazards, rules: Rules, days_out: int, top: int) -> CheckMatrix:
    """Build the matrix for one check, with a row for each total from 1 to `top` hit points."""
    bands = [(dice_for(rules, hp, days_out), is_halved(hp)) for hp in range(1, top + 1)]
    damages = {band: _damage(hazards, *band)[::-1] for band in set(bands)}
    depth = max(len(damages[band]) - hp for hp, band in enumerate(bands, 1))
    matrix = np.zeros((top, depth + top))
    for row, band in enumerate(bands):
        end = depth + row + 1
        matrix[row, end - len(damages[band]) : end] = damages[band]
    return CheckMatrix(matrix, depth, matrix[:, :depth].sum(axis=1))


def _damage(hazards: Hazards, dice: int, halved: bool) -> Floats:
    """Return the chance of each amount of damage from one check, starting at 0."""
    harms = np.dot([chance for _, chance in hazards], [_harms(n, dice) for n, _ in hazards])
    amounts = [damage_from(total, halved) for total in range(len(harms))]
    return np.asarray(np.bincount(amounts, harms), np.float64)


@lru_cache(maxsize=1024)
def _harms(hazard: int, dice: int) -> Floats:
    """Return the chance of each total that the dice deal before any halving, starting at 0."""
    if dice == 1:
        faces = [harm(face, hazard) for face in range(1, HAZARD_DIE + 1)]
        return np.bincount(faces, minlength=HAZARD_DIE + 1) / np.float64(HAZARD_DIE)
    sums = np.convolve(_harms(hazard, dice // 2), _harms(hazard, dice - dice // 2))
    return without_underflow(sums) if HAZARD_DIE**-dice < _LEAST else sums
