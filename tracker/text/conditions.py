"""Conditions in words: on a row, in a list, and in a sentence."""

from tracker.engine.bidi import isolated, without_isolates
from tracker.engine.model import events as ev
from tracker.engine.model.commands import GiveCondition, TimeUnit
from tracker.engine.model.state import Clock, Condition, Drain
from tracker.text.dates import capitalised
from tracker.text.spans import Span, Spans, Style
from tracker.text.vocabulary import amount, counted, signed

UNITS = {
    TimeUnit.TURNS: "turns",
    TimeUnit.HOURS: "hours",
    TimeUnit.DAYS: "days",
    TimeUnit.WEEKS: "weeks",
    TimeUnit.REST_DAYS: "days in bed",
}
_CLOCKS = {
    Clock.TURNS: ("turn", "turns"),
    Clock.DAYS: ("day", "days"),
    Clock.REST_DAYS: ("day in bed", "days in bed"),
}
_ADJECTIVES = frozenset(
    "afraid asleep at berserk blind deaf drunk dumb ill in insane invisible lame mad mute on"  # noqa: SIM905
    " out sick stiff unconscious under weak".split()
)


def time_left(condition: Condition) -> str:
    return counted(condition.left, *_CLOCKS[condition.clock]) if condition.clock else ""


def drain_text(drain: Drain) -> str:
    return ", ".join(f"{stat.name} {signed(-points)}" for stat, points in drain)


def condition_pill(condition: Condition) -> Span:
    """Name a condition with its time left, for a member's row."""
    name = isolated(capitalised(condition.name))
    text = " · ".join(filter(None, (name, time_left(condition))))
    return Span(text, Style.SECRET if condition.secret else Style.CONDITION)


def condition_details(condition: Condition) -> str:
    """List a condition's effects, its time and its secrecy. It may be blank."""
    parts = (
        drain_text(condition.drain),
        "no healing" if condition.no_healing else "",
        time_left(condition),
        "secret" if condition.secret else "",
    )
    return ", ".join(filter(None, parts))


def settings_in_brief(command: GiveCondition) -> list[str]:
    """List whatever a condition was given with, apart from its name."""
    parts = (
        "" if command.time is None else f"{amount(command.time)} {UNITS[command.unit]}",
        drain_text(command.drain),
        "no healing" if command.no_healing else "",
        "secret" if command.secret else "",
    )
    return list(filter(None, parts))


def condition_in_full(condition: Condition) -> str:
    details = condition_details(condition)
    return isolated(condition.name) + (f" ({details})" if details else "")


def condition_change(event: ev.ConditionEvent) -> Spans:
    """Say that a condition has begun, changed or ended, for the journal or a chronicle."""
    name = isolated(capitalised(event.condition.name))
    if isinstance(event, ev.ConditionEnded):
        secret = [Span(" (secret)", Style.MUTED)] if event.condition.secret else []
        return [Span(f"{name} ({'worn off' if event.ran_out else 'ended'})", Style.GOOD), *secret]
    details = condition_details(event.condition) or "until it is ended"
    now = "now " if event.is_change else ""
    return [Span(name, Style.CONDITION), Span(f" ({now}{details})")]


def is_adjective(condition: Condition) -> bool:
    """Return whether a member can be said to *be* this, as "poisoned", and not to have it."""
    first = without_isolates(condition.name).casefold().split()[0]
    return first in _ADJECTIVES or (first.endswith(("ed", "ing")) and not first.endswith("eed"))


def is_a_drain(condition: Condition) -> bool:
    """Return whether a condition is named for what drained a score, as "shadow" is."""
    return bool(condition.drain) and not is_adjective(condition)
