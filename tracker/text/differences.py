"""How two states differ, as the table that is shown before a correction."""

from typing import NamedTuple

from msgspec.structs import asdict

from tracker.engine.model.calendar import Calendar
from tracker.engine.model.member_sheet import BASE_FIELD, LOST_FIELD, Field, sheet_of
from tracker.engine.model.state import Fight, Member, Stat, State
from tracker.text import journey, vocabulary
from tracker.text.conditions import condition_in_full
from tracker.text.dates import date_or_number
from tracker.text.places import place_phrase

_FIGHTS = {Fight.NONE: "none today", Fight.OPEN: "open", Fight.OVER: "over"}


class Difference(NamedTuple):
    who: str
    what: str
    before: str
    after: str


def differences(before: State, after: State, calendar: Calendar | None) -> list[Difference]:
    old, new = _facts(before, calendar), _facts(after, calendar)
    labels = {"": "Party"} | {m.id: m.label for m in (*before.members, *after.members)}
    rows = []
    for who, label in labels.items():
        if who not in old or who not in new:
            was, now = ("yes", "no") if who in old else ("no", "yes")
            rows.append(Difference(label, "In the party", was, now))
            continue
        changed = [what for what in old[who] if old[who][what] != new[who][what]]
        rows += [Difference(label, what, old[who][what], new[who][what]) for what in changed]
    return rows


def _facts(state: State, calendar: Calendar | None) -> dict[str, dict[str, str]]:
    """Describe a state as labelled facts by member id, with the party's under a blank id."""
    party = {
        "Day": date_or_number(state.day, calendar),
        "Where": place_phrase(state.whereabouts, state.journey.kilometres) or "not given",
        "Lost": "yes" if state.lost else "no",
        "Distance in all": journey.distance(state.miles, state.journey.kilometres),
        "Turn": str(state.turn),
        "Reminders waiting": str(len(state.reminders) + len(state.turn_reminders)),
        "Today's march": "made" if state.marched else "not made",
        "Today's weather": state.weather.label if state.weather else "not known",
        "Fight": _FIGHTS[state.fight],
    }
    party |= {
        vocabulary.SETTINGS[k]: vocabulary.setting_text(v) for k, v in asdict(state.rules).items()
    }
    settings = asdict(state.journey).items()
    party |= {journey.JOURNEY_SETTINGS[key]: journey.setting_value(v) for key, v in settings}
    return {"": party} | {member.id: _member_facts(member) for member in state.members}


def _member_facts(member: Member) -> dict[str, str]:
    facts = {
        field: vocabulary.field_value(field, value) for field, value in sheet_of(member).items()
    }
    facts[Field.MENDING] = vocabulary.mending(member.mending) if member.mending else "not begun"
    for stat in Stat:
        facts[BASE_FIELD[stat]] = vocabulary.score(member, stat)
        del facts[LOST_FIELD[stat]]
    conditions = {"Conditions": "; ".join(map(condition_in_full, member.conditions)) or "none"}
    return {vocabulary.FIELDS[field]: text for field, text in facts.items()} | conditions
