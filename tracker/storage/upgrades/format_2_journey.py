"""What format 3 keeps of the journey and format 2 did not, worked out from the entries."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tracker.engine.model.commands import March, Meanwhile, Night
from tracker.engine.model.day import leading_to
from tracker.engine.model.events import Travelled
from tracker.engine.model.land import Category, Land, TerrainOrWeather
from tracker.engine.model.state import Member, State, Status
from tracker.engine.model.trips import Trip
from tracker.engine.play import EntrySummary
from tracker.engine.progress import Work, part_of
from tracker.engine.travel.day_choices import TravelChoices
from tracker.engine.travel.routes import Route
from tracker.storage.codec import DECODE_ERRORS, squeeze, unpack_state, unpack_summary
from tracker.storage.database import Database
from tracker.storage.steps import Steps, StepStatus

_BATCH = 100
_JOURNAL_DONE = 0.9  # of the work
_OLD_MOUNTAINS = TerrainOrWeather("Mountains", Category.WORST)
_MOUNTAINS = {_OLD_MOUNTAINS: replace(_OLD_MOUNTAINS, lost=2)}


def update_what_lies_ahead(copy: Database) -> None:
    """Bring the terrains, the routes and the travel choices up to date. No entry changes.

    The standard Mountains are lost on 1-2 from now on.
    """
    if terrains := (land := copy.document("land", Land, Land((), ()))).terrains:
        terrains = tuple(_MOUNTAINS.get(each, each) for each in terrains)
        copy.put_document("land", replace(land, terrains=terrains))
    if routes := copy.document("routes", tuple[Route, ...], ()):
        copy.put_document("routes", [route.renamed(_MOUNTAINS, {}) for route in routes])
    copy.put_document("choices", _updated(copy.document("choices", TravelChoices, TravelChoices())))
    Steps(copy).revise_choices(_updated)


def _updated(choices: TravelChoices) -> TravelChoices:
    """Return the choices with new Mountains, and with each trip reaching its place last of all."""

    def arriving_last(trip: Trip) -> Trip:
        place = trip.days[-1].destination
        days = leading_to(trip.days, place) if place else trip.days
        return Trip.of(trip.id, days, trip.route, trip.until)

    return replace(choices, trips=choices.trips.changed(arriving_last)).renamed(_MOUNTAINS, {})


def complete_states(copy: Database) -> Work[None]:
    """Give each state the party's way from its last place, its hunger, and who left it when.

    The journal is followed from its start. From its end, the shelves are then followed as redo
    would bring them back, and as undo would.
    """
    live = copy.rows("SELECT position, entry, state FROM journal ORDER BY position")
    shelved = (
        "SELECT position, entry, state FROM shelf JOIN steps ON step = id WHERE status = ?"
        " ORDER BY step {}, position"
    )
    redone = copy.rows(shelved.format("ASC"), StepStatus.UNDONE)
    undone = copy.rows(shelved.format("DESC"), StepStatus.DONE)
    in_play: dict[int, int] = {}
    yield from part_of(_follow(copy, live, in_play), 0, _JOURNAL_DONE)
    for rows in (redone, undone):
        for _ in _follow(copy, rows, dict(in_play)):
            yield _JOURNAL_DONE


def _follow(copy: Database, rows: Sequence[Any], states: dict[int, int]) -> Work[None]:
    """Complete each row's state in turn, and note its id in `states`, which are by position."""
    latest_id, latest = None, State()
    for count, (position, entry_id, state_id) in enumerate(rows):
        if count % _BATCH == 0:
            yield count / len(rows)
        states.pop(position, None)
        if state_id is None:
            continue
        before_id = next((states[p] for p in range(position - 1, -1, -1) if p in states), None)
        # What is damaged stays as it was, and is reported if it is ever read.
        with suppress(*DECODE_ERRORS, ValueError, TypeError):
            if before_id != latest_id:
                latest_id, latest = (
                    before_id,
                    _state(copy, before_id) if before_id is not None else State(),
                )
            [(day, body)] = copy.rows("SELECT day, body FROM entries WHERE id = ?", entry_id)
            old = _state(copy, state_id)
            latest_id, latest = (
                state_id,
                _completed(old, latest, unpack_summary(position, day, body)),
            )
            if latest != old:
                copy.run("UPDATE states SET body = ? WHERE id = ?", squeeze(latest), state_id)
            states[position] = state_id


def _state(copy: Database, state_id: int) -> State:
    return unpack_state(copy.value("SELECT body FROM states WHERE id = ?", state_id))


def _completed(state: State, before: State, entry: EntrySummary) -> State:
    """Return the state after an entry, with what it carries on from the one `before`."""
    has_left, miles_on, hungry = before.has_left, before.miles_on, before.hungry_days
    match entry.command:
        case March(where=where) | Night(where=where) if where:
            has_left, miles_on = False, 0
        case March():
            miles = next((e.miles for e in entry.events if isinstance(e, Travelled)), None)
            has_left = True
            miles_on = None if miles is None or miles_on is None else miles_on + miles
    hungry = hungry + isinstance(entry.command, Night) if state.hungry_days else 0
    members = tuple(
        replace(each, own_day=_own_day(each, state, before, entry))
        if each.status is Status.AWAY
        else each
        if each.alive
        else replace(each, died_on=_died_on(each, before, entry))
        for each in state.members
    )
    return replace(state, members=members, has_left=has_left, miles_on=miles_on, hungry_days=hungry)


def _died_on(member: Member, before: State, entry: EntrySummary) -> int | None:
    was = before.find(member.id)
    return None if was is None else entry.day if was.alive else was.died_on


def _own_day(member: Member, state: State, before: State, entry: EntrySummary) -> int:
    was = before.find(member.id)
    if was is None or was.own_day is None:
        return state.next_whole_day
    return was.own_day + (
        isinstance(entry.command, Meanwhile) and member.id in entry.command.members
    )
