"""Time within a day: turns, hours and sleep, and the reminders that are due in turns."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import AddTurnReminder, PassTime
from tracker.engine.model.events import ReminderDropped, ReminderDue, TimePassed, TurnReminderSet
from tracker.engine.model.journey_settings import TurnReminder
from tracker.engine.model.state import Clock, Member, State
from tracker.engine.rule_numbers import HOURS_OF_SLEEP, MAX_HP_PER_HOURLY_POINT, TURNS_PER_HOUR
from tracker.engine.rules.conditions import ALL_TURNS, Elapsed, count_down
from tracker.engine.rules.fights import close_fight
from tracker.engine.rules.loss import regain
from tracker.engine.rules.outcome import Outcome
from tracker.engine.rules.recovery import restore


def pass_time(outcome: Outcome, command: PassTime) -> None:
    """Let turns pass, with an hour's recovery each time that their count reaches an hour."""
    turns, before = _checked_turns(command), outcome.state.turn
    hours = (before + turns) // TURNS_PER_HOUR - before // TURNS_PER_HOUR
    for member in _let_time_pass(outcome, turns):
        hourly = member.max_hp // MAX_HP_PER_HOURLY_POINT
        restore(outcome, member, regain(member, superficial=hourly * hours))
    outcome.update(turn=before + turns)
    _announce_reminders(outcome)


def until_the_gm_is_needed(command: PassTime, state: State) -> PassTime:
    """Return the time as far as the first turn on which a condition ends or a reminder is due."""
    asked = _checked_turns(command)
    ends = (c.left for m in state.in_play for c in m.conditions if c.clock is Clock.TURNS)
    first = min((asked, *ends, *(each.turn - state.turn for each in state.turn_reminders)))
    return command if first == asked else PassTime(turns=first, cut_short_by=asked - first)


def sleep(outcome: Outcome) -> None:
    for member in _let_time_pass(outcome, HOURS_OF_SLEEP * TURNS_PER_HOUR):
        restore(outcome, member, regain(member, superficial=member.superficial))
    _start_counting_again(outcome)


def end_the_turns(outcome: Outcome) -> None:
    """End whatever is counted in turns, as a march or a night does before anything else."""
    _count_down_all(outcome, ALL_TURNS)
    close_fight(outcome)
    _start_counting_again(outcome)


def add_reminder(outcome: Outcome, command: AddTurnReminder) -> None:
    state, turns = outcome.state, limits.TURNS.check(command.turns)
    if len(state.turn_reminders) >= limits.MOST_REMINDERS:
        raise Refused(f"At most {limits.MOST_REMINDERS} reminders can be waiting.")
    text, every = limits.REMINDER.check(command.text), turns if command.repeats else 0
    new = TurnReminder(command.id, state.turn + turns, text, every)
    _wait_for(outcome, (*state.turn_reminders, new))
    outcome.emit(TurnReminderSet(new.turn, text, every))


def _checked_turns(command: PassTime) -> int:
    if command.hours:
        limits.HOURS.check(command.hours)
    return limits.TURNS.check(command.in_turns)


def _let_time_pass(outcome: Outcome, turns: int) -> list[Member]:
    """Close any fight and count conditions down, and return those who can heal meanwhile."""
    close_fight(outcome)
    outcome.emit(TimePassed())
    _count_down_all(outcome, {Clock.TURNS: turns})
    return [member for member in outcome.state.in_play if not member.cannot_heal]


def _count_down_all(outcome: Outcome, elapsed: Elapsed) -> None:
    for member in outcome.state.in_play:
        count_down(outcome, member, elapsed)


def _start_counting_again(outcome: Outcome) -> None:
    outcome.events += [ReminderDropped(each.text) for each in outcome.state.turn_reminders]
    outcome.update(turn=0, turn_reminders=())


def _announce_reminders(outcome: Outcome) -> None:
    """Announce each reminder whose turn has come. One that repeats then waits for its next."""
    state, waiting = outcome.state, []
    for each in state.turn_reminders:
        if each.turn > state.turn:
            waiting.append(each)
            continue
        times = 1 + (state.turn - each.turn) // each.every if each.every else 1
        outcome.emit(ReminderDue(state.day, each.text, times, each.turn))
        if each.every:
            waiting.append(replace(each, turn=each.turn + times * each.every))
    _wait_for(outcome, waiting)


def _wait_for(outcome: Outcome, reminders: Iterable[TurnReminder]) -> None:
    outcome.update(turn_reminders=tuple(sorted(reminders, key=lambda each: each.turn)))
