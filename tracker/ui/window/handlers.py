"""What the menu items that belong to no one feature do."""

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from tracker.text.undo_labels import dated
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.unsaved_words import UnsavedWordsDialog
from tracker.ui.planner.fit_again_dialog import FitAgainDialog
from tracker.ui.settings.dialog import SettingsDialog
from tracker.ui.widgets.text import literal, shortened
from tracker.ui.window.help import ShortcutsDialog, about


class GeneralHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge, self._actions = bridge, actions
        actions.real_dice.chosen.connect(self._switch_dice)
        actions.settings.chosen.connect(self._settings)
        actions.unsaved_words.chosen.connect(self._unsaved_words)
        actions.shortcuts.chosen.connect(self._shortcuts)
        actions.about.chosen.connect(self._about)
        actions.undo.chosen.connect(bridge.undo)
        actions.redo.chosen.connect(bridge.redo)
        actions.plan_route.chosen.connect(self._plan_route)
        actions.fit_again.chosen.connect(self._fit_again)
        bridge.changed.connect(self._name_the_steps)
        self._planner: QWidget | None = None
        self._name_the_steps()

    @Slot()
    def _name_the_steps(self) -> None:
        campaign = self._bridge.campaign
        for action, verb, step in (
            (self._actions.undo, "&Undo", campaign.to_undo),
            (self._actions.redo, "&Redo", campaign.to_redo),
        ):
            label = dated(step.label, campaign.calendar) if step else ""
            action.retitle(f"{verb} {literal(shortened(label, 50))}".rstrip())
            action.grey_out("" if step else f"There is nothing to {action.objectName().lower()}.")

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

    @Slot()
    def _switch_dice(self) -> None:
        self._bridge.use_real_dice(not self._bridge.preferences.real_dice)

    @Slot()
    def _settings(self) -> None:
        SettingsDialog(self._bridge).run()

    @Slot()
    def _unsaved_words(self) -> None:
        UnsavedWordsDialog(self._bridge.window).run()

    @Slot()
    def _shortcuts(self) -> None:
        ShortcutsDialog(self._bridge.window, self._actions.with_keys).run()

    @Slot()
    def _about(self) -> None:
        about(self._bridge.window, self._bridge.campaign.path)
