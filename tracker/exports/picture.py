"""The journey as bands of shapes, which HTML and PDF both draw at whatever width they have.

Across, a place is a share of the width. Down, it is in pixels.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from tracker.engine.bidi import closed
from tracker.engine.history.logbook import DayRecord, Logbook
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.land import Category
from tracker.engine.model.state import Member
from tracker.text import vocabulary
from tracker.text.dates import capitalised, day_name
from tracker.text.recap.travel_log import how_spent

# Light and dark. Harder days differ in shade, not only in colour, so that grey print tells them.
TONES = {
    "blank": ("#f1eee7", "#33352f"),
    "easy": ("#e2d9ba", "#4d4936"),
    "hard": ("#b7a670", "#85784b"),
    "hardest": ("#5b5031", "#dccd9b"),
    "wet": ("#a3b9ca", "#54708a"),
    "wild": ("#374f64", "#b9d2e6"),
    "hp": ("#8fbfa6", "#4a8267"),
    "ink": ("#211f1a", "#ece9e0"),
    "paper": ("#ffffff", "#1b1c1a"),
    "harm": ("#8f1d14", "#ff9d91"),
}
TEXT_SIZE = 12
NARROW, WIDE = 260, 480  # the least pixels across, on a phone and elsewhere
_GROUND = {Category.BAD: "hard", Category.WORST: "hardest"}
_SKY = {Category.BAD: "wet", Category.WORST: "wild"}
_STRIP, _HEALTH = 20, 30  # pixels high
_LETTER = 7  # pixels wide, with some to spare
_MOST_COLUMNS, _LONGEST_HALT, _MOST_DATED = 100, 7, 3
_BETWEEN_MARKS = 0.03
_KEY = "A member's band is their hit points. A deeper shade is harder ground or weather."

T = TypeVar("T")
Point = tuple[float, float]


class Symbol(NamedTuple):
    meaning: str
    outline: tuple[Point, ...]  # in pixels, about its centre
    fill: str
    edge: str
    y: int  # each has its own height, so that all three can share a day


_DIAMOND = ((0, -6), (5, 0), (0, 6), (-5, 0))
_TRIANGLE = ((-5, -4), (5, -4), (0, 5))
_HALF_A_CROSS = ((2, -11), (2, -6), (7, -6), (7, -2), (2, -2), (2, 11))
_CROSS = (*_HALF_A_CROSS, *((-x, y) for x, y in reversed(_HALF_A_CROSS)))
SYMBOLS = {
    ev.Wounded: Symbol("wounded", _DIAMOND, "harm", "paper", 8),
    ev.LaidOut: Symbol("laid out", _TRIANGLE, "paper", "ink", 23),
    ev.Died: Symbol("died", _CROSS, "ink", "paper", 15),
}


class Box(NamedTuple):
    left: float
    right: float
    tone: str
    name: str = ""


class Caption(NamedTuple):
    x: float
    text: str
    anchor: str  # start, middle or end
    tone: str
    needs: float  # the width at which it fits
    until: float = float("inf")  # and at which a longer one takes its place

    def shows_at(self, width: float) -> bool:
        return self.needs <= width < self.until


class Band(NamedTuple):
    label: str
    height: int
    boxes: Sequence[Box] = ()
    captions: Sequence[Caption] = ()
    area: Sequence[Point] = ()
    marks: Sequence[tuple[float, Symbol]] = ()
    ending: str = ""


class Picture(NamedTuple):
    bands: list[Band]
    symbols: list[Symbol]  # those that it uses
    key: str


def picture_of(book: Logbook, calendar: Calendar | None) -> Picture | None:
    days = [day for day in book.days if day.has_play or _marks_in(day)]
    if not days:
        return None
    spans = list(_with_halts_shortened(days))
    columns = [[day for span in part for day in span] for part in _split(spans, _MOST_COLUMNS)]
    marked = [{mark for day in column for mark in _marks_in(day)} for column in columns]
    shown = book.companions | {who for marks in marked for who, _ in marks}
    bands = [
        Band("", _STRIP, captions=_dates(columns, calendar)),
        _strip("Terrain", _grounds(columns)),
        *_with_names_below(sky := _strip("Weather", map(_sky, columns))),
        *(_health(m, columns, marked) for m in book.members.values() if m.id in shown),
    ]
    if not any(day.march or day.night for day in days):  # there is no terrain or weather
        bands = [band for band in bands if band.label not in ("Terrain", "Weather")]
    used = {symbol for band in bands for _, symbol in band.marks}
    symbols = [symbol for symbol in SYMBOLS.values() if symbol in used]
    return Picture(bands, symbols, _KEY + _unnamed_weather(sky, days, calendar))


def _split(items: Sequence[T], most: int) -> list[Sequence[T]]:
    count = min(len(items), most)
    cuts = pairwise(len(items) * index // count for index in range(count + 1))
    return [items[start:stop] for start, stop in cuts]


def _with_halts_shortened(days: Sequence[DayRecord]) -> Iterator[Sequence[DayRecord]]:
    """Yield the days of each column, with a long halt squeezed into a few columns.

    Otherwise a winter in town would crowd out the week that followed it.
    """

    def is_idle(day: DayRecord) -> bool:
        return not (day.march or day.blow_harm or _marks_in(day))

    for idle, alike in groupby(days, is_idle):
        run = list(alike)
        yield from _split(run, _LONGEST_HALT if idle else len(run))


def _marks_in(day: DayRecord) -> set[tuple[str, Symbol]]:
    events = [news.event for news in day.news]
    return {(e.member, SYMBOLS[type(e)]) for e in events if isinstance(e, ev.Casualty)}


def _dates(columns: Sequence[Sequence[DayRecord]], calendar: Calendar | None) -> list[Caption]:
    """Caption each column with its date if there is room, or else only the first and last."""
    days = [column[0].day for column in columns]
    names = [capitalised(day_name(day, calendar, year=False)) for day in days]
    numbers = [str(calendar.date_of(day).day if calendar else day) for day in days]
    captions, until = [], float("inf")
    for texts in (names, numbers) if all(len(column) == 1 for column in columns) else ():
        needs = len(days) * _width_of(max(texts, key=len))
        spots = (((index + 0.5) / len(days), text) for index, text in enumerate(texts))
        captions += [Caption(x, text, "middle", "ink", needs, until) for x, text in spots]
        until = min(until, needs)
    last = capitalised(day_name(columns[-1][-1].day, calendar, year=False))
    ends = ((0, names[0], "start"), (1, last, "end"))
    return [*captions, *(Caption(*end, "ink", 0, until) for end in ends)]


def _grounds(columns: Sequence[Sequence[DayRecord]]) -> Iterator[tuple[str, str]]:
    """Yield each column's tone and terrain.

    A long halt says its length, which its width may not.
    """
    for (tone, name), alike in groupby(columns, _ground):
        lengths = [len(column) for column in alike]
        is_long_halt = tone == "blank" and name and sum(lengths) > _LONGEST_HALT
        yield from [(tone, f"{name}, {sum(lengths)} days" if is_long_halt else name)] * len(lengths)


def _ground(column: Sequence[DayRecord]) -> tuple[str, str]:
    tones = (_GROUND.get(d.march.terrain.category, "easy") if d.march else "blank" for d in column)
    return Counter(zip(tones, map(how_spent, column), strict=True)).most_common(1)[0][0]


def _sky(column: Sequence[DayRecord]) -> tuple[str, str]:
    skies = (day.weather for day in column if day.weather)
    worst = max(skies, key=lambda sky: list(Category).index(sky.category), default=None)
    return (_SKY.get(worst.category, "blank"), worst.label) if worst else ("blank", "")


def _strip(label: str, cells: Iterable[tuple[str, str]]) -> Band:
    """Make a band from a tone and a name for each column. Like neighbours share one box."""
    runs = [(cell, len(list(alike))) for cell, alike in groupby(cells)]
    count, start, boxes = sum(length for _, length in runs), 0, []
    for (tone, name), length in runs:
        boxes.append(Box(start / count, (start + length) / count, tone, name))
        start += length
    return Band(label, _STRIP, boxes, [caption for box in boxes for caption in _captions(box)])


def _captions(box: Box) -> Iterator[Caption]:
    """Yield a box's name for the widths at which it fits. At others its shade alone tells it."""
    ink = "paper" if box.tone in ("hardest", "wild") else "ink"
    until = float("inf")
    for text in (box.name, closed(box.name.partition(",")[0])):
        if text and (needs := _width_of(text) / (box.right - box.left)) < until:
            yield Caption((box.left + box.right) / 2, text, "middle", ink, needs, until)
            until = needs


def _spells_of(sky: Band) -> list[Box]:
    return [box for box in sky.boxes if box.tone != "blank"]


def _with_names_below(sky: Band) -> list[Band]:
    """Return the weather's band, over one that names the bad weather too brief for its own box."""
    below = [each for each in _names_below(sky) if each.until > NARROW and each.needs < each.until]
    return [sky, Band("", _STRIP, captions=below)] if below else [sky]


def _names_below(sky: Band) -> Iterator[Caption]:
    """Yield each bad weather's name, for widths at which it clears those of its neighbours."""
    spells = _spells_of(sky)
    middles = [(box.left + box.right) / 2 for box in spells]
    halfway = [0, *((one + other) / 2 for one, other in pairwise(middles)), 1]
    for box, middle, (left, right) in zip(spells, middles, pairwise(halfway), strict=False):
        width, inside = _width_of(box.name), _width_of(box.name) / (box.right - box.left)
        rooms = {
            (middle, "middle"): 2 * min(middle - left, right - middle),
            (box.left, "start"): right - box.left,
            (box.right, "end"): box.right - left,
        }
        fitting = (spot for spot, room in rooms.items() if room * NARROW >= width)
        x, anchor = spot = next(fitting, max(rooms, key=rooms.__getitem__))
        yield Caption(x, box.name, anchor, "ink", width / rooms[spot], inside)


def _unnamed_weather(sky: Band, days: Sequence[DayRecord], calendar: Calendar | None) -> str:
    """List the bad weather for the key, if a narrow picture has no room to name some of it."""
    if all(min(each.needs, each.until) <= NARROW for each in _names_below(sky)):
        return ""
    spells = defaultdict[str, list[int]](list)
    for day in days:
        if day.weather and day.weather.category in _SKY:
            spells[day.weather.label].append(day.day)
    told = (
        f"{name} ({', '.join(day_name(day, calendar, year=False) for day in on)})"
        if len(on) <= _MOST_DATED
        else f"{name} ({len(on):,} days)"
        for name, on in spells.items()
    )
    return f" Bad weather: {'; '.join(told)}."


def _width_of(text: str) -> int:
    broad = sum(letter in "mwMW" for letter in text)
    return _LETTER * sum(1 if letter < "\u2e80" else 2 for letter in text) + 4 * broad + 4


def _health(
    member: Member,
    columns: Sequence[Sequence[DayRecord]],
    marked: Sequence[set[tuple[str, Symbol]]],
) -> Band:
    area: list[Point] = []
    marks: list[tuple[float, Symbol]] = []
    last_mark: dict[Symbol, float] = {}
    for index, column in enumerate(columns):
        left, middle, right = ((index + part) / len(columns) for part in (0, 0.5, 1))
        days = [day.health[member.id] for day in column if member.id in day.health]
        shares = (days[0].first, min(d.lowest for d in days), days[-1].last) if days else (0, 0, 0)
        heights = (_HEALTH * (1 - share) for share in shares)
        area += zip((left, middle, right), heights, strict=True)
        here = [symbol for symbol in SYMBOLS.values() if (member.id, symbol) in marked[index]]
        for symbol in here:
            # A death stands just after whatever else that day brought.
            x = middle + _BETWEEN_MARKS * (symbol is SYMBOLS[ev.Died] and len(here) > 1)
            if x - last_mark.get(symbol, -1) >= _BETWEEN_MARKS:
                last_mark[symbol] = x
                marks.append((min(x, 1), symbol))
    ending = vocabulary.hit_points(member) if member.alive else "dead"
    outline = [(0, _HEALTH), *area, (1, _HEALTH)]
    return Band(member.label, _HEALTH, [Box(0, 1, "blank")], (), outline, marks, ending)
