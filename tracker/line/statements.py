"""Lines that say what has befallen a member: a condition, a drain, a level or a death.

statement = [who] (is | has) [not] (CONDITION | "CONDITION") [[for] TIME] [no healing] [secret]
          | [who] drain STAT AMOUNT [STAT AMOUNT] [[for] TIME] [":" cause]
          | [who] level (+|-)N hp (+|-)AMOUNT [":" cause]
          | [who] [is] dead [":" cause]
TIME      = AMOUNT (turns | hours | days | weeks | days in bed)

A line is read this way only if it is no hit or cure, so these words can still start a name.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Amount, EndCondition, GiveCondition, TimeUnit
from tracker.engine.model.state import Stat
from tracker.line import tokens
from tracker.line.names import Names
from tracker.line.slips import slip_for
from tracker.line.tokens import Word, quote, read_amount, word_set

DEAD, DRAIN, LEVEL = "dead", "drain", "level"
_IS = word_set("is are has have")
_DIES = word_set("dead dies died killed slain")
_STARTS = _IS | _DIES | {DRAIN, LEVEL}
_UNITS = {
    "turn": TimeUnit.TURNS,
    "hour": TimeUnit.HOURS,
    "day": TimeUnit.DAYS,
    "week": TimeUnit.WEEKS,
    "day in bed": TimeUnit.REST_DAYS,
    "day of rest": TimeUnit.REST_DAYS,
    "day of bed rest": TimeUnit.REST_DAYS,
    "rest day": TimeUnit.REST_DAYS,
}
_DENIALS = ("not",), ("no", "longer"), ("no",)
_NO_HEALING, _SECRET = ("no", "healing"), ("secret",)
_AS_SECRET = (
    *(("in", "secret"), _SECRET, ("secretly",), ("hidden",), ("private",)),
    *(("gm", "only"), ("dm", "only"), ("gm-only",), ("dm-only",)),
)
_QUOTED = re.compile(r'["“”„«]([^"“”„«»]+)["“”»]')
_NO_END = ("until", "cured"), ("until", "ended")  # as a condition is anyway
_AFTER_A_NAME = {"for", *(flag[0] for flag in (_NO_HEALING, *_AS_SECRET, *_NO_END))}
_OF_THE_TABLE = word_set("player players players' player's public shown table tell visible")
_MISTYPED = "secret", "hidden", "private"
_BESIDE_SECRECY = word_set("don't eyes for from keep not only the to") | _OF_THE_TABLE
_OF_HEALING = word_set("heal healing heals")
_BEFORE_HEALING = word_set("and blocks can't cannot no prevents stops with without")
_OF_RAISING = word_set("alive lives raise raised resurrect resurrected")
_HOW_TO_RAISE = "To raise the dead, pick them and choose More > Raise from the dead."
# A GM who says one of these means something that Wayworn keeps in another way.
_NO_CONDITION = {
    **dict.fromkeys(_OF_RAISING, _HOW_TO_RAISE),
    **dict.fromkeys(
        ("away", "back", "in town", "in camp", "in care"),
        "That is a status: right-click the member.",
    ),
    **dict.fromkeys(
        (*word_set("damaged down hit hurt injured wounded"), "laid out"),
        "For damage, type a number, as in “bran 6”.",
    ),
    **dict.fromkeys(
        word_set("better cured fine fit healed ok okay well"),
        "To end a condition, name it, as in “bran is not poisoned”. To heal, type “bran +5”.",
    ),
}


class LevelChange(NamedTuple):
    levels: int  # below 0 for a loss
    hit_points: Amount
    cause: str


class Death(NamedTuple):
    cause: str


Statement = GiveCondition | EndCondition | LevelChange | Death
"""A command among these has no members yet."""


def read_statement(
    line: str, words: Sequence[Word], names: Names
) -> tuple[Sequence[Word], Statement] | None:
    """Return the words for whom a line is about, and what it says. None if it is no statement.

    `words` are those before any colon. Raises `Refused` if it is one, but is unclear.
    """
    for start in (at for at, word in enumerate(words) if word.key in _STARTS):
        try:
            names.targets(words[:start])
        except Refused:
            continue
        if len(words) == 1 and names.matching([words[0].key]):
            return None  # it is a name, half typed
        if any(word.starred for word in words):
            raise Refused("A * marks a save, which only a hit has.")
        return words[:start], _statement(line, words[:start], words[start], words[start + 1 :])
    return None


def advice_for(words: Sequence[Word], names: Names) -> Refused | None:
    """Return the statement that a line such as "cass poisoned" or "ald str -2" seems to mean."""
    for start in range(len(words) - 1, -1, -1):
        who, first, rest = words[:start], words[start], words[start + 1 :]
        try:
            names.targets(who)
        except Refused:
            continue
        lost = next((w for w in (first, *rest) if w.sign == "-" and w.text[1:].isdecimal()), None)
        if first.key in tokens.STATS and lost and len(rest) == 1:
            drain = quote(*who, DRAIN, first, lost.text[1:])
            return Refused(f"For a drain, type {drain}. For a wound, edit the member.")
        if first.key in _OF_RAISING:
            return Refused(_HOW_TO_RAISE)
        is_a_word = first.key.isalpha() and first.key not in tokens.KEYWORDS
        has_no_damage = all(
            n + 1 < len(rest) and _unit_in(rest[n + 1 :]) for n, w in enumerate(rest) if w.is_amount
        )
        if who and is_a_word and has_no_damage and not names.matching([first.key]):
            meant = quote(*who, "is", first, *rest)
            return Refused(
                f"Nobody's name starts with {quote(first)}. For a condition, type {meant}."
            )
        return None
    return None


def _statement(line: str, who: Sequence[Word], verb: Word, rest: Sequence[Word]) -> Statement:
    cause = " ".join(line[len(tokens.plain_signs(line).partition(":")[0]) + 1 :].split())
    said = [verb, *rest]
    if verb.key in _IS and rest and rest[0].key in _DIES:
        verb, rest = rest[0], rest[1:]
    if verb.key in _DIES:
        if rest:
            name = list(takewhile(lambda w: not (w.is_amount or w.key in _AFTER_A_NAME), rest))
            before = [*who, said[0] if said[0].key in _IS else verb._replace(text="is")]
            condition = _with_quotes(before, [verb, *name], rest[len(name) :])
            death = quote(*who, f"{DEAD}:", *rest)
            raise Refused(f"For a condition, type {condition}. For a death, type {death}.")
        return Death(cause)
    if verb.key == DRAIN:
        return _drain(who, rest, cause)
    if verb.key == LEVEL:
        return _level(who, rest, cause)
    if cause:
        raise Refused("A condition takes no cause. Put it in the name, or add a note.")
    return _condition(line, [*who, verb], rest)


def _condition(line: str, before: Sequence[Word], words: Sequence[Word]) -> Statement:
    keys = tuple(word.key for word in words)
    denial = next((each for each in _DENIALS if keys[: len(each)] == each), ())
    words, flags = words[len(denial) :], set[tuple[str, ...]]()
    endings = () if denial else (_NO_HEALING, *_AS_SECRET, *_NO_END)
    while flag := next((each for each in endings if _ends_with(words, each)), None):
        words = words[: -len(flag)]
        flags.add(_SECRET if flag in _AS_SECRET else flag)
    if _SECRET in flags and words[-1].key in ("not", "no"):
        raise Refused(f"A condition is public anyway. Type just {quote(*before, *words[:-1])}.")
    if _SECRET in flags and words[1:] and words[-1].key == "for":  # as in "for GM only"
        words = words[:-1]
    if quoted := words and _QUOTED.match(line, words[0].start):
        after = [word for word in words if word.start >= quoted.end()]
        left_over, time, unit = _split_off_time(after, [*before, *words[: -len(after)]])
        if left_over or (after and time is None):
            raise Refused("After the name come only a time, “no healing” and “secret”.")
        name = quoted[1].strip()
    else:
        named, time, unit = _split_off_time(words, before)
        if not named:
            example = quote(*before, *denial, "poisoned")
            raise Refused(
                f"Name the condition, as in {example}. For damage, leave out {quote(before[-1])}."
            )
        name = line[named[0].start : named[-1].start + len(named[-1].text)]
        if not denial:
            _check_no_effect_is_in_the_name(before, named, words[len(named) :], flags)
            _check_is_a_condition(before, named)
        elif named[0].key in _DIES and not named[1:]:
            raise Refused(_HOW_TO_RAISE)
    if not denial:
        return GiveCondition((), name, time, unit, _NO_HEALING in flags, secret=_SECRET in flags)
    if time is not None:
        raise Refused(f"To end it, type just {quote(*before, *denial, name)}.")
    return EndCondition((), name)


def _ends_with(words: Sequence[Word], keys: Sequence[str]) -> bool:
    return len(words) > len(keys) and [word.key for word in words[-len(keys) :]] == list(keys)


def _check_no_effect_is_in_the_name(
    before: Sequence[Word], name: Sequence[Word], time: Sequence[Word], flags: set[tuple[str, ...]]
) -> None:
    """Refuse "secretly charmed" and its like, which would be a name that the players see."""
    keys = [word.key.strip("()[]-–—,.;!") for word in name]
    hush = {k for k in keys if k in tokens.OF_SECRECY | _OF_THE_TABLE or slip_for(k, _MISTYPED)}
    if keys == ["hidden"] or _SECRET in flags:  # as a thief may be; or it is secret anyway
        hush = set()
    stops_healing = not _OF_HEALING.isdisjoint(keys)
    if not (hush or stops_healing):
        return
    left_out = {"", *hush, *(_BESIDE_SECRECY if hush else ())}
    left_out |= _OF_HEALING | _BEFORE_HEALING if stops_healing else set()
    bare = [word.text for word, key in zip(name, keys, strict=True) if key not in left_out]
    meant = (_NO_HEALING, stops_healing), (_SECRET, bool(hush))
    ending = [word for flag, is_meant in meant if is_meant or flag in flags for word in flag]
    raise Refused(
        f"Put that last: {quote(*before, *(bare or ['cursed']), *time, *ending)}. If it is only"
        f" the name, type {_with_quotes(before, name)}."
    )


def _with_quotes(before: Sequence[Word], name: Sequence[Word], after: Sequence[Word] = ()) -> str:
    return quote(*before, '"' + " ".join(word.text for word in name) + '"', *after)


def _check_is_a_condition(before: Sequence[Word], words: Sequence[Word]) -> None:
    keys = [word.key for word in words]
    if tokens.AND in keys or any(word.before_comma for word in words[:-1]):
        raise Refused("Give each condition a line of its own.")
    if LEVEL in keys or any(key in tokens.STATS for key in keys):
        raise Refused(
            "For that, type “ald drain str 2” or “ald level -1 hp -6”. If it is only a name, type"
            f" {_with_quotes(before, words)}."
        )
    if advice := _NO_CONDITION.get(" ".join(keys)):
        raise Refused(advice)


def _split_off_time(
    words: Sequence[Word], before: Sequence[Word]
) -> tuple[Sequence[Word], Amount | None, TimeUnit]:
    """Return the words before the time, and the time with its unit, which is None if not given."""
    at = next((n for n, word in enumerate(words) if any(map(str.isdecimal, word.text))), None)
    if at is None:
        if len(words) > 1 and _unit_in(words[-1:]):
            raise Refused(f"Give the time as a number, as in {quote('3', words[-1])}.")
        return words, None, TimeUnit.DAYS
    head = words[: at - 1] if at and words[at - 1].key == "for" else words[:at]
    unit = _unit_in(words[at + 1 :])
    if not head and not unit:
        return head, None, TimeUnit.DAYS
    if unit is None or words[at].sign or not words[at].is_amount:
        raise Refused(
            f"End with the time in turns, hours, days, weeks or days in bed, as in"
            f" {quote(*before, *head, '3 days')}."
        )
    return head, read_amount(words[at].text, limits.DURATION), unit


def _unit_in(words: Sequence[Word]) -> TimeUnit | None:
    return _UNITS.get(" ".join(word.key.removesuffix("s") for word in words))


def _drain(who: Sequence[Word], words: Sequence[Word], cause: str) -> GiveCondition:
    drain, rest = [], list(words)
    while (
        len(rest) > 1 and rest[0].key in tokens.STATS and rest[1].is_amount and rest[1].sign != "+"
    ):
        drain.append((Stat(rest[0].key), read_amount(rest[1].text, limits.DRAIN)))
        del rest[:2]
    example = quote(*who, DRAIN, "str 2 8 turns: shadow")
    if not drain:
        raise Refused(f"Type the stat, its points and any time and cause, as in {example}.")
    left_over, time, unit = _split_off_time(rest, [*who])
    if left_over or (rest and time is None):
        raise Refused(f"After the points comes only a time, or a colon and a cause: {example}.")
    return GiveCondition((), cause, time, unit, drain=tuple(drain))


def _level(who: Sequence[Word], words: Sequence[Word], cause: str) -> LevelChange:
    match words:
        case [levels, hp, amount] if (
            levels.sign and levels.text[1:].isdecimal() and hp.key == "hp" and amount.is_amount
        ):
            if amount.sign != levels.sign:
                mended = quote(*who, LEVEL, levels, hp, levels.sign + amount.text.lstrip("+-"))
                raise Refused(f"The hit points go the same way as the level: {mended}.")
            count = limits.LEVELS.parse(levels.text[1:])
            hit_points = read_amount(amount.text, limits.HP_GAINED)
            return LevelChange(-count if levels.sign == "-" else count, hit_points, cause)
    gain, loss = quote(*who, LEVEL, "+1 hp +1d8"), quote(*who, LEVEL, "-1 hp -6: wight")
    raise Refused(f"Give the change of level and of maximum hit points: {gain}, or {loss}.")
