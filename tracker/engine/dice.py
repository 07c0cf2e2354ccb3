"""How the engine asks for dice, and the sources that answer."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple, Protocol

from msgspec import Struct


class Purpose(StrEnum):
    WEATHER = "weather"
    MARCH = "march"
    NIGHT_WEATHER = "night_weather"
    NIGHT = "night"
    STAT = "stat"
    BREATH = "breath"
    FIRST_AID = "first_aid"
    DRINK = "drink"
    DAMAGE = "damage"
    HEALING = "healing"
    HIT_POINTS = "hit_points"
    ENCOUNTER = "encounter"
    LOST = "lost"
    RATIONS = "rations"
    DURATION = "duration"
    DRAIN = "drain"


class Die(Struct, frozen=True, array_like=True, gc=False):
    face: int
    typed: bool = False


Faces = tuple[Die, ...]
_rolled = cache(Die)  # a long march may roll millions
_Key = tuple[Purpose, str, int]


def total(dice: Faces) -> int:
    return sum(die.face for die in dice)


class Ask(NamedTuple):
    """A request for dice. `member` is blank when they are the whole party's."""

    day: int
    purpose: Purpose
    member: str
    sides: int
    number: int = 1
    meaning: str = ""

    @property
    def key(self) -> _Key:
        return self.purpose, self.member, self.sides


class Roll(Struct, frozen=True, array_like=True, gc=False):
    """Dice on record for one member and purpose."""

    purpose: Purpose
    member: str
    sides: int
    dice: Faces


class Dice(Protocol):
    def roll(self, asks: Sequence[Ask]) -> list[Faces]:
        """Answer asks that do not depend on each other, so a table can roll them at once."""


class RandomDice:
    """Dice that the program rolls."""

    def __init__(self, randint: Callable[[int, int], int]) -> None:
        self._randint = randint

    def roll(self, asks: Sequence[Ask]) -> list[Faces]:
        return [
            tuple(_rolled(self._randint(1, ask.sides)) for _ in range(ask.number)) for ask in asks
        ]


class DiceNeeded(Exception):
    """Raised when the players have yet to roll the dice that were asked for."""

    def __init__(self, asks: Sequence[Ask]) -> None:
        super().__init__()
        self.asks = asks


class TableDice:
    """Dice whose faces the GM typed, in the order asked. `rest` rolls any that are missing."""

    def __init__(
        self, rounds: Iterable[Sequence[Sequence[int]]] = (), rest: Dice | None = None
    ) -> None:
        self._rounds = iter(rounds)
        self._rest = rest
        self.rolls_the_rest = rest is not None

    def roll(self, asks: Sequence[Ask]) -> list[Faces]:
        faces = next(self._rounds, [()] * len(asks))
        typed = [tuple(Die(face, typed=True) for face in row) for row in faces]
        blanks = [
            ask._replace(number=ask.number - len(row)) for ask, row in zip(asks, typed, strict=True)
        ]
        if not any(blank.number for blank in blanks):
            return typed
        if self._rest is None:
            raise DiceNeeded(asks)
        return [row + more for row, more in zip(typed, self._rest.roll(blanks), strict=True)]


class RecordedDice:
    """Dice that give the recorded rolls first, and add each new roll to the record."""

    def __init__(self, record: Iterable[Roll], fresh: Dice) -> None:
        self._known = {(roll.purpose, roll.member, roll.sides): roll.dice for roll in record}
        self._used = Counter[_Key]()
        self._fresh = fresh

    @property
    def record(self) -> tuple[Roll, ...]:
        """All the dice, with any that went unused, since another correction may want them."""
        return tuple(Roll(*key, dice) for key, dice in self._known.items())

    def roll(self, asks: Sequence[Ask]) -> list[Faces]:
        short = [ask._replace(number=lack) for ask in asks if (lack := self._lack(ask)) > 0]
        if short:
            for ask, dice in zip(short, self._fresh.roll(short), strict=True):
                self._known[ask.key] = self._known.get(ask.key, ()) + dice
        return [self._take(ask) for ask in asks]

    def _lack(self, ask: Ask) -> int:
        """Return how many more dice this request needs than the record has left."""
        return self._used[ask.key] + ask.number - len(self._known.get(ask.key, ()))

    def _take(self, ask: Ask) -> Faces:
        start = self._used[ask.key]
        self._used[ask.key] += ask.number
        return self._known[ask.key][start : start + ask.number]
