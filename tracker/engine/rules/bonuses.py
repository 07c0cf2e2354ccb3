"""Modifiers for ability scores."""

from tracker.engine.model.house_rules import BonusTable
from tracker.engine.model.state import Stat

# Rows of (lowest score, bonus). Scores past either end take the nearest row.
_ROWS = {
    BonusTable.BX: ((3, -3), (4, -2), (6, -1), (9, 0), (13, 1), (16, 2), (18, 3)),
    BonusTable.ODND: ((3, -1), (7, 0), (15, 1)),
    BonusTable.ADND: ((3, -2), (4, -1), (7, 0), (15, 1), (16, 2)),
}
_SAME_FOR_EVERY_STAT = (BonusTable.BX, BonusTable.MODERN)


def modifier(table: BonusTable, stat: Stat, score: int | None) -> int | None:
    """Return the bonus for a score. None if it is blank, or the table has none for that stat."""
    if score is None or (stat is not Stat.CON and table not in _SAME_FOR_EVERY_STAT):
        return None
    if table is BonusTable.MODERN:
        return (score - 10) // 2
    rows = _ROWS[table]
    return next((bonus for lowest, bonus in reversed(rows) if score >= lowest), rows[0][1])
