"""How the odds of one member's hit points change with each check and each night."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from tracker.engine.model.house_rules import Rules
from tracker.engine.model.state import Member
from tracker.engine.odds.check_matrix import CheckMatrix, Floats, Hazards, check_for
from tracker.engine.odds.day_groups import MemberDays, WeatherCase, hp_after_night


class HpDistribution:
    """Works out rows of odds over the hit points of a member who starts on their feet.

    A row's last column is the maximum. Rows for `after_checks_standing` begin at 1 hp, and whoever
    falls drops out of them. A row for `after_checks` reaches as far below that as it has to.
    """

    def __init__(self, member: Member, rules: Rules) -> None:
        self.member = member
        self._rules = rules
        self._nights: dict[object, NDArray[np.intp] | None] = {}

    def start(self, rows: int = 1) -> Floats:
        """Return rows of odds in which the member is certain to have their present hit points."""
        odds = np.zeros((rows, self.member.max_hp))
        odds[:, self.member.hp - 1] = 1
        return odds

    def after_checks_standing(self, odds: Floats, group: MemberDays, case: WeatherCase) -> Floats:
        """Return the odds after a day's checks in one weather, dropping the chance of a fall.

        The night's recovery is not included: `after_night` completes the day.
        """
        for hazards in case.checks:
            odds = odds @ self._check(group, hazards).standing(self.member.max_hp)
        return odds

    def after_checks(self, odds: Floats, group: MemberDays, case: WeatherCase) -> Floats:
        """Return the odds after a day's checks in one weather, keeping totals of 0 or less.

        A member who is laid out is carried, and takes no more checks.
        """
        top = self.member.max_hp
        for hazards in case.checks:
            check = self._check(group, hazards)
            checked = odds[:, -top:] @ check.matrix[:top, : check.depth + top]
            carried = odds.copy()
            carried[:, -top:] = 0
            odds = _added(checked, carried)
        return odds

    def after_day(self, odds: Floats, group: MemberDays) -> Floats:
        """Return the odds after a whole day and night, over every weather, keeping the fallen."""
        shares = (case.chance * self.after_checks(odds, group, case) for case in group.merged)
        return self.after_night(reduce(_added, shares), group)

    def after_night(self, odds: Floats, group: MemberDays) -> Floats:
        """Return the odds after the night's recovery."""
        rows, width = odds.shape
        key = (group.relief, group.member.wear, group.member.superficial, width)
        if key not in self._nights:
            self._nights[key] = self._night(group, width)
        columns = self._nights[key]
        if columns is None:
            return odds
        cells = (columns + width * np.arange(rows)[:, None]).ravel()
        return np.bincount(cells, odds.ravel(), odds.size).reshape(odds.shape).astype(np.float64)

    def _night(self, group: MemberDays, width: int) -> NDArray[np.intp] | None:
        """Return the column to which the night moves each column, or None if it moves none."""
        lowest = self.member.max_hp - width + 1
        totals = hp_after_night(group, self._rules, lowest)
        return None if totals is None else np.array(totals, dtype=np.intp) - lowest

    def _check(self, group: MemberDays, hazards: Hazards) -> CheckMatrix:
        """Return the matrix for one of this member's checks on such a day."""
        return check_for(hazards, self._rules, group.days_out, self.member.max_hp)


def _added(one: Floats, other: Floats) -> Floats:
    """Add two sets of rows that end at the same hit point total but may differ in width."""
    wide, narrow = (one, other) if one.shape[1] >= other.shape[1] else (other, one)
    total = wide.copy()
    total[:, -narrow.shape[1] :] += narrow
    return total
