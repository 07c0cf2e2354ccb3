"""Runs of entries that are told in one row: quiet days or turns, or several members' one move."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.member_sheet import Field, Value
from tracker.engine.model.state import Fight, State
from tracker.engine.play import Entry, EntrySummary
from tracker.engine.travel.stops import stop_for

_FEWEST = 3  # days, or members


class Quiet(Enum):
    DAYS = auto()
    TURNS = auto()


class StatusChange(NamedTuple):
    before: Value
    after: Value
    reason: Value


RunKind = Quiet | StatusChange | None


def run_kind(summary: EntrySummary) -> RunKind:
    """Return what an entry's neighbours must share with it to fold into one row.

    None means that it always stands alone.
    """
    if isinstance(summary.command, do.RollWeather | do.March | do.Night):
        return None if any(map(_is_eventful, summary.events)) else Quiet.DAYS
    if isinstance(summary.command, do.PassTime):
        is_quiet = all(isinstance(event, ev.TimePassed | ev.Restored) for event in summary.events)
        return Quiet.TURNS if is_quiet else None
    match summary.events:
        case [ev.Edited(field=Field.STATUS) as status]:
            return StatusChange(status.before, status.after, "")
        case [ev.Edited(field=Field.STATUS) as status, ev.Edited(field=Field.AWAY_REASON) as why]:
            return StatusChange(status.before, status.after, why.after)
    return None


def foldable(run: Sequence[EntrySummary], before: State) -> Sequence[EntrySummary]:
    """Return the part of a run that can be folded, which may be none of it.

    The run is of one kind, oldest first. Only whole quiet days fold, so the end of an eventful day
    stays out.
    """
    if run_kind(run[0]) is Quiet.TURNS:
        return run
    if run_kind(run[0]) is not Quiet.DAYS:
        return run if len(run) >= _FEWEST else ()
    ends = [index + 1 for index, summary in enumerate(run) if isinstance(summary.command, do.Night)]
    had_blows = before.fight is not Fight.NONE or any(m.superficial for m in before.in_play)
    start = ends.pop(0) if ends and (before.marched or had_blows) else 0
    return run[start : ends[-1]] if len(ends) >= _FEWEST else ()


def is_a_quiet_night(entry: Entry) -> bool:
    """Return whether an entry is a usual night, in which the party only ate and slept."""
    night = entry.command
    is_usual = isinstance(night, do.Night) and not (night.rest or night.broken or night.safe_day)
    return is_usual and all(
        isinstance(event, ev.DayEnded | ev.RationsEaten) and not _is_eventful(event)
        for event in entry.events
    )


def _is_eventful(event: ev.Event) -> bool:
    match event:
        case ev.Checked():
            return event.damage > 0
        case ev.RationsEaten():
            return event.short > 0
    return isinstance(event, ev.BackUp | ev.ConditionEnded) or stop_for(event) is not None
