"""A row of tabs, which hands the keyboard back after a click."""

from collections.abc import Iterable

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QTabBar

from tracker.ui.widgets.focus import hand_focus_home


class TabBar(QTabBar):
    def __init__(self, name: str, titles: Iterable[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAccessibleDescription(name)
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        for title in titles:
            self.addTab(title)
        self.tabBarClicked.connect(self._clicked)

    @Slot()
    def _clicked(self) -> None:
        hand_focus_home(self)
