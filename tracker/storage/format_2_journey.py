"""What format 3 keeps of the journey and format 2 did not, worked out from the entries."""

from msgspec.structs import replace

from tracker.engine.model.commands import March, Meanwhile, Night
from tracker.engine.model.events import Travelled
from tracker.engine.model.land import Category, Land, TerrainOrWeather
from tracker.engine.model.state import Member, State, Status
from tracker.engine.play import EntrySummary
from tracker.engine.progress import Work
from tracker.engine.travel.day_choices import TravelChoices
from tracker.engine.travel.routes import Route
from tracker.storage.codec import DECODE_ERRORS, squeeze, unpack_state, unpack_summary
from tracker.storage.database import Database
from tracker.storage.steps import Steps

_BATCH = 100
_OLD_MOUNTAINS = TerrainOrWeather("Mountains", Category.WORST)
_MOUNTAINS = {_OLD_MOUNTAINS: replace(_OLD_MOUNTAINS, lost=2)}


def give_mountains_their_own_chance(copy: Database) -> None:
    """Make the standard Mountains lost on 1-2 from now on. Marches already made keep their 1-3."""
    if terrains := (land := copy.document("land", Land, Land((), ()))).terrains:
        terrains = tuple(_MOUNTAINS.get(each, each) for each in terrains)
        copy.put_document("land", replace(land, terrains=terrains))
    if routes := copy.document("routes", tuple[Route, ...], ()):
        copy.put_document("routes", [route.renamed(_MOUNTAINS, {}) for route in routes])
    choices = copy.document("choices", TravelChoices, TravelChoices())
    copy.put_document("choices", choices.renamed(_MOUNTAINS, {}))
    Steps(copy).revise_choices(lambda each: each.renamed(_MOUNTAINS, {}))


def complete_states(copy: Database) -> Work[None]:
    """Give each state the party's way from its last place, its hunger, and the days of the away.

    The journal is followed from its start. Each step's shelf then follows on from whatever stood
    before it: the journal, or an earlier step that was undone.
    """
    live = copy.rows("SELECT position, entry, state FROM journal ORDER BY position")
    shelved = copy.rows(
        "SELECT position, entry, state FROM shelf WHERE state IS NOT NULL ORDER BY step, position"
    )
    rows, latest = [*live, *shelved], dict[int, int]()  # a state's id by its position
    before, last_position = State(), -1
    for count, (position, entry_id, state_id) in enumerate(rows):
        try:
            if position != last_position + 1:
                earlier = next(
                    (latest[p] for p in range(position - 1, -1, -1) if p in latest), None
                )
                before = State() if earlier is None else _state(copy, earlier)
            [(day, body)] = copy.rows("SELECT day, body FROM entries WHERE id = ?", entry_id)
            old = _state(copy, state_id)
            before = _completed(old, before, unpack_summary(position, day, body))
            if before != old:
                copy.run("UPDATE states SET body = ? WHERE id = ?", squeeze(before), state_id)
            latest[position], last_position = state_id, position
        except (*DECODE_ERRORS, ValueError, TypeError):
            pass  # it stays as it was, and is reported as damage if it is ever read
        if count % _BATCH == 0:
            yield count / len(rows)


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
        for each in state.members
    )
    return replace(state, members=members, has_left=has_left, miles_on=miles_on, hungry_days=hungry)


def _own_day(member: Member, state: State, before: State, entry: EntrySummary) -> int:
    was = before.find(member.id)
    if was is None or was.own_day is None:
        return state.next_whole_day
    return was.own_day + (
        isinstance(entry.command, Meanwhile) and member.id in entry.command.members
    )
