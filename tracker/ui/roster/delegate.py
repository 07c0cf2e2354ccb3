"""Painting the roster's cells."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QStyle, QStyleOptionViewItem

from tracker.drawing.icons import draw_icon
from tracker.drawing.pens import GAP, Pens
from tracker.text.report import RowNews
from tracker.ui import theme
from tracker.ui.roster.cells import Column, Row, fold_cell
from tracker.ui.roster.columns import ColumnWidths
from tracker.ui.roster.folding import FoldLine
from tracker.ui.roster.labels import Labels, labels_on
from tracker.ui.roster.model import RosterModel
from tracker.ui.widgets.passage_view import Index

_State = QStyle.StateFlag


class RosterDelegate(QAbstractItemDelegate):
    def __init__(self, view: QAbstractItemView, model: RosterModel) -> None:
        super().__init__(view)
        self._model = model
        self.pens, self.columns = Pens(view.font(), theme.colors()), ColumnWidths({})

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize()  # the view sets every width and height

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, colors = self._model.rows[index.row()], index.column(), self.pens.colors
        rect, state = option.rect, option.state  # type: ignore[attr-defined, unused-ignore]
        is_picked = bool(state & _State.State_Selected)
        if is_picked:
            painter.fillRect(rect, QColor(colors.selected))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, QColor(colors.line))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        room = rect.adjusted(0, 0, 0, -1)
        if isinstance(row, FoldLine):
            self._paint_fold(painter, room, row, bool(state & _State.State_HasFocus))
        elif column == Column.NAME:
            self._paint_name(painter, room, row, is_picked, bool(state & _State.State_MouseOver))
        elif column == Column.HP:
            self._paint_hit_points(painter, room, row, self._model.news_of(row.member))
        elif column == Column.GEAR:
            self.pens.draw_tick(painter, room, row.member.gear)
        elif column == Column.NOTES:
            self._paint_notes(painter, room, row, self._model.news_of(row.member))
        else:
            self.pens.draw_spans(painter, room, row.cells[column])

    def _paint_fold(self, painter: QPainter, room: QRect, line: FoldLine, has_focus: bool) -> None:
        pens = self.pens
        if has_focus:
            painter.fillRect(room.x(), room.y(), 2, room.height(), QColor(pens.colors.good))
        arrow = "chevron-down" if line.is_open else "chevron-right"
        draw_icon(painter, arrow, pens.colors.muted, room.x() + 2 * GAP + 2, room, pens.tick)
        pens.draw_spans(painter, room.adjusted(pens.number_width, 0, 0, 0), fold_cell(line))

    def _paint_name(
        self, painter: QPainter, room: QRect, row: Row, is_picked: bool, is_hovered: bool
    ) -> None:
        pens = self.pens
        if not is_picked:  # to show that its box adds the member to those picked
            margin = QRect(room.x() + 1, room.y(), 2 * GAP, room.height())
            pens.small_bold.draw_centred(painter, margin, "+", pens.colors.good)
        pens.draw_number(painter, room.adjusted(2 * GAP, 0, 0, 0), row.number, is_picked)
        words = room.adjusted(pens.number_width, 0, -GAP, 0)
        spans = row.cells[Column.NAME][: None if self.columns.shows_class else 1]
        pens.draw_spans(painter, words, spans)
        if is_hovered:
            grip = room.adjusted(room.width() - pens.tick, 0, 0, 0)
            painter.fillRect(grip, QColor(pens.colors.selected if is_picked else pens.colors.card))
            draw_icon(painter, "grip-vertical", pens.colors.muted, grip.x(), grip, pens.tick)

    def _paint_hit_points(self, painter: QPainter, room: QRect, row: Row, news: RowNews) -> None:
        """Paint the figure, the bar and the news. Long news takes its room from the bar."""
        pens, columns = self.pens, self.columns
        now, most = row.cells[Column.HP]
        slash, figure = room.x() + columns.figure, pens.figure
        baseline = room.y() + (room.height() + figure.metrics.capHeight()) // 2
        painter.setFont(figure.font)
        painter.setPen(pens.hp_colors(row.member)[1])
        painter.drawText(slash - figure.width(now.text), baseline, now.text)
        painter.setFont(pens.small.font)
        painter.setPen(pens.colors.muted)
        painter.drawText(slash, baseline, most.text)
        room.setLeft(slash + columns.maximum)
        room.setRight(room.right() - 2 * GAP)  # so that nothing touches the next column
        pills = sum(pens.pill_width(span) + 2 for span in news.hit_points)
        wanted = pens.spans_width(news.hit_points) if news.is_preview else pills - GAP
        bar = min(columns.bar, room.width() - wanted - GAP)
        if bar > pens.em:
            pens.draw_bar(painter, QRect(room.x(), room.y(), bar, room.height()), row.member)
            room.setLeft(room.x() + bar + GAP)
        if news.is_preview and wanted > room.width():
            bare = tuple(span._replace(text=span.text.lstrip("→ ")) for span in news.hit_points)
            pens.draw_spans(painter, room, bare)
        elif news.is_preview:
            pens.draw_spans(painter, room, news.hit_points)
        else:
            room.setRight(room.right() + 2 * GAP)  # a pill has its own edge
            for span in news.hit_points:
                room.setLeft(room.x() + pens.draw_pill(painter, room, span) + 2)

    def labels_of(self, row: Row) -> Labels:
        news, widths = self._model.news_of(row.member), self.columns.widths
        return labels_on(
            row, news, widths[Column.NOTES], self.pens, has_scores=Column.STR in widths
        )

    def _paint_notes(self, painter: QPainter, room: QRect, row: Row, news: RowNews) -> None:
        pens, labels = self.pens, self.labels_of(row)
        if news.saved is not None:
            pens.draw_tick(painter, room, news.saved)
            pens.plain.draw(
                painter, room.adjusted(pens.tick + GAP, 0, 0, 0), "Saved", pens.colors.ink
            )
        for label, left, width in labels.placed:
            rect = QRect(room.x() + left, room.y(), width, room.height())
            if width > pens.pill_height:
                pens.draw_pill(painter, rect, label)
            else:
                draw_icon(painter, "bandage", pens.colors.of(label.style), rect.x(), rect, width)
