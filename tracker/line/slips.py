"""Telling a mistyped keyword from a word."""

from collections.abc import Iterable

from tracker.line.tokens import word_set

# Each is one slip away from a keyword, and likelier to be meant.
_REAL_WORDS = word_set(
    "bear calf cave crib deal dear fear flail gear grit hail hall halo halt head heap heat heel"
    " hell meal near rear real sage sail salve seal sear shave slave stave swear tail tear wail"
    " war wave weak weir writ year zeal fall nail jail rail mail ridden bidden midden"
)


def slip_for(word: str, keywords: Iterable[str]) -> str | None:
    """Return the keyword that is one wrong, missed, added or swapped key away, if any."""
    if word in _REAL_WORDS:
        return None
    return next((keyword for keyword in keywords if _is_one_slip(word, keyword)), None)


def _is_one_slip(one: str, other: str) -> bool:
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    is_swap = one[1::-1] == other[:2] and one[2:] == other[2:]
    return one != other and (is_swap or one[1:] in (other, other[1:]) or one == other[1:])
