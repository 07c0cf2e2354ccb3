"""What a step, an undo or a redo did, for whoever must redraw."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.model.events import StoryEvent
from tracker.engine.model.state import State
from tracker.engine.model.step_label import StepLabel
from tracker.engine.play import Entry


class Change(NamedTuple):
    """The news of one step, undo or redo.

    The journal is new from position `start` on, and `entries` are those just played, if any.
    """

    label: StepLabel
    start: int
    before: State
    after: State
    entries: Sequence[Entry] = ()
    set_aside: Sequence[tuple[str, str]] = ()  # words that it moved to the unsaved ones
    only_adds: bool = False  # whether `entries` are all that has changed
    is_correction: bool = False  # so that `entries` were not played on `before`

    @property
    def stories_touched(self) -> set[str]:
        """The ids of the members whose chronicles may have changed."""
        if not self.only_adds:
            return {member.id for member in (*self.before.members, *self.after.members)}
        events = (event for entry in self.entries for event in entry.events)
        return {event.member for event in events if isinstance(event, StoryEvent)}

    @property
    def played(self) -> Sequence[Entry]:
        """The entries that lead from `before` to `after`, if they are known."""
        return () if self.is_correction else self.entries
