"""Cells as people write them, read into a member's fields."""

import re
import unicodedata
from collections.abc import Mapping

from tracker.engine.bidi import without_isolates
from tracker.engine.errors import Refused
from tracker.engine.member_sheet import (
    BASE_FIELD,
    LENGTHS,
    LOST_FIELD,
    RANGES,
    Field,
    Value,
    checked,
)
from tracker.engine.state import EXCEPTIONAL_SCORE, Status
from tracker.importers.headers import Mixed, Role

Texts = dict[Field, str]

_NOTHING = re.compile(r"[-–—−]*|n/?a|none|null|\?+", re.IGNORECASE)
_WRAPPED = re.compile(r"\[([^\]]+)\]\([^)]*\)|\*\*(.+)\*\*")
_MONTH = r"(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"\d+([-/.])\d+\1\d+([ T].*)?|\d+[-/. ]+{_MONTH}([-/. ]+\d+)?|{_MONTH}[-/. ]+\d+(,? \d+)?",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?(?:st|nd|rd|th| ?hp)?", re.IGNORECASE)
_FRACTION = re.compile(r"(-?\d+) ?(?:/|of) ?(\d+)(?: ?hp)?(?: \((\d+) wear\))?", re.IGNORECASE)
_EXCEPTIONAL = re.compile(rf"{EXCEPTIONAL_SCORE} ?(?:/ ?(\d{{2,3}})|\((\d{{2,3}})%?\))%?")
_MODIFIER = re.compile(r" ?(\( ?([+-] ?\d+|0) ?\)|/? ?\+\d+| -\d+)$")
_LEVEL_LAST = re.compile(
    r"(.*?)[\s,/(:-]*(?:\b(?:level|lvl|lv)\.? ?)?(\d[\d/]*)(?:st|nd|rd|th)?\)?", re.I
)
_LEVEL_FIRST = re.compile(
    r"(?:(?:level|lvl|lv)\.? ?)?(\d+)(?:st|nd|rd|th)?(?:[ -]level)?[\s,/-]+(\D+)", re.I
)
_TICKS = {
    **dict.fromkeys(("yes", "y", "true", "x", "1"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}
_STATUSES = {status.replace("_", " "): status for status in Status}
_STATUSES |= dict.fromkeys(("deceased", "died", "killed", "slain"), Status.DEAD)
_LOST_OF = {BASE_FIELD[stat]: lost for stat, lost in LOST_FIELD.items()}
_LONGEST_CELL = 500


def texts_of(cells: Mapping[Role, str], verbatim: bool) -> Texts:
    """One row by field, with the mixed columns taken apart. Nothing is judged yet."""
    tidy = {role: _tidy(role, cell[:_LONGEST_CELL], verbatim) for role, cell in cells.items()}
    texts = {role: text for role, text in tidy.items() if isinstance(role, Field)}
    if both := tidy.get(Mixed.CLASS_AND_LEVEL):
        calling, level = both, ""
        if match := _LEVEL_LAST.fullmatch(both):
            calling, level = match.groups()
            if any(map(str.isdigit, calling)):  # two classes with a level each: the GM must choose
                level = both
        elif match := _LEVEL_FIRST.fullmatch(both):
            level, calling = match.groups()
        texts[Field.CLASS] = texts.get(Field.CLASS) or calling
        texts[Field.LEVEL] = texts.get(Field.LEVEL) or level
    if plain := tidy.get(Mixed.HIT_POINTS):
        field = Field.HP if Field.MAX_HP in cells else Field.MAX_HP
        texts[field] = texts.get(field) or plain
    return settle_hit_points(texts)


def settle_hit_points(texts: Texts) -> Texts:
    for field in (Field.MAX_HP, Field.HP):
        _split_fraction(texts, field)
    if not texts.get(Field.MAX_HP) and _WHOLE.fullmatch(texts.get(Field.HP, "")):
        texts[Field.MAX_HP] = texts[Field.HP]  # a lone figure is both
    return texts


def read(field: Field, text: str) -> dict[Field, Value]:
    """What one cell says, which may be nothing, or more than its own field."""
    if not text or (field is Field.HP and text.casefold() in ("full", "max")):
        return {}
    if field in _LOST_OF:
        return _score(field, _MODIFIER.sub("", text))
    if field in RANGES:
        return {field: _number(field, text)}
    # Other tools use these headers for other things: a list of kit, "poisoned".
    if field in (Field.GEAR, Field.EATS):
        return {field: _TICKS[text.casefold()]} if text.casefold() in _TICKS else {}
    if field is Field.STATUS:
        said = re.sub(r"[\W_]+", " ", text.casefold()).removeprefix("laid out ")
        return next(({field: s} for words, s in _STATUSES.items() if said.startswith(words)), {})
    return {field: checked(field, text.casefold() if field is Field.HEALS_FIRST else text)}


def _tidy(role: Role, cell: str, verbatim: bool) -> str:
    text = cell.strip()
    if not verbatim:
        text = " ".join(
            unicodedata.normalize("NFC", without_isolates(text)).replace("\u200b", "").split()
        )
        if match := _WRAPPED.fullmatch(text):
            text = match[1] or match[2]
    if role is Field.NAME or (role in LENGTHS and verbatim):
        return text
    if _NOTHING.fullmatch(text):
        return ""
    if role in (*LENGTHS, Mixed.CLASS_AND_LEVEL):
        return text
    return re.sub("[−–]", "-", " ".join(text.lstrip("'").split()))


def _split_fraction(texts: Texts, field: Field) -> None:
    """Where "12/15" disagrees with the other column it stays whole, and is reported."""
    if match := _FRACTION.fullmatch(texts.get(field, "")):
        parts = {Field.HP: match[1], Field.MAX_HP: match[2]}
        if all(other is field or texts.get(other) in (None, "", parts[other]) for other in parts):
            texts.update(parts)
            if match[3]:
                texts[Field.WEAR] = match[3]


def _score(field: Field, text: str) -> dict[Field, Value]:
    if field is Field.STR and (match := _EXCEPTIONAL.fullmatch(text)):
        percentile = checked(Field.PERCENTILE, int(match[1] or match[2]) or 100)
        return {field: EXCEPTIONAL_SCORE, Field.PERCENTILE: percentile}
    if (match := _FRACTION.fullmatch(text)) and 0 <= int(match[1]) <= int(match[2]):
        base = _number(field, match[2])
        return {field: base, _LOST_OF[field]: base - int(match[1])}
    return {field: _number(field, text)}


def _number(field: Field, text: str) -> int:
    if _DATE.fullmatch(text):
        raise Refused(
            f"“{text}” is a date. A spreadsheet may have made it from something like 9/12;"
            " type the value again."
        )
    match = _WHOLE.fullmatch(text)
    try:
        return RANGES[field].check(int(match[1]) if match else None)
    except Refused as refusal:
        raise Refused(f"“{text}” cannot be used. {refusal}") from None
