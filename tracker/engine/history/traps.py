"""Telling a trap or an accident from a foe's blow, by the cause that the GM typed."""

import re

_ENDS_LIKE_A_TRAP = re.compile(
    r"\b(trap|pit|pitfall|deadfall|snare|tripwire|needle|glyph|spike|portcullis|trapdoor"
    r"|fall|rockfall|rockslide|landslide|avalanche|cave-in|collapse)s?$"
)
_STARTS_LIKE_A_TRAP = re.compile(r"(falling|collapsing|trapped|fell (in|into|off|down|from))\b")


def is_trap(cause: str) -> bool:
    """Return whether a cause names a trap. A pit trap does, and a pit viper does not."""
    words = " ".join(cause.casefold().split())
    return bool(_ENDS_LIKE_A_TRAP.search(words) or _STARTS_LIKE_A_TRAP.match(words))
