"""Where the party went and how it stands, as a recap tells it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tracker.engine.bidi import isolated
from tracker.engine.history.logbook import DayRecord, Logbook
from tracker.engine.model.land import Camp, Category
from tracker.engine.model.state import Condition, Member, Stat, State, Status
from tracker.engine.rules.night import has_physician
from tracker.engine.rules.time_to_heal import Lodging, rest_needed
from tracker.text import journey
from tracker.text.conditions import condition_in_full, is_adjective
from tracker.text.places import place_phrase
from tracker.text.recap.prose import (
    MOST_NAMED,
    going,
    in_words,
    named,
    sentence,
    so_many,
    stopped,
    weather_noun,
)
from tracker.text.vocabulary import listed, number

_MOST_PLACES = 4
_LEAST_TOLL = 5  # hit points that are worth telling of
_ONLY_WORN = 0.75  # of their hit points
_ELSEWHERE = {Status.IN_TOWN: "in town", Status.IN_CARE: "in care", Status.AWAY: "away"}


def manner_of(day: DayRecord) -> str:
    """Describe how a day was spent, as the words after "three days". Like days share them."""
    if day.march or not day.night:
        return going(day.march) if day.march else ""
    night = day.night
    is_secure = night.camp is Camp.SECURE
    unnamed = "in a safe place" if is_secure else "in camp"
    place = f"at {isolated(day.place)}" if day.place else unnamed
    care = ", with a physician" if has_physician(night) else ""
    return f"of rest {place}{care}" if night.rest else place


def leg_sentence(days: Sequence[DayRecord], start: str, bound_for: str, kilometres: bool) -> str:
    """Tell of some like days. The story has already named their `start`, and `bound_for`."""
    text = f"{so_many(len(days), 'day')} {manner_of(days[0])}"
    is_march = days[0].march is not None
    # An exposed night has its own sentence.
    under_sky = (d for d in days if is_march or not (d.night and d.night.camp is Camp.EXPOSED))
    skies, spells = _hard_weather(under_sky), ""
    if list(skies.values()) == [len(days)]:
        text += f"{'' if is_march else ','} in {next(iter(skies))}"
    elif skies:
        spells = f"with {_spells(skies)}"
    places = _places(days, start, bound_for) if is_march else _visits(days, start)
    parts = text, _distance(days, kilometres), places, spells
    told, toll = sentence(", ".join(filter(None, parts))), sum(day.travel_harm for day in days)
    return f"{told} It cost {toll:,} hit points." if toll >= _LEAST_TOLL else told


def journey_in_brief(days: Sequence[DayRecord], kilometres: bool) -> Iterator[str]:
    if marches := [day for day in days if day.march]:
        ground = Counter(map(manner_of, marches)).most_common()
        crossed = [f"{so_many(count, 'day')} {manner}" for manner, count in ground[:_MOST_PLACES]]
        if others := sum(count for _, count in ground[_MOST_PLACES:]):
            crossed.append(f"{in_words(others)} elsewhere")
        parts = listed(crossed), _distance(marches, kilometres), _places(days, "", "")
        yield sentence(", ".join(filter(None, parts)))
    nights = [day.night for day in days if day.night and not day.marched]
    halts = Counter("of rest" if night.rest else "without a march" for night in nights)
    if halts:
        yield sentence(listed([f"{so_many(n, 'day')} {halt}" for halt, n in halts.items()]))
    if skies := _hard_weather(marches):
        yield f"The party marched in {_spells(skies)}."


def standing(book: Logbook) -> tuple[str, str]:
    """Say where the party is, and in what health. Those who are away have their own story."""
    state = book.state
    told = [member for member in state.living if book.tells_of(member.id)]
    where = [_whereabouts(state, book.kilometres)] if state.in_play else []
    for status, place in _ELSEWHERE.items():
        if names := [member.label for member in told if member.status is status]:
            where.append(named(names, f"is {place}.", f"are {place}."))
    health = _health([member for member in told if member.in_play], state)
    return " ".join(filter(None, where)), " ".join(health)


def _whereabouts(state: State, kilometres: bool) -> str:
    place, food = place_phrase(state.whereabouts, kilometres), journey.food(state)
    if not place:
        return f"The party now has {food}." if food else ""
    at = f"The party is now {place}"
    return f"{at}, with {food}." if food else stopped(at)


def _health(members: Sequence[Member], state: State) -> Iterator[str]:
    hurt = [m for m in members if m.hp < m.max_hp or m.wounds or m.conditions]
    if not hurt:
        if members:
            who = "Everyone" if len(members) == len(state.living) else "The party"
            yield f"{members[0].label if len(members) == 1 else who} is fit."
        return
    hurt.sort(key=lambda member: (not member.wounds, member.hp / member.max_hp))
    if down := [member.label for member in hurt if member.laid_out]:
        yield named(down, "is still laid out.", "are still laid out.")
    up = [m for m in hurt if m.wounds or (m.hp < m.max_hp and not m.laid_out)]
    worn = [m for m in up if not m.wounds and m.hp >= _ONLY_WORN * m.max_hp]
    if worse := [_hurts(member) for member in up if member not in worn]:
        yield f"Still hurt: {listed(worse, MOST_NAMED)}."
    if worn:
        yield named([member.label for member in worn], "is a little worn.", "are a little worn.")
    yield from _lasting_conditions(hurt)
    if rest := max(rest_needed(state, member, Lodging.INN.value).whole for member in hurt):
        what = "what rest can" if any(member.conditions for member in hurt) else "it all"
        yield sentence(f"{so_many(rest, 'day')} of rest would mend {what}")


def _lasting_conditions(members: Sequence[Member]) -> Iterator[str]:
    sharing = defaultdict[Condition, list[str]](list)
    for member in members:
        for condition in member.conditions:
            sharing[condition].append(member.label)
    for condition, names in islice(sharing.items(), MOST_NAMED):
        one, several = (
            ("is still", "are still") if is_adjective(condition) else ("still has", "still have")
        )
        yield f"{named(names, one, several)} {condition_in_full(condition)}."


def _hurts(member: Member) -> str:
    lost = (stat for stat in Stat if member.lost(stat))
    facts = [f"{number(member.hp)} of {member.max_hp} hp"] if member.hp < member.max_hp else []
    facts += (f"{stat.name} down to {member.score(stat)}" for stat in lost)
    return f"{member.label} ({', '.join(facts)})"


def _hard_weather(days: Iterable[DayRecord]) -> Counter[str]:
    skies = (day.weather for day in days if day.weather)
    hard = (Category.BAD, Category.WORST)
    return Counter(weather_noun(sky.name) for sky in skies if sky.category in hard)


def _spells(skies: Counter[str]) -> str:
    (sky, days), *others = skies.most_common()
    first = f"{sky} for {so_many(days, 'day')}"
    return listed([first, *(f"{name} for {in_words(count)}" for name, count in others)])


def _distance(days: Sequence[DayRecord], kilometres: bool) -> str:
    miles = sum(day.miles or 0 for day in days)
    return journey.distance(miles, kilometres) if miles else ""


def _places(days: Sequence[DayRecord], start: str, bound_for: str) -> str:
    """Say where some days of marching led, and what they passed."""
    here, reached = days[-1].here, [place for day in days for place in day.reached]
    end = (
        f"on the way to {isolated(here.destination)}"
        if here.destination not in ("", bound_for)
        else ""
    )
    if here.place and (reached or here.place != start):
        end = f"arriving at {isolated(here.place)}"
    return ", ".join(filter(None, (_visits(days, start), end)))


def _visits(days: Sequence[DayRecord], start: str) -> str:
    """Name the places that the party came to on these days, and left again."""
    reached = dict.fromkeys(place for day in days for place in day.reached)
    passed = [isolated(place) for place in reached if place not in (start, days[-1].place)]
    return f"by way of {listed(passed, _MOST_PLACES)}" if passed else ""
