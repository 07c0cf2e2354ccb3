"""Carrying one member's odds through their stages."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracker.engine.odds.checks import Check, Floats, check_for
from tracker.engine.odds.stages import Course, Hazards, Stage, hp_after_night
from tracker.engine.settings import Rules
from tracker.engine.state import Member


class Chance(NamedTuple):
    """A float cannot tell 'never' from 'hardly ever', so that is carried beside it."""

    value: float
    possible: bool
    certain: bool
    approximate: bool = False


class Walk:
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

    def day(
        self, odds: Floats, stage: Stage, move: Callable[[Floats, Stage, Course], Floats]
    ) -> Floats:
        """A whole day, over every sky."""
        first, *others = stage.merged
        after = move(odds, stage, first)
        if others:
            after = first.chance * after
            for course in others:
                after = _added(after, course.chance * move(odds, stage, course))
        return self.rest(after, stage)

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
        columns = np.array(hp_after_night(stage, self._rules, lowest), dtype=np.intp) - lowest
        reachable = max(0, stage.member.hp - lowest + 1)
        return None if (columns[:reachable] == np.arange(reachable)).all() else columns

    def _check(self, stage: Stage, hazards: Hazards) -> Check:
        return check_for(hazards, self._rules, stage.days_out, self.member.max_hp)


class Fall:
    """A member's chance of being laid out at any point, worked out a day at a time."""

    def __init__(self, walk: Walk) -> None:
        self._walk = walk
        self._odds = walk.start(2)  # the second row only marks what can be reached
        self._possible = False

    def add(self, stage: Stage) -> None:
        self._possible = self._possible or self._can_fall(stage)
        self._odds = self._walk.day(self._odds, stage, self._walk.stand)
        self._odds[1] = self._odds[1] > 0

    def through(self, stages: Iterable[Stage]) -> Chance:
        for stage in stages:
            self.add(stage)
        return self.chance

    @property
    def chance(self) -> Chance:
        value = min(1.0, max(0.0, 1 - float(self._odds[0].sum()))) if self._possible else 0.0
        return Chance(value, self._possible, certain=not self._odds[1].any())

    def _can_fall(self, stage: Stage) -> bool:
        walk, reached = self._walk, self._odds[1:]
        return any(
            walk.press_on(reached, stage, course)[:, : -walk.member.max_hp].any()
            for course in stage.merged
        )


def _added(one: Floats, other: Floats) -> Floats:
    """The sum of rows that end at the same hit point total."""
    wide, narrow = (one, other) if one.shape[1] >= other.shape[1] else (other, one)
    total = wide.copy()
    total[:, -narrow.shape[1] :] += narrow
    return total
