"""A part of the journal as a story: in order if a chat message can hold it, or else by topic."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tracker.engine.bidi import isolated
from tracker.engine.model import commands as do
from tracker.engine.model.events import BackUp
from tracker.engine.progress import Work
from tracker.text import journey
from tracker.text.dates import capitalised, days_from
from tracker.text.recap.cast import Cast
from tracker.text.recap.company import Company
from tracker.text.recap.episodes import Episode, episodes_of
from tracker.text.recap.news import NewsTeller
from tracker.text.recap.prose import named, so_many, stopped
from tracker.text.recap.standing import health, whereabouts
from tracker.text.recap.travel import hardest_hit, journey_in_brief, leg_sentence, stay_sentence
from tracker.text.vocabulary import counted

_MOST_LINES = 14  # before those on how the party stands
_MOST_LETTERS = 1_850  # for a story in order, so that a chat message holds it with its title
_MOST_EPISODES = 100  # more could never fit


class RecapLine(NamedTuple):
    dates: str  # blank where they are the same as the line before
    text: str


class _Told(NamedTuple):
    first: int
    last: int
    text: str
    is_note: bool = False


def recap_days(cast: Cast) -> str:
    """Name the days that the recap tells of, as in "14–19 March 1200"."""
    book = cast.book
    told = [day.day for day in book.days if day.has_play or day.scenes] or [book.state.day]
    return capitalised(days_from(min(told), max(told), cast.calendar))


def recap_heading(cast: Cast) -> str:
    """Return the recap's days, with how many were played and how far the party went."""
    book = cast.book
    played = sum(day.has_play for day in book.days)
    parts = (
        recap_days(cast),
        counted(played, "day") if played > 1 else "",
        journey.distance(book.miles, book.kilometres) if book.miles else "",
    )
    return " · ".join(filter(None, parts))


def recap_lines(cast: Cast) -> Work[list[RecapLine]]:
    episodes = episodes_of(cast.book)
    notes = [_note(each) for each in episodes if each.is_note]
    yield 1
    if len(episodes) - len(notes) <= _MOST_EPISODES:
        company = Company(cast)
        cast_list = _cast_list(episodes, company)
        told = list(_in_order(episodes, company, cast))
        last = next((e for e in reversed(episodes) if e.is_leg or e.scene.is_fight), None)
        stayed_at = last.days[-1].place if last and last.is_stay else ""
        lines = [
            *cast_list,
            *_dated(_packed(told), cast),
            *_ending(company.last_news(), stayed_at, cast),
        ]
        letters = sum(len(line.dates) + len(line.text) for line in lines)
        if letters - sum(len(note.text) for note in notes) <= _MOST_LETTERS:
            return lines
        yield 1
    topics = [RecapLine("", text) for text in _by_topic(cast) if text]
    return [*topics, *_dated(notes, cast), *_ending("", "", cast)]


def _cast_list(episodes: Sequence[Episode], company: Company) -> list[RecapLine]:
    """Name the party in a line of its own, unless the story will tell how it set out."""
    first = next((each for each in episodes if each.is_march or each.scene.strikes_the_party), None)
    if first is None or (first.is_march and first.scene.place):
        return []
    return [RecapLine("", text) for text in [company.news(first.scene.party)] if text]


def _ending(company: str, stayed_at: str, cast: Cast) -> list[RecapLine]:
    where = " ".join(filter(None, (company, whereabouts(cast.book, stayed_at))))
    return [RecapLine("", text) for text in (where, " ".join(health(cast.book))) if text]


def _note(episode: Episode) -> _Told:
    command, day = episode.scene.command, episode.days[0].day
    text = command.text if isinstance(command, do.AddNote) else ""
    return _Told(day, day, isolated(" ".join(text.split())), is_note=True)


def _in_order(episodes: Sequence[Episode], company: Company, cast: Cast) -> Iterator[_Told]:
    """Tell each episode in turn, with its deaths on a line of their own."""
    legs = [each for each in episodes if each.is_leg]
    hardest = max(legs, key=lambda leg: sum(day.travel_harm for day in leg.days), default=None)
    latest = fought_on = None  # days
    just_told = None
    for episode in episodes:
        scene, first, last = episode.scene, episode.days[0].day, episode.days[-1].day
        if episode.is_note:
            yield _note(episode)
            continue
        leaving = scene.place if episode.is_march else ""
        who = (
            company.news(scene.party, leaving)
            if episode.is_march or scene.strikes_the_party
            else ""
        )
        opening = _opening(episode, cast)
        if episode.is_march and last == latest and not who:
            opening = f"Then {opening[0].lower()}{opening[1:]}"
        toll = hardest_hit(episode.days, cast) if episode is hardest else ""
        telling = NewsTeller(episode.news, cast, scene.hits)
        topics = telling.topics(_lead(episode, is_another=fought_on == first))
        for told in (
            _Told(first, last, " ".join(filter(None, [who, opening, toll, *topics]))),
            _Told(last, last, telling.deaths()),
        ):
            if told.text and told != just_told:  # as of two like fights with no causes
                latest, just_told = last, told
                yield told
        fought_on = first if scene.is_fight else fought_on


def _opening(episode: Episode, cast: Cast) -> str:
    """Tell of an episode's days, unless it is one of blows or of news alone."""
    command, days = episode.scene.command, episode.days
    if episode.is_march:
        start = episode.scene.place or episode.place_before
        return leg_sentence(days, start, episode.bound_for, cast.book.kilometres)
    if episode.is_stay:
        return stay_sentence(days, episode.place_before)
    if isinstance(command, do.Arrive):
        return stopped(f"The party came to {isolated(command.where)}")
    if isinstance(command, do.Meanwhile) and (names := cast.names(command.members)):
        return f"Meanwhile {named(names, 'spent')} {so_many(len(days), 'day')} elsewhere."
    return ""


def _lead(episode: Episode, is_another: bool) -> str:
    """Return the words that set the scene for some blows, such as "In a fight at the Barrow"."""
    scene, place = episode.scene, episode.place
    at = f" at {isolated(place)}" if scene.hits and place not in ("", episode.place_before) else ""
    at = " elsewhere" if scene.is_apart else at
    if not scene.is_fight:
        return capitalised(at.lstrip())
    if scene.goes_on:
        return f"As the fight went on{at}"
    return f"In {'another' if is_another else 'a'} fight{at}"


def _packed(told: list[_Told]) -> list[_Told]:
    """Join neighbouring lines until there are few enough, starting with those of one day."""
    while sum(not each.is_note for each in told) > _MOST_LINES:
        pairs = [
            (one.first != other.last, len(one.text) + len(other.text), index)
            for index, (one, other) in enumerate(pairwise(told))
            if not (one.is_note or other.is_note) and one.last <= other.first
        ]
        if not pairs:
            break
        *_, index = min(pairs)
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


def _by_topic(cast: Cast) -> Iterator[str]:
    book = cast.book
    company, active = Company(cast), (s for day in book.days for s in day.scenes if s.party)
    outings = [scene for scene in active if scene.hits or isinstance(scene.command, do.March)]
    start = outings[0].place if outings and not outings[0].hits else ""
    everyone = tuple(dict.fromkeys(who for scene in outings for who in scene.party))
    first = company.news(outings[0].party, start) if outings else ""
    travel = journey_in_brief(book.days, start, book.kilometres)
    yield " ".join(filter(None, [first, *travel, company.news(everyone)]))
    if fights := sum(scene.is_fight for day in book.days for scene in day.scenes):
        yield f"There {'were' if fights > 1 else 'was'} {so_many(fights, 'fight')}."
    telling = NewsTeller([n for n in book.news if not isinstance(n.event, BackUp)], cast)
    yield from telling.topics()
    yield telling.deaths(dated=True)
