"""The one door to a campaign: each method saves, and only then changes what it shows."""

import os
import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.campaign.change import Change
from tracker.campaign.correction import Correction
from tracker.campaign.evenings import Timekeeper, local_time
from tracker.campaign.indexing import packed, words_in
from tracker.campaign.periods import of_evenings
from tracker.campaign.upgrade import upgrade
from tracker.engine.dice import Dice, RandomDice, Roll
from tracker.engine.errors import Refused
from tracker.engine.history.recap_edits import RecapEdits
from tracker.engine.model.calendar import Calendar, EarlierCalendar, season_on, with_replaced
from tracker.engine.model.commands import BeginEvening, Command, March, Night, RollWeather
from tracker.engine.model.day import Day
from tracker.engine.model.land import Land, Renames
from tracker.engine.model.seasons import Season
from tracker.engine.model.state import State
from tracker.engine.model.step_label import StepLabel
from tracker.engine.play import Entry
from tracker.engine.progress import Work, finish
from tracker.engine.step import Plan, Step, in_turn
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.engine.travel.next_choices import choices_after, choices_after_correction
from tracker.engine.travel.routes import Route
from tracker.engine.travel.stops import Stop, stops_in
from tracker.storage import bundled, folders
from tracker.storage.atomic import replacing
from tracker.storage.backups import backup_at
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.codec import Packed, TypedTexts
from tracker.storage.database import Database, explained
from tracker.storage.errors import Exists, NotSaved, Replaced
from tracker.storage.interrupted_save import discard_rollback
from tracker.storage.journal import Journal, Placed
from tracker.storage.kept_dice import KeptDice
from tracker.storage.lock import Lock
from tracker.storage.safekeeping import Safekeeping
from tracker.storage.steps import JournalPatch, StepRecord, Steps
from tracker.storage.unsaved_words import unsaved_words
from tracker.text.undo_labels import step_label

FAIR_DICE = RandomDice(random.Random().randint)
_SHORT_STEP = 14  # entries


def new_id() -> str:
    return os.urandom(6).hex()


def calendar_in(database: Database) -> Calendar | None:
    return database.document("calendar", Calendar | None, None)  # type: ignore[arg-type]


def recap_edits_in(database: Database) -> RecapEdits:
    edits = database.document("recap_edits", RecapEdits, RecapEdits())
    return edits.following(of_evenings(Journal(database)).values())


class _Head(NamedTuple):
    latest: Entry | None
    to_undo: StepRecord | None
    to_redo: StepRecord | None

    @property
    def state(self) -> State:
        return self.latest.state if self.latest else State()


class Campaign:
    """An open campaign. Each method that changes it saves first, and only then shows the change."""

    name: str
    land: Land
    calendar: Calendar | None
    routes: tuple[Route, ...]
    choices: TravelChoices

    def __init__(self, path: Path) -> None:
        finish(upgrade(path))
        self.path = path
        self.clock = local_time
        self._database = CampaignFile(path)
        self._lock: Lock | None = None
        self._steps = Steps(self._database)
        self.journal = Journal(self._database)
        self.kept_dice = KeptDice(self._database)
        self.safekeeping = Safekeeping(self._database)
        self._database.after_saving = self.safekeeping.follow_save
        self.check_not_replaced = self._database.check_not_replaced
        try:
            self._lock = Lock(path)
            self._load()
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(
        path: Path, name: str, setup: Iterable[Command] = (), calendar: Calendar | None = None
    ) -> None:
        """Write a new file, whole or not at all. `setup` cannot be undone."""
        step = Step(State(), FAIR_DICE)
        finish(in_turn(*setup)(step))
        with explained(path, NotSaved):
            if path.exists():
                raise Exists(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            discard_rollback(path)
            with replacing(path) as scratch, closing(Database.draft(path, scratch)) as database:
                database.create_tables()
                with database.writing():
                    database.put_document("name", name)
                    database.put_document("calendar", calendar)
                    Steps(database).put(dict(enumerate(map(packed, step.entries))))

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

    @property
    def kilometres(self) -> bool:
        return self.state.journey.kilometres

    @property
    def season(self) -> Season | None:
        return season_on(self.calendar, self.state.day)

    @property
    def today(self) -> Day:
        """What remains of today, as the travel choices have it."""
        return self.choices.today(self.state).in_season(self.season)

    @property
    def is_on_the_disk(self) -> bool:
        """Whether the file still holds this campaign, and not another copy."""
        try:
            self.check_not_replaced()
        except Replaced:
            return False
        return True

    def close(self) -> None:
        self._database.close()
        if self._lock is not None:
            self._lock.close()

    def do(self, *commands: Command, dice: Dice = FAIR_DICE) -> Change | None:
        return finish(self.run(in_turn(*commands), dice))

    def rehearse(self, plan: Plan, dice: Dice) -> Work[None]:
        """Play a plan and keep nothing, to learn whether it is refused or needs more dice."""
        return plan(self._new_step(dice))

    def run(self, plan: Plan, dice: Dice = FAIR_DICE) -> Work[Change | None]:
        """Play a plan and save it as one step. Returns None if it changed nothing."""
        self.check_not_replaced()
        step, new = self._new_step(dice), list[Packed]()
        timekeeper = Timekeeper(self.journal, self.clock())
        for share in plan(step):
            yield share
            new += (packed(timekeeper.stamped(entry)) for entry in step.entries[len(new) :])
            yield share
        if not step.entries:
            return None
        choices = choices_after(self.choices, self.state, step)
        patch = dict(enumerate(new, self.journal.end))
        if (opener := timekeeper.earlier_opener) is not None:
            patch[opener] = packed(replace(self.journal.entry(opener), begins_evening=True))
        change = self._take(step_label(step.entries), patch, choices, step.entries)
        return change._replace(only_adds=True)

    def correction(
        self, position: int, command: Command | None, dice: tuple[Roll, ...] | None = None
    ) -> Correction:
        """Begin to replace the entry at `position`, or to remove it."""
        return Correction(self.journal, self.calendar, self.choices.trips, position, command, dice)

    def accept(self, correction: Correction) -> Change | None:
        """Save a finished correction as a step. Returns None if it changed nothing."""
        if correction.changes_nothing:
            return None
        choices = choices_after_correction(self.choices, self.state, correction.state)
        if night := correction.night_taken_back:
            choices = self.choices.for_night(night, correction.state.marched)
        change = self._take(
            correction.label,
            correction.patch,
            choices,
            correction.corrected,
            keep_dice=night is not None,
            losing=[words for entry, _ in correction.dropped for words in words_in(entry)],
        )
        return change._replace(is_correction=True)

    def count_lost_day(self, dice: Dice = FAIR_DICE) -> Work[Change | None]:
        """Let the march on which the party got lost count after all, by correcting it."""
        position = self.journal.last_position_of(March)
        if position is None or not self.state.lost:
            raise Refused("The party is not lost.")
        march = replace(self.journal.entry(position).command, counts_if_lost=True)
        correction = self.correction(position, march)
        correction.label = StepLabel("counting the lost day")
        yield from correction.replay(dice, lambda _attempt, _state: dice)
        return self.accept(correction)

    def mark_evening(self, position: int, begins: bool) -> Change:
        """Record the GM's word on whether an evening of play began with this entry."""
        entry = replace(self.journal.entry(position), begins_evening=begins)
        says_nothing_else = isinstance(entry.command, BeginEvening) and not begins
        label = StepLabel("start of an evening" if begins else "joining of two evenings")
        return self._take(label, {position: None if says_nothing_else else packed(entry)}, None)

    def last_change(self) -> Change | None:
        """Return the latest step, with its entries if it was a short and ordinary one."""
        step, end = self.to_undo, self.journal.end
        if step is None:
            return None
        start = self._steps.first_added_by(step.id, end)
        short = end - start <= _SHORT_STEP
        entries = [entry for _, entry in self.journal.read(start, end)] if short else []
        if not entries or step_label(entries) != step.label:
            return Change(step.label, step.start, self.state, self.state)
        return Change(step.label, step.start, self.journal.state_before(start), self.state, entries)

    def since_last_night(self) -> list[Placed]:
        """List the entries that going back to last night would take out.

        They are the night and, at most, this morning's weather roll. Raises `Refused` if more has
        happened.
        """
        tail: list[Placed] = []
        if self.latest and isinstance(self.latest.command, Night | RollWeather):
            tail = self.journal.last(2 if isinstance(self.latest.command, RollWeather) else 1)
        if not (tail and isinstance(tail[0][1].command, Night)):
            raise Refused(
                "The journal does not end with a night. Undo what came after it, or use"
                " Correct on the night to remove it and keep the rest."
            )
        return tail

    def take_back_night(self) -> Change:
        tail = dict(self.since_last_night())
        night = tail[min(tail)].command
        assert isinstance(night, Night)
        if Stop.ENCOUNTER in stops_in(tail.values()):  # which is what the GM is going back for
            night = replace(night, risks_encounter=False)
        choices = self.choices.for_night(night, self.journal.state_before(min(tail)).marched)
        return self._take(
            StepLabel("Back to last night"), dict.fromkeys(tail), choices, keep_dice=True
        )

    def undo(self) -> Change | None:
        return self.to_undo and self._swap(self.to_undo, "Undid")

    def redo(self) -> Change | None:
        return self.to_redo and self._swap(self.to_redo, "Redid")

    def choose(self, choices: TravelChoices) -> None:
        self._put("choices", choices)
        self.choices = choices

    def choices_for(self, activity: Activity) -> TravelChoices:
        """Return the travel choices as they would be if the GM switched to this activity."""
        night = self.journal.last_command(Night)
        slept = night.camp if night else self.choices.camp
        return self.choices.for_activity(activity, slept, self.state)

    def roll_afresh(self) -> None:
        with self._database.writing():
            self.kept_dice.forget_all()

    def set_routes(self, routes: tuple[Route, ...]) -> None:
        if routes != self.routes:
            self._put("routes", routes)
            self.routes = routes

    def set_calendar(self, calendar: Calendar | None) -> None:
        """Change the calendar. The one that it replaces joins the earlier calendars."""
        earlier = with_replaced(self.earlier_calendars, self.calendar, self.state.day)
        with self._database.writing():
            self._database.put_document("calendar", calendar)
            self._database.put_document(
                "earlier_calendars", [each for each in earlier if each.calendar != calendar]
            )
        self.calendar = calendar

    @property
    def earlier_calendars(self) -> list[EarlierCalendar]:
        return self._database.document("earlier_calendars", list[EarlierCalendar], [])

    @property
    def recap_edits(self) -> RecapEdits:
        return recap_edits_in(self._database)

    def set_recap_edits(self, edits: RecapEdits) -> None:
        self._put("recap_edits", edits)

    def set_name(self, name: str) -> None:
        self._put("name", name)
        self.name = name

    def set_land(self, land: Land, terrains: Renames, weathers: Renames) -> None:
        """Save new lists of terrain and weather.

        Routes and travel choices follow the renames, even the choices that undo would bring back.
        """
        routes = tuple(route.renamed(terrains, weathers) for route in self.routes)
        choices = self.choices.renamed(terrains, weathers)
        with self._database.writing():
            for key, value in (("land", land), ("routes", routes), ("choices", choices)):
                self._database.put_document(key, value)
            self._steps.revise_choices(lambda old: old.renamed(terrains, weathers))
        self._load()

    def save_copy(self, target: Path) -> Work[None]:
        if folders.are_the_same(target, self.path):
            raise Refused("That is the open campaign itself. Choose another name or folder.")
        if backup_at(target):
            raise Refused("That is one of Wayworn's backups. Choose another name or folder.")
        with closing(Lock(target)):  # it may be open in another window
            yield from self.safekeeping.save_copy(target, datetime.now())

    def _load(self) -> None:
        document = self._database.document
        standard_land = (bundled.FOLDER / "land.json").read_bytes()
        self.name = document("name", str, self.path.stem)
        self.land = document("land", Land, msgspec.json.decode(standard_land, type=Land))
        self.calendar = calendar_in(self._database)
        self.routes = document("routes", tuple[Route, ...], ())
        self.choices = document("choices", TravelChoices, TravelChoices())
        self._head = self._read_head()

    def _new_step(self, dice: Dice) -> Step:
        return Step(self.state, dice, self.kept_dice.on, self.journal.reminder_history)

    def _read_head(self) -> _Head:
        return _Head(self.journal.latest, self._steps.to_undo, self._steps.to_redo)

    def _put(self, key: str, value: object) -> None:
        with self._database.writing():
            self._database.put_document(key, value)

    def _take(
        self,
        label: StepLabel,
        patch: JournalPatch,
        choices: TravelChoices | None,
        played: Sequence[Entry] = (),
        *,
        keep_dice: bool = False,
        losing: TypedTexts | None = None,
    ) -> Change:
        """Save a patch as a new step.

        Typed words that it puts out of reach join the unsaved words first.
        """
        self.check_not_replaced()
        losing = [*(losing or ()), *(self._steps.undone_words() if self.to_redo else ())]
        if losing:
            typed_again = {words for entry in played for words in words_in(entry)}
            places = (choices or self.choices).places
            losing = [w for w in dict.fromkeys(losing) if not (w in typed_again or w[1] in places)]
            unsaved_words().keep(losing)
        take = partial(self._steps.take, label, patch, choices and self.choices)
        change = self._move(take, label, min(patch), choices, keep_dice)
        return change._replace(entries=played, set_aside=losing)

    def _swap(self, step: StepRecord, verb: str) -> Change:
        swap = partial(self._steps.swap, step, self.choices)
        return self._move(swap, step.label.prefixed(verb), step.start, step.choices, keep_dice=True)

    def _move(
        self,
        write: Callable[[], int],
        label: StepLabel,
        start: int,
        choices: TravelChoices | None,
        keep_dice: bool,
    ) -> Change:
        """Run `write`, which returns a step's id, and save the kept dice and choices with it.

        The result is read back before the commit, so that damage stops it.
        """
        before = self.state
        with self._database.writing():
            step = write()
            head = self._read_head()
            self.kept_dice.forget_before(head.state.day)
            if keep_dice:
                self.kept_dice.keep_from_shelf(step, head.state.day)
            if choices is not None:
                self._database.put_document("choices", choices)
        self._head, self.choices = head, choices or self.choices
        return Change(label, start, before, self.state)
