"""What a screen reader can read and is told, through Qt's accessibility interface."""

import re

import pytest
from PySide6.QtGui import QAccessible, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QWidget

from tests.helpers import always, edit
from tests.ui.test_look import DIALOGS, controls, on_each_page
from tracker.ui.widgets.text import SpanLabel


@pytest.fixture
def heard(monkeypatch):
    announcements = []
    monkeypatch.setattr(
        QAccessible, "updateAccessibility", lambda event: announcements.append(event.message())
    )
    return announcements


def spoken(interface):
    kinds = QAccessible.Text.Name, QAccessible.Text.Description, QAccessible.Text.Value
    return " ".join(filter(None, map(interface.text, kinds)))


def reading_of(widget):
    return spoken(QAccessible.queryAccessibleInterface(widget))


def hidden_words(root):
    """Words in view that a screen reader would not find."""
    missing = []
    for widget in filter(QWidget.isVisible, root.findChildren(QWidget)):
        if isinstance(widget, QLabel | QAbstractButton):
            shown = widget.text()
            if isinstance(widget, SpanLabel):
                shown = QTextDocumentFragment.fromHtml(shown).toPlainText()
            words = re.findall(r"\w+", re.sub(r"\S*…\S+", "", shown).casefold())
            missing += [word for word in words if word not in reading_of(widget).casefold()]
        is_nameless = widget.accessibleName() not in reading_of(widget)
        if "<p " in reading_of(widget) or (is_nameless and isinstance(widget, QComboBox)):
            missing.append(widget.accessibleName() or widget.toolTip())
    return missing + [type(w).__name__ for w in controls(root) if not reading_of(w)]


@pytest.mark.parametrize("compact", [False, True])
def test_every_word_in_the_window_can_be_read(traveller, compact):
    gm = traveller
    gm.press(*["Ctrl+Shift+K"] * compact, "Ctrl+Return")
    gm.type("bran 20 str\nbran 3 wolf")
    for key in ("F6", "F7", "F8"):
        gm.press(key)
        assert hidden_words(gm.window) == []
    for button in ("Heal", "Options"):
        gm.press("F6")
        gm.click(button)
        assert hidden_words(gm.front) == []
        gm.press("Escape")
    assert "Brannoc" in reading_of(gm.panels.fight.readout.label)
    assert reading_of(gm.panels.travel.notice.figure) == "Hazard Number 1–4"


@pytest.mark.parametrize(
    "titles", [*DIALOGS, ("File", "Share", "Edit"), ("Day", "Plan")], ids=" ".join
)
def test_every_word_in_a_dialog_can_be_read(traveller, titles):
    gm = traveller
    QApplication.clipboard().setText("Name,HP,Damage\nPip,4,1")
    gm.type("all 20\n")

    def inspect(dialog):
        for _ in on_each_page(dialog):
            assert hidden_words(dialog) == []
        gm.press("Escape")

    if titles == ("Day", "Plan"):  # it is a window of its own
        gm.menu(*titles)
        assert hidden_words(gm.window) == []
    else:
        with gm.answering(inspect):
            gm.menu(*titles)


def test_the_journals_rows_can_be_read_with_their_folds(gm):
    gm.window.bridge.dice = always(6)
    gm.fill("Days", "3")
    gm.press("Ctrl+Return")
    view = QAccessible.queryAccessibleInterface(gm.panels.journal.view)
    heading, fold = (spoken(view.child(row)) for row in range(2))
    assert heading.startswith("Evening of")
    assert fold.startswith("Folded: Days 1–3 · 3 quiet days")


def test_the_line_is_announced_once_typing_pauses_and_its_result_at_once(gm, heard, qtbot):
    gm.type("bran 5")
    qtbot.waitUntil(lambda: gm.readout in heard)
    for keys, part in (
        ("\n", "Hit on Brannoc"),
        ("zed 5\n", "zed"),
        ("bran 5 crit\n", "Where is Brannoc"),
    ):
        gm.panels.fight.take_focus()
        gm.type(keys)
        assert part in heard[-1]
    gm.press("Escape", "Escape", "Ctrl+Z")
    assert heard[-1].startswith("Undid hit on Brannoc")


def test_refusals_and_news_are_announced_wherever_they_appear(gm, heard, qtbot):
    gm.press("Ctrl+Shift+R")
    assert "on the clipboard" in heard[-1]
    gm.choose("Terrain", "Swamp")
    qtbot.waitUntil(lambda: heard[-1].startswith("Hazard Number 3–6"))
    gm.fill("Days", "0")
    gm.press("Ctrl+Return")
    assert "from 1 to 365" in heard[-1]
    gm.window.bridge.do(edit(gm.member("Pip").id, status="dead"))
    assert "Pip is dead" in heard[-1]

    def add(dialog):
        gm.type("Wren\n")
        assert "hit points" in heard[-1]
        gm.type("5\n")
        qtbot.waitUntil(lambda: heard[-1].startswith("Added Wren"))
        gm.press("Escape")

    with gm.answering(add):
        gm.menu("Party", "Add")


def test_a_refusal_is_said_once_even_if_it_is_older_than_its_dialog(gm, heard, qtbot):
    gm.fill("Days", "0")
    heard.clear()
    gm.press("Ctrl+Return")
    assert sum("from 1 to 365" in each for each in heard) == 1
    QApplication.clipboard().setText("Name,HP,Damage,Gold\nWren,4,1,many")

    def listen(dialog):
        qtbot.waitUntil(lambda: "Damage" in heard[-1])
        assert sum("Damage" in each for each in heard) == 1
        assert "Gold" in reading_of(dialog)
        gm.press("Escape")

    with gm.answering(listen):
        gm.menu("File", "Import", "From the clip")


def test_the_planner_announces_its_odds(gm, heard, qtbot):
    gm.menu("Day", "Plan")
    qtbot.waitUntil(lambda: any("hit points on arrival" in each for each in heard))
