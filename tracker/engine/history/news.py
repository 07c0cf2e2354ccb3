"""Which events a recap tells. mypy asks for a choice on each new one."""

from typing import NamedTuple, assert_never

from tracker.engine.history.secrets import is_secret
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Clock, Member, Status
from tracker.engine.play import EntrySummary


class News(NamedTuple):
    """An event that a recap tells."""

    event: ev.Event
    command: do.Command  # that brought it about
    before: Member | None  # whom it is about, on each side of that command
    after: Member | None


def is_news(event: ev.Event, command: do.Command) -> bool:
    """Return whether an event is told in a recap's lines.

    The GM's bookkeeping is not, nor what comes back by itself. Travel is told in the headings.
    """
    match event:
        case ev.Struck() | ev.LaidOut() | ev.Died() | ev.Revived() | ev.Joined() | ev.Left():
            return True
        case ev.LevelGained() | ev.LevelLost() | ev.Noted():
            return True
        case ev.Wounded():
            return isinstance(command, do.Hit)
        case ev.WoundHealed():
            return isinstance(command, do.Magic)
        case ev.WoundDescribed():
            return event.scar
        case ev.ConditionGiven():
            return True
        case ev.ConditionEnded():
            return event.condition.clock is not Clock.TURNS
        case ev.Edited():
            return event.field is Field.STATUS and Status.DEAD not in (event.before, event.after)
        case ev.RationsEaten():
            return event.newly_short
        case ev.WeatherRolled() | ev.HazardFaced() | ev.Checked() | ev.Travelled() | ev.Arrived():
            return False
        case ev.DestinationGivenUp() | ev.DayEnded() | ev.TimePassed() | ev.FightClosed():
            return False
        case ev.Recovered() | ev.Restored() | ev.Mended() | ev.BackUp() | ev.AidUnused():
            return False
        case ev.AmountRolled() | ev.PointsLost() | ev.MagicWasted() | ev.EpitaphWritten():
            return False
        case ev.RuleChanged() | ev.JourneyChanged() | ev.DaySet() | ev.EveningBegun():
            return False
        case ev.Moved() | ev.Sorted() | ev.PrivateNoteWritten() | ev.SecretCheckRolled():
            return False
        case ev.ReminderSet() | ev.TurnReminderSet() | ev.ReminderDropped() | ev.ReminderDue():
            return False
    assert_never(event)


def makes_a_recap(entry: EntrySummary) -> bool:
    """Return whether an entry gives the players' recap anything to tell."""
    is_travel = isinstance(entry.command, do.March | do.Night | do.Meanwhile | do.Arrive)
    return not is_secret(entry) and (
        is_travel or any(is_news(e, entry.command) for e in entry.events)
    )
