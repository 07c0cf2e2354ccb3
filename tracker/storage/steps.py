"""Steps: each swaps some positions of the journal for what is on its shelf."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

import msgspec

from tracker.engine.model.step_label import StepLabel
from tracker.engine.travel.day_choices import TravelChoices
from tracker.storage.codec import Packed, TypedTexts, to_json
from tracker.storage.database import Database, explained

_SWEPT_AT_ONCE = 8  # positions

JournalPatch = Mapping[int, Packed | None]
"""What each of some positions is to hold. None empties it."""


class StepStatus(StrEnum):
    DONE = "done"
    UNDONE = "undone"
    DISCARDED = "discarded"


class StepRecord(NamedTuple):
    id: int
    label: StepLabel
    start: int
    size: int  # positions
    choices: (
        TravelChoices | None
    )  # the travel choices on the other side of the step, if it moved them


def insert_entries(database: Database, entries: Mapping[int, tuple[int, Packed]]) -> None:
    """Insert entries with their mentions and story. They are by id, each after its position."""
    database.run_many(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
        ((entry, *packed.row) for entry, (_, packed) in entries.items() if packed.row),
    )
    database.run_many(
        "INSERT INTO mentions VALUES (?, ?)",
        ((entry, member) for entry, (_, packed) in entries.items() for member in packed.members),
    )
    database.run_many(
        "INSERT INTO story VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ((entry, at, *row) for entry, (at, packed) in entries.items() for row in packed.story),
    )


class Steps:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def to_undo(self) -> StepRecord | None:
        return self._first(StepStatus.DONE, "DESC")

    @property
    def to_redo(self) -> StepRecord | None:
        return self._first(StepStatus.UNDONE, "ASC")

    def first_added_by(self, step: int, otherwise: int) -> int:
        """Return the first position that was empty before a step that is done."""
        sql = "SELECT ifnull(min(position), ?) FROM shelf WHERE step = ? AND entry IS NULL"
        return int(self._database.value(sql, otherwise, step))

    def undone_words(self) -> TypedTexts:
        """List what the GM typed that only redo could bring back."""
        database = self._database
        in_entries = database.rows(
            "SELECT words FROM steps CROSS JOIN shelf ON step = steps.id"
            " CROSS JOIN entries ON entries.id = entry"
            " WHERE status = ?1 AND words IS NOT NULL AND words NOT IN (SELECT words FROM journal"
            " CROSS JOIN entries ON id = entry WHERE words IS NOT NULL"
            " AND position >= (SELECT min(start) FROM steps WHERE status = ?1))",
            StepStatus.UNDONE,
        )
        in_choices = database.rows(
            "SELECT choices FROM steps WHERE status = ? AND choices IS NOT NULL", StepStatus.UNDONE
        )
        with explained(database.path):
            words = [
                w for (text,) in in_entries for w in msgspec.json.decode(text, type=TypedTexts)
            ]
        places = (self._decoded(text).where for (text,) in in_choices)
        return words + [("Where", place) for place in places if place]

    def take(self, label: StepLabel, patch: JournalPatch, choices: TravelChoices | None) -> int:
        """Apply `patch` as a new step, and give its id. Undone steps are discarded."""
        database = self._database
        discard = "UPDATE steps SET status = ? WHERE status = ?"
        database.run(discard, StepStatus.DISCARDED, StepStatus.UNDONE)
        self._sweep()
        step = database.next_id("steps")
        database.run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
            *(step, to_json(label), min(patch), len(patch)),
            *(StepStatus.DONE, choices and to_json(choices)),
        )
        database.run_many(
            "INSERT INTO shelf SELECT ?1, ?2, entry, state FROM (SELECT 1)"
            " LEFT JOIN journal ON position = ?2",
            ((step, position) for position in patch),
        )
        self.put(patch)
        return step

    def put(self, patch: JournalPatch) -> None:
        """Apply `patch` with no step to undo it."""
        database = self._database
        filled = [(position, packed) for position, packed in patch.items() if packed]
        states = dict(enumerate(filled, database.next_id("states")))
        entries = dict(enumerate((f for f in filled if f[1].row), database.next_id("entries")))
        entry_at = {position: entry for entry, (position, _) in entries.items()}
        insert_entries(database, entries)
        database.run_many(
            "INSERT INTO states VALUES (?, ?)",
            ((state, packed.state) for state, (_, packed) in states.items()),
        )
        database.run_many(
            "DELETE FROM journal WHERE position = ?",
            ((position,) for position, packed in patch.items() if not packed),
        )
        database.run_many(
            "INSERT OR REPLACE INTO journal VALUES"
            " (?1, ifnull(?2, (SELECT entry FROM journal WHERE position = ?1)), ?3)",
            ((position, entry_at.get(position), state) for state, (position, _) in states.items()),
        )

    def swap(self, step: StepRecord, choices: TravelChoices) -> int:
        """Undo a step that is done, or redo one that is undone, and give its id."""
        database = self._database
        shelved = database.rows(
            "SELECT position, entry, state FROM shelf WHERE step = ? AND entry IS NOT NULL", step.id
        )
        database.run(
            "UPDATE shelf SET (entry, state) = (SELECT entry, state FROM journal"
            " WHERE position = shelf.position) WHERE step = ?",
            step.id,
        )
        database.run(
            "DELETE FROM journal WHERE position IN (SELECT position FROM shelf WHERE step = ?)",
            step.id,
        )
        database.run_many("INSERT INTO journal VALUES (?, ?, ?)", shelved)
        database.run(
            "UPDATE steps SET status = iif(status = ?1, ?2, ?1), choices = ?3 WHERE id = ?4",
            *(StepStatus.DONE, StepStatus.UNDONE, step.choices and to_json(choices), step.id),
        )
        return step.id

    def revise_choices(self, revise: Callable[[TravelChoices], TravelChoices]) -> None:
        rows = self._database.rows("SELECT id, choices FROM steps WHERE choices IS NOT NULL")
        revised = {old: to_json(revise(self._decoded(old))) for old in {text for _, text in rows}}
        changed = [(revised[old], step) for step, old in rows if revised[old] != old]
        self._database.run_many("UPDATE steps SET choices = ? WHERE id = ?", changed)

    def _sweep(self) -> None:
        """Delete a little of what was discarded, so that no action waits for all of a long step."""
        database = self._database
        rows = database.rows(
            "SELECT step, position, entry, state FROM steps CROSS JOIN shelf ON step = id"
            " WHERE status = ? LIMIT ?",
            *(StepStatus.DISCARDED, _SWEPT_AT_ONCE),
        )
        database.run_many(
            "DELETE FROM shelf WHERE step = ? AND position = ?", (r[:2] for r in rows)
        )
        database.run_many("DELETE FROM states WHERE id = ?", (row[3:] for row in rows))
        database.run_many(
            "DELETE FROM entries WHERE id = ?1"
            " AND NOT EXISTS (SELECT 1 FROM shelf WHERE entry = ?1)"
            " AND NOT EXISTS (SELECT 1 FROM journal WHERE entry = ?1)",
            (row[2:3] for row in rows),
        )
        database.run_many(
            "DELETE FROM steps WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM shelf WHERE step = ?1)",
            (row[:1] for row in rows),
        )

    def _first(self, status: StepStatus, order: str) -> StepRecord | None:
        columns = "id, label, start, size, choices"
        sql = f"SELECT {columns} FROM steps WHERE status = ? ORDER BY id {order} LIMIT 1"
        for step, stored_label, start, size, text in self._database.rows(sql, status):
            with explained(self._database.path):
                label = msgspec.json.decode(stored_label, type=StepLabel)
            return StepRecord(step, label, start, size, self._decoded(text) if text else None)
        return None

    def _decoded(self, text: str) -> TravelChoices:
        with explained(self._database.path):
            return msgspec.json.decode(text, type=TravelChoices)
