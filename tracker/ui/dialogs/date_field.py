"""A field for a day, which says how it has read what is typed."""

from PySide6.QtCore import Slot

from tracker.engine.bidi import without_isolates
from tracker.engine.errors import Refused
from tracker.engine.model.calendar import Calendar
from tracker.line.dates import Seek, counts_from_today, read_day
from tracker.text.dates import date_or_number, day_name, day_title
from tracker.text.vocabulary import counted
from tracker.ui.widgets.controls import BadEntry, TextField, beside
from tracker.ui.widgets.text import ElidedLabel


class DateField(TextField):
    def __init__(
        self, name: str, day: int | None, today: int, calendar: Calendar | None, seek: Seek
    ) -> None:
        shown = "" if day is None else without_isolates(date_or_number(day, calendar))
        example = day_name(today + 7, calendar, year=False)
        super().__init__(name, shown, f"{example}, or +7")
        self.about = ""
        self.meaning = ElidedLabel(look="muted")  # for the form to place
        self._opened = self.text(), day
        self._today, self._calendar, self._seek = today, calendar, seek
        self.textChanged.connect(self._explain)
        self._explain()

    @property
    def day(self) -> int:
        text, day = self._opened
        if day is not None and self.text() == text:
            return day
        with beside(self):
            return read_day(self.text(), self._calendar, self._today, self._seek)

    @property
    def day_to_come(self) -> int:
        if self.day <= self._today and self.day != self._opened[1]:
            raise BadEntry(
                f"Give a day after today, {day_name(self._today, self._calendar)}.", self
            )
        return self.day

    def counts_from_today(self, as_opened: bool) -> bool:
        """Return whether the day was typed like "+7". `as_opened` holds until it is edited."""
        return as_opened if self.text() == self._opened[0] else counts_from_today(self.text())

    @Slot()
    def _explain(self) -> None:
        try:
            ahead = self.day - self._today
        except Refused as refusal:
            self.meaning.answer(str(refusal) if self.text().strip() else "")
            return
        days = counted(abs(ahead), "day")
        when = f"in {days}" if ahead > 0 else f"{days} ago" if ahead else "today"
        self.meaning.answer(f"{day_title(self.day, self._calendar)}, {when}")
