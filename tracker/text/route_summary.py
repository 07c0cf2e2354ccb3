"""A route's outlook, led by what decides between routes."""

from typing import TYPE_CHECKING

from tracker.engine.bidi import isolated
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.state import State
from tracker.engine.travel.arrival import Arrival
from tracker.text import vocabulary
from tracker.text.dates import day_name, day_title
from tracker.text.journey import distance
from tracker.text.spans import Span, Spans, Style, joined
from tracker.text.vocabulary import counted, listed, number

if TYPE_CHECKING:  # numpy loads after the first paint
    from tracker.engine.odds.forecast import Forecast

_WORTH_NAMING = 0.01
_MOST_NAMED = 3


def route_headline(arrival: Arrival, calendar: Calendar | None) -> str:
    when = day_title(arrival.day, calendar, year=False) if calendar else day_name(arrival.day, None)
    at = f" at {isolated(arrival.place)}" if arrival.place else ""
    return f"Arrives on {when}{at}"


def route_facts(arrival: Arrival, state: State, forecast: "Forecast | None") -> Spans:
    """List a route's length, food and risks. The risks come once `forecast` is worked out."""
    far = f", {distance(arrival.miles, state.journey.kilometres)}" if arrival.miles else ""
    length = [Span(counted(len(arrival.days), "day"), Style.STRONG), Span(far)]
    food = joined([_rations(arrival, state.journey.rations), _lost(arrival, state)], "\n")
    if not state.rules.travel_damage:
        return joined([length, food], "\n")
    if forecast is None:
        return joined([length, food, [Span("Working out the odds…", Style.MUTED)]], "\n")
    if not forecast.outlooks:
        return joined([length, food, [Span("Nobody is travelling and on their feet.")]], "\n")
    expected = round(sum(outlook.hp[-1].mean for outlook in forecast.outlooks))
    most = sum(outlook.member.max_hp for outlook in forecast.outlooks)
    arriving = [Span(f"{number(expected)} of {most} hit points", Style.STRONG), Span(" on arrival")]
    risk = _risk(forecast, any(member.laid_out and member.with_party for member in state.members))
    return joined([length, arriving, food, risk, _left_out(state)], "\n")


def _left_out(state: State) -> Spans:
    """Name the members of the party for whom there are no odds."""
    down = [member.label for member in state.members if member.with_party and member.laid_out]
    return (
        [Span(f"Not in these odds: {listed(down)}, laid out already", Style.HARM)] if down else []
    )


def _rations(arrival: Arrival, carried: int | None) -> Spans:
    if carried is None:
        return []
    needed, both_ways = arrival.rations, arrival.rations + arrival.rations_back
    short = [Span(f": {needed - carried:,} short", Style.HARM)] if needed > carried else []
    back = Span(f"{both_ways:,} there and back", Style.HARM if both_ways > carried else Style.PLAIN)
    there = [Span(counted(needed, "ration"), Style.STRONG), Span(f" of {carried:,} carried")]
    return joined([[*there, *short], [back] if both_ways else []], "; ")


def _lost(arrival: Arrival, state: State) -> Spans:
    if not state.journey.lost:
        return []
    if not (chance := arrival.chance_lost):
        return [Span("The party cannot get lost")]
    percent = "100%" if chance == 1 else vocabulary.uncertain_percent(float(chance))
    return [Span(percent, Style.STRONG), Span(" to be lost at least once, which adds days")]


def _risk(forecast: "Forecast", any_down: bool) -> Spans:
    if not forecast.anyone.possible:
        return [Span(f"Nobody{' else' if any_down else ''} can be laid out")]
    if forecast.anyone.value < _WORTH_NAMING:
        return [Span("Under 1% that anyone is laid out")]
    ranked = forecast.by_risk
    named = [o for o in ranked[:_MOST_NAMED] if o.laid_out.value >= _WORTH_NAMING] or ranked[:1]
    chances = [
        [Span(o.member.label, Style.STRONG), Span(f" {vocabulary.percent(o.laid_out)}")]
        for o in named
    ]
    rest = ""
    for worst in ranked[len(named) :][:1]:
        at_most = " at most" if worst.laid_out.value >= _WORTH_NAMING else ""
        rest = f"; others{at_most} {vocabulary.percent(worst.laid_out)}"
    anyone = f"\nThe chance that anyone is laid out: {vocabulary.percent(forecast.anyone)}"
    return [Span("May be laid out: "), *joined(chances, ", "), Span(rest + anyone, Style.MUTED)]
