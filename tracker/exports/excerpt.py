"""Some days of the journal, read a line at a time as they are wanted."""

from collections.abc import Callable, Iterable, Iterator

from tracker.engine.calendar import Calendar
from tracker.engine.commands import WritePrivateNote
from tracker.engine.gm_only import for_players
from tracker.engine.play import Entry
from tracker.text.journal import entry_lines
from tracker.text.spans import Line


class Excerpt:
    def __init__(
        self,
        read: Callable[[int, int], Iterable[tuple[int, Entry]]],
        positions: range,
        days: tuple[int, int],
        with_notes: bool,
        calendar: Calendar | None,
    ) -> None:
        """Notes in the journal are the GM's too, and are left out with the rest."""
        self._read, self._positions, self._days = read, positions, days
        self._with_notes, self._calendar = with_notes, calendar
        self.share_read = 0.0

    def __iter__(self) -> Iterator[Line | None]:
        """None for an entry that is left out, so that a long run of them is no long wait."""
        (first, last), positions = self._days, self._positions
        for position, entry in self._read(positions.start, positions.stop):
            self.share_read = (position - positions.start) / len(positions)
            shown = self._as_shown(entry) if first <= entry.day <= last else None
            yield from entry_lines(shown, self._calendar) if shown else [None]

    def _as_shown(self, entry: Entry) -> Entry | None:
        if not self._with_notes:
            return for_players(entry)
        return None if isinstance(entry.command, WritePrivateNote) else entry  # it is in a profile
