"""How far along a trip the party is: a bar, under what is done and what is to go."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent

from tracker.drawing.typeface import restyled
from tracker.ui import theme
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.text import ElidedLabel

_BAR = 5  # pixels
_SCALES = 1, 0.9, 0.8


class TripProgress(ElidedLabel):
    def __init__(self) -> None:
        super().__init__()
        self._done, self._to_go, self._share = "", "", 0.0

    def show_progress(self, done: str, to_go: str, share: float) -> None:
        self._done, self._to_go, self._share = done, f" · {to_go}", share
        self.setText(self._done + self._to_go)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), control_height(self))

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors = theme.colors()
        bar = QRect(0, self.height() - _BAR - 1, self.width() - _BAR, _BAR)
        words = QRect(0, 0, self.width(), bar.top())
        scale = next(
            (each for each in _SCALES if self._width_at(each) <= words.width()), _SCALES[-1]
        )
        with QPainter(self) as painter:
            for text, color, bold in (
                (self._done, colors.ink, True),
                (self._to_go, colors.muted, False),
            ):
                painter.setFont(restyled(self.font(), scale, bold=bold))
                painter.setPen(color)
                metrics = painter.fontMetrics()
                shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, words.width() + 1)
                painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, shown)
                words.setLeft(words.left() + metrics.horizontalAdvance(shown))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for share, color in (1, colors.line), (self._share, colors.hp):
                painter.setBrush(QColor(color))
                filled = QRect(bar.x(), bar.y(), round(share * bar.width()), _BAR)
                painter.drawRoundedRect(filled, _BAR / 2, _BAR / 2)

    def _width_at(self, scale: float) -> int:
        done, to_go = (QFontMetrics(restyled(self.font(), scale, bold=b)) for b in (True, False))
        return done.horizontalAdvance(self._done) + to_go.horizontalAdvance(self._to_go)
