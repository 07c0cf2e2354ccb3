"""A member's card, or a follower's one line, for paper, a picture and the players' window."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from tracker.drawing.colors import Colors
from tracker.drawing.icons import draw_icon
from tracker.drawing.pens import GAP, Pens
from tracker.drawing.phrases import Phrase, Piece, draw_line, set_in_lines, width_of
from tracker.drawing.typeface import Typeface, restyled, scalable_font, serif_font
from tracker.engine.bidi import isolated
from tracker.engine.model.state import Member
from tracker.text import vocabulary
from tracker.text.cards import Card, CardLine, Score
from tracker.text.spans import BOLD_STYLES, Span, Style

EM = 16  # pixels, at which everything is laid out before it is scaled
PADDING = 12
_NAME_LINE, _FIGURE_LINE, _SCORE_LINE, _LINE, _PILL_LINE, _RULE = 27, 33, 25, 20, 26, 8
_ICON = 22  # with its gap
_FOLLOWERS_BAR, _FOLLOWERS_FIGURE = 64, 56
_CACHED = 800  # layouts, enough for the largest party at each width that is tried


class Row(NamedTuple):
    height: int
    draw: Callable[[QPainter, QRect], None]


def height_of(rows: Iterable[Row]) -> int:
    return sum(row.height for row in rows)


def draw_rows(painter: QPainter, room: QRect, rows: Iterable[Row]) -> None:
    top = room.y()
    for row in rows:
        row.draw(painter, QRect(room.x(), top, room.width(), row.height))
        top += row.height


class CardPainter:
    def __init__(self, colors: Colors) -> None:
        font, self.colors = scalable_font(EM), colors
        self.pens = Pens(font, colors)
        italic = QFont(self.pens.small.font)
        italic.setItalic(True)
        self._name, self._italic = Typeface(serif_font(19)), Typeface(italic)
        self._figure = Typeface(restyled(font, 1.6, bold=True))
        self._space = Piece("  ", self.pens.small)
        self.rows = lru_cache(_CACHED)(self._rows)

    def framed(self, rows: Sequence[Row]) -> Row:
        """Return some of a card's rows as one, inside its frame."""

        def draw(painter: QPainter, room: QRect) -> None:
            painter.setPen(self.colors.edge)
            painter.setBrush(QColor(self.colors.card))
            painter.drawRoundedRect(QRectF(room).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
            draw_rows(painter, room.adjusted(PADDING, PADDING * 2 // 3, -PADDING, 0), rows)

        return Row(height_of(rows) + PADDING * 4 // 3, draw)

    def follower(self, card: Card, width: int) -> list[Row]:
        """Lay out a member who has no scores. It is one line, unless they have much to show."""
        pens, member = self.pens, card.member
        figures = self._hit_points(member, pens.bold)
        figures_room = max(_FOLLOWERS_FIGURE, width_of(figures) + 2 * GAP)
        phrases = [*self._who(member, pens.bold), *self._player(member), *self._pills(card)]
        first, *more = set_in_lines(
            phrases, self._space, width - figures_room - _FOLLOWERS_BAR - GAP
        )

        def draw(painter: QPainter, room: QRect) -> None:
            draw_line(painter, room, first, pens)
            room.setLeft(room.right() - _FOLLOWERS_BAR - figures_room)
            draw_line(painter, room, figures, pens)
            pens.draw_bar(painter, room.adjusted(figures_room, 0, 0, 0), member)

        under = [row for line in card.lines for row in self.line(line, width)]
        # These hang, or they would read as another follower.
        hanging = ([line[0]._replace(indent=_ICON), *line[1:]] for line in more)
        return [Row(_PILL_LINE, draw), *(self.row_of(line, _PILL_LINE) for line in hanging), *under]

    def line(self, line: CardLine, width: int) -> list[Row]:
        """Lay out some phrases, after their icon if they have one."""
        indent, dot = _ICON if line.icon else 0, Piece(" · ", self.pens.small, self.colors.muted)
        phrases = ([self.piece(span) for span in phrase] for phrase in line.phrases)
        tint = self.colors.harm if line.phrases[0][0].style is Style.HARM else self.colors.muted

        def draw(pieces: Phrase, icon: str, painter: QPainter, room: QRect) -> None:
            if icon:
                draw_icon(painter, icon, tint, room.x(), room, EM)
            draw_line(painter, room.adjusted(indent, 0, 0, 0), pieces, self.pens)

        lines = enumerate(set_in_lines(phrases, dot, width - indent))
        return [Row(_LINE, partial(draw, pieces, "" if n else line.icon)) for n, pieces in lines]

    def piece(self, span: Span) -> Piece:
        if span.style is Style.QUOTE:
            return Piece(span.text, self._italic, self.colors.ink)
        face = self.pens.small_bold if span.style in BOLD_STYLES else self.pens.small
        return Piece(span.text, face, self.colors.of(span.style))

    def row_of(self, pieces: Phrase, height: int) -> Row:
        return Row(height, partial(draw_line, pieces=pieces, pens=self.pens))

    def _rows(self, card: Card, width: int) -> list[Row]:
        """Lay out what stands inside the frame of a card of this width."""
        inside, member = width - 2 * PADDING, card.member
        pills = set_in_lines(self._pills(card), Piece(" ", self.pens.small), inside)
        story = [self.row_of(line, _PILL_LINE) for line in pills]
        story += [row for line in card.lines for row in self.line(line, inside)]
        return [
            *self._heading(member, inside),
            *([Row(_FIGURE_LINE, partial(self._draw_health, card))] if member.alive else []),
            *self._scores(card, inside),
            *([Row(_RULE, self._draw_rule), *story] if story else []),
        ]

    def _who(self, member: Member, face: Typeface) -> list[Phrase]:
        calling = vocabulary.class_and_level(member)
        name = Piece(member.label, face, self.colors.ink if member.alive else self.colors.muted)
        return [[name], *([[self.piece(Span(calling, Style.MUTED))]] if calling else [])]

    def _player(self, member: Member) -> list[Phrase]:
        return [[self.piece(Span(isolated(member.player), Style.MUTED))]] if member.player else []

    def _pills(self, card: Card) -> list[Phrase]:
        return [[Piece(each.text, self.pens.small_bold, pill=each.style)] for each in card.labels]

    def _heading(self, member: Member, width: int) -> list[Row]:
        """Lay out the name and class, with the player at the right of the last line."""
        player = self._player(member)
        lines = set_in_lines([*self._who(member, self._name), *player], self._space, width)
        if player and lines[-1][-1:] == player[0]:
            lines[-1] = _spread([lines[-1][:-1], player[0]], [0, width - width_of(player[0])])
        heights = (
            _NAME_LINE if any(p.face is self._name for p in line) else _LINE for line in lines
        )
        return list(map(self.row_of, lines, heights))

    def _hit_points(self, member: Member, face: Typeface) -> Phrase:
        figure = Piece(vocabulary.number(member.hp), face, self.pens.hp_colors(member)[1])
        return [figure, self.piece(Span(f"/{member.max_hp}", Style.MUTED))]

    def _draw_health(self, card: Card, painter: QPainter, room: QRect) -> None:
        figures, of = self._hit_points(card.member, self._figure), self.colors.of
        change = [Piece(f" {s.text}", self.pens.figure, of(s.style)) for s in card.last_change]
        draw_line(painter, room, figures, self.pens)
        if change:
            draw_line(
                painter, room.adjusted(room.width() - width_of(change), 0, 0, 0), change, self.pens
            )
        bar = room.adjusted(width_of(figures) + 2 * GAP, 0, -width_of(change), 0)
        self.pens.draw_bar(painter, bar, card.member)

    def _scores(self, card: Card, width: int) -> list[Row]:
        """Lay out the scores and AC in even columns or, if they are too wide for that, in lines."""
        ac = [Score("AC", isolated(card.member.ac))] if card.member.ac else []
        phrases = [self._score(score) for score in (*card.scores, *ac)]
        lines = set_in_lines(phrases, gap := Piece("   ", self.pens.small), width)
        if len(lines) == 1:
            lines = [_spread(phrases, _columns([width_of(p) + gap.width for p in phrases], width))]
        return [self.row_of(line, _SCORE_LINE) for line in lines]

    def _score(self, score: Score) -> Phrase:
        ink = self.colors.harm if score.lowered else self.colors.ink
        label, rest = (self.piece(Span(t, Style.MUTED)) for t in (f"{score.name} ", score.remark))
        return [label, Piece(score.figure, self.pens.bold, ink), rest]

    def _draw_rule(self, painter: QPainter, room: QRect) -> None:
        painter.setPen(self.colors.line)
        painter.drawLine(room.x(), room.y() + 2, room.right(), room.y() + 2)


def _columns(widths: Sequence[int], room: int) -> list[int]:
    """Return where each score starts: at its quarter of the room, or as near as it can."""
    lefts: list[int] = []
    for index in range(len(widths)):
        wanted = min(index * room // 4, room - sum(widths[index:]))
        lefts.append(max(wanted, lefts[-1] + widths[index - 1] if lefts else 0))
    return lefts


def _spread(phrases: Sequence[Phrase], lefts: Sequence[int]) -> list[Piece]:
    """Return phrases as one line, each moved along to start at its own left edge."""
    line: list[Piece] = []
    for phrase, left in zip(phrases, lefts, strict=True):
        if phrase:
            line += [phrase[0]._replace(indent=left - width_of(line)), *phrase[1:]]
    return line
