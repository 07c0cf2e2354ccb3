"""Reading a campaign of format 1 into the tables of format 2. Nothing is played again."""

import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.dice import Roll
from tracker.engine.model.commands import AddNote, place_given
from tracker.engine.model.events import Noted
from tracker.engine.model.state import State
from tracker.engine.play import Entry
from tracker.engine.progress import Work, part_of
from tracker.storage.codec import Packed, squeeze
from tracker.storage.database import Database, explained
from tracker.storage.errors import Damaged
from tracker.storage.steps import StepStatus, insert_entries

_BATCH = 50
_BODY = "CAST(ifnull(body, '') AS BLOB)"
_ENTRIES_DONE = 0.95  # of the work


def state_before(old: Database, position: int = sys.maxsize) -> State:
    last = "SELECT entry FROM journal WHERE position < ? ORDER BY position DESC LIMIT 1"
    body = old.value(f"SELECT {_BODY} FROM entries WHERE id = ({last})", position)
    return State() if body is None else _entry(old, body, {}).state


def read_through(old: Database) -> Work[None]:
    """Decode every entry, and raise `Damaged` if one cannot be read."""
    for share, _, _, body in _rows(old):
        _entry(old, body, {})
        yield share


def convert(old: Database, new: Database, pack: Callable[[Entry], Packed]) -> Work[None]:
    """Fill the empty tables of `new` from `old`.

    The caller has begun the transaction. An entry and its state both keep the entry's id.
    """
    state_before(old)  # without the latest state there is no campaign
    wound_ids: dict[tuple[str, str], str] = {}
    places: dict[int, str] = {}
    for share, entry_id, position, body in _rows(old):
        try:
            entry = _entry(old, body, wound_ids)
        except Damaged:
            entry = _stand_in(old, entry_id, position)
        # The state did not hold the last place given.
        where = places[position] = place_given(entry.command) or places.get(position - 1, "")
        state = replace(entry.state, where=where)
        packed = pack(replace(entry, state=state, begins_evening=position == 0))  # one for it all
        insert_entries(new, {entry_id: (position, packed)})
        new.run("INSERT INTO states VALUES (?, ?)", entry_id, packed.state)
        in_play = old.rows("SELECT position, entry FROM journal WHERE entry = ?", entry_id)
        new.run_many("INSERT INTO journal VALUES (?1, ?2, ?2)", in_play)
        yield _ENTRIES_DONE * share
    yield from part_of(_convert_steps(old, new), _ENTRIES_DONE, 1)
    for day, rolls in old.document("kept_dice", dict[int, tuple[Roll, ...]], {}).items():
        new.run("INSERT INTO kept_dice (day, dice) VALUES (?, ?)", day, squeeze(rolls))
        yield 1
    documents = "SELECT key, value FROM documents WHERE key NOT IN ('kept_dice', 'revision')"
    new.run_many("INSERT INTO documents VALUES (?, ?)", old.rows(documents))
    new.run("UPDATE revisions SET token = ?", old.document("revision", int, 0))
    new.run("INSERT INTO revisions VALUES (1, random())")


def _rows(old: Database) -> Iterator[tuple[float, int, int, bytes]]:
    """Yield every entry, in play or shelved, as the share read, its id, position and body."""
    end = old.next_id("entries")
    for first in range(0, end, _BATCH):
        for entry_id, position, body in old.rows(
            "SELECT id, coalesce((SELECT position FROM journal WHERE entry = id),"
            f" (SELECT position FROM shelf WHERE entry = id)), {_BODY}"
            " FROM entries WHERE id >= ?1 AND id < ?1 + ?2 ORDER BY id",
            *(first, _BATCH),
        ):
            yield entry_id / end, entry_id, position, body


def _stand_in(old: Database, entry_id: int, position: int) -> Entry:
    """Return a note to stand in for a damaged entry.

    Version 1.0 played on past such an entry, so it must not cost the GM the whole campaign.
    """
    [(day, text)] = old.rows("SELECT day, search FROM entries WHERE id = ?", entry_id)
    note = f"This entry was damaged, and only its text is left: {text}"[: limits.NOTE.most]
    state = State()
    for before in range(position, 0, -1):
        with suppress(Damaged):
            state = state_before(old, before)
            break
    return Entry(day, AddNote(note), (), (Noted(note),), state)


def _entry(old: Database, body: bytes, wound_ids: dict[tuple[str, str], str]) -> Entry:
    with explained(old.path):
        stored = msgspec.json.decode(zlib.decompress(body))
        try:
            _name_wounds_by_stat(stored, wound_ids)
        except (AttributeError, LookupError, TypeError):
            raise Damaged(old.path, "part of it cannot be read") from None
        return msgspec.convert(stored, Entry)


def _name_wounds_by_stat(entry: Any, wound_ids: dict[tuple[str, str], str]) -> None:
    """Give each wound in a stored entry an id that ends in its stat.

    Format 1 numbered the wounds of a hit, so a correction could change which was which. A
    description is of the wound that last bore its id, since a correction stored every later entry
    again. `wound_ids` follows that, by member and old id.
    """
    for member in entry["state"].get("members", ()):
        for wound in member.get("wounds", ()):
            wound["id"] = _by_stat(wound["id"], wound["stat"])
    for part in (entry["command"], *entry["events"]):
        match part:
            case {"type": "Wounded", "member": member, "wound": wound}:
                new_id = wound_ids[member, wound["id"]] = _by_stat(wound["id"], wound["stat"])
                wound["id"] = new_id
            case {"type": "WoundHealed", "wound": old_id, "change": [stat, *_]}:
                part["wound"] = _by_stat(old_id, stat)
            case {"type": "DescribeWound" | "WoundDescribed", "member": member, "wound": old_id}:
                part["wound"] = wound_ids.get((member, old_id), old_id)


def _by_stat(wound_id: str, stat: str) -> str:
    return f"{wound_id.rpartition('.')[0]}.{stat}"


def _convert_steps(old: Database, new: Database) -> Work[None]:
    """Convert the undo steps, so that each lists every position that it swaps.

    In format 1 a step swapped everything from its start to the journal's end.
    """
    end = old.value("SELECT coalesce(max(position) + 1, 0) FROM journal")
    ends = defaultdict[StepStatus, int](lambda: end)  # on the side nearer to the present
    steps = old.rows("SELECT id, undone FROM steps")
    steps.sort(key=lambda step: step[0] if step[1] else -step[0])  # outwards from the present
    for index, (step, undone) in enumerate(steps):
        status = StepStatus.UNDONE if undone else StepStatus.DONE
        [(label, start, choices)] = old.rows(
            "SELECT label, start, choices FROM steps WHERE id = ?", step
        )
        shelved = dict(old.rows("SELECT position, entry FROM shelf WHERE step = ?", step))
        positions = range(start, max(ends[status], start + len(shelved)))
        ends[status] = start + len(shelved)
        new.run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            *(step, label, start, len(positions), status, choices),
        )
        for first in range(0, len(positions), 100 * _BATCH):
            new.run_many(
                "INSERT INTO shelf VALUES (?1, ?2, ?3, ?3)",
                ((step, at, shelved.get(at)) for at in positions[first : first + 100 * _BATCH]),
            )
            yield index / len(steps)
