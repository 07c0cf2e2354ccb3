"""A dropdown of names that the GM may be in the middle of retyping."""

from collections.abc import Sequence

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QSizePolicy

from tracker.engine.bidi import isolated
from tracker.ui.widgets.controls import Dropdown


class NamePicker(Dropdown[int]):
    """A dropdown whose value is a place in its list, from 0.

    When the list changes, the pick follows its name or, if that is gone, its place.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._picked = "", 0
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.activated.connect(self.pick)

    @Slot(int)
    def pick(self, place: int) -> None:
        self.setCurrentIndex(place)
        self._picked = self.currentText(), place

    def offer_names(self, names: Sequence[str]) -> None:
        self.offer(enumerate(map(isolated, names)))
        self.updateGeometry()
        name, place = self._picked
        found = self.findText(name)
        self.setCurrentIndex(found if found >= 0 else min(place, len(names) - 1))
