"""Carrying one member's odds through their stages."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from tracker.engine.model.house_rules import Rules
from tracker.engine.model.state import Member
from tracker.engine.odds.check_matrix import CheckMatrix, Floats, Hazards, check_for
from tracker.engine.odds.stages import Course, Stage, hp_after_night


class HpDistribution:
    """Rows of odds over the hit points of a member who is on their feet at the start.

    A row's last column is the maximum. Rows for `stand` begin at 1 hp, and whoever falls drops
    out of them; a row for `press_on` reaches as far below that as it has to.
    """

    def __init__(self, member: Member, rules: Rules) -> None:
        self.member = member
        self._rules = rules
        self._nights: dict[object, NDArray[np.intp] | None] = {}

    def start(self, rows: int = 1) -> Floats:
        odds = np.zeros((rows, self.member.max_hp))
        odds[:, self.member.hp - 1] = 1
        return odds

    def stand(self, odds: Floats, stage: Stage, course: Course) -> Floats:
        """The course's checks alone. `rest` completes the day."""
        for hazards in course.checks:
            odds = odds @ self._check(stage, hazards).standing(self.member.max_hp)
        return odds

    def press_on(self, odds: Floats, stage: Stage, course: Course) -> Floats:
        top = self.member.max_hp
        for hazards in course.checks:
            check = self._check(stage, hazards)
            checked = odds[:, -top:] @ check.matrix[:top, : check.depth + top]
            carried = odds.copy()
            carried[:, -top:] = 0
            odds = _added(checked, carried)
        return odds

    def day(self, odds: Floats, stage: Stage) -> Floats:
        """A whole day of pressing on, over every weather."""
        shares = (course.chance * self.press_on(odds, stage, course) for course in stage.merged)
        return self.rest(reduce(_added, shares), stage)

    def rest(self, odds: Floats, stage: Stage) -> Floats:
        rows, width = odds.shape
        key = (stage.relief, stage.member.wear, stage.member.superficial, width)
        if key not in self._nights:
            self._nights[key] = self._night(stage, width)
        columns = self._nights[key]
        if columns is None:
            return odds
        cells = (columns + width * np.arange(rows)[:, None]).ravel()
        return np.bincount(cells, odds.ravel(), odds.size).reshape(odds.shape).astype(np.float64)

    def _night(self, stage: Stage, width: int) -> NDArray[np.intp] | None:
        """The column to which the night moves each column, or None if it moves none."""
        lowest = self.member.max_hp - width + 1
        totals = hp_after_night(stage, self._rules, lowest)
        return None if totals is None else np.array(totals, dtype=np.intp) - lowest

    def _check(self, stage: Stage, hazards: Hazards) -> CheckMatrix:
        return check_for(hazards, self._rules, stage.days_out, self.member.max_hp)


def _added(one: Floats, other: Floats) -> Floats:
    """The sum of rows that end at the same hit point total."""
    wide, narrow = (one, other) if one.shape[1] >= other.shape[1] else (other, one)
    total = wide.copy()
    total[:, -narrow.shape[1] :] += narrow
    return total
