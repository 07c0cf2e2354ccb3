"""A field for a number or dice."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy

from tracker.engine.errors import Refused
from tracker.engine.limits import Range
from tracker.engine.model.commands import Amount
from tracker.line.tokens import plain_signs, read_amount
from tracker.text import vocabulary
from tracker.ui.widgets.controls import TextField, beside


class AmountField(TextField):
    selects_on_click = True

    def __init__(self, name: str, limit: Range, amount: Amount | None, hint: str = "") -> None:
        super().__init__(name, "" if amount is None else vocabulary.amount(amount), hint)
        self._limit, self.about = limit, ""
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    @property
    def value(self) -> Amount:
        with beside(self):
            if plain_signs(self.text()).lstrip().startswith(("+", "-")):
                raise Refused("Type the whole amount, with no sign before it.")
            return read_amount(self.text(), self._limit)

    def sizeHint(self) -> QSize:
        widths = map(self.fontMetrics().horizontalAdvance, ("00d00+00", self.placeholderText()))
        return QSize(max(widths) + 20, super().sizeHint().height())
