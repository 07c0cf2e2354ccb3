"""Where the party went and where it stayed, as a recap tells it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tracker.engine.bidi import isolated
from tracker.engine.history.logbook import DayRecord
from tracker.engine.model.events import LaidOut
from tracker.engine.model.land import Camp, Category
from tracker.engine.rules.night import has_physician
from tracker.text import journey
from tracker.text.recap.cast import Cast
from tracker.text.recap.prose import going, in_words, sentence, so_many, weather_noun
from tracker.text.vocabulary import listed

_MOST_PLACES = 4
_LEAST_TOLL, _LEAST_SHARE = 3, 0.15  # of a member's hit points, to be worth telling of


def manner_of(day: DayRecord) -> str:
    """Describe how a day was spent, as the words after "three days". Like days share them."""
    if day.march or not day.night:
        return going(day.march) if day.march else ""
    if day.place:
        return f"at {isolated(day.place)}"
    return "in a safe place" if day.night.camp is Camp.SECURE else "in camp"


def leg_sentence(days: Sequence[DayRecord], start: str, bound_for: str, kilometres: bool) -> str:
    """Tell of some like marches. The story has already named their `start`, and `bound_for`."""
    throughout, spells = _weather_of(days, len(days))
    text = f"{so_many(len(days), 'day')} {manner_of(days[0])} {throughout}".strip()
    parts = text, _distance(days, kilometres), spells, _places(days, start, bound_for)
    return sentence(", ".join(filter(None, parts)))


def stay_sentence(days: Sequence[DayRecord], start: str) -> str:
    """Tell of some days in one place. If that is the `start`, the story has just named it."""
    nights = [day.night for day in days if day.night]
    rested, tended = sum(night.rest for night in nights), sum(map(has_physician, nights))
    where = "there" if start and start == days[0].place else manner_of(days[0])
    length = so_many(len(days), "day")
    # An exposed night has its own sentence.
    under_cover = (day for day in days if day.night and day.night.camp is not Camp.EXPOSED)
    parts = (
        f"{length} of rest {where}" if rested == len(days) else f"{length} {where}",
        f"{in_words(rested)} of them at rest" if 0 < rested < len(days) else "",
        f"{'' if tended == rested else 'partly '}with a physician" if tended else "",
        *_weather_of(under_cover, len(days)),
    )
    return sentence(", ".join(filter(None, parts)))


def hardest_hit(days: Sequence[DayRecord], cast: Cast) -> str:
    """Say who lost the greatest share of their hit points to these days, if that was much."""
    tolls, members = sum((day.tolls for day in days), Counter[str]()), cast.book.members
    shares = {who: toll / members[who].max_hp for who, toll in tolls.items() if toll >= _LEAST_TOLL}
    who = max(shares, key=shares.__getitem__, default="")
    has_fallen = any(isinstance(news.event, LaidOut) for day in days for news in day.news)
    if not who or shares[who] < _LEAST_SHARE or has_fallen:  # which says more
        return ""
    lost = f"{tolls[who]:,} hit points"
    if len(tolls) == 1:
        return f"That cost {cast.name(who)} {lost}."
    return f"{cast.name(who)} had the worst of it, and lost {lost}."


def journey_in_brief(days: Sequence[DayRecord], start: str, kilometres: bool) -> Iterator[str]:
    if marches := [day for day in days if day.march]:
        ground = Counter(map(manner_of, marches)).most_common()
        crossed = [f"{so_many(count, 'day')} {manner}" for manner, count in ground[:_MOST_PLACES]]
        if others := sum(count for _, count in ground[_MOST_PLACES:]):
            crossed.append(f"{in_words(others)} elsewhere")
        parts = listed(crossed), _distance(marches, kilometres), _places(days, start, "")
        yield sentence(", ".join(filter(None, parts)))
    nights = [day.night for day in days if day.night and not day.marched]
    halts = Counter("of rest" if night.rest else "without a march" for night in nights)
    if halts:
        yield sentence(listed([f"{so_many(n, 'day')} {halt}" for halt, n in halts.items()]))
    if skies := _hard_weather(marches):
        yield f"The party marched in {_spells(skies)}."


def _weather_of(days: Iterable[DayRecord], length: int) -> tuple[str, str]:
    """Name the hard weather that lasted a whole `length` of days, or else its spells."""
    skies = _hard_weather(days)
    if list(skies.values()) == [length]:
        return f"in {next(iter(skies))}", ""
    return "", f"with {_spells(skies)}" if skies else ""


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
