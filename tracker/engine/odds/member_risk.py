"""Each member's chance of being laid out at any point."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from tracker.engine.model.house_rules import Rules
from tracker.engine.model.state import Member
from tracker.engine.odds.check_matrix import Floats, check_for, kept_possible, shared_size
from tracker.engine.odds.stages import Course, Stage, hp_after_night


class Chance(NamedTuple):
    """A float cannot tell 'never' from 'hardly ever', so that is carried beside it."""

    value: float
    possible: bool
    certain: bool
    approximate: bool = False


class _SharedStage(NamedTuple):
    """A stage without the member, so that those who face the same road share one answer."""

    days: int
    courses: tuple[Course, ...]
    days_out: int
    night: tuple[int, ...] | None


def chances_to_fall(
    party: Sequence[tuple[Member, Sequence[Stage]]], rules: Rules
) -> Generator[float, None, list[Chance]]:
    """Yields the share done."""
    answers: dict[object, Floats] = {}
    chances = []
    for index, (member, stages) in enumerate(party):
        nights = {(s.relief, s.member): s for s in stages}
        totals = {}
        for key, night in nights.items():
            totals[key] = hp_after_night(night, rules, 1)
            yield index / len(party)
        road = tuple(
            _SharedStage(s.days, s.merged, s.days_out, totals[s.relief, s.member]) for s in stages
        )
        size = shared_size(member.max_hp)
        if (road, size) not in answers:
            ends = np.zeros((size, 2))
            ends[:, 1] = 1
            for stage in reversed(road):
                for _ in range(stage.days):
                    ends = _day_before(ends, stage, rules)
                    yield index / len(party)
            answers[road, size] = ends
        falls, stands = answers[road, size][member.hp - 1].tolist()
        chances.append(Chance(min(1.0, falls), possible=falls > 0, certain=stands == 0))
    return chances


def _day_before(ends: Floats, stage: _SharedStage, rules: Rules) -> Floats:
    """`ends[hp - 1]` is the chance, from here on, of falling and of never falling."""
    size = len(ends)
    if stage.night is not None:
        ends = np.concatenate([ends[np.array(stage.night) - 1], ends[len(stage.night) :]])
    before = np.zeros((size, 2))
    for course in stage.courses:
        after = ends
        for hazards in reversed(course.checks):
            check = check_for(hazards, rules, stage.days_out, size)
            after = check.standing(size) @ after
            after[:, 0] += check.falls
        before += course.chance * after
    return kept_possible(before)
