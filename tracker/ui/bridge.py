"""Between the campaign and the widgets: one action in, one signal out."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Protocol, TypeVar

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from tracker.campaign.campaign import FAIR_DICE, Campaign
from tracker.campaign.change import Change
from tracker.engine.dice import Dice, DiceNeeded, TableDice
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Command
from tracker.engine.model.lineup import lineup
from tracker.engine.model.state import Member, State
from tracker.engine.play import Entry, play
from tracker.engine.progress import Cancelled, Work
from tracker.engine.step import Plan, in_turn
from tracker.storage.errors import StorageError
from tracker.storage.preferences import Preferences
from tracker.storage.steps import StepRecord
from tracker.ui.widgets.jobs import busy_cursor

_QUICKLY_SWAPPED = 50  # entries
T = TypeVar("T")


class Prompts(Protocol):
    """What an action may need of the GM before it can be saved."""

    def real_dice(
        self, attempt: Callable[[Dice], object], state: State, spare: Dice
    ) -> Dice | None:
        """Ask for the dice with which `attempt` can be played. None if the GM gives up."""

    def wait_for(self, doing: str, work: Work[T]) -> T:
        """Run work to its end, and return its result. Raises `Cancelled` if the GM stops it."""


class Bridge(QObject):
    """The open campaign as the widgets see it: methods to act on it, and signals to redraw by.

    Methods that act return False if nothing was saved, and let a `Refused` through.
    """

    changed = Signal(object)  # the Change, or None if only something outside the journal did
    selection_changed = Signal()
    told = Signal(str)  # a refusal that has no field to stand beside
    noted = Signal(str)  # news of something that went well
    failed = Signal(object)  # a StorageError
    look_chosen = Signal(str, int)  # a theme, and a text size in per cent
    about_to_act = Signal()  # so that what is typed but not yet saved can be saved first

    def __init__(
        self, campaign: Campaign, preferences: Preferences, window: QWidget, prompts: Prompts
    ) -> None:
        super().__init__(window)
        self.campaign = campaign
        self.preferences = preferences
        self.window = window  # for others' dialogs to stand over
        self._prompts = prompts
        self.dice: Dice = FAIR_DICE
        self.open_question: Callable[[], str] = str  # gives what must be answered first, if any
        self._selected = list(lineup(campaign.state)[:1])

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def selected(self) -> list[Member]:
        wanted = set(self._selected)
        return [member for member in self.state.members if member.id in wanted]

    @property
    def current(self) -> Member | None:
        """The selected member who was clicked last, and whom an action for one member is for."""
        return next(filter(None, map(self.state.find, self._selected)), None)

    def select(self, member_ids: Sequence[str]) -> None:
        """Select these members. The first becomes the current one."""
        if list(member_ids) != self._selected:
            self._selected = list(member_ids)
            self.selection_changed.emit()

    def use_real_dice(self, on: bool) -> None:
        if on != self.preferences.real_dice:
            self.preferences.real_dice = on
            self.preferences.save()
            self.changed.emit(None)
            self.noted.emit(
                "You roll real dice, and type the faces." if on else "Wayworn rolls the dice."
            )

    def may_read(self) -> bool:
        """Return whether the file is still ours. If it is not, the GM is offered Reload."""
        try:
            self.campaign.check_not_replaced()
        except StorageError as error:
            self.failed.emit(error)
            return False
        self.about_to_act.emit()
        return True

    def may_play(self) -> bool:
        """Return whether the journal can change now. If it cannot, the GM is told why."""
        if question := self.open_question():
            self.told.emit(question)
            return False
        return self.may_read()

    @contextmanager
    def on_its_own(self) -> Iterator[None]:
        """Report a failure in this part of a redraw, and let the other parts go on."""
        try:
            yield
        except StorageError as error:
            if not self.window.isVisible():  # the campaign cannot be opened at all
                raise
            self.failed.emit(error)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    def do(self, *commands: Command) -> bool:
        return not commands or self.run(in_turn(*commands))

    def do_or_tell(self, *commands: Command) -> bool:
        try:
            return self.do(*commands)
        except Refused as refusal:
            self.told.emit(str(refusal))
            return False

    def run(self, plan: Plan) -> bool:
        if question := self.open_question():
            raise Refused(question)
        dice = TableDice() if self.preferences.real_dice else self.dice
        try:
            return self._run(plan, dice)
        except DiceNeeded:
            rolled = self._prompts.real_dice(partial(self._rehearse, plan), self.state, self.dice)
        return rolled is not None and self._run(plan, rolled)

    def roll_for(self, command: Command) -> Entry | None:
        """Play a command with real dice or ours, and keep nothing. None if the GM gives up."""
        attempt = partial(play, self.state, command)
        dice = self.dice_for(attempt, self.state)
        return None if dice is None else attempt(dice)

    def dice_for(self, attempt: Callable[[Dice], object], state: State) -> Dice | None:
        """Return the dice for `attempt`, which may be real ones. None if the GM gives up."""
        if not self.preferences.real_dice:
            return self.dice
        try:
            attempt(TableDice())
        except DiceNeeded:
            return self._prompts.real_dice(attempt, state, self.dice)
        return TableDice()

    def save(self, action: Callable[[], Change | None]) -> bool:
        """Run a campaign method that writes, and redraw from whatever is on the disk."""
        try:
            change = action()
        except Cancelled:
            self.noted.emit("Cancelled. Nothing has changed.")
            return False
        except StorageError as error:
            self.changed.emit(None)
            self.failed.emit(error)
            return False
        self.changed.emit(change)
        return True

    @Slot()
    def undo(self) -> None:
        self._swap(self.campaign.to_undo, self.campaign.undo)

    @Slot()
    def redo(self) -> None:
        self._swap(self.campaign.to_redo, self.campaign.redo)

    def count_lost_day(self) -> None:
        work = self.campaign.count_lost_day(self.dice)
        self.save(partial(self._prompts.wait_for, "Playing", work))

    def _swap(self, step: StepRecord | None, swap: Callable[[], Change | None]) -> None:
        with busy_cursor() if step and step.size > _QUICKLY_SWAPPED else nullcontext():
            self.save(swap)

    def _rehearse(self, plan: Plan, dice: Dice) -> None:
        self._prompts.wait_for("Playing", self.campaign.rehearse(plan, dice))

    def _run(self, plan: Plan, dice: Dice) -> bool:
        return self.save(partial(self._prompts.wait_for, "Playing", self.campaign.run(plan, dice)))
