"""A day as the GM reads it: its date if there is a calendar, and else its number."""

from functools import lru_cache

from tracker.engine.bidi import isolated
from tracker.engine.calendar import WEEK, Calendar
from tracker.text.vocabulary import counted, number

_LONGEST_SPAN = 24  # letters


def day_title(day: int, calendar: Calendar | None, *, year: bool = True) -> str:
    """To head something: "Tue 14 March 1200", or "Day 113"."""
    if calendar is None:
        return f"Day {day}"
    weekday = calendar.weekday_of(calendar.date_of(day))
    shown = weekday[:3] if calendar.week == WEEK else isolated(weekday)
    return f"{shown} {day_name(day, calendar, year=year)}".lstrip()


@lru_cache(maxsize=4096)  # a long list of scars names its days after every action
def day_name(day: int, calendar: Calendar | None, *, year: bool = True) -> str:
    """Inside a sentence: "14 March 1200", or "day 113". A feast of one day needs no number."""
    if calendar is None:
        return f"day {day}"
    date = calendar.date_of(day)
    is_one_day = calendar.days_in(date.year, date.month) == 1
    month = isolated(calendar.months[date.month - 1].name)
    parts = "" if is_one_day else str(date.day), month, number(date.year) if year else ""
    return " ".join(filter(None, parts))


@lru_cache(maxsize=4096)
def day_ahead(day: int, today: int, calendar: Calendar | None) -> str:
    """With its year only if that is not this one."""
    is_this_year = calendar and calendar.date_of(day).year == calendar.date_of(today).year
    return day_name(day, calendar, year=not is_this_year)


def span_of_days(first: int, last: int, calendar: Calendar) -> str:
    """Short enough for a button."""
    start, end = (day_name(day, calendar, year=False) for day in (first, last))
    if first == last:
        return end
    is_one_month = calendar.date_of(first)[:2] == calendar.date_of(last)[:2]
    both = f"{calendar.date_of(first).day}–{end}" if is_one_month else f"{start} to {end}"
    return both if len(both) <= _LONGEST_SPAN else counted(last - first + 1, "day")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
