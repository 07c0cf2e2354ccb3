"""One of a member's three scores, with its modifier."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.drawing.typeface import restyled
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.state import Member, Stat
from tracker.engine.rules.bonuses import modifier
from tracker.text import vocabulary
from tracker.ui import theme
from tracker.ui.widgets.measures import em

_FIGURE_SCALE, _SMALL_SCALE = 1.3, 0.9
_WIDEST_NOTE = "+0, was +0"


class ScoreTile(QWidget):
    def __init__(self, stat: Stat) -> None:
        super().__init__()
        self._stat = stat
        self._figure = self._of_base = self._note = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_score(self, member: Member, rules: Rules) -> None:
        stat = self._stat
        base, score, is_lowered = member.base(stat), member.score(stat), member.is_lowered(stat)
        now, was = (modifier(rules.bonus_table, stat, each) for each in (score, base))
        self._figure = str(score) if is_lowered else vocabulary.score(member, stat)
        self._of_base = f" of {base}" if is_lowered else ""
        self._note = "your call" if score == 0 else vocabulary.modifier_change(now, was)
        self.setAccessibleName(f"{stat.name} {self._figure}{self._of_base} {self._note}".rstrip())
        self.update()

    def sizeHint(self) -> QSize:
        small = QFontMetrics(restyled(self.font(), _SMALL_SCALE))
        return QSize(small.horizontalAdvance(_WIDEST_NOTE) + 6, round(4.6 * em(self)))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors, is_wounded = theme.colors(), bool(self._of_base)
        small, figure = (
            restyled(self.font(), _SMALL_SCALE),
            restyled(self.font(), _FIGURE_SCALE, bold=True),
        )
        line = QRect(0, 3, self.width(), self.height() // 3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.harm_tint if is_wounded else colors.tile))
            painter.drawRoundedRect(self.rect(), 7, 7)
            painter.setFont(small)
            painter.setPen(colors.muted)
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter, self._stat.name)
            line.moveBottom(self.height() - 3)
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter, self._note)
            metrics = QFontMetrics(figure)
            width = metrics.horizontalAdvance(self._figure)
            left = (
                self.width() - width - painter.fontMetrics().horizontalAdvance(self._of_base)
            ) // 2
            baseline = (self.height() + metrics.capHeight()) // 2
            painter.drawText(left + width, baseline, self._of_base)
            painter.setFont(figure)
            painter.setPen(colors.harm if is_wounded else colors.ink)
            painter.drawText(left, baseline, self._figure)
