"""A part of the journal in about a dozen lines: in order if they can hold it, or else by topic."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct, field

from tracker.engine.bidi import isolated
from tracker.engine.history.logbook import DayRecord, Logbook, News, Scene
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.text import journey
from tracker.text.dates import capitalised, days_from
from tracker.text.recap.news import Cast, NewsTeller
from tracker.text.recap.prose import commonest, named, sentence, so_many
from tracker.text.recap.travel import journey_in_brief, leg_sentence, manner_of, standing
from tracker.text.vocabulary import counted

_MOST_LINES = 11  # before those on how the party stands
_MOST_LETTERS = 1_850  # for a story in order, so that a chat message holds it with its title
_MOST_CAUSES = 6
_MOST_EPISODES = 100  # more could never fit


class RecapLine(NamedTuple):
    dates: str  # blank where they are the same as the line before
    text: str


class _Episode(Struct):
    """A leg of like days, a fight, a note, or what happened between them."""

    scene: Scene  # the first
    days: list[DayRecord]
    place_before: str
    bound_for: str  # as the story has already said
    is_leg: bool = False
    news: list[News] = field(default_factory=list)


class _Told(NamedTuple):
    first: int
    last: int
    text: str
    is_note: bool = False


def recap_days(book: Logbook, cast: Cast) -> str:
    """Name the days that the recap tells of, as in "14–19 March 1200"."""
    told = [day.day for day in book.days if day.has_play or day.scenes] or [book.state.day]
    return capitalised(days_from(min(told), max(told), cast.calendar))


def recap_heading(book: Logbook, cast: Cast) -> str:
    """Return the recap's days, with how many were played and how far the party went."""
    played = sum(day.has_play for day in book.days)
    parts = (
        recap_days(book, cast),
        counted(played, "day") if played > 1 else "",
        journey.distance(book.miles, book.kilometres) if book.miles else "",
    )
    return " · ".join(filter(None, parts))


def recap_lines(book: Logbook, cast: Cast) -> list[RecapLine]:
    episodes, end = _episodes(book), [RecapLine("", text) for text in standing(book) if text]
    notes = [each for each in episodes if isinstance(each.scene.command, do.AddNote)]
    if len(episodes) - len(notes) <= _MOST_EPISODES:
        told = list(_in_order(episodes, book, cast))
        lines = _dated(_packed(told), cast)
        letters = sum(len(line.dates) + len(line.text) for line in (*lines, *end))
        if letters - sum(len(each.text) for each in told if each.is_note) <= _MOST_LETTERS:
            return [*lines, *end]
    topics = [RecapLine("", text) for text in _by_topic(book, cast)]
    shared = _dated([each for note in notes for each in _tell(note, book, cast)], cast)
    return [*topics, *shared, *end]


def _episodes(book: Logbook) -> list[_Episode]:
    episodes: list[_Episode] = []
    place = bound_for = ""
    for day in book.days:
        for scene in day.scenes:
            is_leg = _is_a_day_of_travel(scene, day)
            last = episodes[-1] if episodes else None
            if last is None or not _goes_on(last, scene, day, is_leg):
                if not (is_leg or scene.news or scene.hits or _stands_alone(scene)):
                    continue
                episodes.append(last := _Episode(scene, [day], place, bound_for, is_leg))
            elif is_leg or isinstance(scene.command, do.Meanwhile):
                last.days.append(day)
            last.news += scene.news
            if is_leg or scene.hits:
                place = day.place if is_leg else _place_of(scene, day)
            if is_leg and day.march:
                bound_for = day.here.destination
    return episodes


def _stands_alone(scene: Scene) -> bool:
    return isinstance(scene.command, do.AddNote | do.Meanwhile)


def _is_a_day_of_travel(scene: Scene, day: DayRecord) -> bool:
    """Return whether this scene stands for its day among the legs of the journey.

    A day without a march does not if it has blows and is no rest, since they tell it.
    """
    if isinstance(scene.command, do.Night) and not day.marched:
        return scene.command.rest or not any(each.hits for each in day.scenes)
    return isinstance(scene.command, do.March)


def _goes_on(last: _Episode, scene: Scene, day: DayRecord, is_leg: bool) -> bool:
    """Return whether this scene belongs to the episode before it."""
    latest, before, command = last.days[-1], last.scene.command, scene.command
    if is_leg:
        is_alike = last.is_leg and latest.day + 1 == day.day and manner_of(latest) == manner_of(day)
        return is_alike and not _ends_by_arriving(last.days, day)
    if isinstance(command, do.Meanwhile):
        return isinstance(before, do.Meanwhile) and before.members == command.members
    if latest is not day or scene.hits or _stands_alone(scene) or _stands_alone(last.scene):
        return False
    return isinstance(command, do.Night) or not last.is_leg


def _ends_by_arriving(leg: Sequence[DayRecord], next_day: DayRecord) -> bool:
    """Return whether a leg ends with its last day. It goes on where every day has a place."""
    has_arrived = leg[-1].march is not None and bool(leg[-1].place)
    return has_arrived and not all(day.place for day in (*leg[-2:], next_day))


def _place_of(scene: Scene, day: DayRecord) -> str:
    """Return where a scene took place. The night may name the place of a day without a march."""
    return day.night.where if day.night and day.night.where and not day.marched else scene.place


def _in_order(episodes: Sequence[_Episode], book: Logbook, cast: Cast) -> Iterator[_Told]:
    """Tell each episode in turn. A march after that morning's fight starts with "Then"."""
    latest = None
    for episode in episodes:
        first, *rest = _tell(episode, book, cast)
        if episode.is_leg and episode.days[0].march and first.last == latest:
            first = first._replace(text=f"Then {first.text[0].lower()}{first.text[1:]}")
        for told in (first, *rest):
            if told.text:
                latest = told.last
                yield told


def _tell(episode: _Episode, book: Logbook, cast: Cast) -> list[_Told]:
    """Tell one episode, with its deaths on a line of their own."""
    scene, first, last = episode.scene, episode.days[0].day, episode.days[-1].day
    if isinstance(scene.command, do.AddNote):
        return [_Told(first, last, isolated(" ".join(scene.command.text.split())), is_note=True)]
    opening, causes = _opening(episode, book), commonest(hit.cause for hit in scene.hits)
    telling = NewsTeller(
        episode.news,
        cast,
        known_cause=causes[0] if opening and len(causes) == 1 else "",
        on_the_road=episode.is_leg,
        blows=scene.hits,
        is_the_beginning=book.is_the_beginning and scene is next(iter(book.days[0].scenes), None),
    )
    story = " ".join(filter(None, [opening, *telling.topics()]))
    return [_Told(first, last, story), _Told(last, last, telling.deaths())]


def _opening(episode: _Episode, book: Logbook) -> str:
    scene, days = episode.scene, episode.days
    if episode.is_leg:
        return leg_sentence(days, episode.place_before, episode.bound_for, book.kilometres)
    if isinstance(scene.command, do.Meanwhile):
        names = _labels(scene.command.members, book)
        away = f"{so_many(len(days), 'day')} elsewhere"
        return f"Meanwhile {named(names, 'spent')} {away}." if names else ""
    place = _place_of(scene, days[0])
    at = f" at {isolated(place)}" if place and place != episode.place_before else ""
    if scene.is_fight:
        return f"{'The fight went on' if scene.goes_on else 'A fight'}{at}{_because(scene.hits)}."
    struck = _labels([target.member for hit in scene.hits for target in hit.targets], book)
    worse = [n.event.member for n in episode.news if isinstance(n.event, ev.Wounded | ev.Died)]
    if not struck or (set(struck) == set(_labels(worse, book)) and not at):
        return ""  # what came of it says it all
    return f"{named(struck, 'was hurt', 'were hurt')}{at}{_because(scene.hits)}."


def _labels(member_ids: Sequence[str], book: Logbook) -> list[str]:
    return [book.members[who].label for who in dict.fromkeys(member_ids) if who in book.members]


def _because(hits: Iterable[do.Hit]) -> str:
    """List the hits' causes in brackets, since a cause may be a thing or a whole phrase.

    "Wight's touch" is left out where "wight" is listed.
    """
    causes = commonest(hit.cause for hit in hits)[: 4 * _MOST_CAUSES]
    shown = [c for c in causes if not any(c.startswith((f"{o}'s ", f"{o}’s ")) for o in causes)]
    more = ["and more"] if len(shown) > _MOST_CAUSES else []
    gap = "; " if any("," in cause for cause in shown) else ", "
    return f" ({gap.join([*map(isolated, shown[:_MOST_CAUSES]), *more])})" if shown else ""


def _packed(told: list[_Told]) -> list[_Told]:
    """Join the shortest neighbouring lines, until there are few enough."""
    while sum(not each.is_note for each in told) > _MOST_LINES:
        pairs = [
            (len(one.text) + len(other.text), index)
            for index, (one, other) in enumerate(pairwise(told))
            if not (one.is_note or other.is_note) and one.last <= other.first
        ]
        if not pairs:
            break
        _, index = min(pairs)
        one, other = told[index : index + 2]
        told[index : index + 2] = [_Told(one.first, other.last, f"{one.text} {other.text}")]
    return told


def _dated(told: Sequence[_Told], cast: Cast) -> list[RecapLine]:
    is_one_day = len({day for each in told for day in (each.first, each.last)}) == 1
    dates = [
        capitalised(days_from(each.first, each.last, cast.calendar, year=False)) for each in told
    ]
    shown = ("" if is_one_day or now == before else now for before, now in pairwise(["", *dates]))
    return [RecapLine(date, each.text) for date, each in zip(shown, told, strict=True)]


def _by_topic(book: Logbook, cast: Cast) -> Iterator[str]:
    if travel := " ".join(journey_in_brief(book.days, book.kilometres)):
        yield travel
    if fights := [scene for day in book.days for scene in day.scenes if scene.is_fight]:
        hits = (hit for scene in fights for hit in scene.hits)
        yield sentence(so_many(len(fights), "fight") + _because(hits))
    telling = NewsTeller(book.news, cast, dated=True)
    yield from filter(None, [*telling.topics(), telling.deaths()])
