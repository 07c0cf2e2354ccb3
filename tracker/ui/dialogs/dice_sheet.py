"""One sheet for the table's own dice."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRegularExpression, Qt, Signal, Slot
from PySide6.QtGui import QFont, QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.engine.dice import Ask, Dice, DiceNeeded, TableDice
from tracker.engine.errors import Refused
from tracker.engine.state import State
from tracker.reports import words
from tracker.ui.widgets.controls import TextField
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.layout import box
from tracker.ui.widgets.text import Label, shortened


class FacesField(TextField):
    """One digit for each die. A face that the die does not have is not taken."""

    backed_out = Signal()

    def __init__(self, name: str, number: int, sides: int) -> None:
        super().__init__(name, hint="·" * number)
        self.number, self.about = number, ""
        pattern = QRegularExpression(f"[1-{sides}]{{0,{number}}}")
        self.setValidator(QRegularExpressionValidator(pattern, self))
        font = self.font()
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 8)
        font.setBold(True)
        self.setFont(font)

    @property
    def faces(self) -> list[int]:
        return [int(digit) for digit in self.text()]

    @property
    def full(self) -> bool:
        return len(self.text()) == self.number

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace and not self.text():
            self.backed_out.emit()
        elif event.text().isalpha():
            event.ignore()  # the sheet may want it
        else:
            super().keyPressEvent(event)


class DiceSheet(Dialog):
    """Grows a round at a time, since the weather decides the checks, and they the night's."""

    def __init__(
        self, parent: QWidget, state: State, attempt: Callable[[Dice], object], spare: Dice
    ) -> None:
        super().__init__(parent, "Roll the dice", "Use these dice")
        self._state, self._attempt, self._spare = state, attempt, spare
        self._rounds: list[list[FacesField]] = []
        self._boxes: list[QWidget] = []
        self._rest: Dice | None = None
        self._complete = False
        self.add_button("Roll the rest", self._roll_the_rest)
        self.form.add_wide(Label("Type each face. R rolls whatever is left.", "muted"))
        self._carry_on()

    def dice(self) -> Dice:
        return TableDice([[field.faces for field in fields] for fields in self._rounds], self._rest)

    def submit(self) -> bool:
        if not self._complete:
            raise Refused("Some dice are missing. Type them, or choose Roll the rest.")
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_R:
            self._roll_the_rest()
        else:
            super().keyPressEvent(event)

    @property
    def _fields(self) -> list[FacesField]:
        return [field for fields in self._rounds for field in fields]

    @Slot()
    def _roll_the_rest(self) -> None:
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
        if isinstance(field, FacesField) and field.full:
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
            else:
                self._complete = True
        if blank := next((field for field in self._fields if not field.full), None):
            blank.setFocus()
            self.scroller.ensureWidgetVisible(blank)

    def _add_round(self, asks: Sequence[Ask]) -> None:
        grid, fields = QGridLayout(), []
        grid.setVerticalSpacing(3)
        grid.setColumnMinimumWidth(0, 16 * self.fontMetrics().averageCharWidth())
        grid.setColumnStretch(2, 1)
        purpose = words.PURPOSES[asks[0].purpose]
        grid.addWidget(Label(f"Day {asks[0].day}: {purpose}", "heading"), 0, 0, 1, 4)
        for line, ask in enumerate(asks, 1):
            member = self._state.find(ask.member)
            who, rolls = member.label if member else "The party", f"{ask.number}d{ask.sides}"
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
