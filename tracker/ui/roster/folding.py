"""Which of the roster's folds are open, and so which rows it has."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from tracker.engine.model.lineup import RosterGroup, members_by_group, numbered
from tracker.engine.model.state import Member, State


class FoldLine(NamedTuple):
    fold: RosterGroup
    names: tuple[str, ...]
    is_open: bool


class MemberLine(NamedTuple):
    member: Member
    number: int | None  # None inside a fold


class Folding:
    def __init__(self) -> None:
        self._toggled: dict[RosterGroup, bool] = {}
        self._peeking = set[str]()  # ids shown in a closed fold, since they were just named

    def toggle(self, line: FoldLine) -> None:
        self._toggled[line.fold] = not line.is_open
        self._peeking = set()

    def follow(self, before: State, after: State, named: Set[str], selected: Set[str]) -> None:
        """Keep the `named` in view if they were already in a fold. A newcomer to one is hidden."""
        was, now = (
            {m.id for ms in members_by_group(s).values() for m in ms} for s in (before, after)
        )
        self._peeking = (self._peeking & selected | named) & was & now

    def lines(self, state: State) -> Iterator[FoldLine | MemberLine]:
        """Yield the roster's lines. Those in camp or town start unfolded if nobody travels."""
        party = numbered(state)
        yield from (MemberLine(member, number) for number, member in party.items())
        for fold, members in members_by_group(state).items():
            is_open = self._toggled.get(fold, members[0].in_play and not party)
            yield FoldLine(fold, tuple(member.label for member in members), is_open)
            yield from (MemberLine(m, None) for m in members if is_open or m.id in self._peeking)
