"""Uses the real window as a GM would: by keys, and by clicks on controls found by their names."""

from collections import deque
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QWidget,
)
from shiboken6 import isValid

from tests.helpers import seeded
from tracker.ui.campaigns.switcher import CampaignSwitcher
from tracker.ui.dialogs.popup import Popup
from tracker.ui.dialogs.progress import ProgressDialog
from tracker.ui.journal.rows import Kind
from tracker.ui.roster.cells import Column
from tracker.ui.settings.pages import PAGES
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.keys import is_mac
from tracker.ui.widgets.text import SpanLabel


def rows_of(table):
    columns = range(table.columnCount())
    return [
        [table.item(row, column).text() for column in columns] for row in range(table.rowCount())
    ]


class GM(QObject):
    def __init__(self):
        super().__init__()
        self.switcher = None
        self.keystrokes = self.clicks = 0
        self.answers_progress = False
        self._answers, self._answering, self._failures = deque(), [], []
        self._watching = True
        self._watch()

    def launch(self, path=None, sample=False):
        self.quit()
        QApplication.instance().setStyleSheet("")  # as at a real start, and much quicker
        self.switcher = CampaignSwitcher()
        self.switcher.start(path, sample)
        self.settle()
        if self.window:
            self.window.bridge.dice = seeded()
            self.wait_for(self.window.backup_timer.job)
        return self

    def quit(self):
        if self.switcher:
            self.switcher.close()
            self.switcher.deleteLater()
            self.switcher = None
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def leave(self):
        self._watching = False
        self.quit()
        self._raise_failures()

    @property
    def window(self):
        return self.switcher.window

    @property
    def panels(self):
        return self.window.panels

    @property
    def campaign(self):
        return self.window.bridge.campaign

    @property
    def state(self):
        return self.campaign.state

    @property
    def add_keys(self):
        return "Ctrl+Shift+M" if is_mac() else "Ctrl+M"

    @property
    def front(self):
        popup = QApplication.activePopupWidget()
        if isinstance(popup, Popup):
            return popup
        return QApplication.activeModalWidget() or self.window or self.switcher.welcome

    @property
    def readout(self):
        return self.panels.fight.readout.label.plain

    @property
    def journal(self):
        model = self.panels.journal.model
        headings = Kind.EVENING, Kind.DAY
        rows = enumerate(model.rows)
        return [model.index(n).data() for n, r in rows if r.has_an_entry or r.kind not in headings]

    @property
    def days(self):
        """The journal's headings for days."""
        model = self.panels.journal.model
        return [model.index(n).data() for n, row in enumerate(model.rows) if row.kind is Kind.DAY]

    def member(self, label):
        return next(member for member in self.state.members if member.label == label)

    def cell(self, label, column):
        return self._index(label, column).data()

    def settle(self):
        for _ in range(4):
            QApplication.processEvents()
            if self.front and not QApplication.activePopupWidget():
                self.front.activateWindow()

    def wait_for(self, job):
        while isValid(job) and job.running:
            QApplication.processEvents()
        self.settle()

    def _wait_for_the_keyboard(self):
        if self.front not in (QApplication.activeWindow(), QApplication.activePopupWidget()):
            self.settle()  # a slow machine has just shown progress

    @property
    def _keyboard(self):
        popup = QApplication.activePopupWidget()
        if isinstance(popup, Popup):
            return popup.focusWidget() or popup
        return popup or QApplication.focusWidget()

    def press(self, *keys):
        self._wait_for_the_keyboard()
        for key in keys:
            self.keystrokes += 1
            combination = QKeySequence(key)[0]
            target = self._keyboard or self.front
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        """A tab or a newline in the text is that key."""
        for letter in text:
            self._wait_for_the_keyboard()
            if letter in "\t\n":
                self.press("Tab" if letter == "\t" else "Return")
                continue
            self.keystrokes += 1
            assert self._keyboard, "nothing has the focus, so typing would be lost"
            if letter.isascii():
                QTest.keyClicks(self._keyboard, letter)
            else:
                event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
                QApplication.sendEvent(self._keyboard, event)
        self.settle()

    def pause(self):
        """For as long as it takes an initial to count as the answer to the stat question."""
        while self.panels.fight.workflow._pause.isActive():
            QTest.qWait(10)
        self.settle()

    def find(self, name, within=None):
        found = [w for w in (within or self.front).findChildren(QWidget) if w.isVisible()]
        found = [widget for widget in found if widget.accessibleName() == name]
        assert found, f"no control called {name!r} is in view"
        return found[0]

    def click(self, name, within=None):
        control = self.find(name, within)
        assert isinstance(control, QAbstractButton)
        assert control.isEnabled()
        self.click_at(control, QPoint(7, control.height() // 2))

    def click_at(self, widget, point):
        self.clicks += 1
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        self.settle()

    def click_into(self, name):
        field = self.find(name)
        self.click_at(field, field.rect().center())

    def click_row(self, label, column, inside=6):
        """At the start of a cell, where its number or its tick is."""
        view = self.panels.roster.view
        cell = view.visualRect(self._index(label, column))
        self.click_at(view.viewport(), QPoint(cell.x() + inside, cell.y() + 10))

    def click_link(self, view):
        """The one that a list shows at the end of a row."""
        row = view.visualRect(view.model().index(view.linked_line))
        self.click_at(view.viewport(), view.link_rect(row).center())

    def click_item(self, button, *titles):
        """In a button's menu, which a real click would stand waiting in."""
        self.clicks += 1 + len(titles)
        return self.menu(*titles, start=self.find(button).menu())

    def settings(self, page, answer):
        """Open a page of Settings, let `answer` fill it in, and save unless it has closed."""

        def on_the_page(dialog):
            dialog.tabs.setCurrentIndex(list(PAGES).index(page))
            self.settle()
            answer(dialog)
            if isValid(dialog) and dialog.isVisible():
                self.click("Save")

        with self.answering(on_the_page):
            self.menu("Edit", "Settings")

    @contextmanager
    def options(self):
        self.click("Options")
        yield
        self.front.hide()
        self.settle()

    def choose(self, name, start, within=None):
        dropdown = self.find(name, within)
        assert isinstance(dropdown, QComboBox)
        wanted = dropdown.findText(start, Qt.MatchFlag.MatchStartsWith)
        assert wanted >= 0, f"{name} offers no {start!r}"
        for _ in range(abs(steps := wanted - dropdown.currentIndex())):
            QTest.keyClick(dropdown, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
        self.settle()

    def fill(self, name, text, within=None):
        field = self.find(name, within)
        field.window().activateWindow()
        QApplication.processEvents()
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        self.type(text)

    def search(self, text):
        self.press("Ctrl+F")
        self.fill("Search the journal", text)

    def heal(self, way, amount=""):
        self.click("Heal")
        self.type(amount)
        if not any(b.text() == way and b.isVisible() for b in self.front.findChildren(Button)):
            self.click("Five more…")
        self.click(way)

    def select(self, first, *more, column=Column.NAME):
        """A click on the first, and one on the number of each other."""
        self.click_row(first, column, 45 if column is Column.NAME else 6)
        for label in more:
            self.click_row(label, Column.NAME, 18)

    def menu_item(self, *titles, start=None):
        """Follow titles, or the starts of them, down from the menu bar."""
        menu = start or self.window.menuBar()
        for title in titles:
            if hasattr(menu, "aboutToShow"):
                menu.aboutToShow.emit()
            action = next(a for a in menu.actions() if a.iconText().startswith(title))
            # Not action.menu(), which makes Python the menu's owner.
            menus = self.window.findChildren(QMenu)
            menu = next((each for each in menus if each.menuAction() is action), None)
        return action

    def menu(self, *titles, start=None):
        action = self.menu_item(*titles, start=start)
        assert action.isEnabled()
        action.trigger()
        self.settle()
        return action

    def words(self, within=None):
        labels = (
            label for label in (within or self.front).findChildren(QLabel) if label.isVisible()
        )
        return "\n".join(
            each.plain if isinstance(each, SpanLabel) else each.text() for each in labels
        )

    def pick_file(self, dialog, *paths):
        """Answer a file dialog."""
        text = " ".join(f'"{path}"' for path in paths) if len(paths) > 1 else str(paths[0])
        dialog.findChild(QLineEdit, "fileNameEdit").setText(text)
        dialog.accept()

    @contextmanager
    def answering(self, *answers):
        """Each dialog that the block opens goes to the next answer: a function, or text to type."""
        waiting, self._answers = self._answers, deque(answers)
        yield
        self.settle()
        while QApplication.activeModalWidget() not in (None, *self._answering):  # shown, not run
            QTest.qWait(5)
        unused, self._answers = self._answers, waiting
        self._raise_failures()
        assert not unused, "a dialog that was expected never opened"

    def next_answer(self, dialog):
        assert self._answers, f"unexpected dialog: {dialog.windowTitle()}: {self.words(dialog)}"
        return self._answers.popleft()

    def _index(self, label, column):
        model = self.panels.roster.model
        lines = model.lines_of([self.member(label).id])
        assert lines, f"{label} is folded away"
        return model.index(lines[0], column)

    def _raise_failures(self):
        if self._failures:
            raise self._failures.pop(0)

    def _passes(self, dialog):
        """Whether work is long depends on the machine, so its progress is no surprise."""
        return isinstance(dialog, ProgressDialog) and not self.answers_progress

    def _watch(self):
        if not self._watching:
            return
        QTimer.singleShot(2, self, self._watch)  # first, since an answer may open another dialog
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in self._answering or self._passes(dialog):
            return
        self._answering.append(dialog)
        try:
            answer = self.next_answer(dialog)
            self.settle()
            answer(dialog) if callable(answer) else self.type(answer)
            assert not (isValid(dialog) and dialog.isVisible()), (
                f"the dialog stayed open: {self.words(dialog)}"
            )
        except BaseException as failure:
            self._failures.append(failure)
            dialog.reject()
        self._answering.remove(dialog)
