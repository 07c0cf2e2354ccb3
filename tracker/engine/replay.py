"""A command as it can be played again, after a correction has changed who is there, or the day."""

from typing import assert_never

from msgspec.structs import replace

from tracker.engine.model import commands as do
from tracker.engine.model.day import Day
from tracker.engine.model.seasons import Season
from tracker.engine.model.state import State, Status


def on_those_left(command: do.Command, state: State) -> do.Command:
    """Return the command without any of its members who are now dead or gone.

    If none is left it comes back unchanged, so that its rule can say why it is refused.
    """
    living = {member.id for member in state.living}
    match command:
        case do.Hit(targets=targets):
            return replace(
                command, targets=tuple(t for t in targets if t.member in living) or targets
            )
        case (
            do.GiveBack(members=members)
            | do.GiveCondition(members=members)
            | do.EndCondition(members=members)
        ):
            return replace(command, members=tuple(m for m in members if m in living) or members)
        case do.Meanwhile(members=members):
            away = {member.id for member in state.members if member.status is Status.AWAY}
            return replace(command, members=tuple(m for m in members if m in away) or members)
        case do.SortParty() | do.ChangeJourney() | do.ChangeRations():
            return command
        case do.AddReminder() | do.DropReminder():
            return command
        case do.Night() | do.EndFight():
            return command  # their rules pass over those who are missing
        case do.Aid() | do.Magic() | do.DescribeWound() | do.WriteEpitaph() | do.WritePrivateNote():
            return command  # for one member
        case (
            do.AddMember()
            | do.EditMember()
            | do.ChangeLevel()
            | do.MoveMember()
            | do.RemoveMember()
        ):
            return command
        case do.RollWeather() | do.March() | do.Arrive() | do.PassHours() | do.Sleep():
            return command  # they name nobody
        case do.ChangeRules() | do.SetDay() | do.AddNote() | do.BeginEvening():
            return command
    assert_never(command)


def in_season(command: do.Command, season: Season | None) -> do.Command:
    """Return the command with its weather to be rolled in this season, if it rolls any."""
    match command:
        case do.RollWeather() | do.March() | do.Night():
            return replace(command, season=season)
        case do.Meanwhile():
            return do.Meanwhile(
                command.members, *Day(command.march, command.night).in_season(season)
            )
    return command
