"""A run of entries, told in one row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from tracker.engine.bidi import isolated
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.land import ANY_TERRAIN
from tracker.engine.model.state import Stat, State
from tracker.engine.play import EntrySummary
from tracker.text import journey
from tracker.text.dates import capitalised, day_title, days_from
from tracker.text.event_text import quoted
from tracker.text.journal import NIGHTS
from tracker.text.life_changes import status_change_in
from tracker.text.spans import Line, Span, Spans, Style, joined
from tracker.text.turns import turns_up_to
from tracker.text.vocabulary import counted, label_in, listed, signed

_MOST_HEALED = 8  # members who are named


def run_line(
    run: Sequence[EntrySummary], after: State, calendar: Calendar | None, kilometres: bool
) -> Line:
    first, last = run[0], run[-1]
    if move := status_change_in(first.events):
        edits = (summary.command for summary in run if isinstance(summary.command, do.EditMember))
        names = [label_in(after, edit.member) for edit in edits]
        who = [Span(listed(names, len(names)), Style.STRONG), Span(f" {move.verb.several}")]
        day = [Span(day_title(first.day, calendar), Style.STRONG)]
        return Line(joined([day, joined([who, quoted(move.reason)], ": ")]))
    events = [event for summary in run for event in summary.events]
    if turns := sum(each.command.in_turns for each in run if isinstance(each.command, do.PassTime)):
        which = (
            capitalised(turns_up_to(after.turn, turns)) if after.turn >= turns else "Time passes"
        )
        quiet = [Span(counted(turns, "quiet turn"))]
        return Line(joined([[Span(which, Style.STRONG)], quiet, _healing(events, after)]))
    named = [isolated(place) for place in dict.fromkeys(_places_reached(run)) if place]
    title = capitalised(days_from(first.day, last.day, calendar)), listed(named) if named else ""
    parts = [[Span(text, Style.STRONG)] for text in title if text]
    to = f"on the way to {isolated(after.destination)}" if after.destination else ""
    parts += [[Span(text)] for text in (_doings(run), to, *_totals(events, kilometres)) if text]
    return Line(joined([*parts, _healing(events, after)]))


def _places_reached(run: Sequence[EntrySummary]) -> Iterator[str]:
    for summary in run:
        match summary.command:
            case do.March(passes=passes, where=where, arrives=arrives):
                yield from (*passes, where if arrives else "")
            case do.Night(where=where):
                yield where


def _doings(run: Sequence[EntrySummary]) -> str:
    days = Counter[str]()
    for _, summaries in groupby(run, lambda summary: summary.day):
        commands = (summary.command for summary in summaries)
        match next(each for each in commands if isinstance(each, do.March | do.Night)):
            case do.March(terrain=terrain):
                days["marching" if terrain == ANY_TERRAIN else f"marching in {terrain.label}"] += 1
            case do.Night(rest=rest, camp=camp):
                days[f"{'resting' if rest else 'staying'} {NIGHTS[camp]}"] += 1
    total = counted(days.total(), "quiet day")
    if len(days) == 1:
        return f"{total}, {next(iter(days))}"
    return f"{total}: {', '.join(f'{count} {doing}' for doing, count in days.items())}"


def _totals(events: Sequence[ev.Event], kilometres: bool) -> Iterator[str]:
    if marches := [event for event in events if isinstance(event, ev.Travelled)]:
        yield journey.distance(sum(each.miles for each in marches), kilometres)
    if meals := [event for event in events if isinstance(event, ev.RationsEaten)]:
        eaten = counted(sum(meal.eaten for meal in meals), "ration")
        yield f"{eaten} eaten, {meals[-1].left:,} left"


def _healing(events: Sequence[ev.Event], after: State) -> Spans:
    gains = defaultdict[str, Counter[Stat | None]](Counter)  # None is hit points
    for event in events:
        if isinstance(event, ev.Restored):
            gains[event.member][None] += event.superficial + event.wear
        elif isinstance(event, ev.WoundHealed):
            gains[event.member][event.change.stat] += event.change.after - event.change.before
    told: list[Spans] = []
    for who, gain in list(gains.items())[:_MOST_HEALED]:
        amounts = (f"{signed(n)} {stat.name if stat else 'hp'}" for stat, n in gain.items())
        told.append([Span(f"{label_in(after, who)} "), Span(" ".join(amounts), Style.GOOD)])
    if more := len(gains) - len(told):
        told.append([Span(f"and {more} more heal", Style.MUTED)])
    return joined(told, ", ")
