"""Turns in words."""

from collections.abc import Callable

from tracker.engine.bidi import isolated
from tracker.engine.model.commands import PassTime
from tracker.engine.model.state import State
from tracker.engine.rule_numbers import MINUTES_PER_HOUR, TURNS_PER_HOUR
from tracker.text.vocabulary import counted


def turn_name(turn: int) -> str:
    """Name a turn. It is blank until one has passed."""
    return f"Turn {turn:,}" if turn else ""


def turns_up_to(last: int, count: int) -> str:
    return f"turn {last:,}" if count == 1 else f"turns {last - count + 1:,}–{last:,}"


def time_taken(turns: int) -> str:
    """Say how long some turns take, as in "2 h 20"."""
    hours, minutes = divmod(turns * MINUTES_PER_HOUR // TURNS_PER_HOUR, MINUTES_PER_HOUR)
    if not hours:
        return f"{minutes} min"
    return f"{hours} h {minutes}" if minutes else f"{hours} h"


def time_passes(command: PassTime) -> str:
    if command.turns:
        return counted(command.in_turns, "turn passes", "turns pass")
    return counted(command.hours, "hour passes", "hours pass")


def stopped_early(command: PassTime) -> str:
    """Say that fewer turns passed than were asked for. It is blank if all did."""
    asked = command.in_turns + command.cut_short_by
    return f"stopped after {command.in_turns} of {asked} turns" if command.cut_short_by else ""


def next_reminders(state: State, most: int = 3, shorten: Callable[[str], str] = str) -> str:
    """Name the reminders that are due first, with their turns to go. Blank if none is waiting."""
    return ", ".join(
        f"{shorten(isolated(each.text))} in {counted(each.turn - state.turn, 'turn')}"
        for each in state.turn_reminders[:most]
    )
