"""The travel log: a row for each day, or for a long halt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tracker.engine.bidi import isolated
from tracker.engine.history.logbook import DayRecord, Logbook
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.land import Way
from tracker.engine.model.state import Status, Whereabouts
from tracker.text.dates import capitalised, day_name, days_from
from tracker.text.journey import unit_name
from tracker.text.places import place_phrase
from tracker.text.vocabulary import listed

_CASUALTIES = {ev.Wounded: "wounded", ev.LaidOut: "laid out", ev.Died: "died"}
_LEAST_FOLDED, _MOST_WEATHERS = 3, 3


class LogRow(NamedTuple):
    day: int
    date: str
    here: Whereabouts
    place_told: str
    terrain: str
    weather: str
    miles: int | None
    rations: int | None  # left
    harm: int  # hit points lost
    travel_harm: int  # the part of that which the road and the weather took
    casualties: str
    is_halt: bool

    @property
    def cells(self) -> tuple[str, ...]:
        numbers = ("" if each is None else f"{each:,}" for each in (self.miles, self.rations))
        lost = f"{self.harm:,} hp" if self.harm else ""
        harm = "; ".join(filter(None, (lost, self.casualties)))
        date = self.date or f"Day {self.day}"
        return date, self.place_told, self.terrain, isolated(self.weather), *numbers, harm


class TravelLog(NamedTuple):
    rows: list[LogRow]
    folded: list[tuple[str, ...]]  # their cells, with a long halt as one row
    headings: dict[int, str]  # by cell, for those that any row fills

    def table(self) -> Iterator[list[str]]:
        return ([cells[index] for index in self.headings] for cells in self.folded)


def travel_log(book: Logbook, calendar: Calendar | None) -> TravelLog:
    days = [day for day in book.days if day.has_play or _casualties(day, book)]
    rows = [_row(day, book, calendar) for day in days]
    headings = {
        "Date": True,
        "Place": any(row.place_told for row in rows),
        "Terrain": True,
        "Weather": True,
        capitalised(unit_name(book.kilometres)): any(row.miles for row in rows),
        "Rations": any(row.rations is not None for row in rows),
        "Harm": True,
    }
    in_use = {n: text for n, (text, is_used) in enumerate(headings.items()) if is_used}
    return TravelLog(rows, list(_folded(rows, calendar)), in_use)


def _folded(rows: Sequence[LogRow], calendar: Calendar | None) -> Iterator[tuple[str, ...]]:
    """Yield each row's cells, with like days of a halt on which nobody is hurt as one row."""

    def likeness(numbered: tuple[int, LogRow]) -> object:
        index, row = numbered
        is_quiet = row.is_halt and not (row.harm or row.casualties)
        return (row.day - index, row.place_told, row.terrain) if is_quiet else index

    for _, alike in groupby(enumerate(rows), likeness):
        run = [row for _, row in alike]
        if len(run) < _LEAST_FOLDED:
            yield from (row.cells for row in run)
        else:
            date = capitalised(days_from(run[0].day, run[-1].day, calendar))
            skies = Counter(row.weather for row in run if row.weather)
            weather = listed([sky for sky, _ in skies.most_common()] or [""], _MOST_WEATHERS)
            halt = f"{run[0].terrain}, {len(run)} days"
            yield run[-1]._replace(date=date, terrain=halt, weather=weather).cells


def how_spent(day: DayRecord) -> str:
    """Name the day's terrain, or what the party did instead of marching."""
    if day.march:
        return day.march.terrain.label
    if day.night and not day.marched:
        return "Rest" if day.night.rest else "Halt"
    return ""


def _row(day: DayRecord, book: Logbook, calendar: Calendar | None) -> LogRow:
    way = f", {day.march.way}" if day.march and day.march.way is not Way.NONE else ""
    return LogRow(
        day.day,
        day_name(day.day, calendar) if calendar else "",
        day.here,
        _place(day, book.kilometres),
        how_spent(day) + way,
        day.weather.name if day.weather else "",
        day.miles,
        day.rations,
        day.travel_harm + day.blow_harm,
        day.travel_harm,
        _casualties(day, book),
        day.is_halt,
    )


def _place(day: DayRecord, kilometres: bool) -> str:
    """Say where the party ends a day, and name the places that it passed."""
    ends = place_phrase(day.here, kilometres)
    passed = [isolated(place) for place in dict.fromkeys(day.reached) if place != day.place]
    if day.place in day.reached:
        ends = f"arrived {ends}"
    elif passed and not day.here.destination:
        passed.pop()  # the miles are counted from it
    return capitalised(f"{ends}, by way of {listed(passed)}" if passed else ends)


def _casualties(day: DayRecord, book: Logbook) -> str:
    news = (each for each in day.news if each.before and each.before.status is not Status.AWAY)
    events = [each.event for each in news if isinstance(each.event, ev.Casualty)]
    fates = {
        fate: dict.fromkeys(event.member for event in events if isinstance(event, kind))
        for kind, fate in _CASUALTIES.items()
    }
    names = {fate: [book.members[who].label for who in ids] for fate, ids in fates.items()}
    return "; ".join(f"{listed(each, len(each))} {fate}" for fate, each in names.items() if each)
