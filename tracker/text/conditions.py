"""Conditions in words: on a row, in a list, and in a sentence."""

from collections.abc import Iterable

from tracker.engine.bidi import isolated
from tracker.engine.model import events as ev
from tracker.engine.model.commands import Amount, GiveCondition, TimeUnit
from tracker.engine.model.state import Clock, Condition, Stat
from tracker.text.dates import capitalised
from tracker.text.spans import Span, Spans, Style
from tracker.text.vocabulary import amount, counted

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


def time_left(condition: Condition) -> str:
    """Say how much of a condition's time is left. Blank if it has no end, or that is not shown."""
    clock, left = condition.clock, condition.left
    return counted(left, *_CLOCKS[clock]) if clock and left else ""


def drain_text(drain: Iterable[tuple[Stat, Amount]]) -> str:
    return ", ".join(f"{stat.name} −{amount(points)}" for stat, points in drain)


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
    unstated = "for a time" if event.condition.clock else "until it is ended"
    details = condition_details(event.condition) or unstated
    now = "now " if event.is_change else ""
    return [Span(name, Style.CONDITION), Span(f" ({now}{details})")]
