"""The players' window: which campaign it follows, and which screen it is on."""

from typing import cast

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Slot
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QScreen,
)

from tracker.campaign.change import Change
from tracker.campaign.players_view import PlayersFeed, PlayersView
from tracker.storage.preferences import Preferences
from tracker.ui.bridge import Bridge
from tracker.ui.players.board import Board
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.focus import pass_key_to
from tracker.ui.widgets.keys import is_close_key
from tracker.ui.widgets.screens import fitted_into, room_on
from tracker.ui.widgets.text import literal

_USUAL_SIZE, _LEAST_SIZE = QSize(880, 500), QSize(320, 200)
_CORNER = 6  # pixels


class PlayersWindow(Board):
    """The players' window, which stays open while the GM changes campaign."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._bridge: Bridge | None = None
        self._feed: PlayersFeed | None = None
        self._switch: QAction | None = None
        self._is_moving = False
        self.setWindowTitle("The party – Wayworn")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(_LEAST_SIZE)
        self.screens = Button("Full screen", icon="maximize")
        self.screens.setParent(self)
        self.screens.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._menu = self.screens.with_menu()
        self._menu.aboutToShow.connect(self._list_screens)
        self._menu.triggered.connect(self._screen_chosen)
        app = cast(QGuiApplication, QGuiApplication.instance())
        app.screenRemoved.connect(self._unplugged)
        app.screenAdded.connect(self._plugged_in)

    def follow(self, bridge: Bridge, switch: QAction) -> None:
        """Show this campaign from now on. `switch` is the menu item that opens the window."""
        self.let_go()
        self._bridge, self._feed, self._switch = bridge, PlayersFeed(bridge.campaign), switch
        bridge.changed.connect(self._changed)
        switch.setChecked(True)
        self._changed(None)

    def let_go(self) -> None:
        """Stop following the campaign, and show nothing."""
        if self._bridge and self._switch:
            self._bridge.changed.disconnect(self._changed)
            self._switch.setChecked(False)
        self._bridge = self._feed = self._switch = None
        self.show_view(PlayersView())

    def open(self) -> None:
        """Show the window where it last was, or in the middle if that screen has gone."""
        self._show_as_a_window()
        for screen in QGuiApplication.screens():
            self._plugged_in(screen)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._is_moving:
            self._note_geometry()
            self._preferences.save()
            self.let_go()
        super().closeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Pass a key to the GM's window, unless that is hidden behind this one.

        A click gives this window the keyboard, and on Wayland so does opening it.
        """
        if is_close_key(event):
            self.close()
        elif self._covers_the_gm():
            if event.key() == Qt.Key.Key_Escape:
                self._fill(None)
        elif self._bridge:
            pass_key_to(self._bridge.window, event)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self._fill(None if self.isFullScreen() else self.screen())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_button()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave) and not self._menu.isVisible():
            self.screens.setVisible(event.type() == QEvent.Type.Enter or not self.isFullScreen())
        return super().event(event)

    def _place_button(self) -> None:
        self.screens.say("Screen" if self.isFullScreen() else "Full screen")
        self.screens.adjustSize()
        corner = self.rect().bottomRight() - self.screens.rect().bottomRight()
        self.screens.move(corner - QPoint(_CORNER, _CORNER))
        self.screens.setVisible(not self.isFullScreen())

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        if self._bridge and self._feed:
            with self._bridge.on_its_own():
                if change:
                    self._feed.take_in(change)
                self.show_view(self._feed.view())

    @Slot()
    def _list_screens(self) -> None:
        self._menu.clear()
        for screen in QGuiApplication.screens():
            size = f"{screen.size().width()} × {screen.size().height()}"
            where = "this screen" if screen is self.screen() else screen.model() or screen.name()
            item = self._menu.addAction(literal(f"Fill {where} ({size})"))
            item.setData(screen.name())
            item.setEnabled(not (self.isFullScreen() and screen is self.screen()))
        if self.isFullScreen():
            self._menu.addAction("Back to a window")

    @Slot(QAction)
    def _screen_chosen(self, item: QAction) -> None:
        self._fill(next((s for s in QGuiApplication.screens() if s.name() == item.data()), None))

    def _fill(self, screen: QScreen | None) -> None:
        """Fill a screen or, with None, go back to being a window, and remember which."""
        self._note_geometry()
        self._preferences.players_screen = screen.name() if screen else None
        self._preferences.save()
        self._show_as_a_window()
        if screen:
            self._plugged_in(screen)
        if self._bridge and not self._covers_the_gm():
            self._bridge.window.activateWindow()

    @Slot(QScreen)
    def _plugged_in(self, screen: QScreen) -> None:
        if self.isVisible() and screen.name() == self._preferences.players_screen:
            self._take_down()  # a window manager fills the screen on which a window first appears
            self.setScreen(screen)
            self.setGeometry(screen.geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)  # showFullScreen would activate it
            self.show()
            self._place_button()
            if self._covers_the_gm():
                self.activateWindow()  # or typing would deal blows that nobody sees

    @Slot(QScreen)
    def _unplugged(self, screen: QScreen) -> None:
        """Leave full screen, or the window would come to cover the GM's own."""
        if self.isVisible() and screen.name() == self._preferences.players_screen:
            self._show_as_a_window()

    def _show_as_a_window(self) -> None:
        self._take_down()
        self.setWindowState(Qt.WindowState.WindowNoState)
        if not self.restoreGeometry(self._preferences.players_geometry):
            room, rect = room_on(QGuiApplication.primaryScreen()), QRect(QPoint(), _USUAL_SIZE)
            rect.moveCenter(room.center())
            self.setGeometry(fitted_into(room, rect))
        self.show()
        self._place_button()

    def _take_down(self) -> None:
        """Close the window for a moment. Only hidden, one in full screen leaves a Mac's black."""
        self._is_moving = True
        self.close()
        self._is_moving = False

    def _covers_the_gm(self) -> bool:
        is_on_their_screen = self._bridge and self._bridge.window.screen() is self.screen()
        return bool(is_on_their_screen) and self.isFullScreen()

    def _note_geometry(self) -> None:
        if self.isVisible() and not self.isFullScreen():
            self._preferences.players_geometry = bytes(self.saveGeometry().data())
