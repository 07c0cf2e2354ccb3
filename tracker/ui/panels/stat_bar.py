"""The question of where a wound falls. It has no window, so keys typed ahead are never lost."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from tracker.engine.commands import Hit
from tracker.engine.hits import pickable
from tracker.engine.state import Stat
from tracker.line.stat_question import StatQuestion
from tracker.ui.widgets.controls import Button
from tracker.ui.widgets.keys import latin_letter
from tracker.ui.widgets.layout import STRETCH, row

_STATS = list(Stat)
_ANSWERS = {spelling: stat for stat in Stat for spelling in (stat.value, stat.value[0])}


class StatBar(QWidget):
    moved_on = Signal()
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.question: StatQuestion | None = None
        self._use: Callable[[Hit], object] | None = None
        self._group = QButtonGroup(self)
        self._buttons = {stat: Button(stat.name) for stat in Stat}
        for index, button in enumerate(self._buttons.values()):
            self._group.addButton(button, index)
        cancel = Button("Cancel", self.cancelled.emit, "link")
        self.setLayout(row(*self._buttons.values(), cancel, STRETCH))
        self._group.idClicked.connect(self._clicked)
        self.hide()

    def ask(self, question: StatQuestion, use: Callable[[Hit], object]) -> None:
        self.question, self._use = question, use
        self._show()

    def drop(self) -> None:
        self.question = self._use = None
        self.hide()

    def take_key(self, event: QKeyEvent) -> bool:
        if self.question and event.key() == Qt.Key.Key_Backspace:
            self.question.take_back()
            self._show()
            return True
        letter = latin_letter(event)
        return letter in _ANSWERS if event.isAutoRepeat() else self.take_word(letter)

    def take_word(self, word: str) -> bool:
        """Whether it names a stat."""
        if stat := _ANSWERS.get(word.strip().casefold()):
            self._answer(stat)
        return stat is not None

    @Slot(int)
    def _clicked(self, index: int) -> None:
        self._answer(_STATS[index])

    def _answer(self, stat: Stat) -> None:
        question, use = self.question, self._use
        if question and use:
            question.answer(stat)
            if question.is_answered:
                self.drop()
                use(question.hit())
            else:
                self._show()

    def _show(self) -> None:
        assert self.question is not None
        member = self.question.member
        for stat, button in self._buttons.items():
            button.say(f"{stat.name} {member.score(stat)}")
            button.setVisible(stat in pickable(member))
        self.show()
        self.moved_on.emit()
