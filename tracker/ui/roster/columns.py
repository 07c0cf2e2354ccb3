"""Which of the roster's columns there is room for, and how wide each is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.text.spans import Span, Style
from tracker.ui.roster.model import STAT_COLUMNS, Column, Row

Cell = tuple[Span, ...]

# From the fullest to the barest. The first that fits is used.
_COLUMN_SETS = (
    tuple(column for column in Column if column is not Column.BRIEF),
    (Column.NAME, Column.HP, Column.GEAR, Column.DICE, Column.BRIEF),
    (Column.NAME, Column.HP, Column.BRIEF),
)
# Room is kept for what is likely to come, so that columns do not jump at each blow.
_LIKELY: dict[Column, Cell] = {
    Column.NAME: (Span("Party", Style.STRONG),),
    Column.HP: (Span("00", Style.STRONG), Span("/00"), Span(" · 00 wear")),
    **dict.fromkeys(STAT_COLUMNS, (Span("▾00", Style.HARM), Span("/00"))),
    Column.GEAR: (Span("Cloak", Style.STRONG),),
    Column.DICE: (Span("Today's dice, in fair weather", Style.STRONG),),
    Column.STATUS: (Span("00% to fall", Style.HARM),),
    Column.BRIEF: (Span("STR 00 · CON 00", Style.HARM),),
}
ESSENTIAL = 2  # spans: a name without its class, hit points without the wear


class Fitted(NamedTuple):
    widths: dict[Column, int]
    bar: int
    trimmed: frozenset[Column]  # those that show only their essential spans


def fit_columns(
    rows: Sequence[Row], room: int, measure: Callable[[Cell], int], compact: bool
) -> Fitted:
    def widest(column: Column, spans: int | None = None) -> int:
        cells = (_LIKELY[column], *(row.cells[column] for row in rows))
        return max(measure(cell[:spans]) for cell in cells)

    unit = measure(_LIKELY[Column.BRIEF])
    bar = unit * 4 // 5 if room > 7 * unit else unit // 2
    wanted = {column: widest(column) for column in Column}
    wanted[Column.HP] += bar + 6
    least = wanted | {
        Column.NAME: min(widest(Column.NAME, ESSENTIAL), unit * (3 if compact else 5) // 4),
        Column.HP: widest(Column.HP, ESSENTIAL) + bar + 6,
        Column.DICE: min(wanted[Column.DICE], measure(_LIKELY[Column.DICE])),
        Column.BRIEF: unit,
    }
    sets = _COLUMN_SETS[-1:] if compact else _COLUMN_SETS
    shown = next((each for each in sets if sum(least[c] for c in each) <= room), sets[-1])
    widths = {column: least[column] for column in shown}
    spare = room - sum(widths.values())
    for column in () if compact else (Column.BRIEF, Column.HP, Column.NAME, Column.DICE):
        more = wanted[column] - least[column]
        if column in shown and (more <= spare or (column is not Column.HP and spare > unit / 2)):
            widths[column] += max(0, min(more, spare))
            spare = room - sum(widths.values())
    trimmed = frozenset(
        column
        for column in (Column.NAME, Column.HP)
        if widths[column] == least[column] < wanted[column]
    )
    for column in () if compact else shown:
        widths[column] += max(0, spare) // len(shown)
    widths[shown[-1]] += room - sum(widths.values())
    return Fitted(widths, bar, trimmed)
