"""Changing an earlier entry, and playing later ones again for as long as it makes a difference."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from tracker.campaign.evenings import in_its_evening, opens_with_play
from tracker.campaign.indexing import packed_in_place_of
from tracker.engine.dice import Dice, Purpose, Roll, TableDice
from tracker.engine.errors import Refused
from tracker.engine.history.secrets import is_secret
from tracker.engine.model.calendar import Calendar, season_on
from tracker.engine.model.commands import (
    Command,
    DescribeWound,
    March,
    Night,
    ReminderCommand,
    SetDay,
)
from tracker.engine.model.events import Died, SecretCheckRolled, WeatherRolled, Wounded
from tracker.engine.model.land import TerrainOrWeather
from tracker.engine.model.state import Member, State, Wound
from tracker.engine.model.trips import Trips
from tracker.engine.play import Entry, play
from tracker.engine.progress import Work
from tracker.engine.replay import ConditionRenames, as_meant, in_season, on_those_left
from tracker.engine.rules.reminders import with_reminders_ahead
from tracker.storage.codec import Packed
from tracker.storage.journal import Journal, Placed
from tracker.text.undo_labels import step_label

AskForDice = Callable[[Callable[[Dice], object], State], Dice | None]


class Correction:
    """A change to an earlier entry, with the replay of the later ones that it affects.

    It is worked out one entry at a time, so that it can show progress and be dropped at any point.
    """

    def __init__(
        self,
        journal: Journal,
        calendar: Calendar | None,
        trips: Trips,
        start: int,
        command: Command | None,
        dice: tuple[Roll, ...] | None,
    ) -> None:
        """Begin to replace the entry at `start` with `command`, or to remove it for None.

        `dice` takes the place of the entry's own record, to mend a mistyped face.
        """
        original = journal.entry(start)
        self.removed = None if command else original
        self.label = step_label([original]).prefixed("correction of" if command else "removal of")
        self.changes_nothing = command == original.command and dice in (None, original.dice)
        self.state = journal.state_before(start)  # as the replay has it so far
        self.patch: dict[int, Packed | None] = {}
        self.corrected: list[Entry] = []
        self.dropped: list[tuple[Entry, str]] = []  # later entries that no longer apply, and why
        self.changed_checks: list[
            tuple[int, Purpose, bool]
        ] = []  # by day, dice that now fall otherwise
        # By day, rolled weather as it was and as it is in the season that the day has moved to.
        self.weather_changes: list[tuple[int, TerrainOrWeather, TerrainOrWeather]] = []
        self.die_standing: list[Member] = []  # who were laid out when they died, and now are not
        self.replayed = self.new_dice = 0
        self._journal, self._calendar, self._trips = journal, calendar, trips
        self._old_state = self.state  # before the entry that is being replayed, as it first was
        self._start, self._end = start, journal.end
        self._command = command
        self._dice = original.dice if dice is None else dice
        self._later: Iterator[Placed] = journal.read(start + 1, self._end)
        self._position, self._old = start, original
        # By member and id, wounds that the old entries dealt and the new ones do not.
        self._vanished = _wounds_in(original)
        self._lost_opener: Entry | None = None  # of an evening, until another takes its place
        self._reminders_replayed: list[ReminderCommand] = []
        self._renames = ConditionRenames()
        self._must_reach = start  # a position, even if the party is as it was before then
        if command is None:
            self._drop()

    @property
    def done(self) -> bool:
        return self._position == self._end

    @property
    def night_taken_back(self) -> Night | None:
        """The night that is removed, if it now lies ahead again."""
        removed = self.removed
        if removed and isinstance(removed.command, Night) and removed.day == self.state.day:
            return removed.command
        return None

    def rehearse(self, dice: Dice) -> Entry:
        """Return the next entry as it now turns out. `dice` gives only those never rolled."""
        if self._command and not self.patch:
            return play(self.state, self._on_its_new_day(self._command), dice, self._dice)
        command = self._on_its_new_day(self._still_possible(self._old.command))
        return play(self.state, command, dice, self._old.dice)

    def advance(self, dice: Dice) -> None:
        """Replay the next entry, or drop it if the rules no longer allow it.

        Raises `Refused` only for the corrected entry itself.
        """
        old, is_first = self._old, not self.patch
        self._vanished |= _wounds_in(old)
        try:
            entry = self.rehearse(dice)
        except Refused as refusal:
            if is_first:
                raise
            self.dropped.append((old, str(refusal)))
            self._drop()
            return
        if is_secret(entry):  # an evening must not hang on a secret
            entry = in_its_evening(entry, old, None)
        else:
            entry, self._lost_opener = in_its_evening(entry, old, self._lost_opener), None
        if is_first:
            self.corrected.append(entry)
        else:
            self.replayed += 1
            if on_those_left(old.command, self.state) != old.command:
                self.dropped.append(
                    (old, "Only in part: it no longer reaches everyone that it named.")
                )
            self.die_standing += _no_longer_down(entry, self._old_state, self.state)
        for key in _wounds_in(entry):
            self._vanished.pop(key, None)
        self._compare_secret_checks(old, entry)
        self._compare_weather(old, entry)
        self._follow_reminders(old, entry)
        self._renames.note(old, entry)
        self.state = entry.state
        self.new_dice += _dice_in(entry) - _dice_in(old)
        self._move_on(packed_in_place_of(old, entry))

    def replay(self, ours: Dice, ask: AskForDice) -> Work[bool]:
        """Replay to the end, asking for dice that were never rolled. False if the GM gives up."""
        asking = True
        while not self.done:
            dice: Dice | None = ours
            if asking:
                with suppress(Refused):  # `advance` lists it as no longer applying
                    dice = ask(self.rehearse, self.state)
            if dice is None:
                return False
            asking = asking and not (isinstance(dice, TableDice) and dice.rolls_the_rest)
            self.advance(dice)
            yield (self._position - self._start) / (self._end - self._start)
        return True

    def _drop(self) -> None:
        if opens_with_play(self._old):
            self._lost_opener = self._old
        self._compare_secret_checks(self._old, None)
        self._follow_reminders(self._old, None)
        self._renames.note(self._old, None)
        self._move_on(None)

    def _compare_secret_checks(self, old: Entry, new: Entry | None) -> None:
        was, now = _checks_that_came_up(old), _checks_that_came_up(new) if new else set()
        self.changed_checks += [((new or old).day, each, each in now) for each in sorted(was ^ now)]

    def _compare_weather(self, old: Entry, new: Entry) -> None:
        if new.day != old.day:
            pairs = zip(_rolled_weather(old), _rolled_weather(new), strict=False)
            self.weather_changes += [(new.day, was, now) for was, now in pairs if was != now]

    def _follow_reminders(self, old: Entry, new: Entry | None) -> None:
        """Note a replayed reminder. If it has changed, a later change of day may bring it back."""
        if new and isinstance(new.command, ReminderCommand):
            self._reminders_replayed.append(new.command)
        if isinstance(old.command, ReminderCommand) and (not new or new.command != old.command):
            self._must_reach = self._journal.last_position_of(SetDay) or 0

    def _move_on(self, new: Packed | None) -> None:
        self.patch[self._position], self._old_state = new, self._old.state
        has_more_to_do = self._lost_opener or self._position < self._must_reach
        if self.state == self._old.state and not has_more_to_do:
            self._skip_the_rest()
        else:
            self._position, self._old = next(self._later, (self._end, self._old))

    def _skip_the_rest(self) -> None:
        """End the replay, since the party is as it was and the later entries stand.

        Only descriptions of a wound that is no longer dealt are dropped.
        """
        for key, wound in self._vanished.items():
            for position, entry in self._journal.descriptions(*key):
                if position > self._position:
                    self.patch[position] = None
                    self.dropped.append((entry, _no_longer_dealt(wound)))
        self._position, self.state = self._end, self._journal.state_before(self._end)

    def _on_its_new_day(self, command: Command) -> Command:
        """Return the command with what it takes from the day on which it now falls."""
        if isinstance(command, SetDay):
            history = [*self._journal.reminder_history(self._start), *self._reminders_replayed]
            return with_reminders_ahead(command, self.state, history)
        if self.state.day == self._old.day:
            return command
        return in_season(command, season_on(self._calendar, self.state.day))

    def _still_possible(self, command: Command) -> Command:
        """Return the command for the members who are left, or the day of its trip that is next.

        Raises `Refused` if it describes a wound that is no longer dealt.
        """
        if isinstance(command, DescribeWound) and (
            wound := self._vanished.get((command.member, command.wound))
        ):
            raise Refused(_no_longer_dealt(wound))
        if isinstance(command, March):
            return self._trips.march_to_replay(command, self._old_state, self.state)
        meant = as_meant(self._renames.applied_to(self._old, command), self._old_state, self.state)
        return on_those_left(meant, self.state)


def _no_longer_dealt(wound: Wound) -> str:
    return f"The {wound.stat.name} wound that this describes is no longer dealt."


def _no_longer_down(entry: Entry, was: State, now: State) -> list[Member]:
    """List the members who die in an entry, and were laid out in `was` but are not `now`."""
    dead = {event.member for event in entry.events if isinstance(event, Died)}
    down = {member.id for member in was.members if member.id in dead and member.laid_out}
    return [member for member in now.members if member.id in down and not member.laid_out]


def _checks_that_came_up(entry: Entry) -> set[Purpose]:
    return {e.purpose for e in entry.events if isinstance(e, SecretCheckRolled) and e.comes_up}


def _rolled_weather(entry: Entry) -> list[TerrainOrWeather]:
    return [event.weather for event in entry.events if isinstance(event, WeatherRolled)]


def _dice_in(entry: Entry) -> int:
    return sum(len(roll.dice) for roll in entry.dice)


def _wounds_in(entry: Entry) -> dict[tuple[str, str], Wound]:
    return {(e.member, e.wound.id): e.wound for e in entry.events if isinstance(e, Wounded)}
