"""Setting a reminder, and dropping one."""

from collections.abc import Callable

from PySide6.QtCore import Slot

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import AddReminder, AddTurnReminder, DropReminder
from tracker.engine.model.state import State
from tracker.line.dates import Seek
from tracker.text.dates import day_title
from tracker.text.journey import how_often
from tracker.text.turns import turn_name
from tracker.text.vocabulary import KEPT_FROM_PLAYERS
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.bring_back import offer_unsaved
from tracker.ui.dialogs.command import C, CommandDialog
from tracker.ui.dialogs.date_field import DateField
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import Label, shortened


def reminder_form(context: Context, command: AddReminder) -> Build:
    form = context.form
    text = TextField("Reminder", command.text, "the ransom is due")
    form.add("Reminder", text, hint=KEPT_FROM_PLAYERS)
    when = DateField("On", command.day or None, context.state.day, context.calendar, Seek.AHEAD)
    form.add("On", when)
    form.add("", when.meaning)
    every = NumberField(limits.REPEAT, command.every or None, "Repeat every")
    hint = "For wages, rent or the full moon. Leave it blank for once."
    form.add("Repeat every", every, Label("days"), hint=hint)
    offer_unsaved(context, command, text)  # last, so that Tab goes from the words to the date

    def build() -> AddReminder:
        words = text.checked(limits.REMINDER)
        from_today = when.counts_from_today(command.from_today)
        return AddReminder(command.id, when.day_to_come, words, every.value_if_any or 0, from_today)

    return build


def turn_reminder_form(context: Context, command: AddTurnReminder) -> Build:
    form = context.form
    text = form.add("Reminder", TextField("Reminder", command.text), hint=KEPT_FROM_PLAYERS)
    text.selectAll()
    turns, repeats = NumberField(limits.TURNS, command.turns), Tick("Repeat", command.repeats)
    hint = "For a torch, a spell or wandering monsters. A march, a sleep or a night drops it."
    form.add("In", turns, Label("turns"), repeats, hint=hint)
    offer_unsaved(context, command, text)
    return lambda: AddTurnReminder(
        command.id, turns.value, text.checked(limits.REMINDER), repeats.isChecked()
    )


def drop_form(context: Context, command: DropReminder) -> Build:
    waiting = [
        (reminder_id, f"{when}: {shortened(isolated(text), 60)}")
        for reminder_id, (when, text, _) in _waiting(context.state, context.calendar).items()
    ]
    which = context.form.add("Reminder", Dropdown("Reminder", waiting).select(command.reminder))
    return lambda: DropReminder(which.value)


def _waiting(state: State, calendar: Calendar | None) -> dict[str, tuple[str, str, str]]:
    """Return when each reminder is due, its words and how often, by id and the soonest first."""
    return {
        **{
            r.id: (turn_name(r.turn), r.text, how_often(r.every, "turn"))
            for r in state.turn_reminders
        },
        **{r.id: (day_title(r.day, calendar), r.text, how_often(r.every)) for r in state.reminders},
    }


class RemindersDialog(CommandDialog):
    help_page = "the-journey.md"
    width_in_letters = 72

    def __init__(self, bridge: Bridge, fill: Callable[[Context, C], Build], start: C) -> None:
        super().__init__(bridge, "Reminders", fill, start, "Add")
        self._heading = self.form.add_wide(Label("Waiting", "heading"))
        self.table = TextTable("Waiting", ["On", "Reminder", "How often"], stretch=1)
        self.add_growing(self.table)
        self._drop = self.add_button("Drop this one", self._drop_selected, "destroys")
        self.cancel.say("Close")
        self._list()

    @Slot()
    def _drop_selected(self) -> None:
        waiting = list(_waiting(self._bridge.state, None))
        self._bridge.do(DropReminder(waiting[max(0, self.table.currentRow())]))
        self._list()

    def _list(self) -> None:
        waiting = _waiting(self._bridge.state, self._bridge.campaign.calendar)
        self.table.show_rows(list(waiting.values()))
        self.table.selectRow(0)
        for part in (self._heading, self.table, self._drop):
            part.setVisible(bool(waiting))
