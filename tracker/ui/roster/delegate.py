"""Painting the roster's cells."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QStyle, QStyleOptionViewItem

from tracker.drawing.icons import draw_icon
from tracker.drawing.pens import GAP, Pens
from tracker.text.report import RowNews
from tracker.text.spans import Span
from tracker.ui import theme
from tracker.ui.roster.cells import Cell, Column, Row, fold_cell
from tracker.ui.roster.columns import Fitted, in_lines
from tracker.ui.roster.folding import FoldLine
from tracker.ui.roster.model import RosterModel
from tracker.ui.widgets.passage_view import Index

_State = QStyle.StateFlag


class RosterDelegate(QAbstractItemDelegate):
    def __init__(self, view: QAbstractItemView, model: RosterModel) -> None:
        super().__init__(view)
        self._model = model
        self.pens, self.fitted = Pens(view.font(), theme.colors()), Fitted({})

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
        pens.draw_number(painter, room.adjusted(2 * GAP, 0, 0, 0), row.number, is_picked)
        words = room.adjusted(pens.number_width, 0, -GAP, 0)
        spans = row.cells[Column.NAME][: None if self.fitted.shows_class else 1]
        pens.draw_spans(painter, words, spans)
        if is_hovered:
            grip = room.adjusted(room.width() - pens.tick, 0, 0, 0)
            painter.fillRect(grip, QColor(pens.colors.selected if is_picked else pens.colors.card))
            draw_icon(painter, "grip-vertical", pens.colors.muted, grip.x(), grip, pens.tick)

    def _paint_hit_points(self, painter: QPainter, room: QRect, row: Row, news: RowNews) -> None:
        """Paint the figure, the bar and the news. Long news takes its room from the bar."""
        pens, fitted = self.pens, self.fitted
        now, most = row.cells[Column.HP]
        slash, figure = room.x() + fitted.figure, pens.figure
        baseline = room.y() + (room.height() + figure.metrics.capHeight()) // 2
        painter.setFont(figure.font)
        painter.setPen(pens.hp_colors(row.member)[1])
        painter.drawText(slash - figure.width(now.text), baseline, now.text)
        painter.setFont(pens.small.font)
        painter.setPen(pens.colors.muted)
        painter.drawText(slash, baseline, most.text)
        room.setLeft(slash + fitted.maximum)
        pills = sum(pens.pill_width(span) + 2 for span in news.hit_points)
        wanted = pens.spans_width(news.hit_points) if news.is_preview else pills
        bar = min(fitted.bar, room.width() - wanted - 2 * GAP)
        if bar > pens.em:
            pens.draw_bar(painter, QRect(room.x(), room.y(), bar, room.height()), row.member)
            room.setLeft(room.x() + bar + GAP)
        if news.is_preview and wanted > room.width():
            bare = tuple(span._replace(text=span.text.lstrip("→ ")) for span in news.hit_points)
            pens.draw_spans(painter, room, bare)
        elif news.is_preview:
            pens.draw_spans(painter, room, news.hit_points)
        else:
            for span in news.hit_points:
                room.setLeft(room.x() + pens.draw_pill(painter, room, span) + 2)

    def note_at(self, point: QPoint, cell: QRect, row: Row) -> Span | None:
        placed = self._placed_notes(cell, row, self._model.news_of(row.member))
        return next((note for note, rect in placed if rect.contains(point)), None)

    def _paint_notes(self, painter: QPainter, room: QRect, row: Row, news: RowNews) -> None:
        pens = self.pens
        if news.saved is not None:
            line = self._lines_in(room, row)[0][0]
            pens.draw_tick(painter, line, news.saved)
            words = line.adjusted(pens.tick + GAP, 0, 0, 0)
            pens.plain.draw(painter, words, "Saved", pens.colors.ink)
        for note, rect in self._placed_notes(room, row, news):
            if rect.width() > pens.pill_height:
                pens.draw_pill(painter, rect, note)
            else:
                color = pens.colors.of(note.style)
                draw_icon(painter, "bandage", color, rect.x(), rect, pens.pill_height)

    def _lines_in(self, room: QRect, row: Row) -> list[tuple[QRect, Cell]]:
        lines = in_lines(self.fitted.notes_of(row), room.width(), self.pens)
        height = room.height() // len(lines)
        return [
            (QRect(room.x(), room.y() + place * height, room.width() - 2, height), notes)
            for place, notes in enumerate(lines)
        ]

    def _placed_notes(self, room: QRect, row: Row, news: RowNews) -> Iterator[tuple[Span, QRect]]:
        """Place the standing notes, after any preview and before any news, as far as they fit.

        A coming wound that has no room for its words gets a square for an icon.
        """
        pens, lines = self.pens, self._lines_in(room, row)
        first, last = (news.notes, ()) if news.is_preview else ((), news.notes)
        for place, (line, standing) in enumerate(lines):
            if place == 0 and news.saved is not None:
                line.setLeft(line.x() + pens.saved_width)
            notes = (*(first if place == 0 else ()), *standing)
            for note in (*notes, *(last if place == len(lines) - 1 else ())):
                width = pens.pill_width(note)
                if line.x() == room.x():
                    width = min(width, line.width())
                elif width > line.width() and note in first:
                    width = pens.pill_height
                if width <= line.width():
                    yield note, QRect(line.x(), line.y(), width, line.height())
                    line.setLeft(line.x() + width + GAP)
