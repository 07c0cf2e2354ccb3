"""One sheet for the table's own dice."""

from collections import deque
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from tracker.engine.dice import Ask, Dice, DiceNeeded, Purpose, TableDice
from tracker.engine.errors import Refused
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.state import State
from tracker.engine.progress import Cancelled
from tracker.line.tokens import quote
from tracker.text import vocabulary
from tracker.text.dates import day_title
from tracker.text.journey import SECRET_CHECKS
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.faces_field import FacesField
from tracker.ui.widgets.keys import latin_letter, typed_text
from tracker.ui.widgets.layout import box
from tracker.ui.widgets.text import Label, shortened
from tracker.ui.widgets.typed_ahead import TypedAhead

_ROLLERS = {
    Purpose.DAMAGE: "The attack",
    Purpose.HEALING: "The healing",
    Purpose.ENCOUNTER: "An encounter",
    Purpose.LOST: "Getting lost",
}


class DiceSheet(Dialog):
    """Asks for the faces of real dice.

    It grows a round at a time, since the weather decides which checks are rolled.
    """

    help_page = "window.md#roll-real-dice"

    def __init__(
        self,
        parent: QWidget,
        state: State,
        attempt: Callable[[Dice], object],
        spare: Dice,
        calendar: Calendar | None,
    ) -> None:
        super().__init__(parent, "Roll the dice", "Use these dice")
        self._state, self._attempt, self._spare = state, attempt, spare
        self._calendar = calendar
        self._rounds: list[list[FacesField]] = []
        self._boxes: list[QWidget] = []
        self._rest: Dice | None = None
        self._complete = False
        self._typed_ahead = TypedAhead(parent)
        self._waiting: deque[QKeyEvent] = deque()
        self.add_button("Roll the rest", self._roll_the_rest)
        self.form.add_wide(Label("Type each face. R rolls whatever is left.", "muted"))
        self._carry_on()

    def dice(self) -> Dice:
        return TableDice([[field.faces for field in fields] for fields in self._rounds], self._rest)

    def submit(self) -> bool:
        if not self._complete and all(field.full for field in self._fields):
            self._carry_on()  # Enter has ended a face that could have had another digit
            return self._complete
        if not self._complete:
            self.dice()  # which names a face that cannot be
            raise Refused("Some dice are missing. Type them, or choose Roll the rest.")
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take a letter as the start of the next typed line, whose digits are then not faces."""
        ahead = self._typed_ahead
        if latin_letter(event) == "r" and not ahead.is_mid_line:
            self._roll_the_rest()
        elif event.key() != Qt.Key.Key_Escape and (
            ahead.is_mid_line or typed_text(event).isalpha()
        ):
            ahead.take(event)
            self.problem.tell(f"{quote(ahead.text)} waits for the dice." if ahead.text else "")
            self.grow()
            if ahead.is_mid_line:
                self.setFocus()
            else:
                self._focus_a_blank()
        else:
            super().keyPressEvent(event)

    def keep_keys(self, typed: TypedAhead) -> None:
        """Queue the keys typed during progress, or a dropped face would shift all the others."""
        self._waiting += typed.keys

    def run(self) -> bool:
        accepted = super().run()
        self._typed_ahead.hand_on(to_be_played=accepted)
        return accepted

    @property
    def _fields(self) -> list[FacesField]:
        return [field for fields in self._rounds for field in fields]

    @Slot()
    def _roll_the_rest(self) -> None:
        if self.attempt(lambda: self.dice() is not None):
            self._rest = self._spare
            self.accept()

    @Slot()
    def _typed(self) -> None:
        field = self.sender()
        # Later rounds depended on the faces that have just changed.
        while field not in self._rounds[-1]:
            self._rounds.pop()
            self._boxes[-1].hide()
            self._boxes.pop().deleteLater()
        self._complete = False
        self.problem.tell()
        if isinstance(field, FacesField) and field.finished:
            self._carry_on()

    @Slot()
    def _back_up(self) -> None:
        fields = self._fields
        place = next(index for index, field in enumerate(fields) if field is self.sender())
        if place:
            fields[place - 1].setFocus()
            fields[place - 1].end(False)
            fields[place - 1].backspace()

    def _carry_on(self) -> None:
        if all(field.full for field in self._fields):
            try:
                self._attempt(self.dice())
            except DiceNeeded as needed:
                self._add_round(needed.asks)
            except Cancelled:
                self._waiting.clear()
                QTimer.singleShot(0, self, self.reject)  # it may not be showing yet
            else:
                self._complete = True
        self._focus_a_blank()
        while self._waiting:
            if self.isVisible():
                QApplication.sendEvent(self.focusWidget() or self, self._waiting.popleft())
            else:
                self._typed_ahead.take(self._waiting.popleft())

    def _focus_a_blank(self) -> None:
        if blank := next((field for field in self._fields if not field.full), None):
            blank.setFocus()
            self.scroller.ensureWidgetVisible(blank)

    def _add_round(self, asks: Sequence[Ask]) -> None:
        grid, fields = QGridLayout(), []
        grid.setVerticalSpacing(3)
        grid.setColumnMinimumWidth(0, 16 * self.fontMetrics().averageCharWidth())
        grid.setColumnStretch(2, 1)
        purpose = vocabulary.PURPOSES[asks[0].purpose]
        day = day_title(asks[0].day, self._calendar, year=False)
        title = "secret checks" if asks[0].purpose in SECRET_CHECKS else purpose
        grid.addWidget(Label(f"{day}: {title}", "heading"), 0, 0, 1, 4)
        for line, ask in enumerate(asks, 1):
            member, purpose = self._state.find(ask.member), vocabulary.PURPOSES[ask.purpose]
            who, rolls = (
                member.label if member else _ROLLERS.get(ask.purpose, "The party"),
                f"{ask.number}d{ask.sides}",
            )
            field = FacesField(f"{who}, {purpose}, {rolls}", ask.number, ask.sides)
            field.textEdited.connect(self._typed)
            field.backed_out.connect(self._back_up)
            cells = Label(shortened(who)), Label(rolls), field, Label(ask.meaning, "muted")
            for place, cell in enumerate(cells):
                grid.addWidget(cell, line, place)
            fields.append(field)
        self._rounds.append(fields)
        self._boxes.append(self.form.add_wide(box(grid)))
        if self.isVisible():
            self._boxes[-1].show()
            self.grow()
