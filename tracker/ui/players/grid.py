"""Where the members' cards stand in the players' window: as large as lets them all fit."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QRect, QSizeF

from tracker.drawing.card import CardPainter, Row
from tracker.text.cards import Card

MARGIN = 4  # pixels around each card
_WIDTHS = 250, 310, 390, 500  # that a card may have, before it is scaled
_MANY = 30  # members, beyond which one width is tried, since each takes time
_COST_OF_GAPS = 0.5  # a full last row is worth slightly smaller type
_MOST_SPARE = 48  # pixels of height that a card may be given beyond its need


class Grid(NamedTuple):
    scale: float
    cards: list[QRect]  # before scaling


def grid_for(cards: Sequence[Card], room: QSizeF, painter: CardPainter) -> tuple[Grid, list[Row]]:
    """Fill the room, in the columns and width that allow the largest type.

    Each card comes back laid out, to be drawn at its place in the grid.
    """
    widths = _WIDTHS if len(cards) <= _MANY else _WIDTHS[1:2]
    laid_out = {w: [painter.framed(painter.rows(card, w)) for card in cards] for w in widths}

    def rows(width: int, columns: int) -> list[int]:
        heights = [card.height + 2 * MARGIN for card in laid_out[width]]
        return [max(heights[first : first + columns]) for first in range(0, len(cards), columns)]

    def scale(width: int, columns: int) -> float:
        across = (width + 2 * MARGIN) * columns
        return min(room.width() / across, room.height() / sum(rows(width, columns)))

    def merit(choice: tuple[int, int]) -> float:
        gaps = -len(cards) % choice[1]
        return scale(*choice) * (1 - _COST_OF_GAPS * gaps / len(cards))

    width, columns = max(product(widths, range(1, len(cards) + 1)), key=merit)
    largest, needed = scale(width, columns), rows(width, columns)
    across = int(room.width() / largest / columns)
    left_over = int(room.height() / largest) - sum(needed)
    spare = max(0, min(left_over // len(needed), _MOST_SPARE))
    top, places = max(0, left_over - spare * len(needed)) // 2, []
    for height in needed:
        places += [QRect(n * across, top, across, height + spare) for n in range(columns)]
        top += height + spare
    return Grid(largest, places[: len(cards)]), laid_out[width]
