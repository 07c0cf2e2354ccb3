"""The summary as data, which Wayworn can import again: JSON and CSV."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from tracker.engine.bidi import without_isolates
from tracker.engine.history.chronicle import WoundRecord
from tracker.engine.model.member_sheet import Field, sheet_of
from tracker.engine.model.state import Condition, State, Whereabouts
from tracker.engine.rules.time_to_heal import Lodging, never_heals, rest_needed
from tracker.exports.profile import Profile, scar_text
from tracker.exports.summary import Summary
from tracker.text.csv_guard import guarded
from tracker.text.journey import unit_name
from tracker.text.recap.travel_log import LogRow
from tracker.text.spans import plain

# Spreadsheets may rely on the order, so a new column goes last.
_LATER_FIELDS = (Field.AWAY_REASON, Field.EATS, Field.AC, Field.PLAYER)
_COLUMNS = (
    *(field for field in Field if field not in _LATER_FIELDS),
    *("day", "fit", "open_wounds", "scars", "gm_note"),
    *(Field.AWAY_REASON, Field.EATS, "date", "where", "miles", "rations", "modifiers"),
    *("at_place", "destination", Field.AC, Field.PLAYER, "conditions", "distance_unit"),
)


_LOG_COLUMNS = (
    *("day", "date", "place", "terrain", "weather", "miles", "rations", "harm", "travel_harm"),
    *("casualties", "where", "at_place", "destination", "distance_unit"),
)


def json_bytes(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"


def json_summary(summary: Summary) -> bytes:
    members = [_member(profile, summary.state) for profile in summary.profiles or ()]
    if summary.chronicle:
        members[0]["chronicle"] = [
            without_isolates(plain(each.spans)) for each in summary.chronicle
        ]
    head = {"campaign": summary.campaign, "day": summary.state.day, "date": _date(summary)}
    return json_bytes({**head, **_journey(summary), "members": members})


def csv_summary(summary: Summary) -> bytes:
    if summary.log:
        return _csv(_LOG_COLUMNS, (_log_fields(row) | _unit(summary) for row in summary.log.rows))
    profiles = summary.profiles or []
    with_notes = any(profile.note is not None for profile in profiles)
    party = {"day": summary.state.day, "date": summary.calendar and summary.date}
    rows = (
        {
            **{field.value: value for field, value in sheet_of(profile.member).items()},
            **party,
            **_journey(summary),
            "fit": profile.fit,
            "open_wounds": "; ".join(profile.wound_lines),
            "scars": "; ".join(scar_text(scar, summary.calendar) for scar in profile.scars),
            "conditions": "; ".join(map(without_isolates, profile.condition_lines)),
            "gm_note": profile.note,
            "modifiers": "; ".join(
                f"{s.name} {s.modifier_text}" for s in profile.scores if s.modifier_text
            ),
        }
        for profile in profiles
    )
    return _csv([each for each in _COLUMNS if with_notes or each != "gm_note"], rows)


def _csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    table = csv.DictWriter(text, columns, extrasaction="ignore")
    table.writeheader()
    table.writerows({key: _cell(key, value) for key, value in row.items()} for row in rows)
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
    distance = {"miles": miles, **_unit(summary)}
    return {**_place_fields(state.whereabouts), **distance, "rations": state.journey.rations}


def _unit(summary: Summary) -> dict[str, object]:
    """Say what the figures under "miles" are in."""
    return {"distance_unit": unit_name(summary.state.journey.kilometres)}


def _place_fields(here: Whereabouts) -> dict[str, object]:
    return {
        "where": here.last_place or None,
        "at_place": here.is_there,
        "destination": here.destination or None,
    }


def _log_fields(row: LogRow) -> dict[str, object]:
    return {**row._asdict(), "place": row.here.place, **_place_fields(row.here)}


def _cell(column: str, value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return guarded(without_isolates(value) if column in ("date", "terrain") else value)
    return value


def _member(profile: Profile, state: State) -> dict[str, object]:
    member = profile.member
    waits = {each.name.lower(): rest_needed(state, member, each.value) for each in Lodging}
    fit = {where: {"hp": wait.hp, "wounds": wait.wounds} for where, wait in waits.items()}
    return {
        **{field.value: value for field, value in sheet_of(member).items()},
        Field.CLASS.value: member.class_name or None,
        **{field.value: getattr(member, field) or None for field in (Field.AC, Field.PLAYER)},
        "conditions": [_condition(each) for each in member.conditions],
        "modifiers": {
            score.name.lower(): {"current": score.modifier, "base": score.base_modifier}
            for score in profile.scores
        },
        "wounds": [_wound(record) for record in profile.wounds],
        "scars": [_wound(record) for record in profile.scars],
        "days_until_fit": fit if member.alive and not never_heals(member) else None,
        "epitaph": profile.epitaph or None,
        **({} if profile.note is None else {"gm_note": profile.note}),
    }


def _condition(condition: Condition) -> dict[str, object]:
    return {
        "name": condition.name,
        "left": condition.left if condition.clock else None,
        "unit": condition.clock,
        "no_healing": condition.no_healing,
        **({"secret": True} if condition.secret else {}),
        "drain": {stat.value: points for stat, points in condition.drain},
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
