"""Today's date, as a day, a month, a year and a weekday."""

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.model.calendar import Calendar, Date
from tracker.ui.calendar.name_picker import NamePicker
from tracker.ui.widgets.controls import NumberField, beside
from tracker.ui.widgets.form import Form


class TodayRow:
    def __init__(self, form: Form, today: int) -> None:
        self._today = today
        self._day = NumberField(limits.DAY_OF_MONTH, name="Day of the month")
        self._month = NamePicker("Month")
        self._year = NumberField(limits.YEAR, name="Year")
        self._weekday = NamePicker("Weekday")
        self.first = form.add("Today is", self._day, self._month, self._year, self._weekday)

    def show(self, calendar: Calendar, day: int) -> None:
        """Show the date that this day has in the calendar."""
        date = calendar.date_of(day)
        self.offer(calendar)
        self._day.setText(str(date.day))
        self._month.pick(date.month - 1)
        self._year.setText(str(date.year))
        self._weekday.pick(calendar.weekday_index(date))

    def fits(self, calendar: Calendar) -> bool:
        """Return whether the month that is shown is one of this calendar's."""
        return self._month.currentText() in (isolated(month.name) for month in calendar.months)

    def offer(self, calendar: Calendar) -> None:
        self._month.offer_names([month.name for month in calendar.months])
        self._weekday.offer_names(calendar.week)
        self._weekday.setVisible(bool(calendar.week) and not calendar.is_gregorian)

    def dated(self, calendar: Calendar) -> Calendar:
        date = Date(self._year.value, self._month.value + 1, self._day.value)
        with beside(self._day):
            return calendar.with_date(self._today, date, max(0, self._weekday.currentIndex()))
