"""The field in which lines are typed. It recalls earlier ones, and offers to complete a word."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Slot
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent

from tracker.engine.bidi import isolated
from tracker.line.completion import Completion
from tracker.ui import theme
from tracker.ui.widgets.controls import TextField
from tracker.ui.widgets.focus import HOME

_HINTS = "How much, and from what: 14 ogre", "How much: 14 ogre"
_STAT_HINTS = "Click a stat, or press S, D or C", "Press S, D or C"
_COMPLETING_KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Right)
_RECALL_STEPS = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


class LineField(TextField):
    def __init__(
        self, complete: Callable[[str], Completion | None], sees_key: Callable[[QKeyEvent], bool]
    ) -> None:
        """Make the field. `sees_key` is given each key first, and returns True for one it takes."""
        super().__init__("Hit line")
        self._complete, self._sees_key = complete, sees_key
        self._completion: Completion | None = None
        self._history: list[str] = []
        self._recalled = 0  # lines back from the one being typed
        self._unfinished = ""
        self._hints = _HINTS
        self.setObjectName(HOME)
        self.textChanged.connect(self._offer_completion)

    @property
    def offered(self) -> Completion | None:
        at_the_end = self.cursorPosition() == len(self.text()) and not self.hasSelectedText()
        return self._completion if at_the_end and self.hasFocus() else None

    @property
    def least_width(self) -> int:
        return self._width_for(_HINTS[-1])

    def ask_for_a_stat(self, asking: bool) -> None:
        self._hints = _STAT_HINTS if asking else _HINTS
        self._show_hint()

    def remember(self, line: str) -> None:
        if line.strip() and [line] != self._history[-1:]:
            self._history.append(line)
        self._recalled = 0

    def put_away(self) -> None:
        """Clear the field, so that Up brings the line back."""
        self.remember(self.text())
        self.setText("")

    def event(self, event: QEvent) -> bool:
        """Handle keys here, since Tab never reaches `keyPressEvent`."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            if self._sees_key(event) or (is_plain and self._edit_by(event.key())):
                return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_hint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (completion := self.offered) and isolated(self.text()) == self.text():  # left to right
            room = self.rect().adjusted(self.cursorRect().center().x() + 2, 0, -4, 0)
            with QPainter(self) as painter:
                painter.setPen(theme.colors().muted)
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, completion.hint)

    def _show_hint(self) -> None:
        full, brief = self._hints
        self.setPlaceholderText(full if self._width_for(full) <= self.width() else brief)

    def _width_for(self, text: str) -> int:
        return self.fontMetrics().horizontalAdvance(text) + 18

    def _edit_by(self, key: int) -> bool:
        if key in _COMPLETING_KEYS and (completion := self.offered):
            self.type_over(completion.line)
        elif key in _RECALL_STEPS:
            self._recall(self._recalled - _RECALL_STEPS[key])
        else:
            return False
        return True

    def _recall(self, back: int) -> None:
        if 0 <= back <= len(self._history):
            if not self._recalled:
                self._unfinished = self.text()
            self._recalled = back
            self.type_over(self._history[-back] if back else self._unfinished)

    @Slot(str)
    def _offer_completion(self, line: str) -> None:
        self._completion = self._complete(line)
        self.update()
