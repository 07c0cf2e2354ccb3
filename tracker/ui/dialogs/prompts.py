"""The dialogs with which the bridge's questions are put to the GM."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from tracker.campaign.campaign import Campaign
from tracker.engine.dice import Dice
from tracker.engine.model.state import State
from tracker.engine.progress import Work
from tracker.ui.dialogs.dice_sheet import DiceSheet
from tracker.ui.dialogs.progress import run_work

T = TypeVar("T")


class DialogPrompts:
    def __init__(self, window: QWidget, campaign: Campaign) -> None:
        self._window, self._campaign = window, campaign

    def real_dice(
        self, attempt: Callable[[Dice], object], state: State, spare: Dice
    ) -> Dice | None:
        sheet = DiceSheet(self._window, state, attempt, spare, self._campaign.calendar)
        return sheet.dice() if sheet.run() else None

    def wait_for(self, doing: str, work: Work[T]) -> T:
        return run_work(self._window, doing, work)
