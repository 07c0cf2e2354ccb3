"""Reading the numbered list of entries, and a member's story within it."""

from collections.abc import Collection
from typing import NamedTuple

from tracker.engine.chronicle import Chronicle, chronicle_from
from tracker.engine.events import WoundDescribed, Wounded
from tracker.engine.play import Entry
from tracker.engine.state import Member, State
from tracker.storage.codec import tag_of, to_json, unpack, unpack_story
from tracker.storage.database import Database, explained
from tracker.storage.errors import Damaged

# The cast lets a damaged value fail in the decoder, where it is reported as damage.
_LIVE_ENTRIES = (
    "SELECT position, CAST(ifnull(body, '') AS BLOB)"
    " FROM journal CROSS JOIN entries ON entries.id = entry"
)
_LIVE_STORY = "FROM story CROSS JOIN journal USING (entry) WHERE member = ?1"
_BATCH = 500


class Filter(NamedTuple):
    member: str | None = None
    text: str = ""


class Journal:
    """Positions count from 0."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def length(self) -> int:
        return int(self._database.value("SELECT coalesce(max(position) + 1, 0) FROM journal"))

    def entry(self, position: int) -> Entry:
        return self.between(position, position + 1)[0]

    def between(self, start: int, stop: int) -> list[Entry]:
        found = self._entries("position >= ? AND position < ? ORDER BY position", start, stop)
        if len(found) != max(0, min(stop, self.length) - start):
            raise Damaged(self._database.path, "an entry is missing")
        return [entry for _, entry in found]

    def read_through(self) -> None:
        """Raises `Damaged` for a fault inside an entry, which SQLite's own check cannot see."""
        for start in range(0, self.length, _BATCH):
            self.between(start, start + _BATCH)

    def state_before(self, position: int) -> State:
        return self.entry(position - 1).state if position else State()

    def newest(self, start: int, stop: int, wanted: Filter, most: int) -> list[tuple[int, Entry]]:
        return self._entries(
            "position >= ?1 AND position < ?2 AND instr(search, ?3) AND (?4 IS NULL OR EXISTS"
            " (SELECT 1 FROM mentions WHERE mentions.entry = journal.entry AND member = ?4))"
            " ORDER BY position DESC LIMIT ?5",
            *(start, stop, wanted.text.casefold(), wanted.member, most),
        )

    def of_days(self, first: int, last: int, most: int = -1) -> list[Entry]:
        found = self._entries("day BETWEEN ? AND ? ORDER BY position LIMIT ?", first, last, most)
        return [entry for _, entry in found]

    def chronicle(self, member_id: str) -> Chronicle:
        return self._chronicle("", member_id)

    def recent_wounds(self, member: Member, most: int) -> Chronicle:
        """Open wounds, described ones and the latest few, without reading the rest."""
        database = self._database
        latest = database.rows(
            f"SELECT wound {_LIVE_STORY} AND kind = ?2 ORDER BY entry DESC LIMIT ?3",
            *(member.id, tag_of(Wounded), most),
        )
        described = database.rows(
            f"SELECT wound {_LIVE_STORY} AND kind = ?2", member.id, tag_of(WoundDescribed)
        )
        wanted: Collection[str] = {
            *(wound for (wound,) in latest + described),
            *(wound.id for wound in member.wounds),
        }
        condition = "AND wound IN (SELECT value FROM json_each(?2))"
        return self._chronicle(condition, member.id, to_json(wanted))

    def _chronicle(self, condition: str, *parameters: object) -> Chronicle:
        rows = self._database.rows(
            f"SELECT day, event {_LIVE_STORY} {condition} ORDER BY position, ordinal", *parameters
        )
        with explained(self._database.path):
            return chronicle_from((day, unpack_story(event)) for day, event in rows)

    def _entries(self, condition: str, *parameters: object) -> list[tuple[int, Entry]]:
        rows = self._database.rows(f"{_LIVE_ENTRIES} WHERE {condition}", *parameters)
        with explained(self._database.path):
            return [(position, unpack(body)) for position, body in rows]
