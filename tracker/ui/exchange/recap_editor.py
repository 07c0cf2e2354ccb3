"""The recap's text, for the GM to change before it goes out."""

from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from tracker.engine.bidi import isolated
from tracker.engine.history.period import Period
from tracker.engine.history.recap_edits import Doubt
from tracker.text.recap.rewording import DOUBTS
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.unsaved_text import keeper
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import TextArea
from tracker.ui.widgets.layout import STRETCH, box, column, row
from tracker.ui.widgets.text import Label, literal, shortened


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
        self.doubt: Doubt | None = None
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
        wording, self.doubt = self.edits.wording_for(period, generated)
        self.text.blockSignals(True)
        self.text.give(wording)
        self.text.blockSignals(False)
        self._journals.setPlainText(generated)
        self._show_controls()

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
        if self.doubt and self.text.unsaved_text:
            self.edits = self.edits.with_spare(self.wording)

    def _show_controls(self) -> None:
        self._usual.setVisible(self.doubt is None)
        for part in self._asking:
            part.setVisible(self.doubt is not None)
        self._question.answer(f"{DOUBTS[self.doubt]} Which should go out?" if self.doubt else "")
        self._reset.setVisible(self.wording != self._generated)
        self._earlier.setVisible(bool(self.edits.spare_wordings(self._period)))

    @Slot()
    def _note_typing(self) -> None:
        if self.doubt is None:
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
        self.doubt = None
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
