"""What an action came to, as one sentence and on each member's row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.bidi import isolated
from tracker.engine.dice import Purpose
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import (
    AddNote,
    ChangeLevel,
    ConditionCommand,
    March,
    Night,
    PassTime,
    Sleep,
    WriteEpitaph,
)
from tracker.engine.model.state import Member, Stat, State
from tracker.engine.play import Entry
from tracker.text import journey, vocabulary
from tracker.text.conditions import condition_in_full
from tracker.text.dates import capitalised
from tracker.text.event_text import phrase, quoted
from tracker.text.journal import entry_lines
from tracker.text.life_changes import status_change_in
from tracker.text.places import place_phrase
from tracker.text.report import Report, RowNews, named_or_counted, sentence_of
from tracker.text.spans import Span, Spans, Style, joined
from tracker.text.turns import next_reminders, stopped_early
from tracker.text.vocabulary import counted, listed, number, signed

_IN_A_RESULT = {
    *(ev.AmountRolled, ev.HazardFaced, ev.LaidOut, ev.WeatherRolled, ev.Recovered),
    *(ev.JourneyChanged, ev.SecretCheckRolled, ev.RationsEaten, ev.ReminderDue, ev.Arrived),
    *(ev.ReminderSet, ev.TurnReminderSet),
}
_SETTING = ev.JourneyChanged | ev.ReminderSet | ev.TurnReminderSet
_HURT, _WOUNDED = 3, 6  # the order of each
_MOST_NAMED = 4


class _Fact(NamedTuple):
    """Something that happened to a member, in three forms."""

    order: int  # in the sentence, which ends with what matters most
    of_one: str  # after their name
    of_several: str  # after the names of all those to whom the same happened
    alone: str  # where the action's own name has already said who
    style: Style = Style.PLAIN
    after_name: str = " "
    of_each: str = ""  # after the names of several, if it is the very same for them all

    @property
    def is_harm(self) -> bool:
        return self.style is Style.HARM or (self.order, self.style) == (_WOUNDED, Style.PLAIN)


def action_result(
    label: str, before: State, after: State, entries: Sequence[Entry], calendar: Calendar | None
) -> Report:
    """Sum up an action. An undo or a correction has no `entries`, so its net result is told."""
    events = [e for entry in entries for e in entry.events if type(e) in _IN_A_RESULT]
    fallen = {event.member for event in events if isinstance(event, ev.LaidOut)}
    versions = versions_of_members(before, entries, after)
    known, rows, facts = {member.id for member in before.members}, {}, {}
    for member in after.members:
        lives = versions[member.id]
        if member.id not in known:
            facts[member.label] = [_Fact(0, "joins", "join", "now in the party")]
        elif any(life != member for life in lives):
            facts[member.label] = list(_facts(lives, member.id in fallen))
            rows[member.id] = _row_news(lives, member.id in fallen)
    facts = {name: told for name, told in facts.items() if told}
    if facts and entries and all(map(_speaks_for_itself, entries)):
        dice = [Span(f"{capitalised(c[0].text)}. ") for c in _dice_and_weather(events, entries)]
        return Report([*dice, *sentence_of(_clauses(facts, ""))], _with_news(rows))
    clauses = [*_dice_and_weather(events, entries), *_clauses(facts, label)]
    if not facts:
        clauses += _why_nothing_changed(events)
    clauses += _party_news(events, after, label)
    match None if clauses or not entries else entries[-1].command:
        case Night():
            clauses.append([Span("all is quiet")])
        case AddNote():
            clauses.append([Span("it is in the journal")])
        case None | PassTime() | Sleep():
            pass
        case _ if len(entries) == 1:  # its row in the journal says it best
            first, *_ = entry_lines(entries[0], calendar, after.journey.kilometres, dated=False)
            return Report([*first.spans, Span(".")], _with_news(rows))
    if not entries and before.lost != after.lost:
        clauses.append([Span(_lost_or_found(after))])
    heading = [Span(capitalised(label), Style.STRONG), Span(_setting(entries))]
    is_a_turn = bool(entries) and isinstance(entries[-1].command, PassTime)
    heading.append(Span(":" if clauses and not is_a_turn else "."))
    told = heading, sentence_of(clauses) if clauses else [], _what_of_the_time(entries)
    return Report(joined(told, " "), _with_news(rows))


def _what_of_the_time(entries: Sequence[Entry]) -> Spans:
    """Say what a GM might not expect of time that has passed, and what is due next."""
    match entries[-1].command if entries else None:
        case Sleep():
            told = ["it is still the same day"]
        case PassTime() as passed:
            ahead = next_reminders(entries[-1].state)
            told = [stopped_early(passed), ahead and f"next: {ahead}"]
        case _:
            return []
    return joined(([Span(f"{capitalised(text)}.", Style.MUTED)] for text in told if text), " ")


def versions_of_members(
    before: State, entries: Sequence[Entry], after: State
) -> dict[str, list[Member]]:
    """Return each member as they were at each point of an action, by id."""
    versions = defaultdict[str, list[Member]](list)
    for state in (before, *(entry.state for entry in entries), after):
        for member in state.members:
            versions[member.id].append(member)
    return versions


def _with_news(rows: dict[str, RowNews]) -> dict[str, RowNews]:
    return {who: news for who, news in rows.items() if news != RowNews()}


def _speaks_for_itself(entry: Entry) -> bool:
    """Return whether an entry's result, such as "Pip is dead", needs no heading."""
    is_life_or_death = any(isinstance(event, ev.Died | ev.Revived) for event in entry.events)
    is_a_loss = isinstance(entry.command, ChangeLevel) and entry.command.is_loss
    is_a_move = status_change_in(entry.events) is not None
    is_a_statement = isinstance(entry.command, ConditionCommand | WriteEpitaph)
    return is_life_or_death or is_a_loss or is_a_move or is_a_statement


def _loss_and_gain(lives: Sequence[Member]) -> tuple[int, int]:
    """Add up the loss and the gain apart, so that a night cannot hide what a march took."""
    moves = [later.hp - earlier.hp for earlier, later in pairwise(lives)]
    return -sum(move for move in moves if move < 0), sum(move for move in moves if move > 0)


def hit_point_changes(lives: Sequence[Member]) -> tuple[Span, ...]:
    """Return what a member lost and what they gained, from their versions in order."""
    loss, gain = _loss_and_gain(lives) if lives[0].alive else (0, 0)  # a raising is no loss
    totals = (-loss, Style.HARM), (gain, Style.GOOD)
    return tuple(Span(signed(n), style) for n, style in totals if n)


def _score_changes(old: Member, new: Member) -> dict[Stat, int]:
    return {stat: change for stat in Stat if (change := old.lost(stat) - new.lost(stat))}


def _row_news(lives: Sequence[Member], fell: bool) -> RowNews:
    old, new = lives[0], lives[-1]
    scores = tuple(
        Span(f"{stat.name} {signed(change)}", Style.GOOD if change > 0 else Style.HARM)
        for stat, change in _score_changes(old, new).items()
    )
    is_up_again = fell and new.alive and not new.laid_out
    notes = (Span("Was laid out", Style.HARM),) if is_up_again else ()
    return RowNews(hit_point_changes(lives), notes, scores=scores)


def _facts(lives: Sequence[Member], fell: bool) -> Iterator[_Fact]:
    old, new = lives[0], lives[-1]
    if old.alive != new.alive:
        again = f"again, at {number(new.hp)} hp"
        lives_again = _Fact(1, f"lives {again}", "live again", f"alive {again}")
        yield lives_again if new.alive else _Fact(9, "is dead", "are dead", "dead", Style.HARM)
        return
    if new.status is not old.status:
        now = f"now {vocabulary.STATUSES[new.status].lower()}"
        yield _Fact(1, f"is {now}", f"are {now}", now)
    if new.level != old.level and new.level is not None:
        now = f"now level {new.level}"
        yield _Fact(2, f"is {now}", f"are {now}", now)
    loss, gain = _loss_and_gain(lives)
    if loss:
        lost, each = f"{counted(loss, 'hit point')} lost", f"lose {loss} hp each"
        yield _Fact(_HURT, f"loses {loss} hp", "are hurt", lost, of_each=each)
    if gain and (gain >= loss or len(lives) == 2):
        verb, how = ("gains", "gained") if new.max_hp > old.max_hp else ("gets back", "back")
        several = f"{'gain' if new.max_hp > old.max_hp else 'get back'} hit points"
        yield _Fact(4, f"{verb} {gain} hp", several, f"{counted(gain, 'hit point')} {how}")
    changes = _score_changes(old, new)
    if healed := [f"{s.name} back to {new.score(s)}" for s, n in changes.items() if n > 0]:
        yield _Fact(5, f"has {listed(healed)}", "heal a wound", listed(healed))
    if hurt := [stat.name for stat, change in changes.items() if change < 0]:
        stats = listed(hurt)
        yield _Fact(_WOUNDED, f"is wounded in {stats}", "are wounded", f"a wound to {stats}")
    yield from _condition_facts(old, new)
    if new.laid_out and (fell or not old.laid_out):
        yield _Fact(8, "is laid out", "are laid out", "laid out", Style.HARM)
    elif fell:
        but = "laid out but"
        yield _Fact(7, f"was {but} is up", f"were {but} are up", f"{but} up again", Style.HARM)
    elif old.laid_out and not new.laid_out:
        yield _Fact(7, "is up again", "are up again", "up again")


def _condition_facts(old: Member, new: Member) -> Iterator[_Fact]:
    """Yield the conditions that have begun or ended. One that is only counted down is no news."""
    for each in new.conditions:
        was, told = old.condition(each.name), condition_in_full(each)
        if was is None or each.left > was.left or replace(each, left=was.left) != was:
            yield _Fact(6, told, told, told, Style.CONDITION, ": ")
    for each in old.conditions:
        if new.condition(each.name) is None:
            over = f"{isolated(each.name)} (ended)"
            yield _Fact(6, over, over, over, Style.GOOD, ": ")


def _clauses(facts: dict[str, list[_Fact]], label: str) -> list[Spans]:
    """Tell the facts, which are given by member's name, with a clause for each kind."""
    if len(facts) == 1 and label.endswith(next(iter(facts))):
        return [[Span(f.alone, f.style)] for told in facts.values() for f in told if f.alone]
    alike = defaultdict[tuple[int, str], dict[str, _Fact]](dict)
    for name, theirs in facts.items():
        for fact in theirs:
            alike[fact.order, fact.of_several][name] = fact
    worse = {n for n, told in facts.items() for f in told if f.order > _HURT and f.is_harm}
    clauses, last_named = list[Spans](), list[str]()
    for _, group in sorted(alike.items()):
        names, fact = list(group), next(iter(group.values()))
        if fact.order == _HURT and names[1:] and worse.issuperset(names):
            continue  # it goes without saying
        is_the_same = fact.of_each and len({each.of_one for each in group.values()}) == 1
        told = (fact.of_each if is_the_same else fact.of_several) if names[1:] else fact.of_one
        is_counted = fact.style is Style.PLAIN and label  # with no label it starts the sentence
        who = named_or_counted(names) if is_counted else listed(names, _MOST_NAMED)
        is_a_verb = fact.after_name == " "
        if names == last_named and is_a_verb:
            clauses[-1] += [Span(" and "), Span(told, fact.style)]
        else:
            clauses.append([Span(who + fact.after_name + told, fact.style)])
        last_named = names if is_a_verb else []
    return clauses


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
    latest = {(type(e), getattr(e, "text", getattr(e, "purpose", ""))): e for e in events}
    return [
        *(phrase(event, None, after.journey.kilometres) for event in told),
        *filter(None, map(_alarm, latest.values())),
    ]


def _lost_or_found(state: State) -> str:
    here = "" if state.lost else place_phrase(state.whereabouts, state.journey.kilometres)
    return journey.CHANGED_SECRET_CHECKS[Purpose.LOST][state.lost] + (here and f", but {here}")


def _alarm(event: ev.Event) -> Spans:
    """Return an event's announcement as a clause, or nothing if it has none."""
    if isinstance(event, ev.SecretCheckRolled) and event.comes_up:
        lead = "the party is " if event.purpose is Purpose.LOST else "there is an "
        return [Span(lead), *journey.announcement(event)]
    return journey.announcement(event)
