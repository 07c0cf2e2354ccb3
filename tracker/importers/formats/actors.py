"""Characters in JSON: Wayworn's own summary, Foundry VTT actors and Shadowdarklings."""

from typing import Any

import msgspec

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.member_sheet import BASE_FIELD, Field
from tracker.importers.table import Row, Table, too_many

_OSE = ("ose", "ose-dev")
# Too long for an AC, and so named as left out. The figure in an actor's file is stale.
_WORKED_OUT = "worked out by Foundry from the armour"
_Values = dict[Field, object]


def json_table(source: str, text: str) -> Table:
    """Read JSON text into a table with a row for each character."""
    try:
        data = msgspec.json.decode(text)
    except RecursionError as error:
        raise Refused(f"{source} is nested too deeply to be a roster.") from error
    except msgspec.DecodeError as error:
        raise Refused(f"{source} is not valid JSON. Export the file again.") from error
    summarised = _at(data, "members")
    listed = next((each for each in (summarised, data) if isinstance(each, list)), [data])
    if len(listed) > limits.MOST_MEMBERS:
        raise too_many(source)
    if listed is summarised:
        characters = [{field: _at(member, field) for field in Field} for member in listed]
    else:
        characters = [_character(source, each) for each in listed]
    fields = [field for field in Field if any(field in each for each in characters)]
    table = Table(source, Row(1, fields), list(fields), verbatim=True)
    for number, values in enumerate(characters, 1):
        if odd := [field for field in values if isinstance(values[field], list | dict)]:
            raise Refused(f"{source}, row {number}: “{odd[0]}” is not a single value.")
        cells = [_cell(values.get(field)) for field in fields]
        table.rows.append(Row(number, cells))
    return table


def _cell(value: object) -> str:
    """Return a single value as the file spells it, with nothing for null."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _character(source: str, data: object) -> _Values:
    """Read one Shadowdarklings character or Old-School Essentials actor, and refuse others."""
    if isinstance(_at(data, "stats"), dict) and _at(data, "maxHitPoints") is not None:
        return _shadowdarkling(data)
    system = _at(data, "system") or _at(data, "data")
    if not isinstance(system, dict):
        raise Refused(
            f"{source} is not a Wayworn summary, a Foundry VTT actor or from Shadowdarklings."
        )
    named = _at(data, "_stats", "systemId") or _at(data, "flags", "exportSource", "system")
    if (named and named not in _OSE) or (not named and not isinstance(system.get("hp"), dict)):
        is_named = named and isinstance(named, str)
        which = f"the “{named}” system" if is_named else "a system that it does not name"
        raise Refused(
            f"{source} is from Foundry VTT for {which}, and Wayworn reads only Old-School"
            " Essentials actors. Put the party in a table (CSV, xlsx or pasted cells) instead."
        )
    if "hp" not in system:
        raise Refused(f"{source} is a Foundry VTT {_at(data, 'type') or 'file'}, not an actor.")
    return _ose_actor(data, system)


def _shadowdarkling(data: object) -> _Values:
    return {
        **{field: _at(data, field) for field in (Field.NAME, Field.CLASS, Field.LEVEL)},
        Field.MAX_HP: _at(data, "maxHitPoints"),
        Field.AC: _at(data, "armorClass"),
        **{field: _at(data, "stats", stat.name) for stat, field in BASE_FIELD.items()},
    }


def _ose_actor(data: object, system: object) -> _Values:
    values = {
        Field.NAME: _at(data, "name"),
        Field.CLASS: _at(system, "details", "class"),
        Field.LEVEL: _at(system, "details", "level"),
        Field.HP: _at(system, "hp", "value"),
        Field.MAX_HP: _at(system, "hp", "max"),
        Field.AC: _at(system, "ac") and _WORKED_OUT,
    }
    for stat, field in BASE_FIELD.items():
        score = _at(system, "scores", stat, "value")
        values[field] = None if _at(data, "type") == "monster" or score in (0, "0") else score
    return values


def _at(data: Any, *keys: str) -> Any:
    """Return the value at this path of keys in nested dictionaries, or None."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
