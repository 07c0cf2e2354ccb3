"""Bringing a private copy of a format 3 campaign up to format 4.

Commands gain what the GM meant by them, which their events show. No event or state changes.
"""

from contextlib import suppress

from msgspec.structs import replace

from tracker.engine.model.commands import ChangeLevel, Command, GiveCondition
from tracker.engine.model.events import ConditionGiven, Edited
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import State
from tracker.engine.model.trips import Trip
from tracker.engine.play import EntrySummary
from tracker.engine.progress import Work
from tracker.engine.rules.conditions import as_it_stands, parts_alike
from tracker.engine.travel.day_choices import TravelChoices
from tracker.storage.codec import DECODE_ERRORS, tag_of, unpack_summary, with_command
from tracker.storage.database import Database
from tracker.storage.errors import Damaged
from tracker.storage.journal import Journal
from tracker.storage.steps import Steps

_BATCH = 100


def convert(copy: Database) -> Work[None]:
    """Convert `copy` in place. The caller has begun the transaction."""
    kinds, end = (tag_of(ChangeLevel), tag_of(GiveCondition)), copy.next_id("entries")
    for first in range(0, end, _BATCH):
        for entry_id, day, body in copy.rows(
            "SELECT id, day, body FROM entries WHERE id >= ?1 AND id < ?1 + ?2 AND kind IN (?, ?)",
            *(first, _BATCH, *kinds),
        ):
            # What is damaged stays as it was, and is reported if it is ever read.
            with suppress(*DECODE_ERRORS, TypeError, Damaged):
                command = _as_meant(unpack_summary(0, day, body), _state_before(copy, entry_id))
                sql = "UPDATE entries SET body = ? WHERE id = ?"
                copy.run(sql, with_command(body, command), entry_id)
        yield first / end
    choices = copy.document("choices", TravelChoices, TravelChoices())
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


def _as_meant(entry: EntrySummary, before: State) -> Command:
    command = entry.command
    for event in entry.events:
        match command, event:
            case ChangeLevel(), Edited(
                field=Field.LEVEL, before=int() | None as old, after=int(new)
            ):
                return replace(command, levels=abs(new - (old or 0)))
            case GiveCondition(replaces=""), ConditionGiven(is_change=True):
                return replace(command, may_weaken=True)
            case GiveCondition(members=[who], replaces=name), _:
                member = before.find(who)
                if had := member and member.condition(name):
                    return replace(command, untouched=parts_alike(command, as_it_stands(who, had)))
    return command


def _with_routes_miles(choices: TravelChoices) -> TravelChoices:
    """Return the choices with the miles of a route's days marked as the route's."""

    def marked(trip: Trip) -> Trip:
        runs = (
            (count, day.with_march(miles_by_route=bool(day.march and day.march.miles is not None)))
            for count, day in trip.runs
        )
        return replace(trip, runs=tuple(runs)) if trip.route else trip

    return replace(choices, trips=choices.trips.changed(marked))
