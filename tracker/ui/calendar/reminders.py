"""Setting a reminder, and dropping one."""

from PySide6.QtCore import Slot

from tracker.campaign.campaign import new_id
from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.model.commands import AddReminder, DropReminder
from tracker.line.dates import Seek
from tracker.text.dates import day_title
from tracker.text.journey import how_often
from tracker.text.vocabulary import KEPT_FROM_PLAYERS
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.bring_back import offer_unsaved
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.dialogs.date_field import DateField
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.widgets.controls import Dropdown, NumberField, TextField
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


def drop_form(context: Context, command: DropReminder) -> Build:
    waiting = [
        (each.id, f"{day_title(each.day, context.calendar)}: {shortened(isolated(each.text), 60)}")
        for each in context.state.reminders
    ]
    which = context.form.add("Reminder", Dropdown("Reminder", waiting).select(command.reminder))
    return lambda: DropReminder(which.value)


class RemindersDialog(CommandDialog):
    width_in_letters = 72

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge, "Reminders", reminder_form, AddReminder(new_id(), 0, ""), "Add")
        self._heading = self.form.add_wide(Label("Waiting", "heading"))
        self.table = TextTable("Waiting", ["On", "Reminder", "How often"], stretch=1)
        self.add_growing(self.table)
        self._drop = self.add_button("Drop the selected", self._drop_selected, "destroys")
        self.cancel.say("Close")
        self._list()

    @Slot()
    def _drop_selected(self) -> None:
        waiting = self._bridge.state.reminders
        self._bridge.do(DropReminder(waiting[max(0, self.table.currentRow())].id))
        self._list()

    def _list(self) -> None:
        waiting, calendar = self._bridge.state.reminders, self._bridge.campaign.calendar
        self.table.show_rows(
            [(day_title(each.day, calendar), each.text, how_often(each.every)) for each in waiting]
        )
        self.table.selectRow(0)
        for part in (self._heading, self.table, self._drop):
            part.setVisible(bool(waiting))
