"""The window's size, place, mode and look, which are all remembered."""

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, Slot
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from tracker.storage.preferences import LARGEST_TEXT, SMALLEST_TEXT, TEXT_STEP
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.manual.opening import manual_on_screen
from tracker.ui.theme import apply_theme
from tracker.ui.widgets.screens import fitted_into, is_wayland, room_on
from tracker.ui.window.panel_layout import PanelLayout

FULL_SIZE, COMPACT_SIZE = QSize(1280, 700), QSize(380, 560)
_SMALLEST_FULL, _SMALLEST_COMPACT = QSize(600, 420), QSize(340, 400)


class Appearance(QObject):
    def __init__(
        self, bridge: Bridge, actions: Actions, window: QMainWindow, panels: PanelLayout
    ) -> None:
        super().__init__(bridge)
        self._bridge, self._actions, self._window, self._panels = bridge, actions, window, panels
        self._preferences = bridge.preferences
        actions.compact.setChecked(self._preferences.compact)
        actions.on_top.setChecked(self._preferences.on_top)
        for theme in actions.themes.actions():
            theme.setChecked(theme.data() == self._preferences.theme)
        actions.compact.chosen.connect(self._toggle_compact)
        actions.on_top.chosen.connect(self._toggle_on_top)
        actions.themes.triggered.connect(self._set_theme)
        bridge.look_chosen.connect(self._set_look)
        actions.larger_text.chosen.connect(self._larger_text)
        actions.smaller_text.chosen.connect(self._smaller_text)
        actions.usual_text.chosen.connect(self._usual_text)

    def place(self) -> None:
        """Put the window as the preferences have it. A change of its on-top flag hides it."""
        with self._panels.changing_to(self._preferences.compact):
            self._place_the_frame()

    def _place_the_frame(self) -> None:
        preferences, window = self._preferences, self._window
        compact = preferences.compact
        window.setWindowState(Qt.WindowState.WindowNoState)
        self._keep_on_top()
        window.menuBar().setVisible(not compact)
        window.setMinimumSize(_SMALLEST_COMPACT if compact else _SMALLEST_FULL)
        saved = preferences.compact_geometry if compact else preferences.full_geometry
        if not window.restoreGeometry(saved):  # which also brings it back from an unplugged screen
            size = COMPACT_SIZE * (preferences.text_percent / 100) if compact else FULL_SIZE
            room, rect = room_on(QGuiApplication.primaryScreen()), QRect(QPoint(), size)
            if manual := manual_on_screen():  # a newcomer is following it
                room.setRight(max(manual.x() - 8, room.left() + _SMALLEST_FULL.width()))
            rect.moveCenter(room.center())
            window.setGeometry(fitted_into(room, rect))

    def remember(self) -> None:
        self._note_geometry()
        self._preferences.save()

    def _note_geometry(self) -> None:
        geometry = bytes(self._window.saveGeometry().data())
        if self._preferences.compact:
            self._preferences.compact_geometry = geometry
        else:
            self._preferences.full_geometry = geometry

    @Slot()
    def _toggle_compact(self) -> None:
        self._note_geometry()
        self._preferences.compact = not self._preferences.compact
        self._preferences.save()
        self.place()
        self._window.show()
        self._panels.fight.take_focus()

    @Slot()
    def _toggle_on_top(self) -> None:
        if is_wayland():
            self._bridge.told.emit(
                "Wayland does not let a program stay on top. Right-click the title bar instead."
            )
            self._actions.on_top.setChecked(self._preferences.on_top)
            return
        self._preferences.on_top = not self._preferences.on_top
        self.remember()
        self.place()
        self._window.show()

    @Slot(QAction)
    def _set_theme(self, action: QAction) -> None:
        self._preferences.theme = action.data()
        self._restyle()

    @Slot(str, int)
    def _set_look(self, theme: str, text_percent: int) -> None:
        for action in self._actions.themes.actions():
            if action.data() == theme != self._preferences.theme:
                action.trigger()
        self._set_text_size(text_percent)

    @Slot()
    def _larger_text(self) -> None:
        self._set_text_size(self._preferences.text_percent + TEXT_STEP)

    @Slot()
    def _smaller_text(self) -> None:
        self._set_text_size(self._preferences.text_percent - TEXT_STEP)

    @Slot()
    def _usual_text(self) -> None:
        self._set_text_size(100)

    def _set_text_size(self, percent: int) -> None:
        preferences = self._preferences
        percent = max(SMALLEST_TEXT, min(LARGEST_TEXT, percent))
        if percent == preferences.text_percent:
            return
        if preferences.compact:  # it has no slack, so it grows with its text
            size = COMPACT_SIZE * (percent / 100)
            rect = QRect(self._window.geometry().topLeft(), size)
            self._window.setGeometry(fitted_into(room_on(self._window.screen()), rect))
        else:
            preferences.compact_geometry = b""
        preferences.text_percent = percent
        self._restyle()

    def _restyle(self) -> None:
        self._preferences.save()
        apply_theme(self._preferences)

    def _keep_on_top(self) -> None:
        flag = Qt.WindowType.WindowStaysOnTopHint
        wanted = self._preferences.on_top and self._preferences.compact
        if wanted != bool(self._window.windowFlags() & flag):
            self._window.setWindowFlag(flag, wanted)
