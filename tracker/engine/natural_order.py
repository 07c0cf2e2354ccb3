"""The order in which people expect names: Guard 2 before Guard 10, in any case and accent."""

import re
from unicodedata import combining, normalize

SortableText = list[str | int]


def naturally(text: str) -> SortableText:
    """Return a key by which to sort this text."""
    bare = "".join(c for c in normalize("NFKD", text.casefold()) if not combining(c))
    parts = re.split(r"(\d+)", bare)  # words at the even places, and numbers at the odd ones
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
