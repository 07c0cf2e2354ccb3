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

    def may_touch_story_of(self, member_id: str) -> bool:
        events = (event for entry in self.entries for event in entry.events)
        return not self.only_adds or any(
            isinstance(event, StoryEvent) and event.member == member_id for event in events
        )
