"""The recap's text, for the GM to change before it goes out."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial

from PySide6.QtCore import QTimer, Signal, Slot
from PySide6.QtGui import QAction, QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from tracker.engine.bidi import isolated
from tracker.engine.history.period import Period
from tracker.text.recap.story import WORDING_IN_DOUBT
from tracker.ui import theme
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.unsaved_text import keeper
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import TextArea
from tracker.ui.widgets.layout import STRETCH, box, column, row
from tracker.ui.widgets.text import Label, literal, shortened

_QUESTION = f"{WORDING_IN_DOUBT} The lines that differ are marked. Which should go out?"


class RecapEditor(QWidget):
    """Shows one recap at a time, and keeps the GM's wording of each until `save`.

    Where that wording may be out of date, it shows the journal's words too and asks which to use.
    """

    changed = Signal()
    answered = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.edits = self._saved = bridge.campaign.recap_edits
        self.is_asking = False
        self._period, self._generated = Period(range(0)), ""
        self.text, self._journals = TextArea("The recap"), TextArea("The journal's words")
        self.text.about = ""  # `save` keeps it
        self._journals.setReadOnly(True)
        self._hint = Label("Change anything before it goes out:", "muted", wrap=True)
        self._reset = Button("Start again", self._use_journals, "link", "From the journal's words")
        self._earlier = Button("Earlier wordings", look="link")
        self._earlier_menu = self._earlier.with_menu()
        self._question = Label(look="problem", wrap=True)
        own_row = row(Label("Your wording", "heading"), STRETCH, Button("Use mine", self._use_own))
        journals_row = row(
            Label("The journal's words now", "heading"),
            STRETCH,
            Button("Use these", self._use_journals),
        )
        self._usual = box(column(self._hint, row(self._reset, self._earlier, STRETCH), spacing=2))
        self._asking = box(column(self._question, own_row)), box(journals_row), self._journals
        self.setLayout(column(self._usual, self._asking[0], self.text, *self._asking[1:]))
        self.text.textChanged.connect(self._note_typing)
        self._earlier_menu.aboutToShow.connect(self._list_earlier)
        self._earlier_menu.triggered.connect(self._use_earlier)
        self._show_controls()

    @property
    def wording(self) -> str:
        return self.text.toPlainText()

    def show_recap(self, period: Period, generated: str) -> None:
        if (period, generated) == (self._period, self._generated):
            return
        self._keep_undecided()
        self._period, self._generated = period, generated
        wording = self.edits.wording_for(period, generated)
        self.is_asking = wording.is_in_doubt
        self.text.blockSignals(True)
        self.text.give(wording.text)
        self.text.blockSignals(False)
        self._journals.setPlainText(generated if self.is_asking else "")
        self._show_controls()
        if wording.original is not None:
            since = next(iter(_lines_lacking_from(wording.original, generated)), 0)
            _mark(self.text, _lines_lacking_from(generated, wording.text), since)
            _mark(self._journals, _lines_lacking_from(wording.text, generated), since)

    def save(self) -> None:
        """Save every wording with the campaign or, failing that, among the unsaved words."""
        self._keep_undecided()
        edits, saved = self.edits, self._saved
        self._saved = edits
        if edits != saved and not self._bridge.save(
            partial(self._bridge.campaign.set_recap_edits, edits)
        ):
            new = (edit for edit in edits.edits if edit.rewords and edit not in saved.edits)
            keeper().keep([("Recap", edit.text) for edit in new])

    def _keep_undecided(self) -> None:
        """Keep what the GM has typed into a wording that they have yet to choose."""
        if self.is_asking and self.text.unsaved_text:
            self.edits = self.edits.with_spare(self.wording)

    def _show_controls(self) -> None:
        self._usual.setVisible(not self.is_asking)
        for part in self._asking:
            part.setVisible(self.is_asking)
        self._question.answer(_QUESTION if self.is_asking else "")
        self._reset.setVisible(self.wording != self._generated)
        self._earlier.setVisible(bool(self.edits.spare_wordings(self._period)))

    @Slot()
    def _note_typing(self) -> None:
        if not self.is_asking:
            self.text.setExtraSelections([])
            self.edits = self.edits.with_wording(self._period, self._generated, self.wording)
            self._show_controls()
        self.changed.emit()

    @Slot()
    def _use_own(self) -> None:
        self._use(self.wording)

    @Slot()
    def _use_journals(self) -> None:
        self._use(self._generated)

    @Slot(QAction)
    def _use_earlier(self, action: QAction) -> None:
        self._use(action.data())

    def _use(self, wording: str) -> None:
        self.is_asking = False
        if self.wording not in (wording, self._generated):
            self.edits = self.edits.with_spare(self.wording)
        if self.wording != wording:
            self.text.type_over(wording)
        self._note_typing()
        self.answered.emit()

    @Slot()
    def _list_earlier(self) -> None:
        self._earlier_menu.clear()
        for wording in self.edits.spare_wordings(self._period):
            title = isolated(shortened(" ".join(wording.split()), 70))
            self._earlier_menu.addAction(literal(title)).setData(wording)


def _lines_lacking_from(other: str, text: str) -> list[int]:
    """List by number the lines of `text` that the `other` does not have in that place."""
    changes = SequenceMatcher(None, other.split("\n"), text.split("\n")).get_opcodes()
    return [n for kind, _, _, start, stop in changes if kind != "equal" for n in range(start, stop)]


def _mark(area: TextArea, lines: Sequence[int], near: int) -> None:
    """Tint these lines, and scroll to the first of them from the line `near` on."""
    document, marks = area.document(), []
    for block in map(document.findBlockByNumber, lines):
        mark = QTextEdit.ExtraSelection()
        cursor = QTextCursor(block)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        look = QTextCharFormat()
        look.setBackground(QColor(theme.colors().good_tint))
        mark.cursor, mark.format = cursor, look  # type: ignore[attr-defined, unused-ignore]
        marks.append(mark)
    area.setExtraSelections(marks)
    first = next((line for line in lines if line >= near), min(near, document.blockCount() - 1))
    area.setTextCursor(QTextCursor(document.findBlockByNumber(first)))
    QTimer.singleShot(0, area, area.centerCursor)  # once it has its size
