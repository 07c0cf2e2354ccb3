"""One gesture of the GM's: one or more entries that are kept, or undone, together."""

from collections.abc import Callable, Iterable

from tracker.engine.dice import Dice, Purpose, RandomDice, Roll
from tracker.engine.model.commands import (
    Command,
    March,
    Night,
    ReminderCommand,
    RollWeather,
    SetDay,
)
from tracker.engine.model.state import State
from tracker.engine.model.trips import Day, Trips
from tracker.engine.play import Entry, play
from tracker.engine.progress import Work
from tracker.engine.rules.reminders import moving_to

# Whose dice are kept when they are taken back, and which kept dice each uses.
KEPT_FOR: dict[type[Command], tuple[Purpose, ...]] = {
    RollWeather: (Purpose.WEATHER,),
    March: (Purpose.WEATHER, Purpose.MARCH, Purpose.ENCOUNTER, Purpose.LOST),
    Night: (Purpose.WEATHER, Purpose.NIGHT_WEATHER, Purpose.NIGHT),
}
_ALL_ONES = RandomDice(lambda low, _high: low)
_ALL_HIGHEST = RandomDice(lambda _low, high: high)


class Step:
    def __init__(
        self,
        state: State,
        dice: Dice,
        kept: Callable[[int], Iterable[Roll]] = lambda _day: (),
        reminder_history: Callable[[], Iterable[ReminderCommand]] = tuple,
    ) -> None:
        """`kept` gives a day's dice from marches and nights that were taken back."""
        self.state = state
        self.entries: list[Entry] = []
        # For a step of travel: the trips as they now stand, and the last day that it began.
        self.trips: Trips | None = None
        self.last_day: Day | None = None
        self._dice = dice
        self._kept, self._reminder_history = kept, reminder_history

    def play(self, command: Command, rolled: Iterable[Roll] = ()) -> Entry:
        """A command that changes nothing leaves no entry."""
        if isinstance(command, SetDay):
            own = (e.command for e in self.entries if isinstance(e.command, ReminderCommand))
            command = moving_to(command.day, self.state, [*self._reminder_history(), *own])
        purposes = KEPT_FOR.get(type(command), ())
        todays = self._kept(self.state.day) if purposes else ()
        kept = [roll for roll in todays if roll.purpose in purposes]
        entry = play(self.state, command, self._dice, [*kept, *rolled])
        if entry.events:
            self.entries.append(entry)
            self.state = entry.state
        return entry


Plan = Callable[[Step], Work[None]]
"""Plays commands on a step, and may look at each result before choosing the next.

It yields after each.
"""


def in_turn(*commands: Command) -> Plan:
    def plan(step: Step) -> Work[None]:
        for count, command in enumerate(commands, 1):
            step.play(command)
            yield count / len(commands)

    return plan


def after(commands: Iterable[Command], then: Plan) -> Plan:
    def plan(step: Step) -> Work[None]:
        for command in commands:
            step.play(command)
            yield 0
        yield from then(step)

    return plan


def with_dice(command: Command, rolled: Iterable[Roll]) -> Plan:
    """For a command whose dice were rolled before the GM could finish giving it."""

    def plan(step: Step) -> Work[None]:
        step.play(command, rolled)
        yield 1

    return plan


def preview(state: State, command: Command) -> Entry:
    """The real command, run and not kept. Whatever depends on dice is only an example."""
    return play(state, command, _ALL_ONES)


def preview_at_most(state: State, command: Command) -> Entry:
    """As `preview`, but with every die at its highest face and not its lowest."""
    return play(state, command, _ALL_HIGHEST)


def has_kept_dice(kept: Iterable[Roll], state: State) -> bool:
    """Whether what remains of today would use any of today's `kept` dice."""
    waiting = KEPT_FOR[Night] if state.marched else KEPT_FOR[March] + KEPT_FOR[Night]
    spent = Purpose.WEATHER if state.weather else None
    return any(roll.purpose in waiting and roll.purpose is not spent for roll in kept)


def latest_rolls(rolls: Iterable[Roll]) -> tuple[Roll, ...]:
    """Of one day's rolls, oldest first, those that a later one has not replaced."""
    return tuple({(roll.purpose, roll.member): roll for roll in rolls}.values())
