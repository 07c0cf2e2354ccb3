"""What the GM has asked to be told on a day to come."""

from tracker.engine import limits
from tracker.engine.commands import AddReminder, DropReminder
from tracker.engine.errors import Refused
from tracker.engine.events import ReminderDropped, ReminderDue, ReminderSet
from tracker.engine.journey import Reminder
from tracker.engine.outcome import Outcome


def add_reminder(outcome: Outcome, command: AddReminder) -> None:
    waiting = outcome.state.reminders
    if len(waiting) >= limits.MOST_REMINDERS:
        raise Refused(f"At most {limits.MOST_REMINDERS} reminders can be waiting.")
    new = Reminder(command.id, limits.DAY.check(command.day), limits.REMINDER.check(command.text))
    outcome.update(reminders=tuple(sorted((*waiting, new), key=lambda each: each.day)))
    outcome.emit(ReminderSet(new.day, new.text))
    announce_reminders(outcome)


def drop_reminder(outcome: Outcome, command: DropReminder) -> None:
    waiting = outcome.state.reminders
    dropped = next((each for each in waiting if each.id == command.reminder), None)
    if dropped is None:
        raise Refused("That reminder is not waiting.")
    outcome.update(reminders=tuple(each for each in waiting if each is not dropped))
    outcome.emit(ReminderDropped(dropped.text))


def follow_the_day(outcome: Outcome) -> None:
    """After the GM has set it. Going back from a mistyped day makes its reminders wait again."""
    state = outcome.state
    again = (each for each in state.due if each.day > state.day)
    outcome.update(reminders=(*again, *state.reminders), due=())
    announce_reminders(outcome)


def announce_reminders(outcome: Outcome) -> None:
    """Those whose day has come, or has been skipped."""
    state = outcome.state
    if due := [each for each in state.reminders if each.day <= state.day]:
        outcome.update(reminders=state.reminders[len(due) :], due=(*state.due, *due))
        for reminder in due:
            outcome.emit(ReminderDue(reminder.day, reminder.text))
