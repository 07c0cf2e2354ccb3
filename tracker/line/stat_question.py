"""Asking where a hit's wound points fall, a point at a time."""

from msgspec.structs import replace

from tracker.engine.errors import Refused
from tracker.engine.model.commands import Hit
from tracker.engine.model.state import Member, Stat, State
from tracker.engine.rules.hits import pickable
from tracker.line.grammar import read_line
from tracker.line.tokens import STATS

_MOST_ASKED = 8  # for one target; the last answer takes every further point
_INITIALS = {stat.value[0]: stat for stat in Stat}

Split = tuple[list[Stat], str]
"""Answers, and the line that follows them."""


class StatQuestion:
    def __init__(self, state: State, hit: Hit, points: dict[str, int]) -> None:
        """Prepare to ask about a hit. `state` is from before it, and `points` are by member id."""
        self._state, self._hit, self._points = state, hit, points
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

    def initials_in(self, typed: str) -> list[Stat]:
        """Return the stats that the text answers, if it is nothing but their initials."""
        stats = [_INITIALS[letter] for letter in typed.casefold() if letter in _INITIALS]
        return stats if len(stats) == len(typed) <= len(self._asked) - len(self._answers) else []

    def readings_of(self, typed: str) -> list[Split]:
        """List each way to take the text: as answers, as the next line, or as both in turn.

        The c of "cor 4" is no answer, since "or 4" is no line.
        """
        splits: list[Split] = [([], typed)]
        first, _, after = typed.partition(" ")
        if first.casefold() in STATS:
            splits.append(([Stat(first.casefold())], after.strip()))
        for count in range(1, min(len(first), _MOST_ASKED) + 1):
            if stats := self.initials_in(typed[:count]):
                splits.append((stats, typed[count:].strip()))
        return [split for split in splits if not split[1] or self._is_a_line(split[1])]

    def _is_a_line(self, text: str) -> bool:
        try:
            read_line(text, self._state)
        except Refused:
            return False
        return True

    def answer(self, stat: Stat) -> None:
        """Place the next point on this stat, unless the member has no such score."""
        if not self.is_answered and stat in pickable(self.member):
            self._answers.append(stat)

    def take_back(self) -> None:
        del self._answers[-1:]

    def hit(self) -> Hit:
        picks: dict[str, tuple[Stat, ...]] = {}
        for (member, _), stat in zip(self._asked, self._answers, strict=True):
            picks[member.id] = (*picks.get(member.id, ()), stat)
        targets = (replace(t, stats=picks.get(t.member, t.stats)) for t in self._hit.targets)
        return replace(self._hit, targets=tuple(targets))
