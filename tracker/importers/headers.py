"""What a column holds, going by its whole header."""

import re
from enum import StrEnum

from tracker.engine.member_sheet import Field


class Mixed(StrEnum):
    """Columns that are not simply one field."""

    CLASS_AND_LEVEL = "class_and_level"
    HIT_POINTS = "hit_points"


Role = Field | Mixed

_HP = ("hp", "hit points", "health")
_SPELLINGS: dict[Role, tuple[str, ...]] = {
    Field.NAME: ("character", "character name", "char name", "pc", "pc name", "party member name"),
    Field.CLASS: ("character class",),
    Field.LEVEL: ("lvl", "lv", "character level"),
    Mixed.CLASS_AND_LEVEL: ("class level", "class and level", "class lvl", "level class"),
    Mixed.HIT_POINTS: (*_HP, "hp current max", "hp cur max"),
    Field.HP: tuple(
        f"{a} {b}"
        for hp in _HP
        for word in ("current", "curr", "cur", "now")
        for a, b in ((word, hp), (hp, word))
    ),
    Field.MAX_HP: tuple(
        f"{a} {b}"
        for hp in _HP
        for word in ("max", "maximum", "total")
        for a, b in ((word, hp), (hp, word))
    ),
    Field.STR: ("strength", "str score", "strength score"),
    Field.DEX: ("dexterity", "dex score", "dexterity score"),
    Field.CON: ("constitution", "con score", "constitution score"),
}


def _key(header: str) -> str:
    return re.sub(r"[\W_]+", "", header).casefold()


_ROLES: dict[str, Role] = {_key(field): field for field in Field}
_ROLES |= {"current": Field.HP, "max": Field.MAX_HP, "maximum": Field.MAX_HP}
_ROLES |= {_key(name): role for role, names in _SPELLINGS.items() for name in names}
# A sign marks a modifier or a change, as in "STR +/-" or "HP %", which is another thing.
_NOT_THE_VALUE = re.compile(r"[+±%]")


def role_of(header: str) -> Role | None:
    role = _ROLES.get(_key(header))
    return role if role is Mixed.CLASS_AND_LEVEL or not _NOT_THE_VALUE.search(header) else None
