"""Finds labels and their values in a line of text. An ordinary sentence gives none."""

import re
from typing import NamedTuple

from tracker.importers import class_level, status_words
from tracker.importers.class_level import is_class_and_level, is_name_like, split_title
from tracker.importers.headers import HIT_POINTS, INITIALS, SCORES, is_label, key_of, role_of

LONGEST_LINE = 2_000
# The separators in a line, outside brackets: "AC 4; hp 9, Str 12. Dex 9 | Con 10".
_BETWEEN = re.compile(r"(?:[;|·•\t]|[,.](?= |$)|,(?=[^\W\d])| {2,}(?=[^\W\d]))(?![^(]*\))")
# "12", "4/9", "4 of 9", "1d6", "15 (+1 to hit)" or "15 +1".
_VALUE = r"[-+−]?\d[^\s:]*(?: ?/ ?\d+| of \d+| d\d+)?(?: ?\([^()]*\)| ?\[[^][]*\])?(?: [-+−]\d\b)?"
_LABEL_FIRST = re.compile(rf" *(?:/ )?(#?[^\W\d][^\d:=(]{{0,24}}?0?)(?: *[:=]+ *| *)({_VALUE}) *")
_LABEL_LAST = re.compile(r" *(-?\d+(?: ?/ ?\d+)?) ?(hp|hit points) *", re.IGNORECASE)
_WITH_COLON = re.compile(r"([^:=]{1,40}?) *(?::+|=| [-–—] ) *(.+)")
_AFTER_A_TITLE = re.compile(r"(?::| -+| ?[–—]|[,;.)]) *")
_INLINE_FIELD = re.compile(r"[\[(]([\w ]+::[^\])]*)[\])]")  # Obsidian's "[hp:: 7]"
_FIGURES = re.compile(
    r"(?i)\b(hp|hit points|hits|str|dex|con|a?ac|armou?r class)\b\W{0,3}\d|\d ?(hp|hit points)\b"
)

Pairs = list[tuple[str, str]]


class StatLine(NamedTuple):
    title: str  # what stands before the labels, if anything does
    pairs: Pairs
    rest: list[str]  # the parts that have no label


def has_figures(text: str) -> bool:
    """Return whether the text gives a number for hit points, a score or AC, even in a sentence."""
    return bool(_FIGURES.search(text))


def is_name_and_class(text: str) -> bool:
    """Return whether a line is a name with a class, such as "Ada, Thief 2", and no more."""
    name, class_and_level = split_title(text)
    if ":" in text.rstrip(":") or has_figures(text) or is_label(name) or is_class_and_level(text):
        return False
    return bool(class_and_level) and is_name_like(text)


def read_line(text: str) -> StatLine | None:
    """Return a line's labels and any name before them, or None if it has no labels."""
    if len(text) > LONGEST_LINE:
        return None
    text = _INLINE_FIELD.sub(r"\1;", text)
    if found := _labelled("", text):
        return found
    gaps = _AFTER_A_TITLE.finditer(text[:100])
    splits = [(text[: gap.end()].rstrip(":—–-,;. "), text[gap.end() :]) for gap in gaps]
    title, _, inside = text.partition(" (")
    for name, rest in (*splits, (title, inside.rstrip(".").removesuffix(")"))):
        if is_name_like(name) and (found := _labelled(name, rest.lstrip(":—–- "))):
            return found
    other = _WITH_COLON.fullmatch(text)
    return StatLine("", [(other[1], other[2])], []) if other else None


def _labelled(title: str, text: str) -> StatLine | None:
    """Read the text as a line of labels, or return None if it is not one.

    It must start with a label or follow a class, and enough of its parts must have a label.
    """
    pieces = [text] if is_class_and_level(text) else _BETWEEN.split(text)
    parts = [part.strip() for part in pieces if part.strip()]
    read = [_in_part(part) for part in parts]
    pairs = [pair for found, _ in read for pair in found]
    leads = bool(pairs) and bool(read[0][0] or split_title(title)[1])
    if not leads or (title and not any(value[:1].isdigit() for _, value in pairs)):
        return None
    is_headed = (role_of(pairs[0][0]) or split_title(title)[1]) and (
        title or ":" in parts[0] or parts[0][:1].isupper()
    )
    if not (is_headed or len(pairs) >= 3 or 2 * sum(bool(found) for found, _ in read) > len(read)):
        return None
    # Before the scores, "C3" is a cleric and "D 1-8" is damage.
    keys = [key_of(label) for label, _ in pairs]
    first = keys.index("s") if "s" in keys else len(keys)
    kept = [pair for n, pair in enumerate(pairs) if n >= first or keys[n] not in INITIALS]
    return StatLine(title, kept, [rest for _, rest in read if rest])


def _in_part(part: str) -> tuple[Pairs, str]:
    """Return the labels and values in one part of a line, and the text left over.

    It reads such forms as "STR 16 DEX 9", "18 hp", "Class: Fighter", "level 2 thief" and "dead".
    """
    if is_class_and_level(part):
        return [("Class and level", class_level.without_race(part))], ""
    pairs, place = [], 0
    while place < len(part):
        if (found := _LABEL_FIRST.match(part, place)) and is_label(found[1]):
            pairs.append((found[1].strip(), found[2]))
        elif found := _LABEL_LAST.match(part, place):
            pairs.append((found[2], found[1]))
        else:
            break
        place = found.end()
    whole, rest = _WITH_COLON.fullmatch(part), part[place:]
    is_a_remark = rest.startswith(("(", "[", "- ", "–", "—")) and not has_figures(rest)
    if is_a_remark and pairs and role_of(pairs[-1][0]) in HIT_POINTS | SCORES:
        return [*pairs[:-1], (pairs[-1][0], f"{pairs[-1][1]} {rest}")], ""
    if not rest or (len(pairs) > 1 and not whole) or (is_a_remark and has_figures(part[:place])):
        return pairs, rest
    if whole and is_label(whole[1]):
        return _with_colons(part) if part.count(":") > 1 else [(whole[1], whole[2])], ""
    is_a_death = len(part) < 60 and status_words.says_dead(part) and not whole
    return ([("Status", part)], "") if is_a_death else ([], part)


def _with_colons(part: str) -> Pairs:
    """Split text such as "Class: Fighter Level: 3", where only the next label ends a value."""
    label, *pieces = re.split(r":+ *", part)
    pairs, value = [], ""
    for piece in pieces[:-1]:
        words = piece.split()
        size = next((n for n in (2, 1) if len(words) > n and is_label(" ".join(words[-n:]))), 0)
        if size:
            pairs.append((label, value + " ".join(words[:-size])))
            label, value = " ".join(words[-size:]), ""
        else:
            value += f"{piece}: "
    return [*pairs, (label, value + pieces[-1])]
