"""Asking where a hit's wound points fall, a point at a time."""

from msgspec.structs import replace

from tracker.engine.commands import Hit
from tracker.engine.rules.hits import pickable
from tracker.engine.state import Member, Stat, State

_MOST_ASKED = 8  # for one target; the last answer takes every further point
_ANSWERS = {spelling: stat for stat in Stat for spelling in (stat.value, stat.value[0])}


def stat_meant(typed: str) -> Stat | None:
    return _ANSWERS.get(typed.strip().casefold())


class StatQuestion:
    def __init__(self, state: State, hit: Hit, points: dict[str, int]) -> None:
        """`state` is from before the hit, and `points` are by member id."""
        self._hit, self._points = hit, points
        self._asked = [
            (state.member(who), point)
            for who, count in points.items()
            for point in range(1, min(count, _MOST_ASKED) + 1)
        ]
        self._answers: list[Stat] = []

    @property
    def is_answered(self) -> bool:
        return len(self._answers) == len(self._asked)

    @property
    def member(self) -> Member:
        return self._asked[len(self._answers)][0]

    @property
    def text(self) -> str:
        member, point = self._asked[len(self._answers)]
        count = self._points[member.id]
        if count == 1:
            return f"Where is {member.label} wounded?"
        which = f"points {point}–{count}" if point == _MOST_ASKED < count else f"point {point}"
        return f"Where is {member.label} wounded, {which} of {count}?"

    def answer(self, stat: Stat) -> None:
        """A blank score is no answer."""
        if stat in pickable(self.member):
            self._answers.append(stat)

    def take_back(self) -> None:
        del self._answers[-1:]

    def hit(self) -> Hit:
        picks: dict[str, tuple[Stat, ...]] = {}
        for (member, _), stat in zip(self._asked, self._answers, strict=True):
            picks[member.id] = (*picks.get(member.id, ()), stat)
        targets = (replace(t, stats=picks.get(t.member, t.stats)) for t in self._hit.targets)
        return replace(self._hit, targets=tuple(targets))
