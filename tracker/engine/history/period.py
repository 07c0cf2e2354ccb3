"""A part of the journal."""

from typing import NamedTuple


class Period(NamedTuple):
    """An evening, some days or the whole journal, as the positions that hold it."""

    positions: range
    days: range | None = None  # only these, since others lie between where the GM has set the day
    is_evening: bool = False
    real_date: str = ""  # on which an evening began, as ISO 8601; blank if it is not known

    @property
    def bounds(self) -> tuple[int, int]:
        return self.positions.start, self.positions.stop

    def has_day(self, day: int) -> bool:
        return self.days is None or day in self.days

    def share_before(self, position: int) -> float:
        """Return how much of the period lies before this position, from 0 to 1."""
        return (position - self.positions.start) / len(self.positions)
