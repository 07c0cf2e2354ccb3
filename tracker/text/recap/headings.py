"""A recap's headings: the dates, and how those days were spent."""

from collections.abc import Sequence
from itertools import pairwise

from tracker.engine.bidi import isolated
from tracker.engine.history.logbook import DayRecord
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.land import Category, Way
from tracker.text import journey
from tracker.text.dates import capitalised, day_name, days_from
from tracker.text.vocabulary import counted, listed


def heading_of(
    days: Sequence[DayRecord], bound_for: str, calendar: Calendar | None, kilometres: bool
) -> str:
    """Head some days in a row. The recap has already said that the party is `bound_for` a place."""
    first, last = days[0].day, days[-1].day

    def date_unless(obvious: int, day: DayRecord) -> str:
        return "" if day.day == obvious else f" ({day_name(day.day, calendar, year=False)})"

    legs, told = _legs(days), list[str]()
    for leg in legs:
        arrival = date_unless(last, leg[-1]) if leg[0].march else date_unless(first, leg[0])
        if not leg[0].march:
            has_news = first == last and bool(leg[0].scenes)
            told.append(_halt(leg, arrival, has_news=has_news, is_first=not told))
            continue
        start = _names(leg[0].left_from)
        parts = (
            start and f"from {start}{date_unless(first, leg[0])}",
            ground_of(leg[0].march) + _hard_weather(leg),
            counted(len(leg), "day") if legs[1:] else "",
            _distance(leg, kilometres),
            _places(leg[-1], arrival, bound_for),
        )
        told.append(", ".join(filter(None, parts)))
        bound_for = leg[-1].here.destination
    dates = capitalised(days_from(first, last, calendar, year=False))
    return " · ".join(filter(None, (dates, "; then ".join(filter(None, told)))))


def ground_of(march: do.March) -> str:
    return march.terrain.label + ("" if march.way is Way.NONE else f" by {march.way}")


def days_of_rest(count: int) -> str:
    return "a day of rest" if count == 1 else f"{count:,} days of rest"


def _legs(days: Sequence[DayRecord]) -> list[list[DayRecord]]:
    """Divide days into like marches, rests and stays. A march ends at any place, to date it."""

    def kind(day: DayRecord) -> tuple[str, bool, bool]:
        return (
            ground_of(day.march) if day.march else "",
            day.is_halt,
            bool(day.night and day.night.rest),
        )

    legs = [[days[0]]]
    for before, day in pairwise(days):
        has_new_place = (before.reached or day.left_from) if day.march else day.reached
        if has_new_place or kind(day) != kind(before):
            legs.append([])
        legs[-1].append(day)
    return legs


def _halt(leg: Sequence[DayRecord], arrival: str, *, has_news: bool, is_first: bool) -> str:
    """Tell of days without a march, or of the part of a day that is not its march."""
    day, length = leg[0], "a day" if len(leg) == 1 else f"{len(leg):,} days"
    at = f"at {_names(day.reached)}{arrival}" if day.reached else ""
    at = at or (f"at {isolated(day.place)}" if day.place and is_first else "")
    if day.night and day.night.rest:
        spent = days_of_rest(len(leg))
    elif has_news or not day.is_halt:
        spent = ""
    else:
        spent = length if at else f"{length} there" if day.place else f"{length} without a march"
    return (" ".join(filter(None, (spent, at))) + _hard_weather(leg) * day.is_halt).strip()


def _hard_weather(days: Sequence[DayRecord]) -> str:
    skies = (day.weather for day in days if day.weather)
    names = dict.fromkeys(
        sky.label for sky in skies if sky.category in (Category.BAD, Category.WORST)
    )
    return f" ({', '.join(names)})" if names else ""


def _distance(days: Sequence[DayRecord], kilometres: bool) -> str:
    miles = [day.miles for day in days if day.miles is not None]
    return journey.distance(sum(miles), kilometres) if len(miles) == len(days) else ""


def _places(day: DayRecord, arrival: str, bound_for: str) -> str:
    """Say what the last day of a march passed and reached, or else where it is bound."""
    has_arrived = bool(day.place) and day.reached[-1:] == [day.place]
    passed = _names(day.reached[:-1] if has_arrived else day.reached)
    reached = (passed and f"by way of {passed}", has_arrived and f"to {isolated(day.place)}")
    told = ", ".join(part for part in reached if part)
    ahead = (
        day.here.destination not in ("", bound_for) and f"towards {isolated(day.here.destination)}"
    )
    return ", ".join(part for part in (told and told + arrival, ahead) if part)


def _names(places: Sequence[str]) -> str:
    return listed([isolated(place) for place in places], len(places)) if places else ""
