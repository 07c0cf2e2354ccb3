"""A member's history, gathered from their events. The state holds only open wounds."""

from collections.abc import Iterable

from msgspec import Struct, field

from tracker.engine.model.events import (
    ConditionEnded,
    ConditionGiven,
    Died,
    EpitaphWritten,
    Milestone,
    PrivateNoteWritten,
    StoryEvent,
    WoundDescribed,
    Wounded,
    WoundHealed,
)
from tracker.engine.model.state import Wound


class WoundRecord(Struct):
    """One wound's whole story: how it was dealt, how it healed and how it looks."""

    wound: Wound  # as it was dealt
    open_points: int
    healed_day: int | None = None
    healed_by: list[str] = field(default_factory=list)
    description: str = ""
    scar: bool = False


class Chronicle(Struct):
    """All that a member's history holds."""

    wounds: dict[str, WoundRecord] = field(default_factory=dict)
    timeline: list[tuple[int, Milestone]] = field(default_factory=list)
    epitaph: str = ""
    private_note: str = ""

    @property
    def cause_of_death(self) -> str:
        return next((e.cause for _, e in reversed(self.timeline) if isinstance(e, Died)), "")


def chronicle_from(story: Iterable[tuple[int, StoryEvent]]) -> Chronicle:
    """Build a chronicle from one member's events with their days, oldest first."""
    chronicle = Chronicle()
    for day, event in story:
        match event:
            case EpitaphWritten():
                chronicle.epitaph = event.text
            case PrivateNoteWritten():
                chronicle.private_note = event.text
            case WoundHealed() | WoundDescribed():
                # A correction may have taken the wound away and left its description.
                if record := chronicle.wounds.get(event.wound):
                    _update(record, day, event)
            case ConditionGiven() | ConditionEnded() if event.condition.secret:
                pass
            case _:
                if isinstance(event, Wounded):
                    chronicle.wounds[event.wound.id] = WoundRecord(event.wound, event.wound.points)
                chronicle.timeline.append((day, event))
    return chronicle


def _update(record: WoundRecord, day: int, event: WoundHealed | WoundDescribed) -> None:
    if isinstance(event, WoundDescribed):
        record.description, record.scar = event.description, event.scar
        return
    record.open_points -= event.change.after - event.change.before
    if event.how not in record.healed_by:
        record.healed_by.append(event.how)
    if event.closed:
        record.healed_day = day
