"""Some days of the journal, read a line at a time as they are wanted."""

from collections.abc import Callable, Iterable, Iterator

from tracker.engine.commands import WritePrivateNote
from tracker.engine.gm_only import is_gm_note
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
    ) -> None:
        """Notes in the journal are the GM's too, and are left out with the rest."""
        self._read, self._positions, self._days = read, positions, days
        self._with_notes = with_notes
        self.share_read = 0.0

    def __iter__(self) -> Iterator[Line | None]:
        """None for an entry that is left out, so that a long run of them is no long wait."""
        (first, last), positions = self._days, self._positions
        for position, entry in self._read(positions.start, positions.stop):
            self.share_read = (position - positions.start) / len(positions)
            shown = first <= entry.day <= last and self._shows(entry)
            yield from entry_lines(entry) if shown else [None]

    def _shows(self, entry: Entry) -> bool:
        if self._with_notes:  # a note on a member stands in their profile
            return not isinstance(entry.command, WritePrivateNote)
        return not is_gm_note(entry.command)
