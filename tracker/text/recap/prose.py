"""Small parts of a sentence that is meant to be read aloud."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tracker.engine.bidi import isolated, without_isolates
from tracker.engine.model.commands import March
from tracker.engine.model.land import Way
from tracker.text.dates import capitalised
from tracker.text.vocabulary import listed

MOST_NAMED = 8
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WEATHERS = {
    "blizzard": "a blizzard",
    "gale": "a gale",
    "hot and humid": "hot, humid weather",
    "worst weather": "foul weather",
}
_CROSSED = ("plains", "countryside", "desert", "moor", "moors", "steppe", "tundra")
_WAYS = {Way.NONE: "", Way.TRAIL: " by trail", Way.ROAD: " by road"}


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def so_many(count: int, thing: str) -> str:
    return f"a {thing}" if count == 1 else f"{in_words(count)} {thing}s"


def sentence(text: str) -> str:
    """Add a capital and a full stop. Use it only on our own words, since a name stays as typed."""
    return stopped(capitalised(text))


def stopped(text: str) -> str:
    return text if without_isolates(text).rstrip("”").endswith(tuple(".!?…")) else f"{text}."


def quote(text: str) -> str:
    return f"“{isolated(' '.join(text.split()))}”"


def quoting(text: str, words: str) -> str:
    return f"{text}: {quote(words)}" if words else text


def named(names: Sequence[str], one: str, several: str = "") -> str:
    """List the names, followed by the verb for `one` or for `several`."""
    return f"{listed(names, MOST_NAMED)} {several or one if len(names) > 1 else one}"


def commonest(words: Iterable[str]) -> list[str]:
    return [word for word, _ in Counter(filter(None, words)).most_common()]


def weather_noun(name: str) -> str:
    return _WEATHERS.get(name.lower()) or _common_noun(name)


def going(march: March) -> str:
    """Describe a march's terrain and path, as in "through the swamp by road"."""
    name = _common_noun(march.terrain.name)
    is_proper = name != name.lower() or name.startswith("the ")
    over = "across" if name in _CROSSED else "through"
    return f"{over} {'' if is_proper else 'the '}{name}{_WAYS[march.way]}"


def _common_noun(name: str) -> str:
    """Put a name in lower case, unless a capital inside it shows that it is a proper name."""
    return isolated(name.lower() if name[1:] == name[1:].lower() else name)
