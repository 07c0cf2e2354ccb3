"""A member's hit points day by day: the expected line in its 10-90% band."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.engine.odds.forecast import Outlook
from tracker.text import vocabulary
from tracker.ui import theme

_Align = Qt.AlignmentFlag
_DAY_STEPS = (1, 2, 5, 10, 20, 50)


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.outlook: Outlook | None = None
        self._days, self._lowest = 1, 0
        self.setAccessibleName("Hit points day by day")

    def show_outlook(self, outlook: Outlook | None, compared: Sequence[Outlook]) -> None:
        """Chart one outlook, on axes that cover all of `compared` so that the charts match."""
        self.outlook = outlook
        self._days = max((len(each.hp) - 1 for each in compared), default=1)
        self._lowest = min([0, *(min(s.low, int(s.mean)) for each in compared for s in each.hp)])
        if outlook:
            self.setAccessibleDescription(", ".join(f"{spread.mean:.0f}" for spread in outlook.hp))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 4 * self.fontMetrics().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.outlook is None:
            return
        colors, line = theme.colors(), self.fontMetrics().height()
        spreads, top = self.outlook.hp, self.outlook.member.max_hp
        gutter = self.fontMetrics().horizontalAdvance("−000")
        plot = QRectF(self.rect()).adjusted(gutter, line / 2, -line, -line - 6)

        def at(day: float, hp: float) -> QPointF:
            height = (hp - self._lowest) / (top - self._lowest)
            x = plot.left() + plot.width() * day / self._days
            return QPointF(x, plot.bottom() - plot.height() * height)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for hp in (0, top):
                color, style = (
                    (colors.line, Qt.PenStyle.SolidLine)
                    if hp
                    else (colors.harm, Qt.PenStyle.DashLine)
                )
                painter.setPen(QPen(QColor(color), 1, style))
                painter.drawLine(at(0, hp), at(self._days, hp))
                painter.setPen(QColor(colors.muted))
                label = QRectF(0, at(0, hp).y() - line / 2, gutter - 5, line)
                painter.drawText(label, _Align.AlignRight, vocabulary.number(hp))
            for day in range(0, self._days + 1, next(s for s in _DAY_STEPS if self._days <= 8 * s)):
                label = QRectF(at(day, 0).x() - gutter, plot.bottom() + 4, 2 * gutter, line)
                painter.drawText(label, _Align.AlignHCenter, str(day) if day else "now")
            band = QColor(colors.hp)
            band.setAlphaF(0.3)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(band)
            lows = [at(day, spread.low) for day, spread in enumerate(spreads)]
            painter.drawPolygon([at(day, s.high) for day, s in enumerate(spreads)] + lows[::-1])
            painter.setPen(QPen(QColor(colors.good), 2))
            painter.drawPolyline([at(day, spread.mean) for day, spread in enumerate(spreads)])
