"""The day's march."""

from functools import partial

from tracker.engine import limits
from tracker.engine.commands import March
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.hazard import check, hazard
from tracker.engine.recovery import close_fight
from tracker.engine.state import Member, Status
from tracker.engine.turn import Turn
from tracker.engine.weather import todays_roll


def marches(member: Member) -> bool:
    return member.status is Status.TRAVELLING


def march(turn: Turn, command: March) -> None:
    if turn.state.marched:
        raise Refused("The party has already marched today. The night comes next.")
    limits.PLACE.check(command.where)
    close_fight(turn)
    weather = command.weather or todays_roll(turn)
    turn.update(marched=True, weather=weather)
    marchers = filter(marches, turn.state.members)
    check(turn, marchers, Purpose.MARCH, partial(hazard, command, weather))
