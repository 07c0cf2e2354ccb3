"""A part of the journal as a log: a heading for each day with news, and a line for each scene."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from tracker.engine.bidi import isolated
from tracker.engine.history.chronicle import Chronicle
from tracker.engine.history.logbook import DayRecord, Logbook
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.state import Member, Stat, drain_name
from tracker.engine.progress import Work
from tracker.text import journey, vocabulary
from tracker.text.dates import capitalised, days_from
from tracker.text.places import place_phrase
from tracker.text.recap.headings import heading_of
from tracker.text.recap.scenes import SceneTeller
from tracker.text.vocabulary import listed

BULLET = "• "
WORDING_IN_DOUBT = "The journal's recap has changed since you reworded it."


def recap_days(book: Logbook, calendar: Calendar | None) -> str:
    """Name the days that the recap tells of, as in "14–19 March 1200"."""
    told = [day.day for day in book.days if _is_told(day)] or [book.state.day]
    return capitalised(days_from(min(told), max(told), calendar))


def recap_text(
    book: Logbook, chronicles: Mapping[str, Chronicle], calendar: Calendar | None
) -> Work[str]:
    """Write the recap. `chronicles` give epitaphs and scars as the GM last wrote them."""
    teller, told = SceneTeller(book, chronicles), []
    for day in filter(_is_told, book.days):
        told.append((day, [line for s in day.scenes for line in teller.lines_for(s) if line]))
        yield 1
    blocks, bound_for = [_cast(book)], ""
    for days, lines in _with_quiet_days_folded(told):
        blocks.append(_block(heading_of(days, bound_for, calendar, book.kilometres), lines))
        bound_for = days[-1].here.destination if any(day.march for day in days) else bound_for
        yield 1
    return "\n\n".join(filter(None, (*blocks, _standing(book))))


def _is_told(day: DayRecord) -> bool:
    return bool(day.march or day.is_halt or day.reached or day.scenes)


def _with_quiet_days_folded(
    told: Sequence[tuple[DayRecord, list[str]]],
) -> Iterator[tuple[list[DayRecord], list[str]]]:
    """Yield the days under each heading, with its lines. Days in a row with none share one."""

    def heading_key(numbered: tuple[int, tuple[DayRecord, list[str]]]) -> tuple[str, int]:
        index, (day, lines) = numbered
        return ("own", index) if lines else ("quiet", day.day - index)

    for _, alike in groupby(enumerate(told), heading_key):
        run = [each for _, each in alike]
        yield [day for day, _ in run], run[0][1]


def _block(heading: str, lines: Iterable[str]) -> str:
    return "\n".join([heading, *(BULLET + line.replace("\n", "\n  ") for line in lines)])


def _cast(book: Logbook) -> str:
    names = [book.members.get(m.id, m).label for m in book.present_in(book.start) if m.with_party]
    return f"The party: {listed(names, len(names))}." if names[1:] else ""


def _standing(book: Logbook) -> str:
    """Say where the party ends up, with what food, and who is the worse for it."""
    state, members = book.state, book.present_in(book.state)
    if not members:
        return ""
    place, food = place_phrase(state.whereabouts, book.kilometres), journey.food(state)
    where = ", ".join(filter(None, (place, food and f"with {food}")))
    light = [member for member in members if _is_only_lightly_hurt(member)]
    hurts = [f"{m.label}: {told}" for m in members if m not in light and (told := _hurts(m))]
    if light:
        figures = (f"{member.label} {vocabulary.hit_points(member)}" for member in light)
        hurts.append(f"Lightly hurt: {', '.join(figures)}")
    if hurts:
        return _block(f"Now {where}." if where else "Now:", hurts)
    unhurt = "Nobody is hurt." if members[1:] else f"{members[0].label} is unhurt."
    return f"Now {where}. {unhurt}" if where else unhurt


def _is_only_lightly_hurt(member: Member) -> bool:
    has_more = member.wounds or member.conditions or vocabulary.hp_warning(member)
    return member.hp < member.max_hp and not has_more


def _hurts(member: Member) -> str:
    hit_points = f"{vocabulary.hit_points(member)} hp" if member.hp < member.max_hp else ""
    lowered = (stat for stat in Stat if member.is_lowered(stat))
    facts = (
        "laid out" if member.laid_out else hit_points,
        *(f"{stat.name} {member.score(stat)} of {member.base(stat)}" for stat in lowered),
        *(isolated(c.name) for c in member.conditions if c.name != drain_name(c.drain)),
    )
    return ", ".join(filter(None, facts))
