"""Campaigns saved by released versions, and all that they held. Never save or record them again."""

import json
from pathlib import Path

import msgspec

from tests.helpers import entries

_FOLDER = Path(__file__).parent.parent / "fixtures"
FIXTURE = _FOLDER / "format-1.wayworn"  # every kind of command and event
CORRECTED = _FOLDER / "format-1-corrected.wayworn"  # corrections, done and undone
FORMAT_2 = _FOLDER / "format-2.wayworn"  # all of these, as version 2.0 saved them
FORMAT_3 = _FOLDER / "format-3.wayworn"  # every kind of command and event in version 3.0
FORMAT_3_EARLY = _FOLDER / "format-3-early.wayworn"  # what format 3 first added
FORMAT_3_RULES = _FOLDER / "format-3-rules.wayworn"  # play under the rules that version 4.0 changed
FORMAT_4 = _FOLDER / "format-4.wayworn"  # every kind of command and event in version 4.0


def record_of(fixture):
    return json.loads(fixture.with_suffix(".json").read_bytes())


def as_recorded(found, record):
    """Both, without what may differ: fields added since, a hit's ids and Mountains' chance."""
    if isinstance(found, dict) and isinstance(record, dict):
        if "runs" in record:  # a trip's days may be grouped otherwise
            found, record = (
                each | {"runs": [day for count, day in each["runs"] for _ in range(count)]}
                for each in (found, record)
            )
        if record.get("type") == "LevelUp":  # which now says by how many levels, not to which
            record = {key: value for key, value in record.items() if key != "level"}
        pairs = {key: as_recorded(found.get(key), value) for key, value in record.items()}
        if record.get("name") == "Mountains":
            pairs.pop("lost", None)
        for key in ("id", "wound"):
            if isinstance(record.get(key), str):
                pairs[key] = [each.partition(".")[0] for each in pairs[key]]
        return [{key: pair[side] for key, pair in pairs.items()} for side in (0, 1)]
    if isinstance(found, list) and isinstance(record, list) and len(found) == len(record):
        pairs = list(map(as_recorded, found, record))
        return [[pair[side] for pair in pairs] for side in (0, 1)]
    return found, record


def spelled_out(value):
    """As plain data, with every field whether or not it is at its default."""
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.fields(value)
        found = {field.encode_name: spelled_out(getattr(value, field.name)) for field in fields}
        tag = value.__struct_config__.tag
        return {"type": tag, **found} if tag else found
    if isinstance(value, dict):
        return {str(key): spelled_out(each) for key, each in value.items()}
    return [spelled_out(each) for each in value] if isinstance(value, list | tuple) else value


def contents(campaign):
    """All that can be read from a campaign: as it opens, and at each step of redo and undo."""
    found = {
        "documents": [campaign.name, campaign.land, campaign.routes],
        "calendar": campaign.calendar,
        "recap edits": {e.original: e.text for e in campaign.recap_edits.edits if e.original},
        "evenings": campaign.journal.evenings(),
        "entries": [entry for _, entry in campaign.journal.read(0, campaign.journal.end)],
        "steps": [_view(campaign, "opened")],
    }
    for move in (campaign.redo, campaign.undo):
        while change := move():
            found["steps"].append(_view(campaign, change.label.text))
    return spelled_out(found)


def _view(campaign, label):
    state = campaign.state
    chronicles = [campaign.journal.chronicle(member.id) for member in state.members]
    return {
        "label": label,
        "choices": campaign.choices,
        "state": state,
        "journal": [entry.command.__struct_config__.tag for entry in entries(campaign)],
        "kept dice": [campaign.kept_dice.on(state.day + ahead) for ahead in range(3)],
        "chronicles": [[list(c.wounds.values()), c.epitaph, c.private_note] for c in chronicles],
    }
