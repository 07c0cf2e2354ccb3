"""The one door to a campaign: each method saves, and only then changes what it shows."""

import os
import random
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from tracker import assets
from tracker.correction import Correction, packed
from tracker.engine import travel
from tracker.engine.commands import Command, March, Night
from tracker.engine.dice import Dice, RandomDice, Roll
from tracker.engine.errors import Refused
from tracker.engine.land import Land, Renames
from tracker.engine.play import Entry
from tracker.engine.routes import Route
from tracker.engine.state import State
from tracker.engine.step import KeptDice, Plan, Step, in_turn, keep_dice
from tracker.engine.travel import Choices
from tracker.reports.labels import step_label
from tracker.storage import backups
from tracker.storage.atomic import replacing
from tracker.storage.codec import Packed
from tracker.storage.database import Database, explained
from tracker.storage.errors import Exists, NotSaved
from tracker.storage.journal import Journal
from tracker.storage.lock import Lock
from tracker.storage.steps import StepRecord, Steps

FAIR_DICE = RandomDice(random.SystemRandom().randint)
_MOST_ENTRIES_IN_A_STEP = 2 * 365  # of those that a GM might resolve again


def new_id() -> str:
    return os.urandom(6).hex()


class Change(NamedTuple):
    """The journal is new from `start` on. `entries` are those just played, if any."""

    label: str
    start: int
    before: State
    after: State
    entries: Sequence[Entry] = ()


class Campaign:
    def __init__(self, path: Path, *, lock: bool = True) -> None:
        """Without `lock` it can be read beside a window that has it open."""
        self.path = path
        self._database = Database(path)
        self._lock: Lock | None = None
        self.journal = Journal(self._database)
        self._steps = Steps(self._database)
        self.reading = self._database.reading
        self.check = self._database.check
        self.check_not_replaced = self._database.check_not_replaced
        try:
            self._lock = Lock(path) if lock else None
            self._load()
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(path: Path, name: str, setup: Iterable[Command] = ()) -> None:
        """Write a new file, whole or not at all. `setup` cannot be undone."""
        step = Step(State(), FAIR_DICE)
        in_turn(*setup)(step)
        with explained(path, NotSaved):
            if path.exists():
                raise Exists(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as scratch:
                Database.create(scratch)
                database = Database(scratch)
                try:
                    with database.writing():
                        database.put_document("name", name)
                        Steps(database).append(0, map(packed, step.entries))
                finally:
                    database.close()

    def close(self) -> None:
        self._database.close()
        if self._lock is not None:
            self._lock.release()

    def do(self, *commands: Command, dice: Dice = FAIR_DICE) -> Change | None:
        return self.keep(self.rehearse(in_turn(*commands), dice))

    def rehearse(self, plan: Plan, dice: Dice = FAIR_DICE) -> Step:
        step = Step(self.state, dice, self.kept_dice)
        plan(step)
        return step

    def travel_plan(self, guided_days: Collection[int] | None = None) -> Plan:
        return partial(travel.resolve, self.choices, guided_days)

    def keep(self, step: Step) -> Change | None:
        """Save a rehearsed step. One that changed nothing is not a step."""
        if not step.entries:
            return None
        commands = [entry.command for entry in step.entries]
        choices = None
        if any(isinstance(command, Night) for command in commands):
            marched = self.state.marched or any(isinstance(c, March) for c in commands)
            choices = self.choices.next_morning(marched)
        kept = {day: rolls for day, rolls in self.kept_dice.items() if day >= step.state.day}
        label, new = step_label(step.entries), [packed(entry) for entry in step.entries]
        change = self._take(label, self.journal.length, new, choices, kept)
        return change._replace(entries=step.entries)

    def correction(
        self, position: int, command: Command | None, dice: tuple[Roll, ...] | None = None
    ) -> Correction:
        """Begin to replace the entry at `position`, or to remove it."""
        return Correction(self.journal, position, command, dice)

    def accept(self, correction: Correction) -> Change | None:
        if correction.changes_nothing:
            return None
        change = self._take(
            correction.label, correction.start, correction.new, None, self.kept_dice
        )
        return change._replace(entries=correction.corrected)

    @property
    def last_night(self) -> Night | None:
        """The night that can be taken back: there is one while it is the latest entry."""
        command = self.latest.command if self.latest else None
        return command if isinstance(command, Night) else None

    def take_back_night(self) -> Change:
        if self.latest is None or self.last_night is None:
            raise Refused("More has happened since last night. Undo that first.")
        choices = self.choices.for_night(self.last_night)
        kept = keep_dice(self.kept_dice, [self.latest])
        return self._take("Back to last night", self.journal.length - 1, [], choices, kept)

    def undo(self) -> Change | None:
        return self.to_undo and self._swap(self.to_undo, "Undid")

    def redo(self) -> Change | None:
        return self.to_redo and self._swap(self.to_redo, "Redid")

    def choose(self, choices: Choices) -> None:
        self._put(choices=choices)

    def roll_afresh(self) -> None:
        self._put(kept_dice={})

    def set_routes(self, routes: tuple[Route, ...]) -> None:
        self._put(routes=routes)

    def set_land(self, land: Land, terrains: Renames, weathers: Renames) -> None:
        """The travel choices and routes follow a name or category that has changed."""
        routes = tuple(route.renamed(terrains, weathers) for route in self.routes)
        self._put(land=land, choices=self.choices.renamed(terrains, weathers), routes=routes)

    def set_name(self, name: str) -> None:
        self._put(name=name)

    def back_up(self, now: datetime) -> None:
        backups.back_up(self._database, now)

    def save_copy(self, target: Path) -> None:
        if target.resolve() == self.path.resolve():
            raise Refused("That is the open campaign itself. Choose another name or folder.")
        self.check()
        lock = Lock(target)  # it may be open in another window
        try:
            self._database.copy_to(target)
        finally:
            lock.release()

    def _load(self) -> None:
        document = self._database.document
        standard_land = (assets.FOLDER / "land.json").read_bytes()
        self.name = document("name", str, self.path.stem)
        self.land = document("land", Land, msgspec.json.decode(standard_land, type=Land))
        self.routes = document("routes", tuple[Route, ...], ())
        self.choices = document("choices", Choices, Choices())
        self.kept_dice: KeptDice = document("kept_dice", dict[int, tuple[Roll, ...]], {})
        self._load_head()

    def _load_head(self) -> None:
        length = self.journal.length
        self.latest = self.journal.entry(length - 1) if length else None
        self.state = self.latest.state if self.latest else State()
        self.to_undo, self.to_redo = self._steps.to_undo, self._steps.to_redo

    def _take(
        self, label: str, start: int, new: list[Packed], choices: Choices | None, kept: KeptDice
    ) -> Change:
        take = partial(self._steps.take, label, start, new, choices and self.choices)
        return self._move(take, label, start, choices, kept)

    def _swap(self, step: StepRecord, verb: str) -> Change:
        end = self.journal.length
        leaving = self.journal.between(max(step.start, end - _MOST_ENTRIES_IN_A_STEP), end)
        swap = partial(self._steps.swap, step, self.choices)
        kept = keep_dice(self.kept_dice, leaving)
        return self._move(swap, f"{verb} {step.label}", step.start, step.choices, kept)

    def _move(
        self, write: partial[None], label: str, start: int, choices: Choices | None, kept: KeptDice
    ) -> Change:
        before = self.state
        self._put(write, choices=choices or self.choices, kept_dice=kept)
        self._load_head()
        return Change(label, start, before, self.state)

    def _put(self, write: partial[None] | None = None, **documents: object) -> None:
        """Save the documents that differ, in one transaction with `write`."""
        changed = {key: value for key, value in documents.items() if getattr(self, key) != value}
        if not changed and write is None:
            return
        with self._database.writing():
            if write is not None:
                write()
            for key, value in changed.items():
                self._database.put_document(key, value)
        vars(self).update(changed)
