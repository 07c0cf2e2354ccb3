"""Dates. One follows from the day counter alone, so a calendar is never part of the state."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.seasons import AUTUMN, SEASONS, SPRING, SUMMER, WINTER, Season


class Month(Struct, frozen=True, omit_defaults=True):
    name: str
    days: int
    season: str
    outside_week: bool = False  # as a festival's days are


class Leap(StrEnum):
    NONE = "none"
    EVERY = "every"  # year that divides by a number
    GREGORIAN = "gregorian"


class Date(NamedTuple):
    year: int
    month: int  # from 1
    day: int


class Calendar(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    months: tuple[Month, ...]
    week: tuple[str, ...]
    seasons: tuple[Season, ...]
    # One day of the campaign, its date, and the first weekday from then on, counted from 0.
    known_day: int
    known_date: Date
    known_weekday: int
    leap: Leap = Leap.NONE
    leap_every: int = 4
    leap_month: int = 1

    @property
    def is_gregorian(self) -> bool:
        """Whether the calendar's weekdays are the true ones, whatever its seasons."""
        shape = [(m.name, m.days, m.outside_week) for m in self.months]
        is_leap_alike = (self.leap, self.leap_month) == (Leap.GREGORIAN, _FEBRUARY)
        usual = [(name, days, False) for name, days, _ in _GREGORIAN_MONTHS]
        return shape == usual and self.week == WEEK and is_leap_alike

    def has_same_year_as(self, other: "Calendar") -> bool:
        """Return whether two calendars differ at most in the date that each day has."""
        dates = {name: getattr(other, name) for name in _WHICH_DATE}
        return replace(self, **dates) == other

    def lends_leap_day_to(self, months: Sequence[Month]) -> bool:
        """Return whether these are its own months with a few changes, and keep its leap day."""
        names, own = {month.name for month in months}, [month.name for month in self.months]
        has_its_month = own[self.leap_month - 1] in names or len(months) == len(own)
        return has_its_month and 2 * len(names.intersection(own)) >= len(own)

    def with_date(self, day: int, date: Date, weekday: int = 0) -> "Calendar":
        """Return the same calendar, shifted so that `day` of the campaign has this date."""
        self.check(date)
        if self.is_gregorian:
            weekday = (self._ordinal(date) - self._ordinal(_A_MONDAY)) % len(WEEK)
        return replace(self, known_day=day, known_date=date, known_weekday=weekday)

    def check(self, date: Date) -> None:
        """Raise `Refused` if the calendar has no such date."""
        if not 1 <= date.month <= len(self.months):
            raise Refused(f"The year has {len(self.months)} months.")
        if not 1 <= date.day <= (days := self.days_in(date.year, date.month)):
            name = isolated(self.months[date.month - 1].name)
            raise Refused(f"{name} has {days} {'day' if days == 1 else 'days'} in {date.year}.")

    def days_in(self, year: int, month: int) -> int:
        is_leap_year = self._leaps_before(year + 1) > self._leaps_before(year)
        return self.months[month - 1].days + (is_leap_year and month == self.leap_month)

    def date_of(self, day: int) -> Date:
        ordinal = self._ordinal(self.known_date) + day - self.known_day
        year = ordinal * _CYCLE // self._ordinal(Date(_CYCLE, 1, 1))
        while (left := ordinal - self._ordinal(Date(year, 1, 1))) < 0:
            year -= 1
        month = 1
        while left >= (days := self.days_in(year, month)):
            left -= days
            year, month = (year + 1, 1) if month == len(self.months) else (year, month + 1)
        return Date(year, month, left + 1)

    def day_of(self, date: Date) -> int:
        self.check(date)
        return self.known_day + self._ordinal(date) - self._ordinal(self.known_date)

    def weekday_index(self, date: Date) -> int:
        """Return a date's place in the week, from 0.

        A date outside the week has the place of the next that is in it.
        """
        since = self._ordinal(date, in_week=True) - self._ordinal(self.known_date, in_week=True)
        return (self.known_weekday + since) % max(1, len(self.week))

    def weekday_of(self, date: Date) -> str:
        """Return the name of a date's weekday, or a blank for a date outside the week."""
        in_week = self.week and not self.months[date.month - 1].outside_week
        return self.week[self.weekday_index(date)] if in_week else ""

    def season_of(self, date: Date) -> Season:
        name = self.months[date.month - 1].season
        return next(season for season in self.seasons if season.name == name)

    def _leaps_before(self, year: int) -> int:
        """Count the leap years from the year 0 up to this one, which is not counted."""

        def multiples(of: int) -> int:
            return -(-year // of)

        if self.leap is Leap.GREGORIAN:
            return multiples(4) - multiples(100) + multiples(400)
        return multiples(self.leap_every) if self.leap is Leap.EVERY else 0

    def _ordinal(self, date: Date, in_week: bool = False) -> int:
        """Count the days from the start of the year 0: all of them, or only those in the week."""
        lengths = [0 if in_week and month.outside_week else month.days for month in self.months]
        days = date.year * sum(lengths) + sum(lengths[: date.month - 1])
        if lengths[date.month - 1]:
            days += date.day - 1
        if lengths[self.leap_month - 1]:
            days += self._leaps_before(date.year + 1 if date.month > self.leap_month else date.year)
        return days


class EarlierCalendar(Struct, frozen=True):
    """A calendar that the GM has replaced, kept so that it can be chosen again."""

    calendar: Calendar
    last_day: int  # on which it was in use


def with_replaced(
    earlier: Sequence[EarlierCalendar], replaced: Calendar | None, today: int
) -> list[EarlierCalendar]:
    """Put `replaced` first among the earlier calendars, in place of any with the same year."""
    if replaced is None:
        return list(earlier)
    others = (each for each in earlier if not each.calendar.has_same_year_as(replaced))
    return [EarlierCalendar(replaced, today), *others]


def season_on(calendar: Calendar | None, day: int) -> Season | None:
    return calendar.season_of(calendar.date_of(day)) if calendar else None


def spread_seasons(lengths: Sequence[int], seasons: Sequence[Season]) -> list[str]:
    """Share the year evenly among the seasons, and return each month's season.

    A month takes the season that its middle falls in.
    """
    middles = (sum(lengths[:index]) + days / 2 for index, days in enumerate(lengths))
    return [seasons[int(len(seasons) * middle / sum(lengths))].name for middle in middles]


WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WHICH_DATE = "known_day", "known_date", "known_weekday"
_FEBRUARY = 2
_A_MONDAY = Date(1, 1, 1)
_CYCLE = 40_000  # years, enough to give a year's average length under any leap rule
_GREGORIAN_MONTHS = (
    *(("January", 31, WINTER), ("February", 28, WINTER)),
    *(("March", 31, SPRING), ("April", 30, SPRING), ("May", 31, SPRING)),
    *(("June", 30, SUMMER), ("July", 31, SUMMER), ("August", 31, SUMMER)),
    *(("September", 30, AUTUMN), ("October", 31, AUTUMN), ("November", 30, AUTUMN)),
    ("December", 31, WINTER),
)
_ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth"


def _ready_made(months: Sequence[Month], date: Date, leap: Leap, leap_month: int) -> Calendar:
    blank = Calendar(tuple(months), WEEK, SEASONS, 1, date, 0, leap, leap_month=leap_month)
    return blank.with_date(1, date)


GREGORIAN = _ready_made(
    [Month(name, days, season.name) for name, days, season in _GREGORIAN_MONTHS],
    Date(1200, 3, 1),
    Leap.GREGORIAN,
    _FEBRUARY,
)
TWELVE_MOONS = _ready_made(
    [
        Month(f"{ordinal} Moon", 30, season)
        for ordinal, season in zip(
            _ORDINALS.split(), spread_seasons([30] * 12, SEASONS), strict=True
        )
    ],
    Date(1, 1, 1),
    Leap.NONE,
    1,
)
