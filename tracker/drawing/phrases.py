"""Phrases set in lines, which break between them and not inside one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QPainter

from tracker.drawing.icons import draw_icon
from tracker.drawing.pens import GAP, Pens
from tracker.drawing.typeface import Typeface
from tracker.text.spans import Span, Style

_ICON = 18  # pixels
_BREAKS = r"(?<= · )", r"(?<=\s)(?=\S)", ""  # between details, between words, anywhere


class Piece(NamedTuple):
    """Some text in one typeface and colour, or else a pill."""

    text: str
    face: Typeface
    color: str = ""
    pill: Style | None = None
    indent: int = 0
    icon: str = ""  # that stands before it

    @property
    def width(self) -> int:
        return self.lead + self.face.width(self.text) + (2 * GAP + 2 if self.pill else 0)

    @property
    def lead(self) -> int:
        return self.indent + (_ICON + GAP if self.icon else 0)


Phrase = Sequence[Piece]


def width_of(pieces: Iterable[Piece]) -> int:
    return sum(piece.width for piece in pieces)


def set_in_lines(phrases: Iterable[Phrase], between: Piece, width: int) -> list[list[Piece]]:
    """Fill lines of this width. A phrase is broken only if it is longer than a whole line."""
    lines: list[list[Piece]] = []
    for phrase in phrases:
        parts = [phrase] if width_of(phrase) <= width else [[p] for p in _broken(phrase, width)]
        for index, part in enumerate(parts):
            lead = [] if index else [between]
            if lines and width_of([*lines[-1], *lead, *part]) <= width:
                lines[-1] += [*lead, *part]
            else:
                lines.append(list(part))
    return lines


def draw_line(painter: QPainter, room: QRect, pieces: Sequence[Piece], pens: Pens) -> None:
    """Draw pieces from the left of `room`, on one baseline."""
    tallest = max(piece.face.metrics.capHeight() for piece in pieces)
    left, baseline = room.x(), room.y() + (room.height() + tallest) / 2
    for piece in pieces:
        if piece.icon:
            draw_icon(painter, piece.icon, pens.colors.muted, left, room, _ICON)
        if piece.pill:
            inside = QRect(left + piece.lead, room.y(), piece.width - piece.lead, room.height())
            pens.draw_pill(painter, inside, Span(piece.text, piece.pill))
        elif piece.text.strip():
            painter.setFont(piece.face.font)
            painter.setPen(piece.color)
            painter.drawText(QPointF(left + piece.lead, baseline), piece.text)
        left += piece.width


def _broken(phrase: Phrase, width: int) -> Iterator[Piece]:
    """Yield a phrase in parts that each fit the width, broken between words where it can be."""
    for piece in phrase:
        text = ""
        for part in _parts(piece, width, _BREAKS):
            if text and piece._replace(text=(text + part).rstrip()).width > width:
                yield piece._replace(text=text)
                text, piece = "", piece._replace(icon="")
            text += part
        yield piece._replace(text=text)


def _parts(piece: Piece, width: int, breaks: Sequence[str]) -> Iterator[str]:
    """Yield a piece's text, cut at the first kind of break that makes each part fit."""
    if piece.width <= width or not breaks:
        yield piece.text
        return
    for text in filter(None, re.split(breaks[0], piece.text)):
        yield from _parts(piece._replace(text=text), width, breaks[1:])
