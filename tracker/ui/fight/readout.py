"""The sentence under the line: a preview, a message, or the last result."""

from PySide6.QtCore import Qt, QTimer, Slot
from PySide6.QtGui import QResizeEvent, QShowEvent

from tracker.text.spans import Spans
from tracker.ui.widgets.layout import Scroller
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.speech import Voice
from tracker.ui.widgets.text import SpanLabel

_MOST_LINES = 5  # before it scrolls


class Readout(Scroller):
    def __init__(self) -> None:
        self.label = SpanLabel()
        super().__init__(self.label)
        self._least_lines = 1
        self.label.setAccessibleDescription("Preview and last result")
        self.voice = Voice(self.label)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def least_height(self) -> int:
        """The height that is kept, which is enough for the buttons that may stand beside it."""
        return max(self._least_lines * self._line_height, control_height(self))

    def keep_room_for(self, lines: int) -> None:
        self._least_lines = lines
        self._fit()

    def show_spans(self, spans: Spans) -> None:
        self.label.show_spans(spans)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit_later()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_later()

    @property
    def _line_height(self) -> int:
        return self.fontMetrics().lineSpacing() + 1

    def _fit_later(self) -> None:
        """Wait until the window is laid out, since a layout misses a change made meanwhile."""
        QTimer.singleShot(0, self, self._fit)

    @Slot()
    def _fit(self) -> None:
        wanted = self.label.heightForWidth(self.width()) if self.isVisible() else 0
        self.setFixedHeight(max(self.least_height, min(wanted, _MOST_LINES * self._line_height)))
