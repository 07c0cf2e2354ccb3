"""Reads cells, as people write them, into a member's fields."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from tracker.engine.bidi import isolated, without_isolates
from tracker.engine.errors import Refused
from tracker.engine.model.member_sheet import (
    BASE_FIELD,
    LENGTHS,
    LOST_FIELD,
    RANGES,
    Field,
    Value,
    checked,
)
from tracker.engine.model.state import EXCEPTIONAL_SCORE, Status
from tracker.importers import status_words
from tracker.importers.class_level import class_and_level, split_title
from tracker.importers.headers import HIT_POINTS, SCORES, Mixed, Role
from tracker.text.vocabulary import FIELDS

Texts = dict[Field, str]

_NOTHING = re.compile(r"[-–—−]*|n/?a|none|null|\?+", re.IGNORECASE)
_WRAPPED = re.compile(r"\[([^\]]+)\]\([^)]*\)|\*\*(.+)\*\*")
_MONTH = r"(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"\d+([-/.])\d+\1\d+([ T].*)?|\d+[-/. ]+{_MONTH}([-/. ]+\d+)?|{_MONTH}[-/. ]+\d+(,? \d+)?",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?(?:st|nd|rd|th| ?hp)?", re.IGNORECASE)
_FRACTION = re.compile(
    r"(-?\d+) ?(?:/|(?:out )?of) ?(\d+)(?: ?hp)?(?: \((\d+) wear\))?", re.IGNORECASE
)
_EXCEPTIONAL = re.compile(rf"{EXCEPTIONAL_SCORE} ?(?:/ ?(\d{{2,3}})|\((\d{{2,3}})%?\))%?")
_MODIFIER = re.compile(r" ?([(\[] ?([+-] ?\d.*|0|no .*) ?[)\]]|/? ?\+\d+| -\d+)$")
_LEVELS = re.compile(r"\d{1,2}( ?/ ?\d{1,2})+")
_REST_OF_BRACKET = r"(?:[,;]( [^()]*))?\)"
_MOST_FIRST = re.compile(
    r"^(\d+) \((?:(?:currently|current|now|at):? (-?\d+)|(-?\d+) (?:left|remaining|now))"
    + _REST_OF_BRACKET,
    re.IGNORECASE,
)
_MOST_LAST = re.compile(
    r"^(-?\d+) \((?:max|maximum|(?:out )?of):? (\d+)" + _REST_OF_BRACKET, re.IGNORECASE
)
_ONLY_MOST = re.compile(r"([^/\d]*?) ?/ ?(\d+)")
_WITH_REMARK = re.compile(
    r"(-?\d++(?: ?(?:/|(?:out )?of) ?\d++)*+(?: ?\(\d+%?\))?+(?:st|nd|rd|th| ?hp\b)?+)"
    r"( ?[(\[*].*|(?:[,;:.]? | - | ?— ?)[^\W\d].*)",
    re.IGNORECASE,
)
# These make the number before them unclear: "9 or 10", "2 d6", "12 (15)", "4 (hurt) / 9".
_PART_OF_A_NUMBER = re.compile(
    r"(?i)^(?:(?:or|to|x|d) ?\d|hd\b|[a-z]{1,3} \d+$|[^\w+]*\d+(?: ?[/.,] ?\d+)?(?: ?hp)?\W*$)"
    r"|/ ?\d(?![^(]*\))"
)
_ANOTHER_FIGURE = re.compile(
    r"(?i)(?:\b(?:current(?:ly)?|now|down to|left|max|maximum|wounds?|taken|took|lost)|^hp\b.*)"
    r"\W+(?:(?:at|with|on|is|hp) )?\d++(?!d\d)"
    r"|\b\d+ (?:hp )?(?:left|remaining|now|current|max|wounds?|taken|lost|damage taken)\b"
    r"|^\W*\d+ (?:damage|dmg)\b"
)
_STRUCK = re.compile(r"~~(.*?)~~")
_ERROR = re.compile(r"#(?:N/A|[A-Z][A-Z/0]+[!?]|ERROR!?)|Err:\d+")
_FULL = ("full", "max")
NO_VALUE = "#FORMULA!"  # stands for a formula whose result the file does not hold
_TICKS = {
    **dict.fromkeys(("yes", "y", "true", "x", "1", "✓", "✔", "☑", "✅", "[x]", "alive"), True),
    **dict.fromkeys(("no", "n", "false", "0", "☐", "[ ]", "✗", "✘", "never", "not yet"), False),
}
_LOST_OF = {BASE_FIELD[stat]: lost for stat, lost in LOST_FIELD.items()}
_LONGEST_CELL = 500
_NUMBERS = {Field.LEVEL, Mixed.DAMAGE, *HIT_POINTS, *SCORES}


def struck(text: str) -> str:
    """Mark text as struck out, in the one way that all the file readers use."""
    return f"~~{text}~~" if text.strip() else text


def is_struck_name(cell: str) -> bool:
    """Return whether the name is struck out, with no other name written beside it."""
    rest = _STRUCK.sub("", cell).strip()
    return rest != cell.strip() and (not rest[:1].isalnum() or status_words.says_dead(rest))


def is_error(cell: str) -> bool:
    """Return whether the cell holds a spreadsheet's error, such as "#REF!"."""
    return bool(_ERROR.fullmatch(cell))


def is_clear_about_death(cell: str) -> bool:
    """Return whether a cell under a header such as "Dead?" or "Alive" has a clear meaning."""
    is_a_time = bool(re.match(r"(?i)(session |day )?\d", cell))
    is_blank = _NOTHING.fullmatch(cell) or _STRUCK.fullmatch(cell) or is_error(cell)
    return bool(is_blank or is_a_time or status_words.says_dead(cell)) or _tick(cell) is not None


def _tick(text: str) -> bool | None:
    """Return the yes or no that the text says, or None if it says neither."""
    return _TICKS.get(text.casefold().partition(" (")[0])


def gives_both(cell: str) -> bool:
    """Return whether the cell has both the current hit points and the maximum."""
    return bool(_FRACTION.fullmatch(cell))


def gives_another_figure(remark: str) -> bool:
    """Return whether a remark, such as "down to 3", may overrule the number beside it."""
    return bool(_ANOTHER_FIGURE.search(remark))


def _split_remark(role: Role, text: str) -> tuple[str, str]:
    """Split "13 (rolled twice)" into the number and the remark, if the number is clear."""
    found = _WITH_REMARK.fullmatch(text) if role in _NUMBERS else None
    if not found or _DATE.fullmatch(text) or _FRACTION.fullmatch(text):
        return text, ""
    remark = found[2].lstrip(" ,;:.-—")
    is_unclear = gives_another_figure(remark) or _PART_OF_A_NUMBER.search(remark)
    return (text, "") if is_unclear else (found[1], remark)


def unread_remarks(cells: Mapping[Role, str]) -> Iterator[tuple[Role, str]]:
    """Yield a line for each remark that is left out after a number, unless it is a modifier."""
    for role, cell in cells.items():
        number, remark = _split_remark(role, _tidy(role, cell[:_LONGEST_CELL], verbatim=False))
        is_read = status_words.says_dead(remark) or (role in SCORES and _MODIFIER.match(remark))
        if remark and not is_read and remark.casefold() != "level":
            yield role, f"“{isolated(remark[:40])}” after {number} is not read"


def texts_of(cells: Mapping[Role, str], verbatim: bool) -> Texts:
    """Return one row's text by field, with mixed columns taken apart. Nothing is checked yet."""
    if not verbatim and is_struck_name(name := cells.get(Field.NAME, "")):
        name = _STRUCK.sub(r"\1", re.sub(r"~~ *(?=\w[^~]*$)", "~~, ", name, count=1))
        cells = {role: cell.replace("~~", "") for role, cell in cells.items()} | {Field.NAME: name}
    tidy = {role: _tidy(role, cell[:_LONGEST_CELL], verbatim) for role, cell in cells.items()}
    if not verbatim:
        tidy = _with_death_as_status(tidy)
        tidy = {role: _split_remark(role, text)[0] for role, text in tidy.items()}
    texts = {role: text for role, text in tidy.items() if isinstance(role, Field)}
    if not verbatim:
        _fill_class_and_level(texts, tidy.get(Mixed.CLASS_AND_LEVEL, ""))
    if plain := tidy.get(Mixed.HIT_POINTS):
        field = Field.HP if Field.MAX_HP in cells else Field.MAX_HP
        texts[field] = texts.get(field) or plain
    if (damage := tidy.get(Mixed.DAMAGE, "")) not in ("", "0"):
        _subtract_damage(texts, damage)
    return texts


def _with_death_as_status(cells: Mapping[Role, str]) -> dict[Role, str]:
    """Return the cells with any mention of death, wherever it was written, moved to the status."""
    tidy, is_dead = {Field.NAME: "", **cells}, False
    for role in tidy.keys() & {Field.NAME, Field.CLASS, Mixed.CLASS_AND_LEVEL, *HIT_POINTS}:
        tidy[role], is_marked = status_words.without_death(tidy[role])
        if role in HIT_POINTS and status_words.says_dead(_split_remark(role, tidy[role])[0]):
            tidy[role], is_marked = "", True
        is_dead |= is_marked
    is_dead |= any(status_words.says_dead(_split_remark(*each)[1]) for each in tidy.items())
    dead, alive = (_STRUCK.sub("", tidy.get(role, "")) for role in (Mixed.DEAD, Mixed.ALIVE))
    is_dead |= _tick(alive) is False or status_words.says_dead(alive)
    is_dead |= bool(dead) and dead.casefold() != "alive" and _tick(dead) is not False
    if unclear := next(filter(is_error, (dead, alive)), ""):
        tidy[Field.STATUS] = unclear
    elif is_dead:
        tidy[Field.STATUS] = Status.DEAD
    return tidy


def _fill_class_and_level(texts: Texts, both: str) -> None:
    """Fill in the class and level from the cell for both, the class cell or the name."""
    if not (both or texts.get(Field.CLASS)):
        texts[Field.NAME], both = split_title(texts[Field.NAME])
    elif not (both or texts.get(Field.LEVEL) or is_error(texts[Field.CLASS])):
        both, texts[Field.CLASS] = texts[Field.CLASS], ""
    if both:
        class_name, level = (both, "") if is_error(both) else class_and_level(both)
        texts[Field.CLASS] = texts.get(Field.CLASS) or class_name
        texts[Field.LEVEL] = texts.get(Field.LEVEL) or level


def _subtract_damage(texts: Texts, damage: str) -> None:
    """Set the current hit points to the maximum less the damage.

    If the figures do not add up, the sum is left in words, so that it is reported as unreadable.
    """
    _split_fraction(texts, Field.MAX_HP)
    most, lost = (_WHOLE.fullmatch(text) for text in (texts.get(Field.MAX_HP, ""), damage))
    left = str(int(most[1]) - abs(int(lost[1]))) if most and lost else ""
    given = texts.get(Field.HP)
    agrees = left and given in (None, "", left)
    texts[Field.HP] = left if agrees else f"{given or texts.get(Field.MAX_HP)} less {damage}"


def settle_hit_points(texts: Texts) -> Texts:
    """Split "12/15" into current and maximum, and use a lone current figure as the maximum."""
    for field in (Field.MAX_HP, Field.HP):
        _split_fraction(texts, field)
    lone = texts.get(Field.HP, "")
    if not texts.get(Field.MAX_HP) and (_WHOLE.fullmatch(lone) or lone.casefold() in _FULL):
        texts[Field.MAX_HP] = lone  # a lone figure is both the current and the maximum
    return texts


def read(field: Field, text: str) -> dict[Field, Value]:
    """Return the values in one cell, or raise `Refused` if it cannot be read.

    A cell may give nothing, or more than its own field.
    """
    if not text or (field is Field.HP and text.casefold() in _FULL):
        return {}
    if text == NO_VALUE or (field in RANGES and text.startswith("=")):
        raise Refused(
            f"{FIELDS[field]} is a formula with no saved value. Open the file in a spreadsheet"
            " and save it again, or type the value."
        )
    if field in RANGES and _STRUCK.fullmatch(text):
        raise Refused(f"{FIELDS[field]} “{text.strip('~')}” is struck out, with none in its place.")
    if is_error(text):
        raise Refused(f"{FIELDS[field]} is the spreadsheet's error “{text}”, not a value.")
    if field is Field.MAX_HP and text.casefold() in _FULL:
        raise Refused(f"“{text}” needs a maximum, and none is given.")
    if field in _LOST_OF:
        return _score(field, _MODIFIER.sub("", text) or text)
    if field is Field.LEVEL and _LEVELS.fullmatch(text) and not _DATE.fullmatch(text):
        return {field: max(map(int, text.split("/")))}
    if field in RANGES:
        return {field: _number(field, text)}
    # Other tools use these headers for other things: a list of kit, "poisoned".
    if field in (Field.GEAR, Field.EATS):
        return {field: _TICKS[text.casefold()]} if text.casefold() in _TICKS else {}
    if field is Field.STATUS:
        return {field: status} if (status := status_words.status_in(text)) else {}
    return {field: checked(field, text.casefold() if field is Field.HEALS_FIRST else text)}


def assumptions(texts: Texts) -> Iterator[tuple[Field, str]]:
    """Yield each assumption made in reading these texts, with the field that it is about."""
    status = texts.get(Field.STATUS)
    if status and not (status_words.is_understood(status) or is_error(status)):
        yield Field.STATUS, f"the status “{isolated(status)}” is not known, and is read as alive"
    if _LEVELS.fullmatch(levels := texts.get(Field.LEVEL, "")):
        yield Field.LEVEL, f"of the levels {levels}, the highest is taken"
    found = _ONLY_MOST.fullmatch(texts.get(Field.HP) or texts.get(Field.MAX_HP, ""))
    if found and _is_blank(found[1]):
        yield Field.HP, f"no current hit points are given, only the maximum of {found[2]}"
    if _WHOLE.fullmatch(hp := texts.get(Field.HP, "")) and not texts.get(Field.MAX_HP):
        yield Field.HP, f"no maximum is given, so the current {hp} hit points stand for it"


def _tidy(role: Role, cell: str, verbatim: bool) -> str:
    """Return the cell without stray spaces, markup, struck-out text or signs for "nothing"."""
    text = cell.strip()
    if not verbatim:
        text = " ".join(
            unicodedata.normalize("NFC", without_isolates(text)).replace("\u200b", "").split()
        )
        if match := _WRAPPED.fullmatch(text):
            text = match[1] or match[2]
        text = _STRUCK.sub("", text).strip() or text  # if all is struck out, keep it to report
    if role is Field.NAME or (role in LENGTHS and verbatim):
        return text
    if _NOTHING.fullmatch(text) and not (role in HIT_POINTS and "?" in text):
        return ""
    if role in (*LENGTHS, Mixed.CLASS_AND_LEVEL):
        return text
    text = re.sub("[−–]", "-", " ".join(text.lstrip("'").split()))
    if role in HIT_POINTS:
        return _MOST_FIRST.sub(r"\2\3/\1\4", _MOST_LAST.sub(r"\1/\2\3", text))
    return text


def _split_fraction(texts: Texts, field: Field) -> None:
    """Split a "12/15" in this field into the current and maximum hit points.

    If it disagrees with the other column it stays whole, and so is reported.
    """
    text = texts.get(field, "")
    if not _DATE.fullmatch(text) and (
        match := _FRACTION.fullmatch(text) or _ONLY_MOST.fullmatch(text)
    ):
        parts = {Field.HP: match[1], Field.MAX_HP: match[2]}
        if _is_blank(match[1]):
            parts[Field.HP] = "" if field is Field.HP else texts.get(Field.HP, "")
        if all(other is field or texts.get(other) in (None, "", parts[other]) for other in parts):
            texts.update(parts)
            if match.lastindex == 3:
                texts[Field.WEAR] = match[3]


def _is_blank(text: str) -> bool:
    return not text.strip("-—_. ")


def _score(field: Field, text: str) -> dict[Field, Value]:
    """Read an ability score such as "12", "18/76" or "9/12", and refuse a modifier."""
    if re.fullmatch(r"[+-] ?\d+|0", text):
        raise Refused(f"{field.name} “{text}” looks like a modifier, not a score.")
    if field is Field.STR and (match := _EXCEPTIONAL.fullmatch(text)):
        percentile = checked(Field.PERCENTILE, int(match[1] or match[2]) or 100)
        return {field: EXCEPTIONAL_SCORE, Field.PERCENTILE: percentile}
    if (match := _FRACTION.fullmatch(text)) and 0 <= int(match[1]) <= int(match[2]):
        base = _number(field, match[2])
        return {field: base, _LOST_OF[field]: base - int(match[1])}
    return {field: _number(field, text)}


def _number(field: Field, text: str) -> int:
    """Read a whole number, and refuse a date or anything outside the field's range."""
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
