"""Buttons for where a wound falls. The question has no window, so no key typed ahead is lost."""

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QButtonGroup, QWidget

from tracker.engine.model.state import Stat
from tracker.engine.rules.hits import pickable
from tracker.line.stat_question import StatQuestion
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.layout import row
from tracker.ui.widgets.text import set_tip


class StatBar(QWidget):
    picked = Signal(object)  # a Stat
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self._buttons = {stat: Button(stat.name, look="destroys") for stat in Stat}
        for index, button in enumerate(self._buttons.values()):
            self._group.addButton(button, index)
        cancel = Button("Cancel the hit", self.cancelled.emit, "quiet", "Esc", "x")
        self.setLayout(row(*self._buttons.values(), cancel.show_words(False), spacing=4))
        self._group.idClicked.connect(self._clicked)
        self.hide()

    def show_question(self, question: StatQuestion | None) -> None:
        if question:
            for stat, button in self._buttons.items():
                set_tip(button, f"Now {question.member.score(stat)}. Or press {stat.name[0]}.")
                button.setVisible(stat in pickable(question.member))
        self.setVisible(question is not None)

    @Slot(int)
    def _clicked(self, index: int) -> None:
        self.picked.emit(list(Stat)[index])
