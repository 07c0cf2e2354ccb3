"""The members' cards: drawn at one size, and scaled to the largest at which they all fit."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QRect, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from tracker.campaign.players_view import MemberView
from tracker.text import vocabulary
from tracker.text.spans import Span
from tracker.ui.roster.columns import in_lines
from tracker.ui.roster.pens import GAP, Pens, Typeface
from tracker.ui.widgets.icons import draw_icon
from tracker.ui.widgets.measures import restyled

_WIDTHS = 11, 12.5, 14, 16, 19, 23, 28  # that a card may have, in ems
_COST_OF_GAPS = 0.5  # a full last row is worth slightly smaller type
_LONGEST_TEXT = 19  # ems; a longer name, wound or condition is shortened


class Grid(NamedTuple):
    scale: float
    cards: list[QRect]  # before scaling


class CardPainter:
    def __init__(self, font: QFont) -> None:
        self._pens = pens = Pens(font)
        self._name = Typeface(restyled(font, 1.35, bold=True))
        self._figure = Typeface(restyled(font, 2.3, bold=True))
        self._margin, self._padding = pens.em // 4, 2 * pens.em // 3
        self._name_line, self._figure_line = round(1.7 * pens.em), round(2.5 * pens.em)
        self._bar_line, self._line = round(1.1 * pens.em), round(1.55 * pens.em)

    def grid(self, members: Sequence[MemberView], room: QSizeF) -> Grid:
        """Fill the room, in the columns and width of card that allow the largest type."""
        em = self._pens.em
        least = max(map(self._least_width, members)) + self._frame
        widths = [least, *(round(ems * em) for ems in _WIDTHS if ems * em > least)]
        heights = {width: [self._height(each, width) for each in members] for width in widths}

        def rows(width: int, columns: int) -> list[int]:
            return [max(heights[width][n : n + columns]) for n in range(0, len(members), columns)]

        def scale(width: int, columns: int) -> float:
            return min(room.width() / (width * columns), room.height() / sum(rows(width, columns)))

        def merit(choice: tuple[int, int]) -> float:
            gaps = -len(members) % choice[1]
            return scale(*choice) * (1 - _COST_OF_GAPS * gaps / len(members))

        width, columns = max(product(widths, range(1, len(members) + 1)), key=merit)
        largest, needed = scale(width, columns), rows(width, columns)
        across, left_over = (
            int(room.width() / largest / columns),
            int(room.height() / largest) - sum(needed),
        )
        spare = max(0, min(left_over // len(needed), 3 * em))
        top, cards = max(0, left_over - spare * len(needed)) // 2, []
        for height in needed:
            cards += [QRect(n * across, top, across, height + spare) for n in range(columns)]
            top += height + spare
        return Grid(largest, cards[: len(members)])

    def paint(self, painter: QPainter, card: QRect, view: MemberView) -> None:
        pens, member, margin, padding = self._pens, view.member, self._margin, self._padding
        card = card.adjusted(margin, margin, -margin, -margin)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(pens.colors.card))
        painter.drawRoundedRect(card, padding, padding)
        line = QRect(card.x() + padding, card.y() + padding // 2, card.width() - 2 * padding, 0)

        def next_line(height: int) -> QRect:
            line.setRect(line.x(), line.y() + line.height(), line.width(), height)
            return QRect(line)

        ink = pens.colors.ink if member.alive else pens.colors.muted
        self._name.draw(painter, next_line(self._name_line), member.label, ink)
        self._paint_hit_points(painter, next_line(self._figure_line), view)
        pens.draw_bar(painter, next_line(self._bar_line), member)
        for notes in in_lines(view.notes, line.width(), pens) if view.notes else ():
            self._paint_pills(painter, next_line(self._line), notes)
        for wound in view.wounds:
            room = next_line(self._line)
            draw_icon(painter, "bandage", pens.colors.harm, room.x(), room, pens.em)
            pens.small.draw(painter, room.adjusted(pens.em + GAP, 0, 0, 0), wound, pens.colors.ink)

    @property
    def _frame(self) -> int:
        return 2 * (self._margin + self._padding)

    def _least_width(self, view: MemberView) -> int:
        pens, most = self._pens, f"/{view.member.max_hp}"
        change = max("−00 +0", " ".join(span.text for span in view.last_change), key=len)
        # Room is kept for a change, so that the type does not jump at each blow.
        figures = self._figure.width(most) + pens.plain.width(most) + self._name.width(change)
        texts = (
            self._name.width(view.member.label),
            *(pens.pill_width(note) + GAP for note in view.notes),
            *(pens.em + 2 * GAP + pens.small.width(wound) for wound in view.wounds),
        )
        return max(figures, min(max(texts), _LONGEST_TEXT * pens.em))

    def _height(self, view: MemberView, width: int) -> int:
        notes = len(in_lines(view.notes, width - self._frame, self._pens)) if view.notes else 0
        always = self._name_line + self._figure_line + self._bar_line
        return always + (notes + len(view.wounds)) * self._line + self._frame - self._padding // 2

    def _paint_hit_points(self, painter: QPainter, room: QRect, view: MemberView) -> None:
        pens, member = self._pens, view.member
        figure = vocabulary.number(member.hp) if member.alive else vocabulary.BLANK
        ink = pens.hp_colors(member)[1]
        room.setLeft(room.x() + self._figure.draw(painter, room, figure, ink))
        drop = (self._figure.metrics.capHeight() - pens.plain.metrics.capHeight()) // 2
        most = pens.plain.draw(
            painter, room.translated(0, drop), f"/{member.max_hp}", pens.colors.muted
        )
        changes = sum(self._name.width(span.text) + GAP for span in view.last_change)
        room.setLeft(max(room.x() + most + GAP, room.right() - changes + GAP))
        for span in view.last_change:
            color = pens.colors.of(span.style)
            room.setLeft(room.x() + self._name.draw(painter, room, span.text, color) + GAP)

    def _paint_pills(self, painter: QPainter, room: QRect, pills: Sequence[Span]) -> None:
        for pill in pills:
            room.setLeft(room.x() + self._pens.draw_pill(painter, room, pill) + GAP)
