"""The heading and the party's sheet, laid out in rows that no page is broken inside."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.drawing.card import EM, PADDING, CardPainter, Row, draw_rows, height_of
from tracker.drawing.colors import LIGHT
from tracker.drawing.phrases import Piece, set_in_lines
from tracker.drawing.typeface import Typeface, serif_font
from tracker.engine.bidi import isolated
from tracker.exports.pages import Pages
from tracker.exports.sheet import WEAR_KEY, Section, Sheet
from tracker.exports.summary import Summary
from tracker.text.dates import day_title
from tracker.text.places import dateline_facts

_SCALES = 0.9, 0.85, 0.8, 0.77  # at the last, the small type is 8 points
_ON_SEVERAL_PAGES, _IN_A_PICTURE = 0.8, 0.95
_MOST_ON_A_PAGE = 40  # members; no more would fit, and trying is slow
_GAP, _TITLE, _NARROWEST_CARD = 10, 34, 300  # pixels
_FACT_ICONS = "map-pin", "footprints", "wheat"  # in the order of `dateline_facts`


def paint_sheet(summary: Summary, pages: Pages) -> Iterator[None]:
    """Paint the heading and any sheet, as large as will keep the party on one page."""
    layout, (width, height) = _Layout(summary), (pages.size.width(), pages.size.height())
    scales = _SCALES if len(summary.profiles or ()) <= _MOST_ON_A_PAGE else ()
    for scale in (*scales, _ON_SEVERAL_PAGES) if pages.is_paper else (_IN_A_PICTURE,):
        rows = []
        for row in layout.rows(int(width / scale), int(height / scale)):
            rows.append(row)
            yield
        if height_of(rows) * scale <= height:
            break
    for row in rows:
        pages.make_room(row.height * scale)
        with pages.scaled(scale):
            row.draw(pages.painter, QRect(0, 0, int(width / scale), row.height))
        pages.top += row.height * scale
        yield


class _Layout:
    def __init__(self, summary: Summary) -> None:
        self._summary, self._sheet = summary, summary.sheet or Sheet([], has_wear=False)
        self._cards = CardPainter(LIGHT)
        self._title = Typeface(serif_font(_TITLE))

    def rows(self, width: int, tallest: int) -> Iterator[Row]:
        yield from self._heading(width)
        for section in self._sheet.sections:
            rows = self._section(section, width, tallest - 4 * EM)
            if section.heading:  # which stays with what it heads
                title = Piece(section.heading.upper(), self._cards.pens.small_bold, LIGHT.muted)
                yield _stacked([_space(_GAP), self._cards.row_of([title], 2 * EM), next(rows)])
            yield from rows
        if self._sheet.has_wear:
            yield Row(5 * EM // 2, self._draw_key)

    def _heading(self, width: int) -> Iterator[Row]:
        summary, cards, plain = self._summary, self._cards, self._cards.pens.plain
        title = Piece(isolated(summary.campaign), self._title, LIGHT.primary)
        for line in set_in_lines([[title]], title, width):
            yield cards.row_of(line, _TITLE + _GAP)
        date = (
            summary.recap.heading
            if summary.recap
            else day_title(summary.state.day, summary.calendar)
        )
        facts = (
            () if summary.recap else zip(_FACT_ICONS, dateline_facts(summary.state), strict=True)
        )
        phrases = [
            [Piece(date, cards.pens.bold, LIGHT.ink)],
            *([Piece(fact, plain, LIGHT.ink, icon=icon)] for icon, fact in facts if fact),
        ]
        for line in set_in_lines(phrases, Piece("     ", plain), width):
            yield cards.row_of(line, 5 * EM // 3)
        yield _space(_GAP)

    def _section(self, section: Section, width: int, tallest: int) -> Iterator[Row]:
        cards, is_own = self._cards, bool(self._summary.chronicle)
        columns = 1 if is_own or width < 2 * _NARROWEST_CARD else 2
        each = (width - (columns - 1) * _GAP) // columns
        parts = (part for c in section.cards for part in _in_parts(cards.rows(c, each), tallest))
        for row in _side_by_side(map(cards.framed, parts), columns, each):
            yield _stacked([row, _space(_GAP)])
        lines = (cards.follower(card, each - 2 * PADDING) for card in section.followers)
        followers = (_stacked(part, PADDING) for rows in lines for part in _in_parts(rows, tallest))
        yield from _side_by_side(followers, columns, each)
        for line in section.lines:
            for part in _in_parts(cards.line(line, width - 2 * PADDING), tallest):
                yield _stacked([*part, _space(3)], PADDING)

    def _draw_key(self, painter: QPainter, room: QRect) -> None:
        pens, below = self._cards.pens, room.adjusted(0, EM, 0, 0)
        pens.draw_hatch(painter, QRect(below.x(), below.y(), 2 * EM, below.height()))
        pens.small.draw(painter, below.adjusted(2 * EM + _GAP, 0, 0, 0), WEAR_KEY, LIGHT.muted)


def _space(height: int) -> Row:
    return Row(height, lambda _painter, _room: None)


def _stacked(rows: Sequence[Row], margin: int = 0) -> Row:
    return Row(
        height_of(rows), lambda p, room: draw_rows(p, room.adjusted(margin, 0, -margin, 0), rows)
    )


def _side_by_side(cells: Iterable[Row], columns: int, width: int) -> Iterator[Row]:
    def draw(across: Sequence[Row], painter: QPainter, room: QRect) -> None:
        for index, cell in enumerate(across):
            cell.draw(painter, QRect(index * (width + _GAP), room.y(), width, room.height()))

    left = iter(cells)
    while across := list(islice(left, columns)):
        yield Row(max(cell.height for cell in across), partial(draw, across))


def _in_parts(rows: Iterable[Row], tallest: int) -> Iterator[list[Row]]:
    """Yield the rows all together, unless they are taller than a page."""
    part, height = list[Row](), 0
    for row in rows:
        if part and height + row.height > tallest:
            yield part
            part, height = [], 0
        part.append(row)
        height += row.height
    yield part
