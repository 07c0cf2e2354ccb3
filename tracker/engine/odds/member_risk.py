"""Each member's chance of being laid out at any point."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from tracker.engine.model.house_rules import Rules
from tracker.engine.model.state import Member
from tracker.engine.odds.check_matrix import Floats, check_for, shared_size, without_underflow
from tracker.engine.odds.day_groups import MemberDays, WeatherCase, hp_after_night


class Chance(NamedTuple):
    """A probability, with whether the thing is possible at all and whether it is certain.

    Those are kept beside the value, because a float cannot tell 'never' from 'hardly ever'.
    """

    value: float
    possible: bool
    certain: bool
    approximate: bool = False


class _SharedDays(NamedTuple):
    """A `MemberDays` without its member, so that those who face the same days share an answer."""

    days: int
    cases: tuple[WeatherCase, ...]
    days_out: int
    night: tuple[int, ...] | None  # as `hp_after_night` gives it, from 1 hp


def chances_to_fall(
    party: Sequence[tuple[Member, Sequence[MemberDays]]], rules: Rules
) -> Generator[float, None, list[Chance]]:
    """Return each member's chance of being laid out at some point in their days. Yields progress.

    It works backwards from the last day, which gives the answer for every starting total at once.
    """
    answers: dict[object, Floats] = {}
    chances = []
    for index, (member, groups) in enumerate(party):
        nights = {(s.relief, s.member): s for s in groups}
        totals = {}
        for key, night in nights.items():
            totals[key] = hp_after_night(night, rules, 1)
            yield index / len(party)
        road = tuple(
            _SharedDays(s.days, s.merged, s.days_out, totals[s.relief, s.member]) for s in groups
        )
        size = shared_size(member.max_hp)
        if (road, size) not in answers:
            ends = np.zeros((size, 2))
            ends[:, 1] = 1
            for group in reversed(road):
                for _ in range(group.days):
                    ends = _day_before(ends, group, rules)
                    yield index / len(party)
            answers[road, size] = ends
        falls, stands = answers[road, size][member.hp - 1].tolist()
        chances.append(Chance(min(1.0, falls), possible=falls > 0, certain=stands == 0))
    return chances


def _day_before(ends: Floats, group: _SharedDays, rules: Rules) -> Floats:
    """Return the chances in `ends` as they stand one day earlier.

    `ends[hp - 1]` holds two chances from that point on: of falling, and of never falling.
    """
    size = len(ends)
    if group.night is not None:
        ends = np.concatenate([ends[np.array(group.night) - 1], ends[len(group.night) :]])
    before = np.zeros((size, 2))
    for case in group.cases:
        after = ends
        for hazards in reversed(case.checks):
            check = check_for(hazards, rules, group.days_out, size)
            after = check.standing(size) @ after
            after[:, 0] += check.falls
        before += case.chance * after
    return without_underflow(before)
