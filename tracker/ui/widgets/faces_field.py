"""A field for the faces of real dice."""

import unicodedata

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QValidator

from tracker.text.vocabulary import counted
from tracker.ui.widgets.controls import BadEntry, TextField

_MOST_SIDES_IN_ONE_DIGIT = 9


class _Keys(QValidator):
    """Takes a digit of any script as the plain one, and of the rest only what is `allowed`."""

    def __init__(self, field: TextField, allowed: str, most: int) -> None:
        super().__init__(field)
        self._allowed, self._most = allowed, most

    def validate(self, text: str, position: int) -> object:
        plain = "".join(str(unicodedata.decimal(c, " " if c.isspace() else c)) for c in text)
        fits = len(plain) <= self._most and all(c in self._allowed for c in plain)
        return QValidator.State.Acceptable if fits else QValidator.State.Invalid, plain, position


class FacesField(TextField):
    """A field for the faces of dice: a digit each, or spaced numbers where one can have two."""

    backed_out = Signal()

    def __init__(self, name: str, number: int, sides: int) -> None:
        self._spaced = sides > _MOST_SIDES_IN_ONE_DIGIT
        super().__init__(name, hint="a space after each" if self._spaced else "·" * number)
        self.about, self._number, self._sides = "", number, sides
        if self._spaced:
            self.setValidator(_Keys(self, "0123456789 ", self.maxLength()))
        else:  # a face that the die does not have is not taken
            self.setValidator(_Keys(self, "123456789"[:sides], number))
            font = self.font()
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 8)
            font.setBold(True)
            self.setFont(font)

    @property
    def faces(self) -> list[int]:
        """The faces typed so far."""
        faces = self._typed
        if len(faces) > self._number or not all(1 <= face <= self._sides for face in faces):
            raise self.complaint()
        return faces

    @property
    def full(self) -> bool:
        return len(self._typed) == self._number and all(0 < f <= self._sides for f in self._typed)

    @property
    def finished(self) -> bool:
        """Whether the cursor may move on, since a 1 could yet become 12."""
        return self.full and (not self._spaced or self.text().endswith(" "))

    def complaint(self) -> BadEntry:
        return BadEntry(f"Give {counted(self._number, 'face')} from 1 to {self._sides}.", self)

    def show_faces(self, faces: list[int]) -> None:
        self.setText((" " if self._spaced else "").join(map(str, faces)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace and not self.text():
            self.backed_out.emit()
        elif event.text().isalpha():
            event.ignore()  # the sheet may want it
        else:
            super().keyPressEvent(event)

    @property
    def _typed(self) -> list[int]:
        return [int(face[:9]) for face in (self.text().split() if self._spaced else self.text())]
