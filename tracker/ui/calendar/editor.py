"""Choosing a calendar, or making one, with a preview of its year."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, Slot

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.calendar import (
    GREGORIAN,
    TWELVE_MOONS,
    Calendar,
    Date,
    EarlierCalendar,
    Leap,
)
from tracker.line.months import FESTIVAL, month_lines, read_months, read_week, with_season_renamed
from tracker.text.dates import day_title
from tracker.text.vocabulary import counted
from tracker.ui.calendar.name_picker import NamePicker
from tracker.ui.calendar.seasons_grid import SeasonsGrid
from tracker.ui.calendar.today_row import TodayRow
from tracker.ui.dialogs.unsaved_text import keeper, typed_into
from tracker.ui.widgets.controls import Dropdown, NumberField, TextArea, TextField, beside
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import Label, shortened

NO_CALENDAR = (None, "None")
READY_MADE = [(GREGORIAN, "Gregorian"), (TWELVE_MOONS, "Twelve months of 30 days")]
_LEAPS = [
    (Leap.NONE, "None"),
    (Leap.GREGORIAN, "In Gregorian leap years"),
    (Leap.EVERY, "In years that divide by"),
]
_WHY = "A calendar gives days their dates, and the weather its seasons."
_MONTHS_HINT = (
    "Type or paste a name and its days on each line. A season may follow, and holds until the next."
    f" Add “{FESTIVAL}” for days outside the week."
)


def first_months(calendar: Calendar) -> str:
    """Name a calendar by its first two months."""
    return ", ".join(isolated(shortened(month.name)) for month in calendar.months[:2]) + "…"


class CalendarEditor(QObject):
    def __init__(
        self, form: Form, calendar: Calendar | None, today: int, earlier: Sequence[EarlierCalendar]
    ) -> None:
        """Fill the form, starting from `calendar` as it is."""
        super().__init__(form)
        self._form, self._today, self._present = form, today, calendar
        own = [(calendar, "This campaign's")] if calendar else []
        kinds = [*own, *READY_MADE, NO_CALENDAR] if calendar else [NO_CALENDAR, *READY_MADE]
        for each in earlier:
            title = f"Used until day {each.last_day}: {first_months(each.calendar)}"
            kinds.append((each.calendar, title))
        self._earlier = [each.calendar for each in earlier]
        self._kind = form.add("Start from", Dropdown("Calendar", kinds), hint=_WHY)
        self._date = TodayRow(form, today)
        self._months = TextArea("Months")
        self.preview = TextTable("This year", ["Month", "Days", "Season", "Begins on"])
        self.preview.most_rows = 7
        form.add("Months", self._months, self.preview, hint=_MONTHS_HINT)
        self._week = form.add("Week", TextField("Weekdays", hint="No weekdays"))
        self._leap, self._leap_month = Dropdown("Leap day", _LEAPS), NamePicker("Leap month")
        self._leap_every, self._ending = NumberField(limits.LEAP_EVERY), Label("at the end of")
        form.add("Leap day", self._leap, self._leap_every, self._ending, self._leap_month)
        self._seasons = form.add("Weather", SeasonsGrid())
        self.summary = form.add_wide(Label(look="heading", wrap=True))
        self._season_names: list[str] = []
        self._inherits_leap = True
        self._leap.activated.connect(self._leap_chosen)
        self._kind.activated.connect(self._start_again)
        self._seasons.edited.connect(self._rename_seasons)
        self._seasons.grew.connect(form.grew)
        self._start_again()
        self._months.textChanged.connect(self._follow)
        form.edited.connect(self._follow)

    @property
    def is_in_use(self) -> bool:
        return self._kind.value is not None

    def read(self) -> Calendar | None:
        return self._read() if self.is_in_use else None

    def _read(self) -> Calendar:
        with beside(self._seasons):
            seasons = self._seasons.read()
        with beside(self._months):
            months = read_months(self._months.toPlainText(), seasons)
        with beside(self._week):
            week = read_week(self._week.text())
        if self._inherits_leap and (start := self._kind.value):
            self._leap.select(start.leap if start.lends_leap_day_to(months) else Leap.NONE)
        leap = self._leap.value
        self._leap_month.offer_names([month.name for month in months])
        blank = replace(TWELVE_MOONS, months=months, week=week, seasons=seasons, leap=leap)
        calendar = replace(blank, leap_month=self._leap_month.value + 1)
        if leap is Leap.EVERY:
            calendar = replace(calendar, leap_every=self._leap_every.value)
        self._date.offer(calendar)
        return self._date.dated(calendar)

    @Slot()
    def _start_again(self) -> None:
        calendar = self._kind.value
        for field in (self._date.first, self._months, self._week, self._leap, self._seasons):
            self._form.show_row(field, calendar is not None)
        if calendar is not None:
            keeper().keep(typed_into(self._form))
            keeps_the_date = self._date.fits(calendar)
            self._seasons.show_seasons(calendar.seasons)
            self._season_names = self._seasons.names
            self._week.give(", ".join(calendar.week))
            self._week.setCursorPosition(0)
            self._leap.select(calendar.leap)
            self._inherits_leap = True
            self._leap_every.setText(str(calendar.leap_every))
            self._months.give(month_lines(calendar.months))
            self._leap_month.offer_names([month.name for month in calendar.months])
            self._leap_month.pick(calendar.leap_month - 1)
            if calendar is self._present or any(calendar is each for each in self._earlier):
                self._date.show(calendar, self._today)
            elif not keeps_the_date:
                self._date.show(calendar, 1)
        self._follow()

    @Slot(int)
    def _leap_chosen(self, place: int) -> None:
        self._inherits_leap = False
        self._leap.setCurrentIndex(place)
        self._follow()

    @Slot()
    def _rename_seasons(self) -> None:
        """Give a season's new name to the months that have it."""
        names, known = self._seasons.names, self._season_names
        known += names[len(known) :]
        for index, (old, new) in enumerate(zip(known, names, strict=True)):
            if new and new != old and new not in known:
                known[index], text = new, self._months.toPlainText()
                if (renamed := with_season_renamed(text, old, new)) != text:
                    self._months.setPlainText(renamed)
        self._follow()

    @Slot()
    def _follow(self) -> None:
        self._form.clear_problems()
        self.summary.answer("" if self._kind.value else f"Today is day {self._today}.")
        try:
            if self._kind.value:
                self._show_year(self._read())
        except Refused as refusal:
            self.summary.answer(str(refusal))  # beside its field it would push the rest about
        self._leap_every.setVisible(self._leap.value is Leap.EVERY)
        for part in (self._ending, self._leap_month):
            part.setVisible(self._leap.value is not Leap.NONE)

    def _show_year(self, calendar: Calendar) -> None:
        today = calendar.date_of(self._today)
        lengths = [calendar.days_in(today.year, n) for n in range(1, len(calendar.months) + 1)]
        self.preview.show_rows(
            [
                [
                    month.name,
                    str(days),
                    month.season,
                    calendar.weekday_of(Date(today.year, n, 1)) or "–",
                ]
                for n, (month, days) in enumerate(zip(calendar.months, lengths, strict=True), 1)
            ]
        )
        self.preview.selectRow(today.month - 1)
        season, days = isolated(calendar.season_of(today).name), counted(sum(lengths), "day")
        self.summary.answer(
            f"Today is {day_title(self._today, calendar)}, in {season}. This year has {days}."
            + (" Days already played keep their weather." if self._today > 1 else "")
        )
