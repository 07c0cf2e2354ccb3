"""One gesture of the GM's: one or more entries that are kept, or undone, together."""

from collections.abc import Callable, Iterable

from tracker.engine.dice import Dice, Purpose, RandomDice, Roll
from tracker.engine.model.commands import (
    Command,
    March,
    Night,
    PassTime,
    ReminderCommand,
    RollWeather,
    SetDay,
)
from tracker.engine.model.day import Day
from tracker.engine.model.state import State
from tracker.engine.model.trips import Trips
from tracker.engine.play import Entry, play
from tracker.engine.progress import Work
from tracker.engine.rules.reminders import with_reminders_ahead
from tracker.engine.rules.turns import until_the_gm_is_needed

# Whose dice are kept when they are taken back, and which kept dice each uses.
KEPT_FOR: dict[type[Command], tuple[Purpose, ...]] = {
    RollWeather: (Purpose.WEATHER,),
    March: (Purpose.WEATHER, Purpose.MARCH, Purpose.ENCOUNTER, Purpose.LOST),
    Night: (Purpose.WEATHER, Purpose.NIGHT_WEATHER, Purpose.NIGHT, Purpose.ENCOUNTER),
}
_ALL_ONES = RandomDice(lambda low, _high: low)
_ALL_HIGHEST = RandomDice(lambda _low, high: high)


class Step:
    """The entries of one gesture, as they are being played."""

    def __init__(
        self,
        state: State,
        dice: Dice,
        kept: Callable[[int], Iterable[Roll]] = lambda _day: (),
        reminder_history: Callable[[], Iterable[ReminderCommand]] = tuple,
    ) -> None:
        """Start from `state`.

        `kept` gives a day's dice from marches and nights that were taken back, and
        `reminder_history` is read only if the day is set.
        """
        self.state = state
        self.entries: list[Entry] = []
        # For a step of travel: the trips as they now stand, and the last day that it began.
        self.trips: Trips | None = None
        self.last_day: Day | None = None
        self._dice = dice
        self._kept, self._reminder_history = kept, reminder_history

    def play(self, command: Command, rolled: Iterable[Roll] = ()) -> Entry:
        """Play a command, using `rolled` and kept dice before new ones, and return its entry.

        The step keeps that entry only if the command changed something. Turns may stop early.
        """
        if isinstance(command, SetDay):
            own = (e.command for e in self.entries if isinstance(e.command, ReminderCommand))
            command = with_reminders_ahead(command, self.state, [*self._reminder_history(), *own])
        elif isinstance(command, PassTime):
            command = until_the_gm_is_needed(command, self.state)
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
    """Return a plan that plays these commands one after another."""

    def plan(step: Step) -> Work[None]:
        for count, command in enumerate(commands, 1):
            step.play(command)
            yield count / len(commands)

    return plan


def after(commands: Iterable[Command], then: Plan) -> Plan:
    """Return a plan that plays these commands, and `then` another plan."""

    def plan(step: Step) -> Work[None]:
        for command in commands:
            step.play(command)
            yield 0
        yield from then(step)

    return plan


def with_dice(command: Command, rolled: Iterable[Roll]) -> Plan:
    """Return a plan for a command whose dice were rolled before the GM had finished it."""

    def plan(step: Step) -> Work[None]:
        step.play(command, rolled)
        yield 1

    return plan


def preview(state: State, command: Command) -> Entry:
    """Play a command with every die at 1, and keep nothing."""
    return play(state, command, _ALL_ONES)


def preview_at_most(state: State, command: Command) -> Entry:
    """Play a command with every die at its highest face, and keep nothing."""
    return play(state, command, _ALL_HIGHEST)


def has_kept_dice(kept: Iterable[Roll], state: State) -> bool:
    """Return whether what remains of today would use any of today's `kept` dice."""
    spent = KEPT_FOR[March] if state.marched else KEPT_FOR[RollWeather] if state.weather else ()
    waiting = {*KEPT_FOR[March], *KEPT_FOR[Night]} - set(spent)
    return any(roll.purpose in waiting for roll in kept)


def latest_rolls(rolls: Iterable[Roll]) -> tuple[Roll, ...]:
    """Return a day's rolls, given oldest first, without any that a later roll has replaced."""
    return tuple({(roll.purpose, roll.member): roll for roll in rolls}.values())
