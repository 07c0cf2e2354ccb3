"""Careless keys and clicks in the real window: python -m tests.ui.random_play SEEDS STEPS"""

import os
import random
import sys
import tempfile
from contextlib import closing
from itertools import takewhile

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLayout,
    QLayoutItem,
    QTabBar,
    QWidget,
)
from shiboken6 import getAllValidWrappers, isValid

from tests.ui.gm import GM
from tracker.campaign.upgrade import snapshot
from tracker.engine.model.commands import ChangeJourney
from tracker.engine.model.lineup import numbered
from tracker.engine.travel.day_choices import TravelChoices
from tracker.storage.journal import Filter, Journal
from tracker.text import vocabulary
from tracker.text.dates import day_title
from tracker.text.journal import entry_lines
from tracker.text.spans import as_text
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.popup import Popup
from tracker.ui.journal.rows import Kind
from tracker.ui.roster.cells import Column
from tracker.ui.widgets.buttons import Button

SHORTCUTS = [
    *["Ctrl+Shift+K"] * 6,
    *["Ctrl+Z", "Ctrl+Return", "Ctrl+E", "Ctrl+R"] * 2,
    *(
        "Ctrl+Y",
        "Ctrl+Shift+Return",
        "Ctrl+B",
        "Ctrl+1",
        "Ctrl+2",
        "Ctrl+3",
        "Ctrl+J",
        "Ctrl+Shift+I",
    ),
    *("F2", "F5", "F6", "F7", "F8", "Ctrl+Shift+H", "Ctrl+Shift+S", "Ctrl+Shift+P", "Ctrl+Shift+W"),
    *("Ctrl+Shift+D", "Ctrl+Shift+L", "Ctrl+Shift+E", "Ctrl+L", "Alt+Up", "Alt+Down", "Ctrl+/"),
    *("Ctrl+G", "Ctrl+G", "Ctrl+U", "Ctrl+Shift+O", "Ctrl+Shift+J"),
    *("Ctrl+Shift+R", "Ctrl+PgDown", "Ctrl+PgUp"),
]
MENU_ITEMS = [
    *(("Edit", "Settings"), ("Party", "Heal"), ("Party", "Level up")),
    *(("Party", "Status", status) for status in ("Travelling", "In town", "Away", "Dead")),
    *(("Party", "Meanwhile"), ("Party", "Order", "Sort by name"), ("Day", "Rations")),
    ("File", "Share", "Edit"),
    *(("Edit", "Evenings", item) for item in ("Begin", "The evening", "Join")),
]
KEYS = ["Tab", "Tab", "Return", "Return", "Space", "Up", "Down", "Backspace", "Escape"]
TEXTS = ["3", "12", "1", "s", "d", "r", "Wren", "שרה <b>"]
ENDINGS = ["", "", " crit", " crit dex", " save", " nowound", " ogre", "d4 crit", " wear"]
CURES = ["+3", "+d6", "aid", "drink", "clw", "ring 2", "potion d4"]


def is_avoided(widget):
    """A button's menu would wait for the GM. On top needs a window manager to give focus back."""
    return isinstance(widget, Button) and (
        widget.menu() is not None or widget.accessibleName() == "On top"
    )


class CarelessGM(GM):
    def __init__(self, seed):
        super().__init__()
        self.chance = random.Random(seed)

    def play(self, steps):
        for _ in range(steps):
            gestures = self._hit, self._shortcut, self._poke, self._select, self._menu_item
            self.chance.choices(gestures, weights=[3, 6, 3, 1, 1])[0]()
            self.settle()
            for _ in range(self.chance.randrange(4)):
                if isinstance(self.front, Popup):
                    self._poke()
            self._close_popups()
            self.settle()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self._raise_failures()
            self._check_against_the_file()

    def next_answer(self, dialog):
        ours = isinstance(dialog, Dialog)  # the system's own lead out of the campaign
        return self._fumble_through if ours else QDialog.reject

    def _fumble_through(self, dialog):
        for _ in range(self.chance.randrange(7) if len(self._answering) < 4 else 0):
            if isValid(dialog) and dialog.isVisible():
                self._poke()
                self._close_popups()
        if isValid(dialog) and dialog.isVisible():
            self.press("Escape")

    def _hit(self):
        self.press("Ctrl+D")
        who = self.chance.randint(1, len(self.state.members) + 1)
        hit = f"{self.chance.randint(1, 16)}{self.chance.choice(ENDINGS)}"
        self.type(f"#{who} {self.chance.choice([hit, hit, self.chance.choice(CURES)])}\n")
        if self.panels.fight.workflow.question and self.chance.random() < 0.8:
            self.type(self.chance.choice("sdc") + "\n")

    def _shortcut(self):
        self.press(self.chance.choice(SHORTCUTS))

    def _menu_item(self):
        if (action := self.menu_item(*self.chance.choice(MENU_ITEMS))).isEnabled():
            action.trigger()

    def _select(self):
        labels = [row.member.label for row in self.panels.roster.model.member_rows.values()]
        if labels:
            self.select(*self.chance.sample(labels, min(len(labels), self.chance.randint(1, 4))))

    def _poke(self):
        controls = [
            widget
            for widget in self.front.findChildren(QWidget)
            if isinstance(widget, QAbstractButton | QComboBox | QTabBar)
            and widget.isVisible()
            and not is_avoided(widget)
        ]
        focused, roll = self._keyboard, self.chance.random()
        if roll < 0.45 and controls:
            control = self.chance.choice(controls)
            if isinstance(control, QTabBar):
                control.setCurrentIndex(
                    self.chance.choice(
                        [n for n in range(control.count()) if control.isTabVisible(n)]
                    )
                )
            elif isinstance(control, QComboBox):
                QTest.keyClick(control, self.chance.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
            else:
                QTest.mouseClick(control, Qt.MouseButton.LeftButton, pos=QPoint(7, 7))
            self.settle()
        elif is_avoided(focused):
            self.press("Tab")
        elif roll < 0.7 and focused:
            for letter in self.chance.choice(TEXTS):  # any of which may close a dialog
                self.type(letter)
        else:
            self.press(self.chance.choice(KEYS))

    def _close_popups(self):
        while popup := QApplication.activePopupWidget():
            popup.close()

    def _check_against_the_file(self):
        with closing(snapshot(self.campaign.path)) as file:
            journal = Journal(file)
            state = journal.state_before(journal.end)
            assert (self.state, self.campaign.choices) == (
                state,
                file.document("choices", TravelChoices, TravelChoices()),
            )
            saved = [
                as_text(
                    entry_lines(
                        entry, self.campaign.calendar, self.campaign.kilometres, dated=False
                    )
                )
                for _, entry in journal.last(3)
            ][::-1]
        panel = self.panels.journal
        if panel.model._source.wanted == Filter() and panel.model.stop == self.campaign.journal.end:
            rows = takewhile(lambda row: row.kind is not Kind.FOLD, panel.model.rows)
            for row, text in zip((row for row in rows if row.has_an_entry), saved, strict=False):
                assert row.is_quiet_night or as_text(row.passage.lines) == text
        today = day_title(state.day, self.campaign.calendar, year=False)
        assert self.panels.header.facts.day.text().removesuffix(", dusk") == today
        shown = [row.member for row in self.panels.roster.model.member_rows.values()]
        assert shown[: len(numbered(state))] == list(numbered(state).values())
        assert set(self.window.bridge.selected) <= set(shown)
        for member in shown:
            assert self.cell(member.label, Column.HP).startswith(vocabulary.hit_points(member))
        wrapped = (each for each in getAllValidWrappers() if isinstance(each, QLayoutItem))
        assert [item for item in wrapped if not isinstance(item, QLayout)] == []


def play(seed, steps):
    gm = CarelessGM(seed)
    try:
        gm.launch(sample=True).window.bridge.do(ChangeJourney({"encounters": True, "lost": True}))
        gm.play(steps)
        return gm.campaign.journal.end
    finally:
        gm.leave()


if __name__ == "__main__":
    app = QApplication([])
    app.setStyle("Fusion")

    def stop(*raised):
        sys.__excepthook__(*raised)
        os._exit(1)

    sys.excepthook = stop
    for seed in range(int(sys.argv[1])):
        with tempfile.TemporaryDirectory() as home:
            os.environ["WAYWORN_HOME"] = home
            print(f"seed {seed}:", play(seed, int(sys.argv[2])), "entries, no fault", flush=True)
