from itertools import product

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from tests.helpers import edit
from tests.ui.gm import rows_of
from tracker.drawing.colors import DARK, LIGHT
from tracker.ui import theme
from tracker.ui.dialogs.base import Dialog

CONTROLS = QAbstractButton | QAbstractItemView | QComboBox | QLineEdit | QPlainTextEdit
DIALOGS = [
    ("File", "New"),
    ("File", "Import", "From the clip"),
    ("File", "Share", "Save"),
    ("File", "Restore"),
    ("File", "Rename"),
    ("Edit", "Correct"),
    ("Edit", "Settings"),
    ("Party", "Add"),
    ("Party", "Who sets out"),
    ("Party", "Level up"),
    ("Party", "Condition"),
    ("Party", "Status", "Dead"),
    ("Party", "Edit"),
    ("Party", "Chronicle"),
    ("Party", "Status", "Away"),
    ("Day", "Resolve"),
    ("Day", "End"),
    ("Day", "Rations"),
    ("Day", "Reminders"),
    ("Day", "Time", "Remind"),
    ("Day", "Set"),
    ("Day", "Fit"),
    ("Help", "The line"),
    ("Help", "About"),
]


def on_each_page(dialog):
    tabs = getattr(dialog, "tabs", None)
    for page in range(tabs.count() if tabs else 1):
        if tabs:
            tabs.setCurrentIndex(page)
            QApplication.processEvents()
        yield tabs and tabs.tabText(page)


def controls(root):
    found = (w for w in root.findChildren(QWidget) if isinstance(w, CONTROLS) and w.isVisible())
    return [widget for widget in found if not isinstance(widget, QHeaderView)]


def out_of_view(root):
    return [
        widget.accessibleName()
        for widget in controls(root)
        if widget.visibleRegion().boundingRect() != widget.rect()
        or (
            isinstance(widget, QAbstractButton)
            and widget.width() < widget.minimumSizeHint().width()
        )
    ]


def contrast(one, other):
    def luminance(color):
        channels = QColor(color).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("colors", [LIGHT, DARK], ids=["light", "dark"])
def test_text_contrast(colors):
    inks = colors.ink, colors.muted, colors.harm, colors.good, colors.warning, colors.condition
    grounds = colors.window, colors.card, colors.selected, colors.notice, colors.tile
    pairs = [
        *product(inks, grounds),
        *product((colors.harm, colors.muted), [colors.harm_tint]),
        (colors.good, colors.good_tint),
        (colors.condition, colors.condition_tint),
        (colors.on_fill, colors.primary),
        (colors.on_fill, colors.alarm),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("titles", DIALOGS, ids=" ".join)
def test_dialogs_name_their_controls_and_keep_their_buttons_on_a_small_screen(
    gm, monkeypatch, titles
):
    room = QSize(894, 440)  # what 1366x768 leaves at 150% scaling
    monkeypatch.setattr(Dialog, "room", room)
    QApplication.clipboard().setText("Name,HP\nPip,4")
    gm.window.bridge.do(edit(gm.member("Brannoc").id, name="W" * 80))
    gm.type("#1 #2 #3 #4 #5 #6 #7 #8 20\n")

    def inspect(dialog):
        for _ in on_each_page(dialog):
            assert dialog.size().boundedTo(room) == dialog.size()
            assert out_of_view(dialog.buttons) == []
            assert [widget for widget in controls(dialog) if not widget.accessibleName()] == []
        gm.press("Escape")

    with gm.answering(inspect):
        gm.menu(*titles)


def test_tab_visits_every_control_of_the_window_panel_by_panel(gm):
    visited = []
    while (name := QApplication.focusWidget().accessibleName()) not in visited:
        visited.append(name)
        gm.press("Tab")
    by_arrow_keys = {"Bed rest", "Stay put"}
    assert {*visited, *by_arrow_keys} == {
        w.accessibleName() for w in controls(gm.window) if w.isEnabled()
    }
    landmarks = ["Hit line", "Critical", "Journal", "Terrain", "Resolve day", "Level up", "Party"]
    assert [name for name in visited if name in landmarks] == landmarks


def test_mode_size_place_and_on_top_are_remembered(gm):
    gm.window.setGeometry(40, 50, 900, 600)
    gm.press("Ctrl+Shift+K")
    gm.click("On top")
    gm.window.setGeometry(950, 60, 370, 500)
    gm.launch()
    assert gm.window.geometry() == QRect(950, 60, 370, 500)
    assert gm.window.windowFlags() & Qt.WindowType.WindowStaysOnTopHint
    gm.click("Expand")
    assert gm.window.size() == QSize(900, 600)
    assert not gm.window.windowFlags() & Qt.WindowType.WindowStaysOnTopHint


def test_a_window_left_on_an_unplugged_screen_comes_back(newcomer):
    newcomer.launch(sample=True).window.setGeometry(3000, -900, 1300, 1200)
    window = newcomer.launch().window
    assert window.screen().availableGeometry().contains(window.geometry())


def test_theme_and_text_size_apply_at_once_and_are_remembered(gm):
    def look():
        corner = gm.window.grab().toImage().pixelColor(gm.panels.mapTo(gm.window, QPoint(2, 200)))
        return corner.name(), gm.panels.roster.view.fontMetrics().height()

    light, usual = look()
    gm.menu("View", "Theme", "Dark")
    gm.press("Ctrl+=", "Ctrl+=")
    dark, larger = look()
    assert (light, dark, larger > usual) == (LIGHT.window, DARK.window, True)
    gm.launch()
    assert look() == (dark, larger)


def test_the_theme_follows_the_system(gm, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme.colors() is DARK


def test_help_lists_shortcuts(gm):
    def shortcuts(dialog):
        keys = QKeySequence("Ctrl+D").toString(QKeySequence.SequenceFormat.NativeText)
        assert ["Anywhere", "Go to the line", keys] in rows_of(dialog.table)
        gm.press("Escape")

    with gm.answering(shortcuts):
        gm.press("Ctrl+/")


@pytest.mark.parametrize("compact", [False, True])
def test_the_day_can_be_resolved_without_scrolling_at_150_percent(gm, compact):
    gm.press(*["Ctrl+Shift+K"] * compact)
    gm.window.resize(380 if compact else 906, 480)
    gm.settle()
    assert not {"Resolve day", "Stop before night", "Hit line", "Terrain"} & set(
        out_of_view(gm.window)
    )
    assert compact or not gm.panels.roster.view.verticalScrollBar().isVisible()


def test_a_dialog_that_grows_before_it_shows_still_opens_over_its_window(gm):
    def look(dialog):
        assert dialog.geometry().contains(gm.window.geometry().center())
        gm.press("Escape")

    with gm.answering(look):
        gm.press("Ctrl+N")
