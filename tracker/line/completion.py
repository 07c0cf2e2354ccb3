"""What the word being typed would become. It is only offered: Enter reads what was typed."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tracker.engine.bidi import without_isolates
from tracker.engine.errors import Refused
from tracker.engine.model.state import Member, State
from tracker.line import tokens
from tracker.line.names import Names
from tracker.line.tokens import Word, normalised, plain_signs, words_of

_FLAGS = (tokens.CRITICAL[0], *tokens.SAVED[:2], tokens.CANNOT_WOUND[0], tokens.WEAR, *tokens.STATS)


class Completion(NamedTuple):
    line: str  # with the word completed
    hint: str  # to show after what is typed


def complete(line: str, state: State) -> Completion | None:
    """Return the line with its last word completed, if just one name or keyword fits."""
    words = words_of(line)
    if not words or ":" in plain_signs(line) or not line[-1].isalpha():
        return None
    *before, last = words
    if last.key in tokens.KEYWORDS or last.is_amount:
        return None
    offers = list(_offers(before, last, Names(state)))
    if len(offers) != 1 or normalised(offers[0]) == last.key:
        return None
    [whole] = offers
    typed = next((n for n in range(len(whole)) if normalised(whole[:n]) == last.key), None)
    return Completion(f"{line[: last.start]}{whole} ", whole[typed:] if typed else f" → {whole}")


def _offers(before: Sequence[Word], last: Word, names: Names) -> list[str]:
    keywords: Sequence[str] = ()
    found = []
    try:
        named = names.targets(before[:-1] if before and before[-1].key == tokens.AND else before)
    except Refused:
        if before[-1].is_amount or before[-1].key in (*tokens.FLAGS, *tokens.SOURCES):
            is_magic = any(word.key in tokens.SOURCES for word in before)
            keywords = (tokens.WEAR, *tokens.STATS) if is_magic else _FLAGS
    else:
        keywords = (
            tokens.VERBS if before else (*tokens.VERBS, tokens.EVERYONE[0], tokens.RATIONS[0])
        )
        found = [_name_of(m, names) for m in names.matching([last.key]) if m.id not in named]
    # Letters that already name someone are read as that name, so no keyword is offered for them.
    return found or [keyword for keyword in keywords if keyword.startswith(last.key)]


def _name_of(member: Member, names: Names) -> str:
    """Return a member's name, or their number if the name would be read as something else."""
    label = without_isolates(member.label)
    with suppress(Refused):
        if ":" not in label and names.targets(words_of(label)) == {member.id: False}:
            return label
    return names.numbered(member) or label
