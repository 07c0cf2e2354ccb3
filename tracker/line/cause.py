"""Whatever is left of a line becomes its cause, so nothing that had a meaning may hide there."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tracker.engine.errors import Refused
from tracker.line import tokens
from tracker.line.names import Names
from tracker.line.slips import slip_for
from tracker.line.tokens import Word, quote, word_set

_ORDINAL = re.compile(r"\d+(st|nd|rd|th)")
_ARITHMETIC = re.compile(r".*[\d+*×/÷%=#].*|[-x]")
_SUM = re.compile(r"[+-] \d*d?\d+|[+-]\d*d?\d+$")  # but "+1 sword" may be a cause
_ONE_NUMBER = "Type one number, or one roll such as 2d6+1."
_EDGES = re.compile(r"^\W+|('s)?\W*$")
# These deny the flag before them, or leave it open: "save failed", "crit miss", "save vs poison".
_DENIALS = word_set(
    "against blew blown botch botched didn't fail failed failing fails failure flubbed fumble"
    " fumbled lost miss missed misses needed negate negated negates no none nope not unsaved"
    " versus vs without"
)
# The words of the next two are no keywords, but a GM who types one expects it to count.
_OF_HEALING = word_set(
    "cure cured cures gain gained gains heal healed healing heals recover recovered recovers"
    " regain regained regains regen regenerated regenerates restored"
)
_OF_THE_RULES = word_set(
    "cha charisma constitution crits critted dbl dexterity double doubled doubles each halve"
    " halved halves immune int intelligence less max minus more nonlethal pass passed plus quarter"
    " remaining resist resistance resistant resisted resists saving strength subdual succeeded"
    " success sv temp thrice times triple tripled twice undo vulnerable wis wisdom wound wounds"
)
_LITTLE_WORDS = word_set("a an as at by for from her his in is it its of on or the to up")
# Flags that are also everyday adjectives: "critical mass", "half orc".
_ADJECTIVES = ("critical", "half")
_MISTYPED = sorted(word for word in (*tokens.FLAGS, tokens.HEAL) if len(word) > 3)
_OF_TIME = word_set("day days hour hours minute minutes turn turns week weeks")


def check_cause(
    who: Sequence[Word], action: Sequence[Word], cause: Sequence[Word], names: Names, is_hit: bool
) -> None:
    """Refuse a cause with no colon before it if any of its words may mean something more."""
    if not cause:
        return
    before, keys = [*who, *action], [_EDGES.sub("", word.key) for word in cause]
    _check_no_save_is_denied(before, cause, keys)
    as_cause = _with_colon(before, cause)
    if action[-1].key in _ADJECTIVES:
        raise _may_be_part_of_the_cause(before, cause)
    if added := _SUM.match(" ".join(w.text for w in cause if w.key not in tokens.FLAGS)):
        raise Refused(f"The line does not add up {quote(action[-1], added[0])}. {_ONE_NUMBER}")
    for place, (word, key) in enumerate(zip(cause, keys, strict=True)):
        is_little = len(cause) > 1 and key in _LITTLE_WORDS
        problem = _counts(who, action, word, key) or _heals(key, keys, is_hit)
        problem = problem or _is_of_the_rules(before, word, key, is_hit)
        if key in _OF_TIME and (not who or len(cause) == 1) and not problem:
            problem = "That would be damage. To let time pass, type such as “4 turns” or “2 hours”."
        if not (problem or is_little):
            problem = _is_unfinished(key) if is_hit and not place else None
            problem = problem or _names(who, action, word, key, names)
        if problem:
            raise Refused(f"{problem} If it is only the cause, type {as_cause}.")


def check_stats_are_wounds(
    before: Sequence[Word], flags: Sequence[Word], cause: Sequence[Word]
) -> None:
    """Refuse a stat that may belong to the next word, as in "con artist" or "dex save".

    This is for a hit that is no critical, so that nothing says that a stat is due.
    """
    if cause and flags and flags[-1].key in tokens.STATS:
        raise _may_be_part_of_the_cause(before, cause)
    for stat, save in pairwise(flags):
        if stat.key in tokens.STATS and save.key in tokens.SAVED:
            plain = [word for word in before if word is not stat]
            as_wound = _with_colon([*plain, stat], cause) if cause else quote(*plain, stat)
            raise Refused(
                f"Is {quote(stat, save)} the saving throw? Type {quote(*plain, *cause)} if so, or"
                f" {as_wound} for a wound to {stat.key.upper()}."
            )


def _may_be_part_of_the_cause(before: Sequence[Word], cause: Sequence[Word]) -> Refused:
    as_word, as_flag = _with_colon(before[:-1], [before[-1], *cause]), _with_colon(before, cause)
    return Refused(f"Is {quote(before[-1])} part of the cause? Type {as_word} if so, or {as_flag}.")


def _check_no_save_is_denied(
    before: Sequence[Word], cause: Sequence[Word], keys: list[str]
) -> None:
    def denies(key: str) -> bool:
        return key in _DENIALS or bool(slip_for(key, ("fail", "failed")))

    if {*(word.key for word in before), *keys}.isdisjoint(tokens.SAVED) or not any(
        map(denies, keys)
    ):
        return
    if any(word.starred for word in before):
        raise Refused("A save that fails takes the whole damage. Put a * only on those who save.")
    rest = (word for word, key in zip(cause, keys, strict=True) if not denies(key))
    whole = [word for word in (*before, *rest) if word.key not in tokens.SAVED]
    raise Refused(f"A save that fails takes the whole damage: type {quote(*whole)}.")


def _counts(who: Sequence[Word], action: Sequence[Word], word: Word, key: str) -> str | None:
    if word.starred or re.fullmatch(r"#\d+", word.text) or key in tokens.EVERYONE:
        return f"Put {quote(word)} with the targets: {quote(*who, word, *action)}."
    if not _ARITHMETIC.fullmatch(word.key) or _ORDINAL.fullmatch(key):
        return None
    if not who and action[-1].text.isdecimal() and word.text.isdecimal():
        return f"A roster number starts with #: {quote(f'#{action[-1].text}', word)}."
    return f"{quote(word)} follows the number. {_ONE_NUMBER}"


def _heals(key: str, keys: Sequence[str], is_hit: bool) -> str | None:
    if is_hit and (key in _OF_HEALING or key == keys[-1] == "back"):
        return "To give hit points back, put a + before the number."
    if is_hit and key == keys[-1] == "left":
        return "The number is damage. To set what is left, edit the member."
    return None


def _is_of_the_rules(before: Sequence[Word], word: Word, key: str, is_hit: bool) -> str | None:
    if key in tokens.OF_SECRECY:
        return "The players see a cause at once. For a secret, leave it out and add a note."
    if key in tokens.RATIONS:
        return "To change the party's food, type “rations +20” or “rations -5”."

    if key in tokens.FLAGS and is_hit:
        return f"Put {quote(word)} before the cause: {quote(*before, word)}."
    if key in tokens.VERBS and key != tokens.HEAL:
        return f"To use {quote(word)}, put it straight after the name."
    if key in (tokens.AND, *tokens.FLAGS) or key in _DENIALS or key in _OF_THE_RULES:
        return f"{quote(word)} would change no number."
    if is_hit and (meant := slip_for(key, _MISTYPED)):
        return f"{quote(word)} looks like a slip for {quote(meant)}."
    return None


def _names(
    who: Sequence[Word], action: Sequence[Word], word: Word, key: str, names: Names
) -> str | None:
    for member in names.matching([word.key]) or names.matching([key]):
        return f"{quote(word)} names {member.label}. Names go first: {quote(*who, key, *action)}."
    return None


def _is_unfinished(key: str) -> str | None:
    whole = next((flag for flag in tokens.FLAGS if key and flag.startswith(key)), None)
    return whole and f"Type {quote(whole)} in full."


def _with_colon(before: Sequence[Word], cause: Sequence[Word]) -> str:
    return quote(*before[:-1], f"{before[-1].shown}:", *cause)
