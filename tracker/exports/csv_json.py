"""The summary as data, which Wayworn can import again: JSON and CSV."""

import csv
import io

import msgspec

from tracker.engine.chronicle import WoundRecord
from tracker.engine.house_rules import Rules
from tracker.engine.member_sheet import Field, sheet_of
from tracker.engine.rules.time_to_heal import Lodging, fit_after
from tracker.exports.summary import Profile, Summary, scar_text
from tracker.text.chronicle import wound_line
from tracker.text.csv_guard import guarded
from tracker.text.spans import plain


def json_bytes(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"


def json_summary(summary: Summary) -> bytes:
    members = [_member(profile, summary.rules) for profile in summary.profiles]
    return json_bytes({"campaign": summary.campaign, "day": summary.day, "members": members})


def csv_summary(summary: Summary) -> bytes:
    with_notes = any(profile.note is not None for profile in summary.profiles)
    text = io.StringIO()
    table = csv.writer(text)
    header = [*Field, "day", "fit", "open_wounds", "scars"]
    table.writerow([*header, "gm_note"] if with_notes else header)
    for profile in summary.profiles:
        wounds = "; ".join(plain(wound_line(record)) for record in profile.wounds)
        scars = "; ".join(map(scar_text, profile.scars))
        cells = [*sheet_of(profile.member).values(), summary.day, profile.fit, wounds, scars]
        table.writerow(map(_cell, [*cells, profile.note] if with_notes else cells))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return guarded(value) if isinstance(value, str) else value


def _member(profile: Profile, rules: Rules) -> dict[str, object]:
    member = profile.member
    fit = {each.name.lower(): fit_after(member, each.value, rules)._asdict() for each in Lodging}
    return {
        **{field.value: value for field, value in sheet_of(member).items()},
        Field.CLASS.value: member.class_name or None,
        "wounds": [_wound(record) for record in profile.wounds],
        "scars": [_wound(record) for record in profile.scars],
        "days_until_fit": fit if member.alive else None,
        "epitaph": profile.epitaph or None,
        **({} if profile.note is None else {"gm_note": profile.note}),
    }


def _wound(record: WoundRecord) -> dict[str, object]:
    return {
        "day": record.wound.day,
        "stat": record.wound.stat,
        "points": record.wound.points,
        "points_open": record.open_points,
        "cause": record.wound.cause,
        "description": record.description,
        "healed_day": record.healed_day,
        "healed_by": record.healed_by,
    }
