"""Changing an earlier entry, and playing the later ones again with the dice they had."""

from collections import deque

from tracker.engine.commands import Command, DescribeWound, Hit
from tracker.engine.dice import Dice, Roll
from tracker.engine.errors import Refused
from tracker.engine.events import Wounded
from tracker.engine.hits import on_those_left
from tracker.engine.play import Entry, play
from tracker.indexing import packed
from tracker.reports.labels import step_label
from tracker.storage.codec import Packed
from tracker.storage.journal import Journal

_READ_AHEAD = 100


class Correction:
    """Worked out one entry at a time, so that it can show progress and be dropped at any point."""

    def __init__(
        self, journal: Journal, start: int, command: Command | None, dice: tuple[Roll, ...] | None
    ) -> None:
        """`dice` takes the place of the entry's own record, to mend a mistyped face."""
        original = journal.entry(start)
        self.start = start
        self.removed = None if command else original
        self.total = journal.length - start
        self.label = f"{'correction' if command else 'removal'} of {step_label([original])}"
        self.changes_nothing = command == original.command and dice in (None, original.dice)
        self.state = journal.state_before(start)
        self.played = 0 if command else 1
        self.new: list[Packed] = []
        self.corrected: list[Entry] = []
        self.dropped: list[tuple[Entry, str]] = []  # later entries that no longer apply, and why
        self.new_dice = 0
        self._journal = journal
        self._command = command
        self._dice = original.dice if dice is None else dice
        self._waiting = deque[Entry]()
        # Wounds that the old entries dealt and the new ones do not.
        self._vanished = _wounds_in(original)

    @property
    def done(self) -> bool:
        return self.played == self.total

    def rehearse(self, dice: Dice) -> Entry:
        """The next entry as it now turns out. `dice` gives only those that were never rolled."""
        if self._command and not self.played:
            return play(self.state, self._command, dice, self._dice)
        old = self._next()
        return play(self.state, self._still_possible(old.command), dice, old.dice)

    def advance(self, dice: Dice) -> None:
        """Raises `Refused` only for the corrected entry itself."""
        old = self._next()
        self._vanished |= _wounds_in(old)
        try:
            entry = self.rehearse(dice)
        except Refused as refusal:
            if not self.played:
                raise
            self.dropped.append((old, str(refusal)))
        else:
            if not self.played:
                self.corrected.append(entry)
            elif entry.command != old.command:
                self.dropped.append(
                    (old, "Only in part: a target is now dead or not in the party.")
                )
            self._vanished -= _wounds_in(entry)
            self.state = entry.state
            self.new.append(packed(entry))
            self.new_dice += _dice_in(entry) - _dice_in(old)
        self._waiting.popleft()
        self.played += 1

    def _still_possible(self, command: Command) -> Command:
        if isinstance(command, DescribeWound) and (command.member, command.wound) in self._vanished:
            raise Refused("That wound is no longer dealt.")
        return on_those_left(command, self.state) if isinstance(command, Hit) else command

    def _next(self) -> Entry:
        if not self._waiting:
            position = self.start + self.played
            self._waiting.extend(self._journal.between(position, position + _READ_AHEAD))
        return self._waiting[0]


def _dice_in(entry: Entry) -> int:
    return sum(len(roll.dice) for roll in entry.dice)


def _wounds_in(entry: Entry) -> set[tuple[str, str]]:
    return {(event.member, event.wound.id) for event in entry.events if isinstance(event, Wounded)}
