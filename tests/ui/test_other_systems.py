"""What differs on Windows and macOS, as far as any system can stand in for them."""

import re
import sys

import pypdf
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QAction,
    QDragEnterEvent,
    QDropEvent,
    QFileOpenEvent,
    QFont,
    QGuiApplication,
    QKeySequence,
)
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from tests.helpers import adding, plain_sample
from tests.ui.gm import rows_of
from tracker.campaign import files
from tracker.storage import folders
from tracker.ui.manual.opening import manual_on_screen
from tracker.ui.planner.window import Planner
from tracker.ui.widgets import keys
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.menu import Menu


@pytest.fixture
def on_a_mac(monkeypatch):
    def in_symbols(sequence, *form, real=QKeySequence.toString):
        return real(sequence).replace("Ctrl+", "⌘") if form else real(sequence)

    monkeypatch.setattr(QKeySequence, "toString", in_symbols)
    monkeypatch.setattr(keys, "SYSTEM", "darwin")


def test_no_hint_on_a_mac_says_ctrl(on_a_mac, newcomer):
    gm = newcomer.launch(files.create("Empty"))
    widgets = gm.window.findChildren(QWidget)
    said = [gm.words(), *(w.toolTip() + w.accessibleDescription() for w in widgets)]
    gm.type("rations 5: \n")

    def read(dialog):
        said.extend(map(str, rows_of(dialog.table)))
        gm.press("Escape")

    with gm.answering(read):
        gm.press("Ctrl+/")
    assert all(hint in str(said) for hint in ("⌘/ shows", "⌘Shift+M", "⌘V", "Backspace"))
    assert "Ctrl" not in str(said)
    assert "⌘Return" in str(said)
    assert "⌘Enter" not in str(said)


def test_a_macs_own_keys(on_a_mac, newcomer):
    gm = newcomer.launch(plain_sample())
    gm.select("Odo")
    gm.press("Backspace")
    assert len(gm.state.members) == 7
    gm.press("Ctrl+M")
    assert gm.window.isMinimized()


def test_no_two_actions_share_a_key(on_a_mac, newcomer):
    window = newcomer.launch(plain_sample()).window
    used = [
        key.toString() for action in window.findChildren(QAction) for key in keys.keys_of(action)
    ]
    assert len(used) == len(set(used))


def as_a_macs_menu_bar_would(gm, key):
    """It fires the item whose first key this is, and else leaves the key to Qt."""
    items = (action for menu in gm.window.findChildren(QMenu) for action in menu.actions())
    if item := next((each for each in items if each.shortcut() == QKeySequence(key)), None):
        item.trigger()
    return item is not None


def test_a_macs_menu_bar_is_given_no_key_that_changes_the_campaign(on_a_mac, newcomer):
    gm = newcomer.launch(plain_sample())
    for key in ("Ctrl+Return", "Ctrl+Z", "Ctrl+Shift+Z", "Alt+Down", "Ctrl+G", "Ctrl+Shift+K"):
        assert not as_a_macs_menu_bar_would(gm, key)
    gm.press("Ctrl+Return")
    assert gm.menu_item("Edit", "Undo").text() == "&Undo Day 1   ⌘Z"
    assert gm.find("Undo Day 1").isEnabled()
    assert as_a_macs_menu_bar_would(gm, "Ctrl+L")
    planner = gm.window.findChild(Planner)
    planner.activateWindow()
    QApplication.processEvents()
    QTest.keyClick(planner, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert gm.state.day == 2


def test_whatever_has_a_key_that_needs_fn_has_another(gm):
    for action in gm.window.menu_actions.with_keys:
        assert any(not re.search(r"F\d|Pg", key.toString()) for key in keys.keys_of(action))


def test_no_list_is_reset_while_a_campaign_is_open(gm):
    resets = []
    for view in (gm.panels.roster.view, gm.panels.journal.view, gm.panels.member.wounds):
        view.model().modelReset.connect(lambda: resets.append(True))
    gm.type("bran 17 str\npip dead\n")
    gm.search("Brannoc")
    gm.press("Ctrl+Z", "Ctrl+Z")
    gm.window.bridge.do(*adding({"name": "Wren", "max_hp": 4}))
    assert (resets, len(gm.state.members)) == ([], 9)


def test_a_double_click_in_the_finder_opens_the_campaign_once_no_dialog_is_open(gm, qapp, qtbot):
    qapp.file_opened.connect(gm.switcher.open_when_free)

    def double_click(dialog):
        QApplication.sendEvent(qapp, QFileOpenEvent(QUrl.fromLocalFile(files.create("Other"))))
        assert gm.campaign.name != "Other"
        gm.press("Escape")

    with gm.answering(double_click):
        gm.press("Ctrl+J")
    qtbot.waitUntil(lambda: gm.campaign.name == "Other")


def test_the_command_line_is_not_opened_again_as_files(qapp, qtbot, monkeypatch):
    monkeypatch.setattr(sys, "orig_argv", ["python", "/bin/wayworn", "/maps/Salt.wayworn"])
    with qtbot.assertNotEmitted(qapp.file_opened):
        for word in sys.orig_argv[1:]:
            QApplication.sendEvent(qapp, QFileOpenEvent(QUrl.fromLocalFile(word)))


@pytest.mark.parametrize("opens_it", ["F1", "Ctrl+L"])
def test_ctrl_w_closes_a_window_that_stands_beside_the_main_one(gm, opens_it):
    gm.press(opens_it)
    beside = manual_on_screen() or gm.window.findChild(Planner)
    beside.activateWindow()
    QApplication.processEvents()
    QTest.keyClick(beside, Qt.Key.Key_W, Qt.KeyboardModifier.ControlModifier)
    assert (beside.isVisible(), gm.window.isVisible()) == (False, True)


def test_the_click_that_closes_a_popup_is_not_passed_on(gm):
    gm.select("Odo")
    gm.click("Heal")
    popups = [QApplication.activePopupWidget(), *gm.window.findChildren(Menu)]
    gm.press("Escape")
    dropdown = next(each for each in gm.window.findChildren(Dropdown) if each.isVisible())
    dropdown.showPopup()
    popups.append(QApplication.activePopupWidget())
    dropdown.hidePopup()
    assert all(each.testAttribute(Qt.WidgetAttribute.WA_NoMouseReplay) for each in popups)


def test_on_wayland_heal_stays_inside_the_window(gm, monkeypatch):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "wayland")
    gm.window.setGeometry(0, 0, 700, 520)
    gm.select("Odo")
    gm.click("Heal")
    assert gm.window.geometry().contains(QApplication.activePopupWidget().geometry())
    gm.press("Escape")


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # 6.12 retires the only form in Qt 6.8
def test_a_campaign_dropped_on_the_welcome_or_the_window_opens(newcomer):
    gm = newcomer.launch()
    for name in ("One", "Two"):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(files.create(name))])
        how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
        QApplication.sendEvent(gm.front, QDragEnterEvent(QPoint(9, 9), *how))
        QApplication.sendEvent(gm.front, QDropEvent(QPointF(9, 9), *how))
        gm.settle()
        assert gm.campaign.name == name


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's own")
def test_print_to_file_on_windows_asks_for_a_name(gm, monkeypatch, tmp_path):
    def print_to_file(dialog):
        dialog.printer().setOutputFileName("FILE:")
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    with gm.answering(lambda dialog: gm.pick_file(dialog, tmp_path / "sheet.pdf")):
        gm.press("Ctrl+P")
    assert "Brannoc" in pypdf.PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()


def test_with_no_printer_windows_is_offered_a_pdf(gm, monkeypatch, tmp_path):
    def agree(dialog):
        assert "No printer is set up" in gm.words(dialog)
        gm.click("Save as PDF…")

    monkeypatch.setattr(folders, "SYSTEM", "win32")
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    with gm.answering(agree, lambda dialog: gm.pick_file(dialog, tmp_path / "sheet.pdf")):
        gm.press("Ctrl+P")
    assert "Brannoc" in pypdf.PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()


def test_lists_follow_the_text_size_where_the_system_has_a_font_for_them(gm, qapp, monkeypatch):
    def as_on_windows(sheet, real=qapp.setStyleSheet):
        real(sheet)
        qapp.setFont(QFont(qapp.font().family(), 7), "QAbstractItemView")

    monkeypatch.setattr(qapp, "setStyleSheet", as_on_windows)
    gm.press("Ctrl++")
    sizes = {view.font().pointSizeF() for view in (gm.panels.roster.view, gm.panels.journal.view)}
    assert sizes == {qapp.font().pointSizeF()}
