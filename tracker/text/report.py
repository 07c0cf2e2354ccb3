"""What the window says of an action: one sentence, and a few words on each member's row."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tracker.engine.model.state import State
from tracker.text.spans import Span, Spans, joined, plain
from tracker.text.vocabulary import label_in, listed

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class RowNews(NamedTuple):
    """What an action did to one member, or is about to do."""

    hit_points: tuple[Span, ...] = ()
    notes: tuple[Span, ...] = ()
    saved: bool | None = None  # None unless they are about to be hit
    is_preview: bool = False
    scores: tuple[Span, ...] = ()  # that have been wounded or healed

    @property
    def plain(self) -> str:
        parts = [span.text for span in (*self.hit_points, *self.scores, *self.notes)]
        return ", ".join([*parts, "saved"] if self.saved else parts)


class Report(NamedTuple):
    sentence: Spans
    rows: Mapping[str, RowNews] = {}  # by member id

    def read_aloud(self, state: State) -> str:
        """Return the sentence and then each row, for a screen reader."""
        rows = (f"{label_in(state, who)}: {news.plain}." for who, news in self.rows.items())
        return " ".join([plain(self.sentence), *(rows if len(self.rows) > 1 else ())])


def sentence_of(clauses: Iterable[Spans]) -> Spans:
    """Join clauses as in "a, b, and c."."""
    *others, last = filter(None, clauses)
    start = [Span(s.text) if s.text == ", " else s for s in joined(others, ", ")]
    return [*start, *([Span(", and ")] if others else []), *last, Span(".")]


def named_or_counted(names: Sequence[str], most: int = 2) -> str:
    """Name a few members, or count more: "Pip and Odo", or "five"."""
    return listed(names) if len(names) <= most else number_word(len(names))


def number_word(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)
