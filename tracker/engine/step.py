"""One gesture of the GM's: one or more entries that are kept, or undone, together."""

from collections.abc import Callable, Iterable, Mapping

from tracker.engine.commands import Command, March, Night, RollWeather
from tracker.engine.dice import Dice, Purpose, RandomDice, Roll
from tracker.engine.play import Entry, play
from tracker.engine.state import State

KeptDice = Mapping[int, tuple[Roll, ...]]
"""By day, the dice of marches and nights that were taken back."""

_KEPT_FOR: dict[type, tuple[Purpose, ...]] = {
    RollWeather: (Purpose.WEATHER,),
    March: (Purpose.WEATHER, Purpose.MARCH),
    Night: (Purpose.WEATHER, Purpose.NIGHT_WEATHER, Purpose.NIGHT),
}
_ALL_ONES = RandomDice(lambda low, _high: low)


class Step:
    def __init__(self, state: State, dice: Dice, kept: KeptDice | None = None) -> None:
        self.state = state
        self.entries: list[Entry] = []
        self._dice = dice
        self._kept = kept or {}

    def play(self, command: Command) -> Entry:
        """A command that changes nothing leaves no entry."""
        purposes = _KEPT_FOR.get(type(command), ())
        kept = [roll for roll in self._kept.get(self.state.day, ()) if roll.purpose in purposes]
        entry = play(self.state, command, self._dice, kept)
        if entry.events:
            self.entries.append(entry)
            self.state = entry.state
        return entry


Plan = Callable[[Step], None]
"""Plays commands on a step, and may look at each result before choosing the next."""


def in_turn(*commands: Command) -> Plan:
    def plan(step: Step) -> None:
        for command in commands:
            step.play(command)

    return plan


def preview(state: State, command: Command) -> Entry:
    """The real command, run and not kept. Whatever depends on dice is only an example."""
    return play(state, command, _ALL_ONES)


def has_kept_dice(kept: KeptDice, state: State) -> bool:
    """Whether what remains of today would use dice that were rolled before."""
    waiting = _KEPT_FOR[Night] if state.marched else _KEPT_FOR[March] + _KEPT_FOR[Night]
    spent = Purpose.WEATHER if state.weather else None
    return any(r.purpose in waiting and r.purpose is not spent for r in kept.get(state.day, ()))


def keep_dice(kept: KeptDice, taken_back: Iterable[Entry]) -> KeptDice:
    days = dict(kept)
    for entry in taken_back:
        if type(entry.command) in _KEPT_FOR and entry.dice:
            rolls = (*days.get(entry.day, ()), *entry.dice)
            days[entry.day] = tuple({(r.purpose, r.member): r for r in rolls}.values())
    return days
