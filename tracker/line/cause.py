"""Whatever is left of a line becomes its cause, so nothing that had a meaning may hide there."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from tracker.engine.errors import Refused
from tracker.line import tokens
from tracker.line.names import Names
from tracker.line.tokens import Word, quote

_ORDINAL = re.compile(r"\d+(st|nd|rd|th)")
_ARITHMETIC = re.compile(r".*[\d+*×/÷%=#].*|[-x]")
_EDGES = re.compile(r"^\W+|('s)?\W*$")
# These deny the flag before them, or leave it open: "save failed", "crit miss", "save vs poison".
_DENIALS = frozenset(
    [
        "against",
        "blew",
        "blown",
        "botch",
        "botched",
        "didn't",
        "fail",
        "failed",
        "failing",
        "fails",
        "failure",
        "flubbed",
        "fumble",
        "fumbled",
        "lost",
        "miss",
        "missed",
        "misses",
        "needed",
        "no",
        "none",
        "nope",
        "not",
        "unsaved",
        "versus",
        "vs",
        "without",
    ]
)
# No keywords, but a GM who types one expects it to change the numbers.
_OF_THE_RULES = frozenset(
    [
        "back",
        "constitution",
        "crits",
        "critted",
        "cure",
        "cured",
        "cures",
        "dexterity",
        "double",
        "doubled",
        "doubles",
        "each",
        "gain",
        "gained",
        "gains",
        "halve",
        "halved",
        "halves",
        "healed",
        "healing",
        "heals",
        "less",
        "max",
        "minus",
        "more",
        "plus",
        "quarter",
        "regained",
        "regains",
        "resist",
        "resisted",
        "resists",
        "restored",
        "saving",
        "strength",
        "temp",
        "thrice",
        "times",
        "triple",
        "tripled",
        "twice",
        "undo",
        "wound",
        "wounds",
    ]
)
_LITTLE_WORDS = frozenset(
    [
        "a",
        "an",
        "as",
        "at",
        "by",
        "for",
        "from",
        "her",
        "his",
        "in",
        "is",
        "it",
        "its",
        "of",
        "on",
        "or",
        "the",
        "to",
        "up",
    ]
)
# Flags that are also everyday adjectives: "critical mass", "half orc".
_ADJECTIVES = ("critical", "half")
_SHORT_FLAGS = (tokens.CRITICAL[0], *tokens.SAVED[:2], tokens.HEAL, tokens.WEAR)
_LONG_KEYWORDS = [keyword for keyword in sorted(tokens.KEYWORDS) if len(keyword) > 6]
_SLIPS = {
    slip: flag
    for flag in _SHORT_FLAGS
    for at in range(1, len(flag))
    for slip in (
        flag[: at - 1] + flag[at] + flag[at - 1] + flag[at + 1 :],  # swapped
        flag[: at + 1] + flag[at:],  # doubled
        flag[:at] + flag[at + 1 :],  # dropped
    )
    if slip not in ("war", flag)
}


def check_cause(before: Sequence[Word], cause: Sequence[Word], names: Names) -> None:
    """For a cause with no colon. `before` is the line up to it."""
    if not cause:
        return
    keys = [_EDGES.sub("", word.key) for word in cause]
    as_cause = _with_colon(before, cause)
    said = {*(word.key for word in before), *keys}
    if said.intersection(tokens.SAVED) and _DENIALS.intersection(keys):
        whole = [word for word in before if word.key not in tokens.SAVED]
        raise Refused(
            f"A save that fails takes the whole damage: type {quote(*whole)}."
            f" Only for one that is made, type {quote(*whole, 'save')}."
        )
    if before[-1].key in _ADJECTIVES:
        flag, as_word = before[-1], _with_colon(before[:-1], [before[-1], *cause])
        raise Refused(f"Is {quote(flag)} part of the cause? Type {as_word} if so, or {as_cause}.")
    if keys[0] and not (len(cause) > 1 and keys[0] in _LITTLE_WORDS | _DENIALS):
        for whole_flag in (each for each in tokens.FLAGS if each.startswith(keys[0])):
            advice = f"Type {quote(whole_flag)} in full, straight after the number."
            raise Refused(f"{advice} If {quote(cause[0])} is only the cause, type {as_cause}.")
    for word, key in zip(cause, keys, strict=True):
        if problem := _problem_with(word, key, len(cause) > 1, names):
            raise Refused(f"{problem} If it is only the cause, type {as_cause}.")


def _problem_with(word: Word, key: str, among_others: bool, names: Names) -> str | None:
    shown = quote(word)
    if word.starred or re.fullmatch(r"#\d+", word.text) or key in tokens.EVERYONE:
        return f"Put {shown} with the targets, before the number."
    if _ARITHMETIC.fullmatch(word.key) and not _ORDINAL.fullmatch(key):
        return f"{shown} follows the number. Each blow is one number or roll, such as 2d6+1."
    if key == tokens.HEAL or key in ("heals", "healed", "healing", "back"):
        return "To give hit points back, put a + before the number."
    if key in tokens.FLAGS:
        return f"Put {shown} straight after the damage, before the cause."
    if key in tokens.VERBS:
        return f"To use {shown}, put it straight after the name."
    if key in tokens.KEYWORDS or key in _DENIALS or key in _OF_THE_RULES:
        return f"{shown} would change no number."
    if meant := _SLIPS.get(key) or next(iter(get_close_matches(key, _LONG_KEYWORDS, 1, 0.85)), ""):
        return f"{shown} looks like a slip for {quote(meant)}."
    if not (among_others and key in _LITTLE_WORDS):
        for member in names.matching([word.key]) or names.matching([key]):
            return f"{shown} names {member.label}. Names go before the number."
    return None


def _with_colon(before: Sequence[Word], cause: Sequence[Word]) -> str:
    return quote(*before[:-1], f"{before[-1].shown}:", *cause)
