"""Fitting a cause that the GM typed, such as "ogre's club", into a sentence."""

import re

from tracker.engine.bidi import isolated


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MOST_WORDS = 5
_WORD = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*['’]?")
# With any of these a cause is a remark, such as "fell off a cliff", and not the name of a thing.
_OF_A_REMARK = _words(
    "after again against and are at ate bit bitten but by caught down drank fell for from got"
    " had has he hit hits i in into is it not off on onto or out over she struck they threw"
    " through to took under up was were when while with you"
)
_NEED_NO_ARTICLE = _words(
    "a an another cure eight five four her his its lay many more nine one own raise seven"
    " several six some ten that the their this three two"
)
_AILMENTS = _words(
    "age bleeding cholera cold dehydration disease drowning dysentery exhaustion exposure"
    " fatigue fever fright frostbite gangrene heat heatstroke hunger hypothermia infection"
    " injuries plague poison poisoning rot shock sickness starvation suffocation sunstroke"
    " thirst venom wounds"
)
_AILMENT_ENDINGS = "osy", "osis", "itis", "pox", "aria", "emia", "onia"
_THINGS_IN_ING = "fling", "geling", "viking", "spring"
_UNCOUNTED = _words(
    "acid ale beer blindness blood breath cavalry cloudkill damage darkness debris dragonfire"
    " drain dust falling fear fire folk food frost gas hail healing hellfire ice infantry lava"
    " lice lightning lycanthropy madness magic meat men mice mold mould oil paralysis people"
    " petrification pressure quicksand rubble sand slime smoke sorcery steam teeth torture"
    " undead vermin water weather wine"
)
_SINGULAR_ENDINGS = "ss", "us", "is", "cyclops"
_TAKES_AN = re.compile(r"(?!uni|eu|use|one)[aeiou]|hour|heir")


def as_noun(cause: str) -> str:
    """Return a cause as the name of a thing, with any article that it needs: "an ogre's club".

    It is blank if the cause is not plainly such a name. A capital marks a proper name.
    """
    words = _without_lead(cause)
    keys = [word.casefold() for word in words]
    if not 0 < len(words) <= _MOST_WORDS or not all(map(_WORD.fullmatch, words)):
        return ""
    is_past_tense = len(keys[-1]) > 4 and keys[-1].endswith("ed") and not keys[-1].endswith("eed")
    if is_past_tense or _OF_A_REMARK.intersection(keys):
        return ""
    article = ("an " if _TAKES_AN.match(keys[0]) else "a ") if _needs_an_article(words) else ""
    return article + isolated(" ".join(words))


def is_ailment(cause: str) -> bool:
    """Return whether one dies *of* this cause, as of venom, instead of being killed by it."""
    return bool(as_noun(cause)) and _names_an_ailment(_head(_without_lead(cause)))


def unnumbered(cause: str) -> str:
    """Take the GM's own count off a cause, as in "goblin 2" or "wolf x2"."""
    return re.sub(r"(?<=[a-z]) [x×#]?\d{1,2}$", "", cause)


def _without_lead(cause: str) -> list[str]:
    words = unnumbered(cause).split()
    return words[1:] if words and words[0].casefold() in ("by", "from", "of") else words


def _head(words: list[str]) -> str:
    """Return the word that an article would belong to: the owner, or else the thing itself."""
    keys = [word.casefold().replace("’", "'") for word in words]
    keys = keys[: keys.index("of", 1)] if "of" in keys[1:] else keys
    return next((key.removesuffix("'s").rstrip("'") for key in keys if "'" in key), keys[-1])


def _names_an_ailment(word: str) -> bool:
    return word in _AILMENTS or word.endswith(_AILMENT_ENDINGS)


def _needs_an_article(words: list[str]) -> bool:
    head, first = _head(words), words[0]
    is_plural = head.endswith(("s", "smen", "ardmen")) and not head.endswith(_SINGULAR_ENDINGS)
    is_common = "a" <= first[0] <= "z" and first not in _NEED_NO_ARTICLE
    is_an_action = len(head) > 5 and head.endswith("ing") and not head.endswith(_THINGS_IN_ING)
    is_uncounted = head in _UNCOUNTED or is_an_action or _names_an_ailment(head)
    return is_common and not (is_plural or is_uncounted)
