"""A day as the GM types it: a date, a day's number, or so many days from now."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.calendar import Calendar, Date
from tracker.line.tokens import normalised, quote
from tracker.text.dates import day_name
from tracker.text.vocabulary import listed

_DAY_NUMBER = re.compile(r"(day )?(\d{1,9})")
_FROM_TODAY = re.compile(r"(?:\+ ?|in )(\d{1,9})(?: days?)?")
_YEAR_FIRST = re.compile(r"(-?\d{1,5})-(\d{1,3})-(\d{1,4})")
_DAY_OF_MONTH = re.compile(r"(\d{1,3}|1000)(?:st|nd|rd|th)?")
_YEAR = re.compile(r"-?\d{1,5}")
_NAMED_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_YEARS_SEARCHED = 200
_SHORTEST_SEARCH = 3  # letters of a month's name
_YEARS_TRIED = 9  # enough to reach any Gregorian leap day


class Seek(Enum):
    """Which year is meant by a date that names none."""

    AHEAD = auto()
    BACK = auto()
    NEAREST = auto()


class _Typed(NamedTuple):
    month: int
    day: int
    year: int | None
    weekday: str = ""


def read_day(text: str, calendar: Calendar | None, today: int, seek: Seek) -> int:
    """Return the day that the text names.

    Raises `Refused`, with an example, unless it is just one day.
    """
    typed = " ".join(_words(text))
    if typed in _NAMED_DAYS:
        day = today + _NAMED_DAYS[typed]
    elif found := _FROM_TODAY.fullmatch(typed):
        day = today + int(found[1])
    elif (found := _DAY_NUMBER.fullmatch(typed)) and (found[1] or calendar is None):
        day = int(found[2])
    elif calendar is None:
        raise Refused(f"Type a day's number, such as {today}, or +7 for a week from today.")
    else:
        day = _day_of(_date_in(typed, calendar, today), calendar, today, seek)
    if calendar and day < limits.DAY.low:
        raise Refused(f"The campaign begins on {day_name(limits.DAY.low, calendar)}.")
    return limits.DAY.check(day)


def counts_from_today(text: str) -> bool:
    """Return whether the text names a day by how far it is from today, as "+7" does."""
    typed = " ".join(_words(text))
    return typed in _NAMED_DAYS or bool(_FROM_TODAY.fullmatch(typed))


def days_named(text: str, calendar: Calendar | None, today: int) -> tuple[int, ...]:
    """List the days that a search names by a date, a month or a festival. Empty if it names none.

    Unless the text gives a year, they are those of every year so far.
    """
    if not (calendar and text):
        return ()
    years = range(calendar.date_of(1).year, calendar.date_of(today).year + 1)[-_YEARS_SEARCHED:]
    days: list[int] = []
    with suppress(Refused):
        words = _words(text)
        days += _days_of_months(words, calendar, years)
        typed = _date_in(" ".join(words), calendar, today)
        days += _in_years(typed, calendar, years if typed.year is None else [typed.year])
    return tuple(dict.fromkeys(days))


def _days_of_months(
    words: Sequence[str], calendar: Calendar, years: Sequence[int]
) -> Iterator[int]:
    """Yield each day of the months that have these words in their name. The last may be a year."""
    for rest, year in _with_and_without_a_year(words):
        wanted = " ".join(rest)
        if year is not None and year not in years:  # as in "March 14"
            continue
        for number, month in enumerate(calendar.months, 1):
            name = " ".join(_words(month.name))
            if wanted == name or (len(wanted) >= _SHORTEST_SEARCH and wanted in name):
                for each in years if year is None else [year]:
                    first = calendar.day_of(Date(each, number, 1))
                    yield from range(first, first + calendar.days_in(each, number))


def _with_and_without_a_year(words: Sequence[str]) -> list[tuple[Sequence[str], int | None]]:
    """List the ways to read the words: as they are and, if the last could be a year, as that."""
    with_year = [(words[:-1], int(last)) for last in words[-1:] if _YEAR.fullmatch(last)]
    return [(words, None), *with_year]


def _words(text: str) -> list[str]:
    return normalised(limits.LINE.check(text)).replace(",", " ").replace(".", " ").split()


def _date_in(typed: str, calendar: Calendar, today: int) -> _Typed:
    if found := _YEAR_FIRST.fullmatch(typed):
        return _Typed(int(found[2]), int(found[3]), int(found[1]))
    words = typed.split()
    for whole in (True, False):  # a month's whole name wins over the start of one
        readings = set(_readings(words, calendar, whole))
        for weekday in calendar.week if not readings else ():
            name = _words(weekday)
            if _starts(words[: len(name)], name):
                rest = _readings(words[len(name) :], calendar, whole)
                readings |= {reading._replace(weekday=weekday) for reading in rest}
        if len({reading[:3] for reading in readings}) > 1:
            months = sorted({reading.month for reading in readings})
            names = listed([isolated(calendar.months[month - 1].name) for month in months])
            raise Refused(f"{quote(typed)} has more than one reading, in {names}. Type more.")
        if readings:
            return readings.pop() if len(readings) == 1 else readings.pop()._replace(weekday="")
    example = quote(day_name(today, calendar, year=False))
    raise Refused(f"Type a date such as {example}, or +7 for seven days from today.")


def _readings(words: Sequence[str], calendar: Calendar, whole: bool) -> Iterator[_Typed]:
    """Yield each date that the words could be, as in "14 March", "14th of March" or "March 14".

    Any of them may end with a year.
    """
    for rest, year in _with_and_without_a_year(words):
        parts = [("", rest)]
        if len(rest) > 1:
            parts += [(rest[0], rest[2:] if rest[1] == "of" else rest[1:]), (rest[-1], rest[:-1])]
        for number, month in enumerate(calendar.months, 1):
            name = _words(month.name)
            for day, named in parts:
                if not (list(named) == name if whole else _starts(named, name)):
                    continue
                if found := _DAY_OF_MONTH.fullmatch(day):
                    is_a_year = month.days == 1 and day == rest[-1] and year is None
                    yield from [] if is_a_year else [_Typed(number, int(found[1]), year)]
                elif not day and month.days == 1 and whole:
                    yield _Typed(number, 1, year)


def _starts(typed: Sequence[str], name: Sequence[str]) -> bool:
    pairs = zip(typed, name, strict=False)
    return 0 < len(typed) <= len(name) and all(
        whole == word if word.isdecimal() else whole.startswith(word) for word, whole in pairs
    )


def _in_years(typed: _Typed, calendar: Calendar, years: Sequence[int]) -> Iterator[int]:
    for year in years:
        with suppress(Refused):
            yield calendar.day_of(Date(year, typed.month, typed.day))


def _day_of(typed: _Typed, calendar: Calendar, today: int, seek: Seek) -> int:
    year = calendar.date_of(today).year
    days = list(_in_years(typed, calendar, range(year - _YEARS_TRIED, year + _YEARS_TRIED)))
    if typed.year is not None or not days:
        year = year if typed.year is None else typed.year
        days = [calendar.day_of(Date(year, typed.month, typed.day))]
    wrong_way = {Seek.AHEAD: -1, Seek.BACK: 1, Seek.NEAREST: 0}[seek]
    day = min(days, key=lambda d: (d < limits.DAY.low, wrong_way * (d - today) > 0, abs(d - today)))
    if typed.weekday not in ("", weekday := calendar.weekday_of(calendar.date_of(day))):
        falls = f"falls on {isolated(weekday)}" if weekday else "is outside the week"
        raise Refused(f"{day_name(day, calendar)} {falls}.")
    return day
