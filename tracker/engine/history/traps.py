"""Telling a trap or an accident from a foe's blow, by the cause that the GM typed."""

import re

_TRAP = re.compile(
    r"\b(trap|pitfall|deadfall|tripwire|glyph|portcullis|rockfall|landslide|avalanche|cave-in)s?\b"
    r"|\b(pit|snare|needle|trapdoor|fall|collapse|gas)s?\s*([,(]|$)"  # but not a pit viper
    r"|^(falling|collapsing|scything|swinging|trapped|fell$|fell (in|into|off|down|from))\b"
)


def is_trap(cause: str) -> bool:
    return _TRAP.search(" ".join(cause.casefold().split())) is not None
