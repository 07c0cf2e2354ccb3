"""Bringing a private copy of a format 3 campaign up to format 4.

Commands gain what the GM meant by them, which their events show, and marks that keep them to the
rules under which they were played. No event changes, and no state from before the last march.
"""

from collections.abc import Callable, Set
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracker.engine.model.commands import (
    ChangeLevel,
    Command,
    GiveCondition,
    Hit,
    March,
    Meanwhile,
    Night,
)
from tracker.engine.model.events import ConditionGiven, Edited, HazardFaced
from tracker.engine.model.land import FAIR, Camp
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import State
from tracker.engine.model.trips import Trip
from tracker.engine.play import EntrySummary
from tracker.engine.progress import Work
from tracker.engine.rules.conditions import as_it_stands, parts_alike
from tracker.engine.rules.secret_checks import encounter_chance
from tracker.engine.travel.day_choices import TravelChoices
from tracker.storage.codec import (
    DECODE_ERRORS,
    squeeze,
    tag_of,
    to_json,
    unpack_summary,
    with_command,
)
from tracker.storage.database import Database
from tracker.storage.errors import Damaged
from tracker.storage.journal import Journal
from tracker.storage.steps import Steps

_BATCH = 100
_CHANGED = ChangeLevel, GiveCondition, Hit, March, Meanwhile, Night
_DAMAGE: tuple[type[Exception], ...] = (*DECODE_ERRORS, TypeError, Damaged)


def convert(copy: Database) -> Work[None]:
    """Convert `copy` in place. The caller has begun the transaction."""
    kinds = to_json([tag_of(kind) for kind in _CHANGED])
    choices, end = copy.document("choices", TravelChoices, TravelChoices()), copy.next_id("entries")
    routes = {trip.id for trip in choices.trips.held if trip.route}
    for first in range(0, end, _BATCH):
        for entry_id, day, body in copy.rows(
            "SELECT id, day, body FROM entries WHERE id >= ?1 AND id < ?1 + ?2"
            " AND kind IN (SELECT value FROM json_each(?3))",
            *(first, _BATCH, kinds),
        ):
            # What is damaged stays as it was, and is reported if it is ever read.
            with suppress(*_DAMAGE):
                entry, before = unpack_summary(0, day, body), partial(_state_before, copy, entry_id)
                if (command := _as_meant(entry, before, routes)) != entry.command:
                    sql = "UPDATE entries SET body = ? WHERE id = ?"
                    copy.run(sql, with_command(body, command), entry_id)
        yield first / end
    with suppress(*_DAMAGE):
        _note_the_last_terrain(copy)
    copy.put_document("choices", _with_routes_miles(choices))
    Steps(copy).revise_choices(_with_routes_miles)
    copy.rows("PRAGMA user_version = 4")


def _state_before(copy: Database, entry_id: int) -> State:
    """Return the state that an entry was played on, or a blank one if undo could change that."""
    position = copy.value(
        "SELECT position FROM journal WHERE entry = ?1"
        " AND NOT EXISTS (SELECT 1 FROM shelf WHERE entry = ?1)",
        entry_id,
    )
    return State() if position is None else Journal(copy).state_before(position)


def _as_meant(entry: EntrySummary, before: Callable[[], State], routes: Set[str]) -> Command:
    """Return an entry's command as format 4 has it. `routes` are the ids of those under way."""
    match command := entry.command:
        case Hit():
            return replace(command, involves_all=True)
        case March(miles=int()) if not routes.isdisjoint(command.trips):
            return replace(command, miles_by_route=True)
        case Meanwhile(march=None):
            return replace(command, night=_fair_unless_rolled(command.night))
        case Night(rest=True):
            return replace(
                _fair_unless_rolled(command), risks_encounter=command.camp is Camp.SECURE
            )
        case Night(camp=Camp.EXPOSED) if _was_fair(entry) and not before().marched:
            return _fair_unless_rolled(command)
    for event in entry.events:
        match command, event:
            case ChangeLevel(), Edited(
                field=Field.LEVEL, before=int() | None as old, after=int(new)
            ):
                return replace(command, levels=abs(new - (old or 0)))
            case GiveCondition(replaces=""), ConditionGiven(is_change=True):
                return replace(command, may_weaken=True)
            case GiveCondition(members=[who], replaces=name), _:
                member = before().find(who)
                if had := member and member.condition(name):
                    return replace(command, untouched=parts_alike(command, as_it_stands(who, had)))
    return command


def _was_fair(entry: EntrySummary) -> bool:
    return not any(isinstance(e, HazardFaced) and e.hazard.number for e in entry.events)


def _fair_unless_rolled(night: Night) -> Night:
    """Name the weather that an exposed night had by default, on a day without a march."""
    is_by_default = night.camp is Camp.EXPOSED and not (night.weather or night.roll_weather)
    return replace(night, weather=FAIR) if is_by_default else night


def _note_the_last_terrain(copy: Database) -> None:
    """Give the states since the last march the chance of an encounter in its terrain."""
    journal = Journal(copy)
    march, start = journal.last_command(March), journal.last_position_of(March)
    if march is None or start is None:
        return
    for position, entry in journal.read(start, journal.end):
        copy.run(
            "UPDATE states SET body = ? WHERE id = (SELECT state FROM journal WHERE position = ?)",
            squeeze(replace(entry.state, camp_encounter=encounter_chance(march.terrain))),
            position,
        )


def _with_routes_miles(choices: TravelChoices) -> TravelChoices:
    """Return the choices with the miles of a route's days marked as the route's."""

    def marked(trip: Trip) -> Trip:
        runs = (
            (count, day.with_march(miles_by_route=bool(day.march and day.march.miles is not None)))
            for count, day in trip.runs
        )
        return replace(trip, runs=tuple(runs)) if trip.route else trip

    return replace(choices, trips=choices.trips.changed(marked))
