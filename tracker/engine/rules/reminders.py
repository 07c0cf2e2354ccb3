"""What the GM has asked to be told on a day to come."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import AddReminder, DropReminder, ReminderCommand, SetDay
from tracker.engine.model.events import ReminderDropped, ReminderDue, ReminderSet
from tracker.engine.model.journey_settings import Reminder
from tracker.engine.model.state import State
from tracker.engine.rules.outcome import Outcome


def add_reminder(outcome: Outcome, command: AddReminder) -> None:
    waiting = outcome.state.reminders
    if len(waiting) >= limits.MOST_REMINDERS:
        raise Refused(f"At most {limits.MOST_REMINDERS} reminders can be waiting.")
    start_waiting(outcome, [_reminder_of(command)])


def drop_reminder(outcome: Outcome, command: DropReminder) -> None:
    by_day, by_turn = outcome.state.reminders, outcome.state.turn_reminders
    texts = {each.id: each.text for each in by_day} | {each.id: each.text for each in by_turn}
    if command.reminder not in texts:
        raise Refused("That reminder is not waiting.")
    outcome.update(
        reminders=tuple(each for each in by_day if each.id != command.reminder),
        turn_reminders=tuple(each for each in by_turn if each.id != command.reminder),
    )
    outcome.emit(ReminderDropped(texts[command.reminder]))


def with_reminders_ahead(move: SetDay, state: State, history: Iterable[ReminderCommand]) -> SetDay:
    """Return a change of day, with the announced reminders that lie ahead again.

    The state holds only those that wait, so `history` gives all that were ever set or dropped.
    """
    ahead: dict[str, Reminder] = {}
    for command in history:
        if isinstance(command, DropReminder):
            ahead.pop(command.reminder, None)
        elif reminder := _next_after(min(move.day, state.day), _reminder_of(command)):
            ahead[command.id] = reminder
    return replace(move, waiting_again=tuple(r for r in ahead.values() if r not in state.reminders))


def start_waiting(outcome: Outcome, reminders: Iterable[Reminder]) -> None:
    """Add reminders to those that wait, and announce any whose day has come."""
    for new in reminders:
        _wait_for(outcome, new)
        outcome.emit(ReminderSet(new.day, new.text, new.every))
    announce_reminders(outcome)


def announce_reminders(outcome: Outcome) -> None:
    """Announce each waiting reminder whose day has come, or has been skipped.

    One that repeats then waits for its next day.
    """
    state = outcome.state
    if due := [each for each in state.reminders if each.day <= state.day]:
        outcome.update(reminders=state.reminders[len(due) :], due=(*state.due, *due))
    for reminder in due:
        times = 1
        if again := _next_after(state.day, reminder):
            _wait_for(outcome, again)
            times = (again.day - reminder.day) // reminder.every
        outcome.emit(ReminderDue(reminder.day, reminder.text, times))


def _next_after(day: int, reminder: Reminder) -> Reminder | None:
    """Return a reminder as it next comes after this day, or None if it never does."""
    if reminder.day > day:
        return reminder
    if not reminder.every:
        return None
    return replace(reminder, day=day + reminder.every - (day - reminder.day) % reminder.every)


def _wait_for(outcome: Outcome, reminder: Reminder) -> None:
    others = (each for each in outcome.state.reminders if each.id != reminder.id)
    outcome.update(reminders=tuple(sorted((*others, reminder), key=lambda each: each.day)))


def _reminder_of(command: AddReminder) -> Reminder:
    day, text = limits.DAY.check(command.day), limits.REMINDER.check(command.text)
    return Reminder(command.id, day, text, command.every and limits.REPEAT.check(command.every))
