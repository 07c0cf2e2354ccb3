"""Deaths, levels and changes of status, as sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.model import events as ev
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Status
from tracker.text.event_text import phrase, quoted
from tracker.text.spans import Span, Spans, Style, joined


class Verb(NamedTuple):
    one: str
    several: str
    past: str


def _stay(place: str) -> Verb:
    return Verb(f"stays {place}", f"stay {place}", f"stayed {place}")


def _go(place: str) -> Verb:
    return Verb(f"goes {place}", f"go {place}", f"went {place}")


_SET_OUT = Verb("sets out", "set out", "set out")
_REJOIN = Verb("rejoins the party", "rejoin the party", "rejoined the party")
_LEAVE_CARE = Verb(*(f"{verb} a physician's care" for verb in ("leaves", "leave", "left")))
_MOVES = {
    Status.IN_CAMP: _stay("in camp"),
    Status.IN_TOWN: _stay("in town"),
    Status.IN_CARE: _go("into a physician's care"),
    Status.AWAY: _go("away"),
}
_RESET_BY_DEATH = (Field.DAYS_OUT, Field.MENDING)


class StatusSentence(NamedTuple):
    verb: Verb
    reason: str


def verb_for(before: Status, after: Status) -> Verb:
    """Return the words for a change of status, from one that is not death to another."""
    if (before, after) == (Status.IN_CARE, Status.IN_TOWN):
        return _LEAVE_CARE
    return _MOVES.get(after, _REJOIN if before in (Status.AWAY, Status.IN_CAMP) else _SET_OUT)


def status_change_in(events: Sequence[ev.Event]) -> StatusSentence | None:
    """Return the words for one edit's change of status, unless it is only a death or a raising."""
    edits = {event.field: event for event in events if isinstance(event, ev.Edited)}
    if (edit := edits.get(Field.STATUS)) is None:
        return None
    before, after = Status(str(edit.before)), Status(str(edit.after))
    if after not in _MOVES and Status.DEAD in (before, after):
        return None
    reason = edits.get(Field.AWAY_REASON) if after in _MOVES else None
    return StatusSentence(verb_for(before, after), str(reason.after or "") if reason else "")


def life_change(events: Sequence[ev.Event]) -> tuple[Spans, Sequence[ev.Event]]:
    """Describe an edit that is a death, a level or a new status, as the words after a name.

    It also returns the events that those words do not cover.
    """
    kinds = {type(event) for event in events}
    told, covered = list[Spans](), set[Field]()
    if ev.Revived in kinds:
        told.append([Span("returns to life", Style.GOOD)])
    if levels := [e for e in events if isinstance(e, ev.LevelGained | ev.LevelLost)]:
        told.append(phrase(levels[0], None, kilometres=False))
        covered.add(Field.LEVEL)
    if move := status_change_in(events):
        told.append(joined([[Span(move.verb.one)], quoted(move.reason)], ": "))
    for death in (event for event in events if isinstance(event, ev.Died)):
        told.append(joined([[Span("dies", Style.ALARM)], quoted(death.cause)], " "))
        covered.update(_RESET_BY_DEATH)
    if move or kinds & {ev.Died, ev.Revived}:
        covered.update((Field.STATUS, Field.AWAY_REASON))
    return joined(told, " and "), [
        event
        for event in events
        if not isinstance(event, ev.LevelGained | ev.LevelLost | ev.Died)
        and not (isinstance(event, ev.Edited) and event.field in covered)
    ]
