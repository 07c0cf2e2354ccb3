"""Reading the numbered list of entries, and a member's story within it."""

import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeVar, cast

from msgspec import Struct

from tracker.engine.history.chronicle import Chronicle, WoundRecord, chronicle_from
from tracker.engine.model.commands import (
    Command,
    GiveCondition,
    March,
    Night,
    ReminderCommand,
)
from tracker.engine.model.events import (
    ConditionGiven,
    Died,
    LevelGained,
    PrivateNoteWritten,
    WoundDescribed,
    Wounded,
)
from tracker.engine.model.state import Member, State
from tracker.engine.play import Entry, EntrySummary
from tracker.engine.progress import Work
from tracker.storage.codec import (
    EVENING,
    NOBODY,
    searchable,
    tag_of,
    to_json,
    unpack,
    unpack_state,
    unpack_story,
    unpack_summary,
)
from tracker.storage.database import Database, explained
from tracker.storage.errors import Damaged
from tracker.storage.schema import SETS_OR_DROPS_A_REMINDER

# The casts let a missing or damaged value fail in the decoder, where it is reported as damage.
_STATE = "CAST(ifnull((SELECT body FROM states WHERE id = state), '') AS BLOB)"
_BODY = "CAST(ifnull(body, '') AS BLOB)"
_LIVE = "FROM journal LEFT JOIN entries ON entries.id = entry"
_LIVE_ENTRIES = f"SELECT position, day, CAST(dice AS BLOB), {_BODY}, {_STATE} {_LIVE}"
_LIVE_STORY = "FROM story CROSS JOIN journal USING (entry, position) WHERE member = ?1"
_BATCH = 50
_RECENT_ENTRIES, _MOST_RECENT = 5_000, 200

C = TypeVar("C", bound=Command)
Placed = tuple[int, Entry]
"""An entry after its position."""


class Filter(NamedTuple):
    member: str | None = None
    text: str = ""
    days: tuple[int, ...] = ()  # that the text names, if it is a date or a month
    other_text: str = ""  # another way in which the same thing may have been written


class Evening(NamedTuple):
    start: int
    time: str  # as an entry's
    day: int


class Journal:
    """The entries in play, by their position from 0.

    An entry that is taken out leaves a gap, so that no other moves.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def end(self) -> int:
        """The position that the next entry will have."""
        return int(self._database.value("SELECT coalesce(max(position) + 1, 0) FROM journal"))

    @property
    def latest(self) -> Entry | None:
        return next((entry for _, entry in self.last(1)), None)

    def entry(self, position: int) -> Entry:
        for _, entry in self._entries("position = ?", position):
            return entry
        raise Damaged(self._database.path, "an entry is missing")

    def read(self, start: int, stop: int) -> Iterator[Placed]:
        """Yield the entries between two positions, reading a few at a time to save memory."""
        for first in range(start, stop, _BATCH):
            last = min(first + _BATCH, stop) - 1
            yield from self._entries("position BETWEEN ? AND ? ORDER BY position", first, last)

    def summaries_before(self, stop: int) -> Iterator[EntrySummary]:
        """Yield the entries before a position, newest first, without dice or state.

        They are read in batches that grow, since most callers want only a few.
        """
        sql = f"SELECT position, day, {_BODY} {_LIVE} WHERE position < ? ORDER BY position DESC"
        most = 2
        while rows := self._database.rows(f"{sql} LIMIT ?", stop, most):
            for row in rows:
                with explained(self._database.path):
                    summary = unpack_summary(*row)
                yield summary
            stop, most = rows[-1][0], min(4 * most, _BATCH)

    def read_through(self) -> Work[None]:
        """Decode every entry, and raise `Damaged` for a fault that SQLite's check cannot see."""
        end = self.end
        for position, _ in self.read(0, end):
            yield position / end

    def state_before(self, position: int) -> State:
        sql = f"SELECT {_STATE} FROM journal WHERE position < ? ORDER BY position DESC LIMIT 1"
        found = self._database.value(sql, position)
        with explained(self._database.path):
            return State() if found is None else unpack_state(found)

    def last(self, most: int) -> list[Placed]:
        return list(self._entries("1 ORDER BY position DESC LIMIT ?", most))[::-1]

    def last_of(self, *kinds: type[Struct]) -> Entry | None:
        return next((entry for _, entry in self._last_of(*kinds)), None)

    def last_position_of(self, kind: type[Struct]) -> int | None:
        return next((position for position, _ in self._last_of(kind)), None)

    def reminder_history(self, stop: int = sys.maxsize) -> list[ReminderCommand]:
        """List each command before position `stop` that set or dropped a reminder, oldest first."""
        rows = self._database.rows(
            f"SELECT position, day, {_BODY} FROM entries CROSS JOIN journal ON entry = id"
            f" WHERE {SETS_OR_DROPS_A_REMINDER} AND position < ? ORDER BY position",
            stop,
        )
        with explained(self._database.path):
            return [cast(ReminderCommand, unpack_summary(*row).command) for row in rows]

    def earlier_conditions(self, member_ids: Collection[str], most: int) -> list[GiveCondition]:
        """List the latest commands that gave any of these members a condition, newest first."""
        given = (
            "SELECT position FROM story CROSS JOIN journal USING (entry, position)"
            " WHERE member IN (SELECT value FROM json_each(?)) AND kind = ?"
        )
        rows = self._database.rows(
            f"SELECT position, day, {_BODY} {_LIVE} WHERE position IN ({given})"
            " ORDER BY position DESC LIMIT ?",
            *(to_json(list(member_ids)), tag_of(ConditionGiven), most),
        )
        with explained(self._database.path):
            return [cast(GiveCondition, unpack_summary(*row).command) for row in rows]

    def last_command(self, kind: type[C]) -> C | None:
        entry = self.last_of(kind)
        return cast(C, entry.command) if entry else None

    def recent_of(self, kind: type[Struct]) -> list[EntrySummary]:
        """List the latest entries of one kind, newest first. Only so many are looked through."""
        rows = self._database.rows(
            f"SELECT position, day, {_BODY} {_LIVE} WHERE kind = ? AND position >= ?"
            " ORDER BY position DESC LIMIT ?",
            *(tag_of(kind), self.end - _RECENT_ENTRIES, _MOST_RECENT),
        )
        with explained(self._database.path):
            return [unpack_summary(*row) for row in rows]

    def position_before(self, stop: int, wanted: Filter, start: int = 0) -> int | None:
        """Return the last position from `start` and before `stop` whose entry matches."""
        found: int | None = self._database.value(
            f"SELECT position {_LIVE} WHERE position < ?1 AND (?3 IS NULL OR EXISTS"
            " (SELECT 1 FROM mentions WHERE mentions.entry = journal.entry AND member = ?3))"
            " AND (?2 = '' OR instr(search, ?2) OR (?6 != '' AND instr(search, ?6))"
            " OR day IN (SELECT value FROM json_each(?4)))"
            " AND position >= ?5 ORDER BY position DESC LIMIT 1",
            *(stop, searchable(wanted.text), wanted.member, to_json(wanted.days), start),
            searchable(wanted.other_text),
        )
        return found

    def evenings(self) -> list[Evening]:
        return self._evenings("ORDER BY position")

    def evening_at(self, position: int) -> Evening | None:
        """Return the evening that holds a position, or None before the first."""
        latest = "AND position <= ?3 ORDER BY position DESC LIMIT 1"
        return next(iter(self._evenings(latest, position)), None)

    def span_of_days(self, first: int, last: int) -> range:
        """Return the positions that hold these days.

        Where the GM has set the day, other days may lie between.
        """
        [(start, stop)] = self._database.rows(
            "SELECT ifnull(min(position), 0), ifnull(max(position) + 1, 0) FROM entries"
            " CROSS JOIN journal ON entry = id WHERE day BETWEEN ? AND ?",
            *(first, last),
        )
        return range(start, stop)

    def travel_on(self, day: int) -> list[EntrySummary]:
        """List a day's march and night, and any others if the GM has set the day back to it."""
        rows = self._database.rows(
            f"SELECT position, day, {_BODY} FROM entries CROSS JOIN journal ON entry = id"
            " WHERE day = ? AND kind IN (?, ?) ORDER BY position",
            *(day, tag_of(March), tag_of(Night)),
        )
        with explained(self._database.path):
            return [unpack_summary(*row) for row in rows]

    def descriptions(self, member_id: str, wound_id: str) -> list[Placed]:
        described = f"SELECT position {_LIVE_STORY} AND wound = ?2 AND kind = ?3"
        asked = member_id, wound_id, tag_of(WoundDescribed)
        return list(self._entries(f"position IN ({described})", *asked))

    def state_before_death(self, member_id: str) -> State:
        """Return the state just before a member last died, or a blank one if they never have."""
        sql = f"SELECT ifnull(max(position), 0) {_LIVE_STORY} AND kind = ?2"
        return self.state_before(self._database.value(sql, member_id, tag_of(Died)))

    def chronicle(self, member_id: str) -> Chronicle:
        return self._chronicle("", member_id)

    def private_note(self, member_id: str) -> str:
        return self._chronicle("AND kind = ?2", member_id, tag_of(PrivateNoteWritten)).private_note

    def levels_gained(self, member_id: str) -> Iterator[Entry]:
        """Yield the entries in which a member gained a level, newest first."""
        gained = f"SELECT position {_LIVE_STORY} AND kind = ?2"
        condition = f"position IN ({gained}) ORDER BY position DESC"
        return (entry for _, entry in self._entries(condition, member_id, tag_of(LevelGained)))

    def wound(self, member_id: str, wound_id: str) -> WoundRecord | None:
        return self._chronicle("AND wound = ?2", member_id, wound_id).wounds.get(wound_id)

    def recent_wounds(self, member: Member, most: int) -> Chronicle:
        """Return a chronicle of only the open wounds, the described ones and the latest few."""
        of_kind = f"SELECT wound {_LIVE_STORY} AND kind = ?2"
        latest = self._database.rows(
            f"{of_kind} ORDER BY position DESC LIMIT ?3", member.id, tag_of(Wounded), most
        )
        described = self._database.rows(of_kind, member.id, tag_of(WoundDescribed))
        wanted: Collection[str] = {
            *(wound for (wound,) in latest + described),
            *(wound.id for wound in member.wounds),
        }
        condition = "AND wound IN (SELECT value FROM json_each(?2))"
        return self._chronicle(condition, member.id, to_json(wanted))

    def _last_of(self, *kinds: type[Struct]) -> Iterator[Placed]:
        of_a_kind = "kind IN (SELECT value FROM json_each(?)) ORDER BY position DESC LIMIT 1"
        return self._entries(of_a_kind, to_json([tag_of(kind) for kind in kinds]))

    def _evenings(self, clauses: str, *parameters: object) -> list[Evening]:
        sql = f"SELECT position, event, day {_LIVE_STORY} AND kind = ?2 {clauses}"
        return [Evening(*row) for row in self._database.rows(sql, NOBODY, EVENING, *parameters)]

    def _chronicle(self, condition: str, *parameters: object) -> Chronicle:
        rows = self._database.rows(
            f"SELECT day, event {_LIVE_STORY} {condition} ORDER BY position, ordinal", *parameters
        )
        with explained(self._database.path):
            return chronicle_from((day, unpack_story(event)) for day, event in rows)

    def _entries(self, condition: str, *parameters: object) -> Iterator[Placed]:
        for position, *row in self._database.rows(
            f"{_LIVE_ENTRIES} WHERE {condition}", *parameters
        ):
            with explained(self._database.path):
                entry = unpack(*row)
            yield position, entry
