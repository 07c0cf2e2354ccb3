"""The one door to a campaign: each method saves, and only then changes what it shows."""

import os
import random
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from tracker import assets
from tracker.correction import Correction
from tracker.engine import limits, travel
from tracker.engine.commands import Command, March, Night, RollWeather
from tracker.engine.dice import Dice, RandomDice, Roll
from tracker.engine.errors import Refused
from tracker.engine.land import Land, Renames
from tracker.engine.play import Entry
from tracker.engine.routes import Route
from tracker.engine.state import State
from tracker.engine.step import KeptDice, Plan, Step, in_turn, keep_dice
from tracker.engine.travel import Choices
from tracker.indexing import packed
from tracker.reports.labels import step_label
from tracker.storage import backups
from tracker.storage.atomic import replacing
from tracker.storage.codec import Packed
from tracker.storage.database import Database, discard_stale_journal, explained
from tracker.storage.errors import Exists, NotSaved
from tracker.storage.journal import Journal
from tracker.storage.lock import Lock
from tracker.storage.steps import StepRecord, Steps

FAIR_DICE = RandomDice(random.SystemRandom().randint)
_SHORT_STEP = 14  # entries
_MOST_ENTRIES_IN_A_STEP = 2 * limits.DAYS.high  # of those that a GM might resolve again


def new_id() -> str:
    return os.urandom(6).hex()


class Change(NamedTuple):
    """The journal is new from `start` on. `entries` are those just played, if any."""

    label: str
    start: int
    before: State
    after: State
    entries: Sequence[Entry] = ()


class _Head(NamedTuple):
    latest: Entry | None
    to_undo: StepRecord | None
    to_redo: StepRecord | None

    @property
    def state(self) -> State:
        return self.latest.state if self.latest else State()


class Campaign:
    name: str
    land: Land
    routes: tuple[Route, ...]
    choices: Choices
    kept_dice: KeptDice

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
            discard_stale_journal(path)
            with replacing(path) as scratch:
                Database.create(scratch)
                with closing(Database(scratch)) as database, database.writing():
                    database.put_document("name", name)
                    Steps(database).append(0, map(packed, step.entries))

    @property
    def state(self) -> State:
        return self._head.state

    @property
    def latest(self) -> Entry | None:
        return self._head.latest

    @property
    def to_undo(self) -> StepRecord | None:
        return self._head.to_undo

    @property
    def to_redo(self) -> StepRecord | None:
        return self._head.to_redo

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
        label, new = step_label(step.entries), [packed(entry) for entry in step.entries]
        change = self._take(label, self.journal.length, new, choices, self.kept_dice)
        return change._replace(entries=step.entries)

    def correction(
        self, position: int, command: Command | None, dice: tuple[Roll, ...] | None = None
    ) -> Correction:
        """Begin to replace the entry at `position`, or to remove it."""
        return Correction(self.journal, position, command, dice)

    def accept(self, correction: Correction) -> Change | None:
        if correction.changes_nothing:
            return None
        choices, kept, removed = None, self.kept_dice, correction.removed
        if removed and isinstance(removed.command, Night) and removed.day == correction.state.day:
            # That night lies ahead again, as it does after going back to it.
            choices = self.choices.for_night(removed.command, correction.state.marched)
            kept = keep_dice(kept, [removed])
        change = self._take(correction.label, correction.start, correction.new, choices, kept)
        return change._replace(entries=correction.corrected)

    def last_change(self) -> Change | None:
        """The latest step, with its results if it was a short and ordinary one."""
        step, end = self.to_undo, self.journal.length
        if step is None:
            return None
        entries = self.journal.between(step.start, end) if end - step.start <= _SHORT_STEP else []
        if not entries or step_label(entries) != step.label:
            return Change(step.label, step.start, self.state, self.state)
        return Change(
            step.label, step.start, self.journal.state_before(step.start), self.state, entries
        )

    def since_last_night(self) -> list[Entry]:
        """What going back would take: the night and, at most, this morning's weather roll."""
        tail = [self.latest] if self.latest else []
        if tail and isinstance(tail[0].command, RollWeather):
            end = self.journal.length
            tail = self.journal.between(max(0, end - 2), end)
        return tail if tail and isinstance(tail[0].command, Night) else []

    def take_back_night(self) -> Change:
        tail = self.since_last_night()
        if not tail or not isinstance(night := tail[0].command, Night):
            raise Refused(
                "The journal does not end with a night. Undo what came after it, or use"
                " Correct… on the night to remove it and keep the rest."
            )
        start, kept = self.journal.length - len(tail), keep_dice(self.kept_dice, tail)
        choices = self.choices.for_night(night, self.journal.state_before(start).marched)
        return self._take("Back to last night", start, [], choices, kept)

    def undo(self) -> Change | None:
        return self.to_undo and self._swap(self.to_undo, "Undid")

    def redo(self) -> Change | None:
        return self.to_redo and self._swap(self.to_redo, "Redid")

    def choose(self, choices: Choices) -> None:
        self._put("choices", choices)
        self.choices = choices

    def roll_afresh(self) -> None:
        self._put("kept_dice", {})
        self.kept_dice = {}

    def set_routes(self, routes: tuple[Route, ...]) -> None:
        if routes != self.routes:
            self._put("routes", routes)
            self.routes = routes

    def set_name(self, name: str) -> None:
        self._put("name", name)
        self.name = name

    def set_land(self, land: Land, terrains: Renames, weathers: Renames) -> None:
        """Routes and travel choices, even those that undo would bring back, follow the change."""
        routes = tuple(route.renamed(terrains, weathers) for route in self.routes)
        choices = self.choices.renamed(terrains, weathers)
        with self._database.writing():
            for key, value in (("land", land), ("routes", routes), ("choices", choices)):
                self._database.put_document(key, value)
            self._steps.revise_choices(lambda old: old.renamed(terrains, weathers))
        self._load()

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
        self.kept_dice = document("kept_dice", dict[int, tuple[Roll, ...]], {})
        self._head = self._read_head()

    def _read_head(self) -> _Head:
        length = self.journal.length
        latest = self.journal.entry(length - 1) if length else None
        return _Head(latest, self._steps.to_undo, self._steps.to_redo)

    def _put(self, key: str, value: object) -> None:
        with self._database.writing():
            self._database.put_document(key, value)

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
        self,
        write: Callable[[], None],
        label: str,
        start: int,
        choices: Choices | None,
        kept: KeptDice,
    ) -> Change:
        """Change the journal's tail. It is read back before the commit, so damage stops it."""
        before = self.state
        with self._database.writing():
            write()
            head = self._read_head()
            kept = {day: rolls for day, rolls in kept.items() if day >= head.state.day}
            if kept != self.kept_dice:
                self._database.put_document("kept_dice", kept)
            if choices is not None:
                self._database.put_document("choices", choices)
        self._head, self.kept_dice, self.choices = head, kept, choices or self.choices
        return Change(label, start, before, self.state)
