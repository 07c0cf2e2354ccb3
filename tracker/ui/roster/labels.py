"""Which labels fit on a member's row, which is always one line high."""

from typing import NamedTuple

from tracker.drawing.pens import GAP, Pens
from tracker.engine.model.state import Stat
from tracker.text.report import RowNews
from tracker.text.spans import Span, Style
from tracker.text.vocabulary import counted
from tracker.ui.roster.cells import Cell, Row

_LEAST_LABEL = 3  # ems, under which a shortened label says too little


class Placed(NamedTuple):
    label: Span
    left: int
    width: int  # a square stands for a wound that is coming


class Labels(NamedTuple):
    tick_width: int  # of Saved; 0 if it is not offered
    placed: list[Placed]


def labels_on(row: Row, news: RowNews, room: int, pens: Pens, *, has_scores: bool) -> Labels:
    """Place a row's labels, the most urgent first, and count those that have no room.

    `has_scores` says whether STR, DEX and CON have columns of their own.
    """
    coming = news.notes if news.is_preview else ()
    standing = _by_urgency(row, news, row.wounded_scores, has_scores)
    tick = 0 if news.saved is None else pens.saved_width
    if tick + _width((*coming, *standing), pens) <= room:
        return Labels(tick, _in_a_line((*coming, *standing), tick, pens))
    if row.wounded_scores[1:] and not any(row.member.drained(stat) for stat in Stat):
        as_one = Span(counted(len(row.member.wounds), "wound"), Style.HARM)
        standing = _by_urgency(row, news, (as_one,), has_scores)
    if not (tick and coming):
        return Labels(tick, _as_many_as_fit((*coming, *standing), tick, room, pens))
    # A coming wound shrinks to an icon, and then gives way to what is urgent.
    beside = tick + pens.pill_height + GAP
    if beside + _width(row.urgent[:1], pens) > room:
        return Labels(tick, _as_many_as_fit(standing, tick, room, pens))
    icon = Placed(coming[0], tick, pens.pill_height)
    return Labels(tick, [icon, *_as_many_as_fit(standing, beside, room, pens)])


def _by_urgency(row: Row, news: RowNews, wounds: Cell, has_scores: bool) -> Cell:
    """List the labels that stand. A wound is told once: by its score, or else as news."""
    scores = news.scores if has_scores or not wounds else wounds
    return *row.urgent, *scores, *(() if news.is_preview else news.notes), *row.remarks


def _as_many_as_fit(labels: Cell, left: int, room: int, pens: Pens) -> list[Placed]:
    """Place the first labels, and then "+2" for the others. Only the first may be shortened."""
    more: Cell = ()
    for count in range(len(labels), 0, -1):
        more = (Span(f"+{len(labels) - count}", Style.MUTED),) if labels[count:] else ()
        if left + _width((*labels[:count], *more), pens) <= room:
            return _in_a_line((*labels[:count], *more), left, pens)
    if room - left - _width(more, pens) < 2 * _LEAST_LABEL * pens.em:
        more = ()
    width = min([room - left - _width(more, pens), *map(pens.pill_width, labels[:1])])
    if not labels or width < _LEAST_LABEL * pens.em:
        return []
    if width < pens.pill_width(labels[0]) and labels[0].style is Style.HARM:
        return []  # half a score would mislead
    return [Placed(labels[0], left, width), *_in_a_line(more, left + width + GAP, pens)]


def _width(labels: Cell, pens: Pens) -> int:
    return sum(pens.pill_width(label) + GAP for label in labels)


def _in_a_line(labels: Cell, left: int, pens: Pens) -> list[Placed]:
    return [
        Placed(label, left + _width(labels[:index], pens), pens.pill_width(label))
        for index, label in enumerate(labels)
    ]
