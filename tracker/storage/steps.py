"""Steps: each swaps the journal's tail for what is on its shelf. Call these inside a write."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec

from tracker.engine.travel import Choices
from tracker.storage.codec import Packed, to_json
from tracker.storage.database import Database, explained


class StepRecord(NamedTuple):
    id: int
    label: str
    start: int
    choices: Choices | None  # the travel choices on the other side of the step, if it moved them


class Steps:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def to_undo(self) -> StepRecord | None:
        return self._first("undone = 0 ORDER BY id DESC")

    @property
    def to_redo(self) -> StepRecord | None:
        return self._first("undone = 1 ORDER BY id")

    def take(self, label: str, start: int, new: Iterable[Packed], choices: Choices | None) -> None:
        """Shelve the entries from `start` on and put `new` there. Undone steps are discarded."""
        database = self._database
        database.run(
            "DELETE FROM entries WHERE id IN"
            " (SELECT entry FROM steps CROSS JOIN shelf ON step = id WHERE undone = 1)"
        )
        database.run("DELETE FROM steps WHERE undone = 1")
        step = database.run(
            "INSERT INTO steps (label, start, choices) VALUES (?, ?, ?)",
            *(label, start, choices and to_json(choices)),
        )
        self._shelve(step, start)
        self.append(start, new)

    def append(self, start: int, new: Iterable[Packed]) -> None:
        database = self._database
        for position, packed in enumerate(new, start):
            entry = database.run(
                "INSERT INTO entries (day, search, body) VALUES (?, ?, ?)",
                *(packed.day, packed.search, packed.body),
            )
            database.run("INSERT INTO journal VALUES (?, ?)", position, entry)
            mentions = ((entry, member) for member in packed.members)
            database.run_many("INSERT INTO mentions VALUES (?, ?)", mentions)
            story = ((entry, *row) for row in packed.story)
            database.run_many("INSERT INTO story VALUES (?, ?, ?, ?, ?, ?, ?)", story)

    def swap(self, step: StepRecord, choices: Choices) -> None:
        """Undo a step that is done, or redo one that is undone."""
        database = self._database
        shelved = database.rows("SELECT position, entry FROM shelf WHERE step = ?", step.id)
        database.run("DELETE FROM shelf WHERE step = ?", step.id)
        self._shelve(step.id, step.start)
        database.run_many("INSERT INTO journal VALUES (?, ?)", shelved)
        database.run(
            "UPDATE steps SET undone = NOT undone, choices = ? WHERE id = ?",
            *(step.choices and to_json(choices), step.id),
        )

    def revise_choices(self, revise: Callable[[Choices], Choices]) -> None:
        rows = self._database.rows("SELECT id, choices FROM steps WHERE choices IS NOT NULL")
        revised = ((to_json(revise(self._decoded(text))), step, text) for step, text in rows)
        changed = [(new, step) for new, step, old in revised if new != old]
        self._database.run_many("UPDATE steps SET choices = ? WHERE id = ?", changed)

    def _shelve(self, step: int, start: int) -> None:
        self._database.run(
            "INSERT INTO shelf SELECT ?, position, entry FROM journal WHERE position >= ?",
            *(step, start),
        )
        self._database.run("DELETE FROM journal WHERE position >= ?", start)

    def _first(self, condition: str) -> StepRecord | None:
        sql = f"SELECT id, label, start, choices FROM steps WHERE {condition} LIMIT 1"
        rows = self._database.rows(sql)
        if not rows:
            return None
        step, label, start, text = rows[0]
        return StepRecord(step, label, start, self._decoded(text) if text else None)

    def _decoded(self, text: str) -> Choices:
        with explained(self._database.path):
            return msgspec.json.decode(text, type=Choices)
