"""The summary as data, which Wayworn can import again: JSON and CSV."""

import csv
import io

import msgspec

from tracker.engine.bidi import without_isolates
from tracker.engine.chronicle import WoundRecord
from tracker.engine.house_rules import Rules
from tracker.engine.member_sheet import Field, sheet_of
from tracker.engine.rules.time_to_heal import Lodging, fit_after
from tracker.exports.summary import Profile, Summary, scar_text
from tracker.text.csv_guard import guarded

# Spreadsheets may rely on the order, so a new column goes last.
_LATER_FIELDS = (Field.AWAY_REASON, Field.EATS)
_COLUMNS = (
    *(field for field in Field if field not in _LATER_FIELDS),
    *("day", "fit", "open_wounds", "scars", "gm_note"),
    *(*_LATER_FIELDS, "date", "where", "miles", "rations"),
)


def json_bytes(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"


def json_summary(summary: Summary) -> bytes:
    members = [_member(profile, summary.state.rules) for profile in summary.profiles]
    head = {"campaign": summary.campaign, "day": summary.state.day, "date": _date(summary)}
    return json_bytes({**head, **_journey(summary), "members": members})


def csv_summary(summary: Summary) -> bytes:
    with_notes = any(profile.note is not None for profile in summary.profiles)
    text = io.StringIO()
    date = without_isolates(summary.date) if summary.calendar else None
    party = {"day": summary.state.day, "date": date, **_journey(summary)}
    table = csv.DictWriter(
        text, [each for each in _COLUMNS if with_notes or each != "gm_note"], extrasaction="ignore"
    )
    table.writeheader()
    for profile in summary.profiles:
        cells = {
            **{field.value: value for field, value in sheet_of(profile.member).items()},
            **party,
            "fit": profile.fit,
            "open_wounds": "; ".join(profile.wound_lines),
            "scars": "; ".join(scar_text(scar, summary.calendar) for scar in profile.scars),
            "gm_note": profile.note,
        }
        table.writerow({column: _cell(value) for column, value in cells.items()})
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _date(summary: Summary) -> dict[str, object] | None:
    if (calendar := summary.calendar) is None:
        return None
    date = calendar.date_of(summary.state.day)
    return {
        **date._asdict(),
        "month_name": calendar.months[date.month - 1].name,
        "weekday": calendar.weekday_of(date) or None,
        "season": calendar.season_of(date).name,
    }


def _journey(summary: Summary) -> dict[str, object]:
    state = summary.state
    miles = state.miles if state.journey.pace else None
    return {"where": state.where or None, "miles": miles, "rations": state.journey.rations}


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
