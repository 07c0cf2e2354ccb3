"""What the menu items that belong to no one feature do."""

from PySide6.QtCore import QObject, Slot

from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.unsaved_words import UnsavedWordsDialog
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

    @Slot()
    def _switch_dice(self) -> None:
        self._bridge.use_real_dice(not self._bridge.preferences.real_dice)

    @Slot()
    def _settings(self) -> None:
        from tracker.ui.settings.dialog import SettingsDialog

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
