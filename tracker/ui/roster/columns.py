"""Which of the roster's columns there is room for, and how wide each is."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tracker.drawing.pens import GAP, Pens
from tracker.text.spans import Span, Style
from tracker.ui.roster.cells import HEADINGS, STAT_COLUMNS, Column, Row

_ALWAYS = Column.NAME, Column.HP, Column.NOTES
# The other columns, from the fullest set to the barest. The first that fits is used.
_EXTRAS = (
    (*STAT_COLUMNS, Column.AC, Column.PLAYER, Column.GEAR, Column.DICE),
    (*STAT_COLUMNS, Column.AC, Column.GEAR, Column.DICE),
    (Column.AC, Column.GEAR, Column.DICE),
    (Column.DICE,),
    (*STAT_COLUMNS, Column.AC, Column.PLAYER, Column.GEAR),
    (*STAT_COLUMNS, Column.AC, Column.GEAR),
    (*STAT_COLUMNS, Column.AC),
    (Column.AC,),
    (),
)
# Room is kept for what is likely to come, so that columns do not jump at each blow.
_LIKELY_SCORE = Span("00", Style.HARM), Span("/00")
_LIKELY_NOTES = Span("Laid out"), Span("+0")
_LIKELY_PREVIEW = "−00 to −0"
_LIKELY_DICE = "0d6 halved, hurt on 0–0"


class ColumnWidths(NamedTuple):
    widths: dict[Column, int]  # of those shown, in order
    # The parts of the hit points' cell:
    figure: int = 0
    maximum: int = 0
    bar: int = 0
    shows_class: bool = False

    def left_of(self, column: Column) -> int:
        return sum(width for each, width in self.widths.items() if each < column)


def fit_columns(
    rows: Sequence[Row], room: int, pens: Pens, in_use: Collection[Column], dice_heading: str
) -> ColumnWidths:
    """Share out the roster's width among as many of the columns `in_use` as it can hold."""

    def widest(column: Column, spans: int | None = None) -> int:
        return max((pens.spans_width(row.cells[column][:spans]) for row in rows), default=0)

    em, hit_points = pens.em, [row.cells[Column.HP] for row in rows]
    figure = max(map(pens.figure.width, ["00", "−0", *(now.text for now, _ in hit_points)]))
    maximum = max(map(pens.small.width, ["/00", *(most.text for _, most in hit_points)])) + GAP
    bar, name = 2 * em, min(widest(Column.NAME, 1), 16 * em)
    least_name = min(name, 7 * em)
    preview = max(bar + GAP + pens.bold.width("→ 00"), pens.bold.width(_LIKELY_PREVIEW))
    notes = (pens.pill_width(note) for row in rows for note in row.urgent[:1])
    widest_note = min(max(notes, default=0), 12 * em)
    wanted = {
        Column.NAME: pens.number_width + least_name + GAP,
        Column.HP: figure + maximum + preview + 2 * GAP,
        **{c: max(pens.spans_width(_LIKELY_SCORE), widest(c)) + 2 * GAP for c in STAT_COLUMNS},
        **{
            c: max(pens.small.width(HEADINGS[c]), min(widest(c), 8 * em)) + 2 * GAP
            for c in (Column.AC, Column.PLAYER, Column.GEAR)
        },
        Column.DICE: max(pens.plain.width(_LIKELY_DICE), pens.small.width(dice_heading)) + 2 * GAP,
        Column.NOTES: max(pens.saved_width + pens.pill_width(Span("a wound")), widest_note) + GAP,
    }
    offered = (extras for extras in _EXTRAS if Column.DICE in in_use or Column.DICE not in extras)
    sets = [sorted({*_ALWAYS, *extras} & set(in_use)) for extras in offered]
    shown = next((each for each in sets if sum(wanted[c] for c in each) + em <= room), sets[-1])
    widths = {column: wanted[column] for column in shown}
    least_notes = sum(pens.pill_width(note) + GAP for note in _LIKELY_NOTES)
    short = max(0, sum(widths.values()) - room)
    widths[Column.NOTES] = max(least_notes, widths[Column.NOTES] - short)

    def widen(column: Column, by: int) -> int:
        given = max(0, min(by, room - sum(widths.values())))
        widths[column] += given
        return given

    widths[Column.NAME] -= max(0, sum(widths.values()) - room)
    widen(Column.NAME, name - least_name)
    bar += widen(Column.HP, em)
    widen(Column.NOTES, pens.pill_width(Span("Paralysed · 0 turns")) - widths[Column.NOTES])
    bar += widen(Column.HP, 4 * em)
    with_class = min(widest(Column.NAME), 24 * em) - name + GAP
    shows_class = with_class <= room - sum(widths.values())
    widen(Column.NAME, with_class if shows_class else 0)
    bar += widen(Column.HP, 2 * em)
    if Column.STR in widths:
        gap = min(em // 2, (room - sum(widths.values())) // len(STAT_COLUMNS))
        for column in STAT_COLUMNS:
            widen(column, gap)
    if Column.DICE in widths:
        widen(Column.DICE, widest(Column.DICE) + 2 * GAP - widths[Column.DICE])
    widen(Column.NAME, min(3 * em, (room - sum(widths.values())) // 3))
    widen(Column.HP, min(2 * em, (room - sum(widths.values())) // 3))
    widths[Column.NOTES] += room - sum(widths.values())
    return ColumnWidths(widths, figure, maximum, bar, shows_class)
