"""Buttons for where a wound falls. The question has no window, so no key typed ahead is lost."""

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QButtonGroup, QWidget

from tracker.engine.model.state import Stat
from tracker.engine.rules.hits import pickable
from tracker.line.stat_question import StatQuestion
from tracker.ui.widgets.controls import Button
from tracker.ui.widgets.layout import STRETCH, row


class StatBar(QWidget):
    picked = Signal(object)  # a Stat
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self._buttons = {stat: Button(stat.name) for stat in Stat}
        for index, button in enumerate(self._buttons.values()):
            self._group.addButton(button, index)
        cancel = Button("Cancel", self.cancelled.emit, "link")
        self.setLayout(row(*self._buttons.values(), cancel, STRETCH))
        self._group.idClicked.connect(self._clicked)
        self.hide()

    def show_question(self, question: StatQuestion | None) -> None:
        if question:
            for stat, button in self._buttons.items():
                button.say(f"{stat.name} {question.member.score(stat)}")
                button.setVisible(stat in pickable(question.member))
        self.setVisible(question is not None)

    @Slot(int)
    def _clicked(self, index: int) -> None:
        self.picked.emit(list(Stat)[index])
