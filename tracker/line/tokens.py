"""The words of a line: keywords, numbers and dice."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.bidi import isolated, without_isolates
from tracker.engine.errors import Refused
from tracker.engine.limits import Range
from tracker.engine.model.commands import Amount, Remedy, Source, Throw
from tracker.engine.model.state import Stat

AND, HEAL, WEAR = "and", "heal", "wear"
RATIONS = ("rations", "ration")
EVERYONE = ("all", "everyone")
CRITICAL = ("crit", "critical")
SAVED = ("save", "half", "saved", "saves")
CANNOT_WOUND = ("nowound", "nw")
STATS = tuple(stat.value for stat in Stat)
REMEDIES = {"aid": Remedy.FIRST_AID, "drink": Remedy.DRINK}
SOURCES = {
    "clw": Source.CURE_LIGHT_WOUNDS,
    "csw": Source.CURE_SERIOUS_WOUNDS,
    "ccw": Source.CURE_CRITICAL_WOUNDS,
    "healspell": Source.HEAL,
    "potion": Source.POTION_OF_HEALING,
    "extra": Source.POTION_OF_EXTRA_HEALING,
    "staff": Source.STAFF_OF_HEALING,
    "ring": Source.RING_OF_REGENERATION,
}
VERBS = (HEAL, *REMEDIES, *SOURCES)
FLAGS = (*CRITICAL, *SAVED, *CANNOT_WOUND, WEAR, *STATS)
NOISE = ("damage", "dmg")  # as in "half damage"
KEYWORDS = frozenset((AND, *EVERYONE, *RATIONS, *VERBS, *FLAGS))

_WORD = re.compile(r"([^\s,]+)\s*(,?)")
_AMOUNT = re.compile(r"([+-]?)(?:(\d+)|(\d*)d(\d+)(\s*[+-]\s*\d+)?)", re.IGNORECASE)
# Wide and typographic forms, as an input method or a word processor gives them.
_PLAIN_SIGNS = str.maketrans("−–\uff0d\uff0b\uff03\uff0a\uff1a\uff0c\u3001\uff44’", "---+#*:,,d'")
# Letters that have no accent to strip, as people type them on a plain keyboard.
_PLAIN_LETTERS = str.maketrans(
    {"þ": "th", "ð": "d", "đ": "d", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "\u0131": "i"}
)


class Word(NamedTuple):
    text: str  # with plain signs, and without its star
    start: int  # in the line
    starred: bool
    before_comma: bool

    @property
    def key(self) -> str:
        return AND if self.text == "&" else normalised(self.text)

    @property
    def is_amount(self) -> bool:
        return bool(_AMOUNT.fullmatch(self.text))

    @property
    def sign(self) -> str:
        return self.text[0] if self.text.startswith(("+", "-")) else ""

    @property
    def shown(self) -> str:
        return f"{self.text}*" if self.starred else self.text


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


OF_SECRECY = word_set(
    "concealed confidential covert covertly dm dm-only dmonly gm gm-only gmonly hidden hide"
    " private privately referee secrecy secret secretly secrets unannounced unaware unbeknownst"
    " unknowing unknowingly unknown unnoticed untold"
)
"""A GM who types one of these may expect the players not to see the line."""


def plain_signs(text: str) -> str:
    """Swap wide and typographic signs for plain ones, keeping every character's place."""
    return text.translate(_PLAIN_SIGNS)


def words_of(text: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(plain_signs(text)):
        bare = found[1].rstrip("*") or found[1]
        words.append(Word(bare, found.start(), bare != found[1], bool(found[2])))
    return words


@lru_cache(maxsize=2048)
def normalised(text: str) -> str:
    """Return the text without case or accents, for comparing names."""
    letters = unicodedata.normalize("NFKD", plain_signs(without_isolates(text)).casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)


def is_dice(text: str) -> bool:
    found = _AMOUNT.fullmatch(text)
    return bool(found and found[4])


def read_amount(text: str, limit: Range) -> Amount:
    """Read a number or dice. Any sign before it is left to the caller."""
    found = _AMOUNT.fullmatch(plain_signs(text).strip())
    if found is None:
        raise Refused(f"{limit.label} must be a whole number, or dice such as 2d6+1.")
    _, number, dice, sides, bonus = found.groups()
    if number:
        return limit.parse(number)
    return Throw(
        limits.DICE.parse(dice or "1"),
        limits.SIDES.parse(sides),
        limits.DICE_BONUS.parse("".join((bonus or "0").split())),
    )


def quote(*parts: str | Word) -> str:
    """Put something to type, or something that was typed, in quotation marks for a message."""
    texts = (part.shown if isinstance(part, Word) else part for part in parts)
    return f"“{' '.join(map(isolated, filter(None, texts)))}”"
