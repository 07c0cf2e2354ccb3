"""A member as the GM edits them: named fields, each with its limit."""

from collections.abc import Mapping
from enum import StrEnum

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.state import Member, Stat, Status


class Field(StrEnum):
    """Something about a member that the GM can edit.

    Edits apply in this order. The values are also the keys of a JSON summary.
    """

    NAME = "name"
    CLASS = "class"
    LEVEL = "level"
    MAX_HP = "max_hp"
    HP = "hp"
    WEAR = "wear"
    STR = "str"
    PERCENTILE = "str_percentile"
    DEX = "dex"
    CON = "con"
    STR_LOST = "str_lost"
    DEX_LOST = "dex_lost"
    CON_LOST = "con_lost"
    GEAR = "gear"
    HEALS_FIRST = "heals_first"
    DAYS_OUT = "days_out"
    MENDING = "mending"
    STATUS = "status"
    AWAY_REASON = "away_reason"
    EATS = "eats"
    AC = "ac"
    PLAYER = "player"


Value = str | int | bool | None
Sheet = Mapping[Field, Value]

BASE_FIELD = {Stat.STR: Field.STR, Stat.DEX: Field.DEX, Stat.CON: Field.CON}
LOST_FIELD = {Stat.STR: Field.STR_LOST, Stat.DEX: Field.DEX_LOST, Stat.CON: Field.CON_LOST}
MAY_BE_BLANK = frozenset({Field.LEVEL, Field.PERCENTILE, *BASE_FIELD.values()})
LENGTHS = {
    Field.NAME: limits.NAME,
    Field.CLASS: limits.CLASS,
    Field.AWAY_REASON: limits.AWAY_REASON,
    Field.AC: limits.ARMOUR_CLASS,
    Field.PLAYER: limits.PLAYER,
}
RANGES = {
    Field.LEVEL: limits.LEVEL,
    Field.MAX_HP: limits.MAX_HP,
    Field.HP: limits.HP,
    Field.WEAR: limits.WEAR,
    Field.PERCENTILE: limits.PERCENTILE,
    Field.DAYS_OUT: limits.DAYS_OUT,
    Field.MENDING: limits.MENDING,
    **{field: limits.SCORE._replace(label=stat.name) for stat, field in BASE_FIELD.items()},
    **dict.fromkeys(LOST_FIELD.values(), limits.POINTS_LOST),
}
CHOICES: dict[Field, type[StrEnum]] = {Field.STATUS: Status, Field.HEALS_FIRST: Stat}
ATTRIBUTES = {
    **{field: field.value for field in Field if field not in LOST_FIELD.values()},
    Field.CLASS: "class_name",
    Field.STR: "strength",
    Field.PERCENTILE: "percentile",
    Field.DEX: "dexterity",
    Field.CON: "constitution",
}
_BUILD = (
    *(Field.NAME, Field.CLASS, Field.LEVEL, Field.MAX_HP),
    *(Field.STR, Field.PERCENTILE, Field.DEX, Field.CON, Field.GEAR, Field.HEALS_FIRST),
    *(Field.EATS, Field.AC, Field.PLAYER),
)


def sheet_of(member: Member) -> dict[Field, Value]:
    values = {field: getattr(member, name) for field, name in ATTRIBUTES.items()}
    values |= {field: member.lost(stat) for stat, field in LOST_FIELD.items()}
    return {field: values[field] for field in Field}


def sheet_for_a_copy(member: Member) -> dict[Field, Value]:
    """Return the sheet for a duplicate: the same build, but no hurts or history."""
    return {field: value for field, value in sheet_of(member).items() if field in _BUILD}


def checked(field: Field, value: Value) -> Value:
    """Return the value as a member would hold it. Raises `Refused` past the field's limit."""
    if field in LENGTHS:
        return LENGTHS[field].check(value)
    if field in RANGES:
        return None if value is None and field in MAY_BE_BLANK else RANGES[field].check(value)
    if field in CHOICES:
        try:
            return CHOICES[field](str(value))
        except ValueError:
            known = ", ".join(choice.replace("_", " ") for choice in CHOICES[field])
            raise Refused(f"“{value}” is not one of: {known}.") from None
    return bool(value)
