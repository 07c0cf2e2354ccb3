"""What the menu items that belong to no one feature do."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QMenu

from tracker.engine.model.commands import ChangeRules
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.dialogs.house_rules_form import rules_form
from tracker.ui.dialogs.unsaved_words import UnsavedWordsDialog
from tracker.ui.window.help import RulesDialog, ShortcutsDialog, about


class GeneralHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions, menus: Sequence[QMenu]) -> None:
        super().__init__(bridge)
        self._bridge, self._menus = bridge, menus
        actions.real_dice.setChecked(bridge.preferences.real_dice)
        actions.real_dice.triggered.connect(self._use_real_dice)
        actions.house_rules.chosen.connect(self._house_rules)
        actions.unsaved_words.chosen.connect(self._unsaved_words)
        actions.rules.chosen.connect(self._rules)
        actions.shortcuts.chosen.connect(self._shortcuts)
        actions.about.chosen.connect(self._about)

    @Slot(bool)
    def _use_real_dice(self, on: bool) -> None:
        self._bridge.preferences.real_dice = on
        self._bridge.preferences.save()

    @Slot()
    def _house_rules(self) -> None:
        dialog = CommandDialog(self._bridge, "House rules", rules_form, ChangeRules({}), "Save")
        dialog.width_in_letters = 92
        dialog.run()

    @Slot()
    def _unsaved_words(self) -> None:
        UnsavedWordsDialog(self._bridge.window).run()

    @Slot()
    def _rules(self) -> None:
        RulesDialog(self._bridge.window).run()

    @Slot()
    def _shortcuts(self) -> None:
        ShortcutsDialog(self._bridge.window, self._menus).run()

    @Slot()
    def _about(self) -> None:
        about(self._bridge.window, self._bridge.campaign.path)
