"""What the planner's menu items do."""

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.planner.fit_again_dialog import FitAgainDialog


class PlannerHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        self._planner: QWidget | None = None
        actions.plan_route.chosen.connect(self._plan_route)
        actions.fit_again.chosen.connect(self._fit_again)

    @Slot()
    def _plan_route(self) -> None:
        from tracker.ui.planner.window import Planner  # it needs numpy

        if self._planner is None or not isValid(self._planner):
            self._planner = Planner(self._bridge)
        self._planner.show()
        self._planner.raise_()
        self._planner.activateWindow()

    @Slot()
    def _fit_again(self) -> None:
        FitAgainDialog(self._bridge).run()
