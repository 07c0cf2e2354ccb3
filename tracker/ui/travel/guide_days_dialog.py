"""Asking, once, on which days of a march the guide succeeds."""

from collections.abc import Mapping

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.controls import Tick
from tracker.ui.widgets.layout import box
from tracker.ui.widgets.text import Label

_COLUMNS = 5


class GuideDaysDialog(Dialog):
    help_page = "travel.md"

    def __init__(self, parent: QWidget, titles: Mapping[int, str], days: int) -> None:
        """Ask about each guided day. `titles` names them, by their place among all `days`."""
        super().__init__(parent, "The guide", f"March {days} days")
        self.form.add_wide(Label("On which days does the guide succeed?", "heading"))
        self._ticks = {index: Tick(title, True) for index, title in titles.items()}
        grid = QGridLayout()
        for index, tick in enumerate(self._ticks.values()):
            grid.addWidget(tick, *divmod(index, _COLUMNS))
        self.form.add_wide(box(grid))
        self.add_button("Untick all", self._untick_all)

    @property
    def guided_days(self) -> set[int]:
        return {index for index, tick in self._ticks.items() if tick.isChecked()}

    @Slot()
    def _untick_all(self) -> None:
        for tick in self._ticks.values():
            tick.setChecked(False)
