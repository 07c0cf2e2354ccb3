"""The dice of marches and nights that were taken back, by day."""

from tracker.engine.dice import Roll
from tracker.engine.step import KEPT_FOR, latest_rolls
from tracker.storage.codec import tag_of, to_json, unpack_dice
from tracker.storage.database import Database, explained

_KINDS = to_json([tag_of(kind) for kind in KEPT_FOR])


class KeptDice:
    def __init__(self, database: Database) -> None:
        self._database = database

    def on(self, day: int) -> tuple[Roll, ...]:
        sql = "SELECT CAST(dice AS BLOB) FROM kept_dice WHERE day = ? ORDER BY id"
        rows = self._database.rows(sql, day)
        with explained(self._database.path):
            return latest_rolls(roll for (dice,) in rows for roll in unpack_dice(dice))

    def keep_from_shelf(self, step: int, first_day: int) -> None:
        """Keep the dice of the marches and nights that a step has just taken out of play.

        They are copied without being decoded, since a long step may hold millions.
        """
        self._database.run(
            "INSERT INTO kept_dice (day, dice) SELECT day, dice FROM shelf"
            " CROSS JOIN entries ON id = entry WHERE step = ? AND day >= ? AND dice IS NOT NULL"
            " AND kind IN (SELECT value FROM json_each(?)) ORDER BY position",
            *(step, first_day, _KINDS),
        )

    def forget_before(self, day: int) -> None:
        self._database.run("DELETE FROM kept_dice WHERE day < ?", day)

    def forget_all(self) -> None:
        self._database.run("DELETE FROM kept_dice")
