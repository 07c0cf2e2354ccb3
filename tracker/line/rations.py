"""A change to the party's food, as it is typed: `+20`, `20` or `+1d6 forage`."""

import re

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import ChangeRations, Throw
from tracker.line.tokens import is_dice, plain_signs, quote, read_amount, word_set, words_of

_CHANGE = re.compile(
    r"\s*([+-]?)(\d*d\d+(?:\s*[+-]\s*\d+)?|\d+(?:,\d{3})*)(?=[\s:]|$)\s*(:?)", re.IGNORECASE
)
# After the number, each of these would make a GM expect it to be multiplied or divided.
_OF_AMOUNTS = word_set(
    "apiece day days double doubled dozen each every everyone half halved head hundred k left less"
    " month months more per plus minus thousand times twice week weeks wk wks x"
)
_ARITHMETIC = re.compile(r"[\d+*×/÷%=]|^-$")


def read_rations(text: str) -> ChangeRations:
    """Read a number or dice, with a sign if it is a change, and any cause that follows."""
    found = _CHANGE.match(plain_signs(text))
    if found is None:
        raise Refused(
            "Type “rations +20”, “rations -5” or “rations +1d6 forage” to change the party's food,"
            " or “rations 20” to set it."
        )
    sign, number, colon = found.groups()
    cause = " ".join(text[found.end() :].split())
    if not sign and (is_dice(number) or (cause and not colon)):
        more, less = (quote("rations", f"{each}{number}", cause) for each in "+-")
        raise Refused(f"Is that food gained or lost? Type {more} or {less}.")
    for word in [] if colon else words_of(cause):
        if _OF_AMOUNTS & set(re.findall(r"\w+", word.key)) or _ARITHMETIC.search(word.key):
            raise Refused(
                f"{quote(word)} would change no number: type the rations for the whole party. If it"
                f" is only the cause, type {quote('rations', f'{sign}{number}:', cause)}."
            )
    amount = read_amount(number.replace(",", ""), limits.RATIONS)
    if isinstance(amount, Throw):
        return ChangeRations(amount, bool(sign), cause, is_loss=sign == "-")
    return ChangeRations(-amount if sign == "-" else amount, bool(sign), cause)
