"""What a member's card says: only what is worth saying."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.bidi import isolated
from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.house_rules import BonusTable
from tracker.engine.model.state import Condition, Member, Stat, Status
from tracker.engine.rules.bonuses import modifier
from tracker.text import vocabulary
from tracker.text.conditions import condition_details
from tracker.text.dates import capitalised, day_ahead
from tracker.text.spans import Span, Spans, Style, joined
from tracker.text.vocabulary import signed

Phrases = tuple[tuple[Span, ...], ...]


class Score(NamedTuple):
    name: str
    text: str  # as "15/16" if it is lowered
    lowered: bool = False
    modifier_text: str = ""  # blank unless it has changed, or this is the member's own sheet
    modifier: int | None = None
    base_modifier: int | None = None

    @property
    def in_full(self) -> str:
        return self.text + self.in_brackets

    @property
    def in_brackets(self) -> str:
        return f" ({self.modifier_text})" if self.modifier_text else ""

    @property
    def figure(self) -> str:
        return self.text.partition("/")[0] if self.lowered else self.text

    @property
    def remark(self) -> str:
        """What follows the figure on a card, as in " of 16 (+1)"."""
        base = f" of {self.text.partition('/')[2]}" if self.lowered else ""
        is_shown = self.modifier_text and self.modifier is not None
        return base + (f" ({vocabulary.signed(self.modifier or 0)})" if is_shown else "")


class CardLine(NamedTuple):
    icon: str
    phrases: Phrases  # none of which is broken across lines

    @property
    def spans(self) -> Spans:
        return joined(map(list, self.phrases))


class Card(NamedTuple):
    member: Member
    scores: tuple[Score, ...]  # those that are not blank
    labels: tuple[Span, ...]  # how they stand, and their conditions
    lines: tuple[CardLine, ...]
    last_change: tuple[Span, ...] = ()  # to their hit points, in the players' window


def card_line(icon: str, *spans: Span) -> CardLine:
    """Make a line with a phrase for each span that has any text."""
    return CardLine(icon, tuple((span,) for span in spans if span.text))


def card_of(
    member: Member, scores: Iterable[Score], lines: Iterable[CardLine], *, with_status: bool
) -> Card:
    status = with_status and member.status is not Status.TRAVELLING
    labels = (
        Span("Laid out" if member.laid_out else "", Style.ALARM),
        Span(vocabulary.STATUSES[member.status] if status else "", Style.MUTED),
        *map(_condition_label, member.conditions),
    )
    given = (score for score in scores if score.text != vocabulary.BLANK)
    return Card(member, tuple(given), tuple(each for each in labels if each.text), tuple(lines))


def scores_of(member: Member, table: BonusTable, *, with_modifiers: bool = False) -> list[Score]:
    """List a member's scores. A modifier is always given where a lowered score has changed it."""
    scores = []
    for stat in Stat:
        now, base = (modifier(table, stat, n) for n in (member.score(stat), member.base(stat)))
        shown = ""
        if now is not None and base is not None and (with_modifiers or now != base):
            shown = signed(now) + (f", was {signed(base)}" if now != base else "")
        text = vocabulary.score(member, stat)
        if member.is_lowered(stat):  # the whole score may be exceptional
            whole = vocabulary.score(replace(member, wounds=(), conditions=()), stat)
            text = f"{member.score(stat)}/{whole}"
        scores.append(Score(stat.name, text, member.is_lowered(stat), shown, now, base))
    return scores


def wound_on_a_card(record: WoundRecord, today: int, calendar: Calendar | None) -> CardLine:
    wound = record.wound
    return card_line(
        "bandage",
        Span(f"{wound.stat.name} {signed(-record.open_points)}", Style.HARM),
        Span(isolated(wound.cause)),
        Span(day_ahead(wound.day, today, calendar), Style.MUTED),
        Span(isolated(record.description), Style.QUOTE),
    )


def scar_on_a_card(record: WoundRecord) -> CardLine:
    cause = "" if record.description else isolated(record.wound.cause)
    return card_line("scroll-text", Span(isolated(record.description) or "A scar"), Span(cause))


def _condition_label(condition: Condition) -> Span:
    parts = isolated(capitalised(condition.name)), *condition_details(condition).split(", ")
    style = Style.SECRET if condition.secret else Style.CONDITION
    return Span(" · ".join(filter(None, parts)), style)
