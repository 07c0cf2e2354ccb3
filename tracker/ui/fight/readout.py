"""The sentence under the line: a preview, a message, or the last result."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent

from tracker.drawing.typeface import restyled
from tracker.text.spans import Span, Spans
from tracker.ui.widgets.layout import Scroller
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.speech import Voice
from tracker.ui.widgets.text import SpanLabel

_SMALLER = 0.85


class Readout(Scroller):
    """Keeps one height, so that nothing under it moves. A long text shrinks, and then scrolls."""

    def __init__(self) -> None:
        self.label = SpanLabel()
        super().__init__(self.label)
        self._lines, self._spans = 1, list[Span]()
        self.label.setAccessibleDescription("Preview and last result")
        self.voice = Voice(self.label)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def kept_height(self) -> int:
        """The readout's height, which has room for one more line in the smaller type."""
        small = QFontMetrics(restyled(self.font(), _SMALLER)).lineSpacing()
        return max((self._lines + 1) * small, control_height(self))

    def keep_room_for(self, lines: int) -> None:
        self._lines = lines
        self.setFixedHeight(self.kept_height)
        self._fit()

    def show_spans(self, spans: Spans) -> None:
        if spans != self._spans:
            self._spans = spans
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.label.show_spans(self._spans)
        if self.label.heightForWidth(self.width()) > self.height():
            self.label.show_spans(self._spans, _SMALLER)
