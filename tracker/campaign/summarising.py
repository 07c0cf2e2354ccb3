"""Reading what is to be handed out from a campaign's journal."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.errors import Refused
from tracker.engine.history.chronicle import Chronicle
from tracker.engine.history.logbook import Logbook
from tracker.engine.history.period import Period
from tracker.engine.history.secrets import for_players, state_for_players, without_rolled_time
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.events import Died, WoundDescribed
from tracker.engine.model.state import Member, State
from tracker.engine.progress import Work
from tracker.exports.excerpt import Excerpt
from tracker.exports.profile import Profile, profile_of
from tracker.exports.recap import recap_of
from tracker.exports.summary import Summary
from tracker.storage.journal import Journal
from tracker.text.chronicle import timeline
from tracker.text.recap.travel_log import travel_log
from tracker.text.spans import Line


class Who(Enum):
    WITH_PARTY = auto()
    EVERYONE = auto()


class Request(NamedTuple):
    """What is to be exported.

    A recap or a travel log takes the place of the party's summary, and the journal is added to any.
    """

    who: Who | frozenset[str] = Who.EVERYONE  # or else their ids
    recap: Period | None = None
    log: Period | None = None
    journal: Period | None = None
    with_notes: bool = False


def summary_of(
    name: str, journal: Journal, calendar: Calendar | None, request: Request
) -> Work[Summary]:
    """Gather what is to be exported.

    The journal is read later, as the summary is rendered, and must not change until then.
    """
    latest = journal.latest
    state = latest.state if latest else State()
    public = state_for_players(state)
    state = replace(public, members=state.members) if request.with_notes else public
    summary, kilometres = Summary(name, state, calendar), state.journey.kilometres
    only = None if isinstance(request.who, Who) else request.who
    books = {}
    for period in {request.recap, request.log}:
        if period:
            books[period] = yield from _logbook(journal, period, only, kilometres)
    if request.recap:
        chronicles = yield from _chronicles(journal, book := books[request.recap])
        summary = summary._replace(recap=(yield from recap_of(book, chronicles, calendar)))
    if request.log:
        summary = summary._replace(log=travel_log(books[request.log], calendar))
        yield 1
    if not books:
        summary = yield from _with_profiles(summary, journal, request)
    if request.journal:
        excerpt = Excerpt(journal, request.journal, request.with_notes, calendar, kilometres)
        for part in excerpt:
            if part:
                return summary._replace(journal=excerpt)
            yield 0
    return summary


def _chosen(state: State, who: Who | frozenset[str]) -> list[Member]:
    if who is Who.WITH_PARTY:
        return state.present
    return [member for member in state.members if who is Who.EVERYONE or member.id in who]


def _with_profiles(summary: Summary, journal: Journal, request: Request) -> Work[Summary]:
    state, calendar = summary.state, summary.calendar
    chosen = {member.id for member in _chosen(state, request.who)}
    is_sheet = len(chosen) == 1 and not isinstance(request.who, Who)
    profiles, others = list[Profile](), list[Profile]()
    for member in (m for m in state.members if m.id in chosen or request.who is Who.WITH_PARTY):
        story = journal.chronicle(member.id)
        profile = profile_of(member, state, calendar, story, request.with_notes, is_sheet)
        (profiles if member.id in chosen else others).append(profile)
        if is_sheet:
            story.timeline = [(day, without_rolled_time(event)) for day, event in story.timeline]
            summary = summary._replace(chronicle=[Line(s) for s, _ in timeline(story, calendar)])
        yield 0
    return summary._replace(profiles=profiles, others=others)


def _logbook(
    journal: Journal, period: Period, only: Collection[str] | None, kilometres: bool
) -> Work[Logbook]:
    """Gather a period by day, without secrets, since it is for the players."""
    start = period.positions.start
    before = state_for_players(journal.state_before(start))
    book = Logbook(before, only, kilometres)
    for position, whole in journal.read(*period.bounds):
        if period.has_day(whole.day) and (entry := for_players(whole)):
            book.add(before, entry)
        before = state_for_players(whole.state)
        yield period.share_before(position)
    if period.days and not book.days:
        today = journal.state_before(journal.end).day
        raise Refused(f"Nothing is recorded for those days. Today is day {today}.")
    return book


def _chronicles(journal: Journal, book: Logbook) -> Work[dict[str, Chronicle]]:
    """Read the chronicle of each member whose scar or epitaph a recap may tell."""
    events = (news.event for day in book.days for news in day.news)
    chronicles = {}
    for who in {event.member for event in events if isinstance(event, WoundDescribed | Died)}:
        chronicles[who] = journal.chronicle(who)
        yield 1
    return chronicles
