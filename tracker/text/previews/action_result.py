"""What an action came to, as one sentence and on each member's row."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from tracker.engine.dice import Purpose
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import (
    AddMember,
    AddNote,
    ChangeLevel,
    Command,
    ConditionCommand,
    March,
    Night,
    PassTime,
    Sleep,
    WriteEpitaph,
)
from tracker.engine.model.state import State
from tracker.engine.play import Entry
from tracker.text import journey, vocabulary
from tracker.text.dates import capitalised
from tracker.text.event_text import phrase, quoted
from tracker.text.journal import entry_lines
from tracker.text.life_changes import status_change_in
from tracker.text.member_facts import Fact, clauses_of, facts_of, row_news, versions_of_members
from tracker.text.places import place_phrase
from tracker.text.report import Report, RowNews, sentence_of
from tracker.text.spans import Span, Spans, Style, joined
from tracker.text.turns import next_reminders, stopped_early
from tracker.text.vocabulary import listed

_SETTING = ev.JourneyChanged | ev.ReminderSet | ev.TurnReminderSet


def action_result(
    label: str, before: State, after: State, entries: Sequence[Entry], calendar: Calendar | None
) -> Report:
    """Sum up an action. An undo or a correction has no `entries`, so its net result is told."""
    events = [e for entry in entries for e in entry.events if _is_needed(e)]
    fallen = {event.member for event in events if isinstance(event, ev.LaidOut)}
    versions = versions_of_members(before, entries, after)
    known, rows, facts = {member.id for member in before.members}, {}, {}
    for member in after.members:
        lives = versions[member.id]
        if member.id not in known:
            facts[member.label] = [Fact(0, "joins the party", "join the party", "now in the party")]
        elif any(life != member for life in lives):
            facts[member.label] = list(facts_of(lives, member.id in fallen))
            rows[member.id] = row_news(lives, member.id in fallen)
    facts = {name: told for name, told in facts.items() if told}
    if facts and entries and all(map(_speaks_for_itself, entries)):
        dice = [Span(f"{capitalised(c[0].text)}. ") for c in _dice_and_weather(events, entries)]
        return Report([*dice, *sentence_of(clauses_of(facts, ""))], _with_news(rows))
    clauses = [*_dice_and_weather(events, entries), *clauses_of(facts, label)]
    if not facts:
        clauses += _why_nothing_changed(events)
    clauses += _party_news(events, after, label)
    last = entries[-1].command if entries else None
    if not clauses and isinstance(last, Night | AddNote):
        clauses.append(
            [Span("all is quiet" if isinstance(last, Night) else "it is in the journal")]
        )
    if not clauses and len(entries) == 1 and not isinstance(last, PassTime | Sleep):
        row, *_ = entry_lines(entries[0], calendar, after.journey.kilometres, dated=False)
        return Report([*row.spans, Span(".")], _with_news(rows))
    if not entries and before.lost != after.lost:
        clauses.append([Span(_lost_or_found(after))])
    heading = [Span(capitalised(label), Style.STRONG), Span(_setting(entries))]
    heading.append(Span(":" if clauses and not isinstance(last, PassTime) else "."))
    told = heading, sentence_of(clauses) if clauses else [], _what_of_the_time(last, after)
    return Report(joined(told, " "), _with_news(rows))


def _is_needed(event: ev.Event) -> bool:
    """Return whether the sentence needs an event. mypy asks for a choice on each new one."""
    match event:
        case ev.AmountRolled() | ev.HazardFaced() | ev.WeatherRolled() | ev.Recovered():
            return True
        case ev.LaidOut() | ev.JourneyChanged() | ev.SecretCheckRolled() | ev.RationsEaten():
            return True
        case ev.Arrived() | ev.ReminderSet() | ev.TurnReminderSet() | ev.ReminderDue():
            return True
        # These are told from the member as they were before and after.
        case ev.Checked() | ev.Struck() | ev.Wounded() | ev.PointsLost() | ev.WoundHealed():
            return False
        case ev.Restored() | ev.Mended() | ev.BackUp() | ev.Died() | ev.Revived() | ev.Joined():
            return False
        case ev.LevelGained() | ev.LevelLost() | ev.ConditionGiven() | ev.ConditionEnded():
            return False
        # These are told by the action's name, or by its line in the journal.
        case ev.Edited() | ev.Left() | ev.Moved() | ev.Sorted() | ev.AidUnused() | ev.MagicWasted():
            return False
        case ev.DayEnded() | ev.FightClosed() | ev.TimePassed() | ev.Travelled() | ev.DaySet():
            return False
        case ev.RuleChanged() | ev.DestinationGivenUp() | ev.ReminderDropped() | ev.EveningBegun():
            return False
        case ev.Noted() | ev.WoundDescribed() | ev.EpitaphWritten() | ev.PrivateNoteWritten():
            return False
    assert_never(event)


def _what_of_the_time(command: Command | None, after: State) -> Spans:
    """Say what a GM might not expect of time that has passed, and what is due next."""
    match command:
        case Sleep():
            told = ["it is still the same day"]
        case PassTime() as passed:
            ahead = next_reminders(after)
            told = [stopped_early(passed), ahead and f"next: {ahead}"]
        case _:
            return []
    return joined(([Span(f"{capitalised(text)}.", Style.MUTED)] for text in told if text), " ")


def _with_news(rows: dict[str, RowNews]) -> dict[str, RowNews]:
    return {who: news for who, news in rows.items() if news != RowNews()}


def _speaks_for_itself(entry: Entry) -> bool:
    """Return whether an entry's result, such as "Pip is dead", needs no heading."""
    is_life_or_death = any(isinstance(event, ev.Died | ev.Revived) for event in entry.events)
    is_a_loss = isinstance(entry.command, ChangeLevel) and entry.command.is_loss
    is_a_move = status_change_in(entry.events) is not None
    is_a_statement = isinstance(entry.command, ConditionCommand | WriteEpitaph | AddMember)
    return is_life_or_death or is_a_loss or is_a_move or is_a_statement


def _setting(entries: Sequence[Entry]) -> str:
    """Name the terrain and the weather of a single day's march, in brackets."""
    marches = [(e.command, e.state.weather) for e in entries if isinstance(e.command, March)]
    match marches:
        case [(march, weather)] if weather and entries[0].day == entries[-1].day:
            return f" ({march.terrain.label}, {vocabulary.rolled_weather(weather)})"
    return ""


def _dice_and_weather(events: Sequence[ev.Event], entries: Sequence[Entry]) -> Iterator[Spans]:
    is_one_roll = len(entries) == 1 and not isinstance(entries[0].command, March)
    amounts = (event for event in events if isinstance(event, ev.AmountRolled))
    if results := [f"{e.result}{f' for {e.drains.name}' if e.drains else ''}" for e in amounts]:
        yield [Span(f"the dice come to {listed(results)}")]
    for event in events:
        if isinstance(event, ev.WeatherRolled) and is_one_roll:
            yield [Span(vocabulary.rolled_weather(event.weather))]


def _why_nothing_changed(events: Sequence[ev.Event]) -> list[Spans]:
    if any(isinstance(event, ev.HazardFaced) for event in events):
        return [[Span("nobody is hurt")]]
    if any(isinstance(event, ev.Recovered) for event in events):
        return [[Span("the dice give nothing back")]]
    return []


def _party_news(events: Sequence[ev.Event], after: State, label: str) -> list[Spans]:
    """List the changed settings, the latest arrival, and then the latest alarm of each kind."""
    told: list[ev.Event] = [event for event in events if isinstance(event, _SETTING)]
    told += [event for event in events if isinstance(event, ev.Arrived)][-1:]
    match told:
        case [ev.JourneyChanged(setting=setting, before=old, after=new)] if setting == label:
            return [[Span(f"{journey.setting_value(old)} → {journey.setting_value(new)}")]]
        case [ev.ReminderSet(text=text) | ev.TurnReminderSet(text=text)]:
            return [[*quoted(text), Span(" is set")]]
    latest = {_kind_of_alarm(event): event for event in events}
    return [
        *(phrase(event, None, after.journey.kilometres) for event in told),
        *filter(None, map(_alarm, latest.values())),
    ]


def _kind_of_alarm(event: ev.Event) -> object:
    match event:
        case ev.ReminderDue(text=kind) | ev.SecretCheckRolled(purpose=kind):
            return type(event), kind
    return type(event)


def _lost_or_found(state: State) -> str:
    here = "" if state.lost else place_phrase(state.whereabouts, state.journey.kilometres)
    return journey.CHANGED_SECRET_CHECKS[Purpose.LOST][state.lost] + (here and f", but {here}")


def _alarm(event: ev.Event) -> Spans:
    """Return an event's announcement as a clause, or nothing if it has none."""
    if isinstance(event, ev.SecretCheckRolled) and event.comes_up:
        lead = "the party is " if event.purpose is Purpose.LOST else "there is an "
        return [Span(lead), *journey.announcement(event)]
    return journey.announcement(event)
