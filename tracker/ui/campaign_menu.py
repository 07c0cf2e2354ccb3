"""A menu of the campaigns in Wayworn's own folder."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tracker.campaign import files
from tracker.ui.widgets.text import literal


class CampaignMenu(QObject):
    """Fills `menu` each time it opens."""

    chosen = Signal(object)  # a Path

    def __init__(self, menu: QMenu, current: Path | None = None) -> None:
        super().__init__(menu)
        self.menu, self._current = menu, current
        menu.aboutToShow.connect(self._fill)
        menu.triggered.connect(self._choose)

    @Slot()
    def _fill(self) -> None:
        self.menu.clear()
        for path in files.campaigns():
            action = self.menu.addAction(literal(path.stem))
            action.setData(str(path))
            action.setCheckable(self._current is not None)
            action.setChecked(path == self._current)

    @Slot(QAction)
    def _choose(self, action: QAction) -> None:
        self.chosen.emit(Path(action.data()))
