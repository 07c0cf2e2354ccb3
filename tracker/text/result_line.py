"""What an action came to, in one line."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tracker.engine.model.events import (
    AmountRolled,
    Checked,
    HazardFaced,
    JourneyChanged,
    LaidOut,
    RationsEaten,
    Recovered,
    ReminderDue,
    SecretCheckRolled,
    WeatherRolled,
    Wounded,
)
from tracker.engine.model.state import Member, Stat, State, Status
from tracker.engine.play import Entry
from tracker.text import journey, vocabulary
from tracker.text.dates import capitalised
from tracker.text.event_text import dice, phrase, rolled_amount
from tracker.text.spans import Span, Spans, Style, joined

_IN_A_RESULT = {
    *(AmountRolled, HazardFaced, LaidOut, WeatherRolled),
    *(JourneyChanged, SecretCheckRolled, RationsEaten, ReminderDue),
}
_MOST_DICE = 150  # in a result; the journal has them all


def result_line(label: str, before: State, after: State, entries: Sequence[Entry]) -> Spans:
    """Sum up an action in one line. Alarms come first, so that a narrow window keeps them."""
    events = [e for entry in entries for e in entry.events if type(e) in _IN_A_RESULT]
    fallen = {event.member for event in events if isinstance(event, LaidOut)}
    states = [before, *(entry.state for entry in entries), after]
    if entries and entries[-1].state != after:  # a correction, of which only the net result counts
        events, fallen, states = [], set(), [before, after]
    rolls = _rolls_by_member(entries) if len(states) > 2 else {}
    down, up_again, news = list[str](), list[str](), []
    moved = defaultdict[Status, list[str]](list)
    lives_of = defaultdict[str, list[Member]](list)
    for state in states:
        for member in state.members:
            lives_of[member.id].append(member)
    for member in after.members:
        lives = lives_of[member.id]
        if member.id in fallen or (member.laid_out and not lives[0].laid_out):
            (down if member.laid_out else up_again).append(member.label)
        if before.find(member.id) is None:
            news.append([Span(f"{member.label} joins")])
        elif lives[0].alive and not member.alive:
            news.append([Span(f"{member.label} "), Span("DEAD", Style.ALARM)])
        elif member.alive and not lives[0].alive:
            news.append([Span(f"{member.label} lives again, at {vocabulary.number(member.hp)} hp")])
        elif member.status is not lives[0].status:
            moved[member.status].append(member.label)
        elif changes := _member_changes(lives):
            news.append(joined([[Span(member.label)], changes, *rolls.get(member.id, ())], " "))
    for status, names in moved.items():
        news.append([Span(f"{vocabulary.listed(names)} now {vocabulary.STATUSES[status].lower()}")])
    if not news and any(isinstance(event, HazardFaced) for event in events):
        news.append([Span("nobody is hurt")])
    if not news:  # as after a drink that did nothing
        news = [
            joined([[Span(after.member(m).label)], *r], " ") for m, r in rolls.items() if any(r)
        ]
    alarms = [
        [Span(f"{vocabulary.listed(names, len(names))} LAID OUT", Style.ALARM), Span(after_that)]
        for names, after_that in ((down, ""), (up_again, " but up again"))
        if names
    ]
    latest = {(type(e), getattr(e, "text", getattr(e, "purpose", ""))): e for e in events}
    alarms += map(journey.announcement, latest.values())
    changed = (event for event in events if isinstance(event, JourneyChanged))
    news += [phrase(event, None, after.journey.kilometres) for event in changed]
    shared = [rolled_amount(event) for event in events if isinstance(event, AmountRolled)]
    skies = [event for event in events if isinstance(event, WeatherRolled)]
    if len({entry.day for entry in entries}) == 1:
        shared += [[Span(f"{vocabulary.rolled_weather(e.weather)} "), *dice(e.dice)] for e in skies]
    heading = [Span(capitalised(label), Style.STRONG)]
    return joined([heading, joined([*alarms, *shared, *news], ", ")], ": ")


def _rolls_by_member(entries: Sequence[Entry]) -> dict[str, list[Spans]]:
    """Return each member's dice, if they are of one day and few enough to take in at a glance."""
    if not entries or entries[0].day != entries[-1].day:
        return {}
    events = [
        event
        for entry in entries
        for event in entry.events
        if isinstance(event, Wounded | Recovered) or (isinstance(event, Checked) and event.damage)
    ]
    rolls = defaultdict[str, list[Spans]](list)
    if sum(len(event.dice) for event in events) <= _MOST_DICE:
        for event in events:
            rolls[event.member].append(dice(event.dice, getattr(event, "harms", ())))
    return rolls


def _member_changes(lives: Sequence[Member]) -> Spans:
    """Describe how a member's hit points and scores moved over these versions of them.

    Loss and gain are told apart, so that a night's rest does not hide what the march took.
    """
    old, new = lives[0], lives[-1]
    moves = [later - earlier for earlier, later in pairwise(life.hp for life in lives)]
    loss, gain = sum(move for move in moves if move < 0), sum(move for move in moves if move > 0)
    totals = ((loss, Style.HARM), (gain, Style.GOOD))
    hp = joined(([Span(vocabulary.signed(total), style)] for total, style in totals if total), " ")
    scores = joined(
        [Span(f"{stat.name} {vocabulary.signed(-lost)}", Style.HARM if lost > 0 else Style.GOOD)]
        for stat in Stat
        if (lost := new.lost(stat) - old.lost(stat))
    )
    return [*hp, Span(" ("), *scores, Span(")")] if hp and scores else hp or scores
