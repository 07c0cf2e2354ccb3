"""Keeping right-to-left text from reordering the numbers and words around it."""

import re
import unicodedata
from functools import lru_cache

_FIRST_STRONG_ISOLATE, _POP_ISOLATE = "\u2068", "\u2069"
_ISOLATES = re.compile("[\u2066-\u2069]")
_REORDERING = {"R", "AL", "AN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def isolated(text: str) -> str:
    """Return a user's text, marked so that it cannot reorder the sentence around it.

    Text with no right-to-left letters comes back as it is.
    """
    return text if text.isascii() else _isolated(text)


def closed(start: str) -> str:
    """Return the start of a longer text, with any isolating mark that the cut left open closed."""
    return start + _POP_ISOLATE * (start.count(_FIRST_STRONG_ISOLATE) - start.count(_POP_ISOLATE))


def without_isolates(text: str) -> str:
    return _ISOLATES.sub("", text)


@lru_cache(maxsize=512)
def _isolated(text: str) -> str:
    if _REORDERING.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    lines = without_isolates(text).splitlines()  # an isolate ends with its line
    return "\n".join(f"{_FIRST_STRONG_ISOLATE}{line}{_POP_ISOLATE}" for line in lines)
