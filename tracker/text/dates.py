"""A day as the GM reads it: its date if there is a calendar, and else its number."""

from datetime import datetime
from functools import lru_cache

from tracker.engine.bidi import isolated
from tracker.engine.model.calendar import GREGORIAN, WEEK, Calendar
from tracker.text.vocabulary import counted, number

_LONGEST_SPAN = 24  # letters
_EARLIER = "Earlier play"  # than any of which the time is known


def day_title(day: int, calendar: Calendar | None, *, year: bool = True) -> str:
    """Name a day for a heading: "Tue 14 March 1200", or "Day 113"."""
    if calendar is None:
        return f"Day {day}"
    weekday = calendar.weekday_of(calendar.date_of(day))
    shown = weekday[:3] if calendar.week == WEEK else isolated(weekday)
    return f"{shown} {day_name(day, calendar, year=year)}".lstrip()


@lru_cache(maxsize=4096)  # a long list of scars names its days after every action
def day_name(day: int, calendar: Calendar | None, *, year: bool = True) -> str:
    """Name a day inside a sentence: "14 March 1200", or "day 113".

    A month of one day, such as a feast, has no number.
    """
    if calendar is None:
        return f"day {day}"
    date = calendar.date_of(day)
    is_one_day = calendar.days_in(date.year, date.month) == 1
    month = isolated(calendar.months[date.month - 1].name)
    parts = "" if is_one_day else str(date.day), month, number(date.year) if year else ""
    return " ".join(filter(None, parts))


def date_or_number(day: int, calendar: Calendar | None) -> str:
    """Name a day for a field or a cell that is already labelled: "14 March 1200", or "113"."""
    return day_name(day, calendar) if calendar else str(day)


@lru_cache(maxsize=4096)
def day_ahead(day: int, today: int, calendar: Calendar | None) -> str:
    """Name a day, with its year only if that is not the year of `today`."""
    is_this_year = calendar and calendar.date_of(day).year == calendar.date_of(today).year
    return day_name(day, calendar, year=not is_this_year)


def days_from(first: int, last: int, calendar: Calendar | None, *, year: bool = True) -> str:
    """Name a span of days: "14–16 March 1200", or "days 3–5".

    A span that crosses into another year always gives both years.
    """
    end = day_name(last, calendar, year=year)
    if first == last:
        return end
    if calendar is None:
        return f"days {first}–{last}"
    start, finish = calendar.date_of(first), calendar.date_of(last)
    if start[:2] == finish[:2]:
        return f"{start.day}–{end}"
    if start.year == finish.year:
        return f"{day_name(first, calendar, year=False)} to {end}"
    return f"{day_name(first, calendar)} to {day_name(last, calendar)}"


def span_of_days(first: int, last: int, calendar: Calendar) -> str:
    """Name a span of days briefly enough for a button, or else just count them."""
    both = days_from(first, last, calendar, year=False)
    fits = first == last or len(both) <= _LONGEST_SPAN
    return both if fits else counted(last - first + 1, "day")


def evening_title(time: str) -> str:
    """Name an evening by its real date. `time` is in the form that entries keep."""
    return f"Evening of {_real_date(datetime.fromisoformat(time))}" if time else _EARLIER


def evening_in_a_list(time: str, day: int, calendar: Calendar | None) -> str:
    """Name an evening by its real date, and the day of the campaign on which it began."""
    real = _real_date(datetime.fromisoformat(time)) if time else _EARLIER
    return f"{real} · from {day_name(day, calendar)}"


def _real_date(time: datetime) -> str:
    """Write a real date in English, whatever the locale."""
    return f"{WEEK[time.weekday()]} {time.day} {GREGORIAN.months[time.month - 1].name} {time.year}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
