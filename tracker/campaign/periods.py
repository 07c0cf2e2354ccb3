"""The parts of a journal that can be asked for: an evening, some days, or all of it."""

from itertools import pairwise

from tracker.engine.errors import Refused
from tracker.engine.history.news import makes_a_recap
from tracker.engine.history.period import Period
from tracker.storage.journal import Evening, Journal


def whole(journal: Journal) -> Period:
    return Period(range(journal.end))


def of_days(journal: Journal, first: int, last: int) -> Period:
    if first > last:
        raise Refused("The first day comes after the last.")
    return Period(journal.span_of_days(first, last), range(first, last + 1))


def of_evenings(journal: Journal) -> dict[Evening, Period]:
    """Return each evening's period, oldest first. Each lasts until the next begins."""
    evenings = journal.evenings()
    bounds = pairwise([*(each.start for each in evenings), journal.end])
    return {
        each: Period(range(*pair), is_evening=True, real_date=each.time.partition("T")[0])
        for each, pair in zip(evenings, bounds, strict=True)
    }


def evening_at(journal: Journal, position: int) -> Period:
    """Return the evening that holds a position, or the whole journal if none does."""
    evenings = of_evenings(journal).values()
    return next((each for each in evenings if position in each.positions), whole(journal))


def last_evening(journal: Journal) -> Period:
    """Return the latest evening that has anything to tell the players."""
    told = (
        summary.position
        for summary in journal.summaries_before(journal.end)
        if makes_a_recap(summary)
    )
    return evening_at(journal, next(told, 0))
