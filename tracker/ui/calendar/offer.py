"""The rows with which a new campaign is offered a calendar."""

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from tracker.engine.model.calendar import GREGORIAN, Calendar
from tracker.line.months import month_lines
from tracker.storage.codec import TypedTexts
from tracker.ui.calendar.editor import NO_CALENDAR, READY_MADE, CalendarEditor, first_months
from tracker.ui.calendar.today_row import TodayRow
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.form import Form


class CalendarDialog(Dialog):
    help_page = "the-journey.md"
    width_in_letters, is_wide = 108, True

    def __init__(self, parent: QWidget, start: Calendar) -> None:
        super().__init__(parent, "Calendar", "Save")
        self.editor = CalendarEditor(self.form, start, 1, earlier=())
        self.calendar: Calendar | None = None

    def submit(self) -> bool:
        self.calendar = self.editor.read()
        return True

    def unused_words(self) -> TypedTexts:
        return [] if self.editor.is_in_use else self.typed_words()


class CalendarOffer(QObject):
    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self._form = form
        self._own: list[Calendar] = []  # newest first
        self._kind = Dropdown("Calendar", [NO_CALENDAR, *READY_MADE])
        form.add("Calendar", self._kind, Button("Make your own…", self._edit))
        self._date = TodayRow(form, 1)
        self._kind.activated.connect(self._picked)
        self._picked()

    def read(self) -> Calendar | None:
        return self._date.dated(self._kind.value) if self._kind.value else None

    def typed_months(self, *, with_chosen: bool) -> TypedTexts:
        """Return the months of each calendar that the GM has made here, to be kept as words."""
        made = (each for each in self._own if with_chosen or each is not self._kind.value)
        return [("Months", month_lines(each.months)) for each in made]

    @Slot()
    def _picked(self) -> None:
        self._form.show_row(self._date.first, self._kind.value is not None)
        if self._kind.value:
            self._date.show(self._kind.value, 1)
        self._form.grew.emit()

    @Slot()
    def _edit(self) -> None:
        dialog = CalendarDialog(self._form, self._kind.value or GREGORIAN)
        if dialog.run():
            self._take(dialog.calendar)

    def _take(self, calendar: Calendar | None) -> None:
        if calendar and calendar not in self._own:
            self._own.insert(0, calendar)
        own = [(each, f"Your own: {first_months(each)}") for each in self._own]
        self._kind.offer([NO_CALENDAR, *READY_MADE, *own])
        self._kind.select(calendar)
        self._picked()
