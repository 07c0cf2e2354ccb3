"""Today's date, as a day, a month, a year and a weekday."""

from PySide6.QtWidgets import QSizePolicy

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.calendar import Calendar, Date
from tracker.engine.errors import Refused
from tracker.ui.widgets.controls import BadEntry, Dropdown, NumberField
from tracker.ui.widgets.form import Form


class TodayRow:
    def __init__(self, form: Form, today: int) -> None:
        self._today = today
        self._day = NumberField(limits.DAY_OF_MONTH, name="Day of the month")
        self._month = Dropdown[int]("Month")
        self._year = NumberField(limits.YEAR, name="Year")
        self._weekday = Dropdown[int]("Weekday")
        for dropdown in (self._weekday, self._month):
            dropdown.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.first = form.add("Today is", self._weekday, self._day, self._month, self._year)

    def show(self, calendar: Calendar, day: int) -> None:
        """With the date that this day has in it."""
        date = calendar.date_of(day)
        self.offer(calendar)
        self._day.setText(str(date.day))
        self._month.select(date.month)
        self._year.setText(str(date.year))
        self._weekday.select(calendar.weekday_index(date))

    def offer(self, calendar: Calendar) -> None:
        """Its months and weekdays. What is picked keeps its name if it can, and else its place."""
        lists = (
            (self._month, [m.name for m in calendar.months], 1),
            (self._weekday, calendar.week, 0),
        )
        for dropdown, names, first in lists:
            name, place = dropdown.currentText(), max(0, dropdown.currentIndex())
            dropdown.offer(enumerate(map(isolated, names), first))
            dropdown.updateGeometry()
            found = dropdown.findText(name)
            dropdown.setCurrentIndex(found if found >= 0 else min(place, len(names) - 1))
        self._weekday.setVisible(bool(calendar.week) and not calendar.is_gregorian)

    def dated(self, calendar: Calendar) -> Calendar:
        date = Date(self._year.value, self._month.value, self._day.value)
        try:
            return calendar.with_date(self._today, date, max(0, self._weekday.currentIndex()))
        except Refused as refusal:
            raise BadEntry(str(refusal), self._day) from None
