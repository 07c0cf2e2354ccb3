"""Reading a typed hit: targets, damage, flags and cause, as in `bran mae* #3 21 crit fireball`."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.state import Member, Stat

_CRITICAL = ("crit", "critical")
_SAVED = ("save", "saved", "saves")
_CANNOT_WOUND = ("nowound", "nw")
_FLAGS = (*_CRITICAL, *_SAVED, *_CANNOT_WOUND)
_STATS = tuple(stat.value for stat in Stat)
_NUMERIC = re.compile(r"[+−-]?\d.*")
_LONGEST_NAME = 8  # words
# Letters that have no accent to strip, as people type them on a plain keyboard.
_PLAIN_LETTERS = str.maketrans(
    {
        "þ": "th",
        "ð": "d",
        "đ": "d",
        "æ": "ae",
        "œ": "oe",
        "ø": "o",
        "ł": "l",
        "\u0131": "i",
        "’": "'",
    }
)


class Reading(NamedTuple):
    targets: dict[str, bool]  # whether each saved, by member id; empty if the line names nobody
    damage: int
    all_saved: bool
    critical: bool
    cannot_wound: bool
    stats: tuple[Stat, ...]
    cause: str


def read_hit(line: str, members: Sequence[Member]) -> Reading:
    """Raises `Refused`, saying why, where the line is unclear."""
    words = line.split()
    targets: dict[str, bool] = {}
    while words and not _NUMERIC.fullmatch(words[0]):
        member, length = _target(words, members)
        if member.id in targets:
            raise Refused(f"{member.label} is named twice.")
        targets[member.id] = words[length - 1].rstrip(",").endswith("*")
        del words[:length]
    if not words:
        named = ", ".join(member.label for member in members if member.id in targets)
        raise Refused(f"{named}: now the damage." if named else "Type who is hit, and the damage.")
    figure = words.pop(0).rstrip(",")
    damage = limits.DAMAGE.parse(figure.removesuffix("*"))
    flags = []
    while words and _folded(words[0]) in (*_FLAGS, *_STATS):
        flags.append(_folded(words.pop(0)))
    _check_cause(words, members)
    return Reading(
        targets,
        damage,
        all_saved=figure.endswith("*") or any(flag in _SAVED for flag in flags),
        critical=any(flag in _CRITICAL for flag in flags),
        cannot_wound=any(flag in _CANNOT_WOUND for flag in flags),
        stats=tuple(Stat(flag) for flag in flags if flag in _STATS),
        cause=" ".join(words),
    )


def _check_cause(words: list[str], members: Sequence[Member]) -> None:
    """Whatever is left becomes the cause, so a slip must not hide in it."""
    for index, word in enumerate(words):
        folded = _folded(word)
        if not index and re.fullmatch(r"[+−-]?\d*", word):
            raise Refused(f"“{word}” follows the damage. Each blow is one number, and one line.")
        if word.endswith("*") or re.fullmatch(r"#\d+", word):
            raise Refused(f"Put “{word}” with the targets, before the damage.")
        if folded in _FLAGS or (folded in _STATS and index == len(words) - 1):
            raise Refused(f"Put “{word}” straight after the damage, before the cause.")
        if not index and sorted(folded) == sorted(_CRITICAL[0]):
            raise Refused(f"“{word}” looks like a slip for “{_CRITICAL[0]}”.")
    if len(words) > 1 and words[1].isdigit() and _named(_folded(words[0]), members):
        raise Refused(f"“{words[0]} {words[1]}” looks like a second hit. Give it its own line.")


def _target(words: list[str], members: Sequence[Member]) -> tuple[Member, int]:
    """The member that the first words name, and how many words that takes."""
    if match := re.fullmatch(r"#(\d{1,4})\*?,?", words[0]):
        if not 1 <= int(match[1]) <= len(members):
            raise Refused(f"There is no number {match[1]} in the party.")
        return members[int(match[1]) - 1], 1
    # A name may hold a number, as "Guard 2" does, so long as another is left for the damage.
    numbers = [index for index, word in enumerate(words) if _NUMERIC.fullmatch(word)]
    for length in range(min(numbers[-1] if numbers else len(words), _LONGEST_NAME), 0, -1):
        typed = " ".join(words[:length])
        match _named(_folded(typed), members):
            case [member]:
                return member, length
            case [_, *_] as several:
                which = ", ".join(f"#{members.index(m) + 1} {m.label}" for m in several[:4])
                raise Refused(f"“{typed}” could be {which}. Type more, or use the number.")
    if _folded(words[0]) in (*_FLAGS, *_STATS):
        raise Refused(f"Put “{words[0]}” after the damage.")
    raise Refused(f"Nobody's name starts with “{words[0]}”.")


def _named(typed: str, members: Sequence[Member]) -> list[Member]:
    """A whole name wins, then the start of one, then the start of a later word in one."""
    if not typed:
        return []
    whole = [m for m in members if typed in (_folded(m.name), _folded(m.label), _numbered(m))]
    starts = [m for m in members if _folded(m.label).startswith(typed)]
    found = whole or starts or [m for m in members if f" {typed}" in _folded(m.label)]
    return [member for member in found if member.alive] or found


def _numbered(member: Member) -> str:
    """A namesake's label, as typed without its brackets."""
    return f"{_folded(member.name)} {member.namesake}" if member.namesake > 1 else ""


@lru_cache(maxsize=512)
def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", " ".join(text.rstrip("*,").casefold().split()))
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)
