"""One way to heal, as a row to click: its name, and what it would do."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter

from tracker.ui import theme
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.measures import em

_INSET = 5  # pixels


class RemedyButton(Button):
    def __init__(self, title: str) -> None:
        super().__init__(title, look="row")
        self._title, self.effect = title, ""

    def show_effect(self, effect: str, can_help: bool) -> None:
        self.effect = effect
        self.setEnabled(can_help)
        self.setAccessibleDescription(effect)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(self._title + self.effect) + 2 * _INSET + em(self)
        return QSize(width, max(metrics.height(), round(1.75 * em(self))))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paint_content(self, painter: QPainter, ink: str) -> None:
        room, middle = self.rect().adjusted(_INSET, 0, -_INSET, 0), Qt.AlignmentFlag.AlignVCenter
        painter.setPen(ink)
        painter.drawText(room, middle, self._title)
        painter.setPen(theme.colors().good if self.isEnabled() else theme.colors().muted)
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, self.effect)
