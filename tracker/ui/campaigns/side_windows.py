"""The players' window and the manual, which stay open through a change of campaign."""

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QApplication

from tracker.storage.preferences import Preferences
from tracker.ui.manual.opening import manual_on_screen, show_help
from tracker.ui.manual.topics import FIRST_PAGE, RULES, page_for
from tracker.ui.players.window import PlayersWindow
from tracker.ui.window.main_window import MainWindow


class SideWindows(QObject):
    """Opens and closes the players' window and the manual, each made when it is first wanted."""

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._window: MainWindow | None = None
        self.players: PlayersWindow | None = None

    def serve(self, window: MainWindow) -> None:
        self._window, actions = window, window.menu_actions
        actions.players_window.chosen.connect(self._switch_players)
        actions.manual.chosen.connect(self.show_manual)
        actions.rules.chosen.connect(self._show_rules)
        actions.help_here.chosen.connect(self._show_help_for_the_focus)
        window.quitting.connect(self.close)
        if self.players and self.players.isVisible():
            self.players.follow(window.bridge, actions.players_window)

    def let_go(self) -> None:
        self._window = None
        if self.players:
            self.players.let_go()

    @Slot()
    def close(self) -> None:
        for window in filter(None, (self.players, manual_on_screen())):
            window.close()

    @Slot()
    def show_manual(self) -> None:
        show_help(FIRST_PAGE)

    @Slot()
    def _show_rules(self) -> None:
        show_help(RULES)

    @Slot()
    def _show_help_for_the_focus(self) -> None:
        is_new = self._window is None or not self._window.bridge.state.members
        show_help(FIRST_PAGE if is_new else page_for(QApplication.focusWidget()))

    @Slot()
    def _switch_players(self) -> None:
        if self.players is None:
            self.players = PlayersWindow(self._preferences)
            self.destroyed.connect(self.players.deleteLater)
        if self.players.isVisible():
            self.players.close()
        elif self._window:
            self.players.follow(self._window.bridge, self._window.menu_actions.players_window)
            self.players.open()
