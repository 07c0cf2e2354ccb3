"""A command as the GM would have given it, had what came before been right the first time."""

from typing import assert_never

from msgspec.structs import replace

from tracker.engine.model import commands as do
from tracker.engine.model.day import Day
from tracker.engine.model.events import ConditionEnded, ConditionGiven
from tracker.engine.model.seasons import Season
from tracker.engine.model.state import State, Status
from tracker.engine.play import Entry
from tracker.engine.rules.night import lodged_in


class ConditionRenames:
    """Follows the conditions that a correction has renamed, for the commands that name them."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str], str] = {}  # by member id and casefolded earlier name

    def note(self, old: Entry, new: Entry | None) -> None:
        """Take in an entry as it was, and as it now is. `new` is None if it has gone."""
        if not isinstance(old.command, do.GiveCondition):
            return
        now = _names_given(new) if new else {}
        had_it = {e.member for e in old.events if isinstance(e, ConditionGiven) and e.is_change}
        for who, name in _names_given(old).items():
            if who in had_it and not old.command.replaces and now.get(who) != name:
                continue  # only a second dose has changed, and the first keeps its name
            # Without the change that renamed it, a condition is called what it was before.
            self._names[who, name.casefold()] = (
                now.get(who) or self._name(who, old.command.replaces) or name
            )

    def applied_to(self, entry: Entry, command: do.Command) -> do.Command:
        """Return the command for an entry's replay, with the names that its conditions now have."""
        if isinstance(command, do.GiveCondition):
            return replace(command, replaces=self._name(command.members[0], command.replaces))
        if not isinstance(command, do.EndCondition):
            return command
        ended = (event.member for event in entry.events if isinstance(event, ConditionEnded))
        names = {who: self._name(who, command.name_for(who)) for who in ended}
        name = command.name if command.name in names.values() else min(names.values())
        others = tuple((who, own) for who, own in names.items() if own != name)
        return replace(command, name=name, own_names=others)

    def _name(self, member_id: str, earlier: str) -> str:
        name = self._names.get((member_id, earlier.casefold()), earlier)
        return earlier if name.casefold() == earlier.casefold() else name


def _names_given(entry: Entry) -> dict[str, str]:
    return {e.member: e.condition.name for e in entry.events if isinstance(e, ConditionGiven)}


def as_meant(command: do.Command, was: State, now: State) -> do.Command:
    """Return a command that was given on the state `was`, as it is meant on `now`.

    That is a different command if the GM said "all", counted from today, or chose a lodging.
    """
    match command:
        case do.AddReminder(from_today=True) | do.SetDay(from_today=True):
            return replace(command, day=command.day + now.day - was.day)
        case do.Night(lodging=True) if command.camp is lodged_in(was):
            return replace(command, camp=lodged_in(now))
        case do.Hit(for_all=True, targets=targets):
            named = {target.member: target for target in targets}
            usual = replace(targets[0], saved=all(target.saved for target in targets))
            reached = _all_now(tuple(named), was, now)
            return replace(
                command, targets=tuple(named.get(m) or replace(usual, member=m) for m in reached)
            )
        case do.GiveBack() | do.GiveCondition() | do.EndCondition() if command.for_all:
            return replace(command, members=_all_now(command.members, was, now))
    return command


def _all_now(named: tuple[str, ...], was: State, now: State) -> tuple[str, ...]:
    """Return the members whom "all" now stands for, given whom it stood for before."""
    before, after = ({member.id for member in state.everyone} for state in (was, now))
    if before == after:
        return named
    reached = (set(named) - before) | (after - before) | (after & set(named))
    return tuple(member.id for member in now.members if member.id in reached) or named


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
        case do.AddReminder() | do.AddTurnReminder() | do.DropReminder():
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
        case do.RollWeather() | do.March() | do.Arrive() | do.PassTime() | do.Sleep():
            return command  # they name nobody
        case (
            do.ChangeRules()
            | do.SetDay()
            | do.AddNote()
            | do.BeginEvening()
            | do.GiveUpDestination()
        ):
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
