"""Painting the roster's cells."""

from functools import lru_cache

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tracker.engine.model.state import Member
from tracker.text.spans import BOLD_STYLES, Span, Style
from tracker.text.vocabulary import hp_shares
from tracker.ui import theme
from tracker.ui.roster.columns import ESSENTIAL, Cell, Fitted
from tracker.ui.roster.folding import FoldLine
from tracker.ui.roster.model import Column, RosterModel, Row, fold_cell
from tracker.ui.widgets.passage_view import Index

PAD = 4
_MARK = 8  # room for the mark that says a cell can be clicked
_BAR_HEIGHT, _STRIPE, _TICK = 9, 7, 14
_LEFT = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextSingleLine.value
_AT_END = Qt.TextElideMode.ElideRight
_ELIDE = {Style.STRONG: Qt.TextElideMode.ElideMiddle}  # a name's end tells namesakes apart


class RosterDelegate(QStyledItemDelegate):
    def __init__(self, view: QAbstractItemView, model: RosterModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self.fitted = Fitted({}, 0, frozenset())
        self.restyle()

    def restyle(self) -> None:
        self._colors = theme.colors()
        plain, bold = self._view.font(), QFont(self._view.font())
        bold.setBold(True)
        fonts = {style: bold if style in BOLD_STYLES else plain for style in Style}
        self._looks = {
            style: (font, QFontMetrics(font), QColor(self._colors.of(style)))
            for style, font in fonts.items()
        }

        self.width_of = lru_cache(maxsize=2048)(self._measure)

    def _measure(self, spans: tuple[Span, ...]) -> int:
        widths = (self._looks[s.style][1].horizontalAdvance(_shown(s)) for s in spans)
        return sum(widths) + 2 * PAD + 2

    def brief_lines(self, row: Row) -> list[Cell]:
        """Wrapped between its phrases, since a wounded score must never be cut off."""
        room = self.fitted.widths.get(Column.BRIEF)
        cell = row.cells[Column.BRIEF]
        lines = [cell[:1]]
        for separator, phrase in zip(cell[1::2], cell[2::2], strict=True):
            longer = (*lines[-1], separator, phrase)
            if room is None or self.width_of(longer) + _MARK <= room:
                lines[-1] = longer
            else:
                lines.append((phrase,))
        return lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._model.rows[index.row()], index.column()
        rect = option.rect  # type: ignore[attr-defined, unused-ignore]
        if isinstance(row, FoldLine):
            self._paint_fold(painter, rect, row, self._view.currentIndex().row() == index.row())
            return
        if self._view.selectionModel().isSelected(index):
            painter.fillRect(rect, QColor(self._colors.selected))
            if column == Column.NAME:  # so that selection is not told by colour alone
                painter.fillRect(rect.x(), rect.y(), 2, rect.height(), QColor(self._colors.good))
        if column == Column.GEAR:
            self._paint_tick(painter, rect, row.member.gear)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, QColor(self._colors.line))
        room = rect.adjusted(PAD, 0, -PAD, -1)
        if column == Column.HP:
            self._paint_bar(painter, room, row.member)
            room.setLeft(room.left() + self.fitted.bar + 6)
        if column == Column.BRIEF:  # a click here opens the member's wounds
            mark = room.adjusted(room.width() - _MARK, 0, 0, 0)
            self._paint_spans(painter, mark, (Span("\u203a", Style.MUTED),))
            lines = self.brief_lines(row)
            for line, spans in enumerate(lines):
                height = room.height() // len(lines)
                top = room.top() + line * height
                self._paint_spans(
                    painter, QRect(room.x(), top, room.width() - _MARK, height), spans
                )
            return
        shown = ESSENTIAL if column in self.fitted.trimmed else None
        self._paint_spans(painter, room, row.cells[column][:shown])

    def _paint_fold(self, painter: QPainter, rect: QRect, line: FoldLine, is_current: bool) -> None:
        if is_current and self._view.hasFocus():
            painter.fillRect(rect.x(), rect.y(), 2, rect.height(), QColor(self._colors.good))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, QColor(self._colors.line))
        self._paint_spans(painter, rect.adjusted(PAD, 0, -PAD, -1), fold_cell(line))

    def _paint_spans(self, painter: QPainter, room: QRect, spans: tuple[Span, ...]) -> None:
        for span in spans:
            font, metrics, color = self._looks[span.style]
            text = _shown(span)
            width = metrics.horizontalAdvance(text)
            if width > room.width():
                text = metrics.elidedText(text, _ELIDE.get(span.style, _AT_END), room.width())
            if span.style is Style.ALARM:
                top = room.center().y() - metrics.height() // 2 + 1
                chip = QRect(room.x(), top, min(width, room.width()), metrics.height())
                painter.fillRect(chip, QColor(self._colors.alarm))
            painter.setFont(font)
            painter.setPen(color)
            painter.drawText(room, _LEFT, text)
            room.setLeft(room.left() + width)
            if room.width() <= 0:
                return

    def _paint_tick(self, painter: QPainter, cell: QRect, on: bool) -> None:
        """Where the style would put it, since that is where a click counts."""
        colors = self._colors
        square = QRectF(cell.x() + PAD - 0.5, cell.center().y() - 6.5, _TICK, _TICK)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colors.primary if on else colors.muted))
        painter.setBrush(QColor(colors.primary if on else colors.card))
        painter.drawRoundedRect(square, 3, 3)
        if on:
            painter.setPen(QPen(QColor(colors.on_fill), 2))
            painter.translate(square.topLeft())
            painter.drawLines([QLineF(3.5, 7.5, 6, 10), QLineF(6, 10, 10.8, 4.3)])
        painter.restore()

    def _paint_bar(self, painter: QPainter, room: QRect, member: Member) -> None:
        """Solid for hit points, pale for superficial loss, striped for wear."""
        colors = self._colors
        bar = QRectF(
            room.x(), room.center().y() - _BAR_HEIGHT // 2 + 1, self.fitted.bar, _BAR_HEIGHT
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(1 if member.alive else 0.3)
        painter.setPen(Qt.PenStyle.NoPen)
        part = QRectF(bar.x(), bar.y(), 0, bar.height())
        fills = colors.hp, colors.superficial, colors.wear_stripe
        for share, fill in zip(hp_shares(member), fills, strict=True):
            part = QRectF(part.right(), bar.y(), bar.width() * share / 100, bar.height())
            painter.setClipRect(part)
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(bar, 3, 3)
        painter.setPen(QPen(QColor(colors.wear), 2.4))
        starts = range(round(part.left()) - _BAR_HEIGHT, round(part.right()), _STRIPE)
        painter.drawLines([QLineF(x, bar.bottom(), x + _BAR_HEIGHT, bar.top()) for x in starts])
        painter.restore()


def _shown(span: Span) -> str:
    return f" {span.text} " if span.style is Style.ALARM else span.text
