"""Wounds, scars and the turns of a member's life, as sentences."""

from typing import assert_never

from tracker.engine.bidi import isolated
from tracker.engine.history.chronicle import Chronicle, WoundRecord
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.text.conditions import condition_change
from tracker.text.dates import capitalised, day_ahead, day_name
from tracker.text.event_text import quoted
from tracker.text.spans import Span, Spans, Style, joined
from tracker.text.vocabulary import number, signed


def wound_line(record: WoundRecord, calendar: Calendar | None) -> Spans:
    wound = record.wound
    is_open = record.open_points > 0
    style = Style.PLAIN if is_open or record.scar else Style.MUTED
    taken = f"{wound.stat.name} {signed(-(record.open_points or wound.points))}"
    dealt = capitalised(day_name(wound.day, calendar))
    parts = [[Span(dealt, style)], [Span(taken, Style.HARM if is_open else style)]]
    healed = f"healed {day_ahead(record.healed_day or wound.day, wound.day, calendar)}"
    healed += f" by {' and '.join(record.healed_by)}"
    parts += [
        [Span(text, style)] for text in (isolated(wound.cause), "" if is_open else healed) if text
    ]
    scar = [Span("Scar", Style.STRONG)] if record.scar else []
    return joined([*parts, joined([scar, quoted(record.description)], ": ")])


def wound_in_brief(record: WoundRecord, today: int, calendar: Calendar | None) -> Spans:
    """Describe a wound for a member's card, with what matters most about it first."""
    wound = record.wound
    taken = f"{wound.stat.name} {signed(-(record.open_points or wound.points))}"
    dealt, cause = (
        day_ahead(wound.day, today, calendar).replace(" ", "\u00a0", 1),
        isolated(wound.cause),
    )
    if record.open_points:
        parts = [[Span(taken, Style.HARM)], *([Span(text)] for text in (cause, dealt) if text)]
        return joined([*parts, quoted(record.description)])
    if record.scar:
        scar = isolated(record.description) or cause or taken
        return joined([[Span(scar)], [Span(f"scar, {dealt}", Style.MUTED)]])
    parts = [[Span(text, Style.MUTED)] for text in (f"{taken}, healed", cause, dealt) if text]
    return joined([*parts, quoted(record.description)])


def last_words(chronicle: Chronicle) -> str:
    """Give a dead member's cause of death and epitaph, to follow another sentence."""
    cause, epitaph = isolated(chronicle.cause_of_death), isolated(chronicle.epitaph)
    return (cause and f" Cause: {cause}.") + (epitaph and f" “{epitaph}”")


def timeline(
    chronicle: Chronicle, calendar: Calendar | None
) -> list[tuple[Spans, WoundRecord | None]]:
    """List a member's story as lines, oldest first. A wound's line comes with its record."""
    lines: list[tuple[Spans, WoundRecord | None]] = []
    for day, event in chronicle.timeline:
        told = _milestone(event, chronicle, calendar)
        if isinstance(event, ev.Wounded):  # its line has its day
            lines.append((told, chronicle.wounds[event.wound.id]))
        else:
            lines.append((joined([[Span(capitalised(day_name(day, calendar)))], told]), None))
    return lines


def _cause(text: str) -> Spans:
    return [Span(isolated(text))] if text else []


def _milestone(event: ev.Milestone, chronicle: Chronicle, calendar: Calendar | None) -> Spans:
    match event:
        case ev.LaidOut():
            return [Span(f"Laid out at {number(event.hp)} hp", Style.HARM)]
        case ev.LevelGained():
            return [Span(f"Reached level {event.level}", Style.GOOD)]
        case ev.LevelLost():
            dropped = [Span(f"Dropped to level {event.level}", Style.HARM)]
            return joined([dropped, _cause(event.cause)])
        case ev.ConditionGiven() | ev.ConditionEnded():
            return condition_change(event)
        case ev.Died():
            return joined(
                [[Span("Died", Style.STRONG)], _cause(event.cause), quoted(chronicle.epitaph)]
            )
        case ev.Revived():
            return [Span("Returned to life", Style.GOOD)]
        case ev.Joined():
            return [Span("Joined the party")]
        case ev.Wounded():
            return wound_line(chronicle.wounds[event.wound.id], calendar)
    assert_never(event)
