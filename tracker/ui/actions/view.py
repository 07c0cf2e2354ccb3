"""The window's size, place, mode and look, which are all remembered."""

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, Signal, Slot
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from tracker.storage.preferences import LARGEST_TEXT, SMALLEST_TEXT
from tracker.ui.bridge import Bridge
from tracker.ui.theme import apply_theme
from tracker.ui.widgets.screens import fitted_into, room_on
from tracker.ui.workspace import Workspace

FULL_SIZE, COMPACT_SIZE = QSize(1280, 700), QSize(380, 560)
_SMALLEST_FULL, _SMALLEST_COMPACT = QSize(600, 420), QSize(340, 400)
_TEXT_STEP = 10


class ViewActions(QObject):
    changed = Signal()

    def __init__(self, bridge: Bridge, window: QMainWindow, workspace: Workspace) -> None:
        super().__init__(bridge)
        self._bridge, self._window, self._workspace = bridge, window, workspace
        self._preferences = bridge.preferences

    def place(self) -> None:
        """Put the window as the preferences have it. A change of its on-top flag hides it."""
        preferences, window = self._preferences, self._window
        compact = preferences.compact
        window.setWindowState(Qt.WindowState.WindowNoState)
        self._keep_on_top()
        window.menuBar().setVisible(not compact)
        window.setMinimumSize(_SMALLEST_COMPACT if compact else _SMALLEST_FULL)
        frame = preferences.compact_frame if compact else preferences.full_frame
        size = COMPACT_SIZE * (preferences.text_percent / 100) if compact else FULL_SIZE
        window.setGeometry(on_screen(QRect(*frame) if frame else None, size))
        self._workspace.set_compact(compact)
        if preferences.maximized and not compact:
            window.setWindowState(Qt.WindowState.WindowMaximized)
        self.changed.emit()

    def remember(self) -> None:
        preferences, window = self._preferences, self._window
        rect = window.normalGeometry() if window.isMaximized() else window.geometry()
        frame = (rect.x(), rect.y(), rect.width(), rect.height()) if rect.isValid() else None
        if preferences.compact:
            preferences.compact_frame = frame
        else:
            preferences.full_frame, preferences.maximized = frame, window.isMaximized()
        preferences.save()

    @Slot()
    def toggle_compact(self) -> None:
        self.remember()
        self._preferences.compact = not self._preferences.compact
        self._preferences.save()
        self.place()
        self._window.show()
        self._workspace.hits.take_focus()

    @Slot()
    def toggle_on_top(self) -> None:
        if QGuiApplication.platformName().startswith("wayland"):
            self._bridge.told.emit(
                "Wayland does not let a program stay on top. Right-click the title bar instead."
            )
            self.changed.emit()
            return
        self._preferences.on_top = not self._preferences.on_top
        self.remember()
        self.place()
        self._window.show()

    @Slot(QAction)
    def set_theme(self, action: QAction) -> None:
        self._preferences.theme = action.data()
        self._restyle()

    @Slot()
    def larger_text(self) -> None:
        self._set_text_size(self._preferences.text_percent + _TEXT_STEP)

    @Slot()
    def smaller_text(self) -> None:
        self._set_text_size(self._preferences.text_percent - _TEXT_STEP)

    @Slot()
    def usual_text(self) -> None:
        self._set_text_size(100)

    def _set_text_size(self, percent: int) -> None:
        preferences = self._preferences
        percent = max(SMALLEST_TEXT, min(LARGEST_TEXT, percent))
        if preferences.compact:  # it has no slack, so it grows with its text
            size = COMPACT_SIZE * (percent / 100)
            self._window.setGeometry(
                on_screen(QRect(self._window.geometry().topLeft(), size), size)
            )
        else:
            preferences.compact_frame = None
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


def on_screen(wanted: QRect | None, usual_size: QSize) -> QRect:
    """`wanted`, moved and shrunk onto a screen that is there now."""
    screen = (
        wanted and QGuiApplication.screenAt(wanted.center())
    ) or QGuiApplication.primaryScreen()
    if wanted is None:
        wanted = QRect(QPoint(), usual_size)
        wanted.moveCenter(room_on(screen).center())
    return fitted_into(room_on(screen), wanted)
