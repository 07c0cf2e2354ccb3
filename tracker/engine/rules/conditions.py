"""Conditions: giving one, ending one, and counting their time down."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.model.commands import EndCondition, GiveCondition, Throw, TimeUnit
from tracker.engine.model.events import ConditionEnded, ConditionGiven
from tracker.engine.model.state import Clock, Condition, Drain, Member, Stat
from tracker.engine.rule_numbers import DAYS_PER_WEEK, TURNS_PER_HOUR
from tracker.engine.rules.amounts import settle
from tracker.engine.rules.outcome import Outcome

Elapsed = Mapping[Clock, int]
"""Time that passes, on each clock."""

ALL_TURNS: Elapsed = {Clock.TURNS: limits.DURATION.high}
# The parts of the command that a refusal may be about.
NAME, TIME, EFFECT, SECRET = "name", "time", "effect", "secret"


class _Counted(NamedTuple):
    clock: Clock
    each: int


_UNITS = {
    TimeUnit.TURNS: _Counted(Clock.TURNS, 1),
    TimeUnit.HOURS: _Counted(Clock.TURNS, TURNS_PER_HOUR),
    TimeUnit.DAYS: _Counted(Clock.DAYS, 1),
    TimeUnit.WEEKS: _Counted(Clock.DAYS, DAYS_PER_WEEK),
    TimeUnit.REST_DAYS: _Counted(Clock.REST_DAYS, 1),
}


def give_condition(outcome: Outcome, command: GiveCondition) -> None:
    """Give each member the condition. One roll of its time serves them all."""
    members = [outcome.state.living_member(who) for who in dict.fromkeys(command.members)]
    if not members:
        raise Refused("Say who has the condition.")
    clock = None if command.time is None else _UNITS[command.unit].clock
    drain = tuple((stat, limits.DRAIN.check(points)) for stat, points in command.drain)
    name = limits.CONDITION.check(command.name)
    new = Condition(name, 0, clock, command.no_healing, drain, command.secret)
    if new.no_healing and clock is Clock.TURNS:
        raise Refused("Healing can be stopped for days, but not for turns or hours.", EFFECT)
    merged = [_as_it_will_be(member, new, command.replaces) for member in members]
    left = _settle_time(outcome, command)
    for member, condition in zip(members, merged, strict=True):
        old = member.condition(command.replaces) or member.condition(name)
        condition = replace(condition, left=left)
        if condition != old:
            kept = tuple(condition if each is old else each for each in member.conditions)
            outcome.put(replace(member, conditions=kept if old else (*kept, condition)))
            # To the players, one that was secret until now is new.
            is_change = old is not None and condition.secret == old.secret
            outcome.emit(ConditionGiven(member.id, condition, is_change))


def end_condition(outcome: Outcome, command: EndCondition) -> None:
    """End the condition for those of the members who have it."""
    members = [outcome.state.member(who) for who in dict.fromkeys(command.members)]
    having = {member: each for member in members if (each := member.condition(command.name))}
    if not having:
        who = f"{members[0].label} has no" if len(members) == 1 else "None of them has a"
        raise Refused(f"{who} condition called “{command.name}”.")
    for member, ended in having.items():
        kept = tuple(each for each in member.conditions if each is not ended)
        outcome.put(replace(member, conditions=kept))
        outcome.emit(ConditionEnded(member.id, ended))


def a_night(in_bed: bool) -> Elapsed:
    return {Clock.DAYS: 1, Clock.REST_DAYS: int(in_bed)}


def after_time(member: Member, elapsed: Elapsed) -> Member:
    """Return the member with this much less of each condition, and without those that run out."""
    if not member.conditions:
        return member
    counted = (
        replace(each, left=each.left - elapsed.get(each.clock, 0)) if each.clock else each
        for each in member.conditions
    )
    return replace(member, conditions=tuple(c for c in counted if not c.clock or c.left > 0))


def count_down(outcome: Outcome, member: Member, elapsed: Elapsed) -> None:
    """Let time pass for a member's conditions, and announce each that runs out."""
    if not member.conditions:
        return
    after = outcome.put(after_time(member, elapsed))
    for condition in member.conditions:
        if after.condition(condition.name) is None:
            outcome.emit(ConditionEnded(member.id, condition, ran_out=True))


def let_turns_pass(outcome: Outcome, elapsed: Elapsed = ALL_TURNS) -> None:
    """Count down what lasts for turns, for all whom the party's time passes for."""
    for member in outcome.state.in_play:
        count_down(outcome, member, elapsed)


def _as_it_will_be(member: Member, new: Condition, replaces: str) -> Condition:
    """Return the condition that a member will have. Raises `Refused` if they cannot have it.

    One that they have already gains the new drain, and stays secret if it was.
    """
    same, changed = member.condition(new.name), member.condition(replaces)
    if replaces and changed is None:
        raise Refused(f"{member.label} has no condition called “{replaces}”.")
    if changed and same not in (None, changed):
        raise Refused(f"{member.label} already has a condition called “{new.name}”.", NAME)
    if not (same or changed) and len(member.conditions) >= limits.MOST_CONDITIONS:
        most = limits.MOST_CONDITIONS
        raise Refused(f"{member.label} has {most} conditions, which is the most.", NAME)
    for stat, _ in new.drain:
        if member.base(stat) is None:
            raise Refused(f"{member.label} has no {stat.name} score to drain.", EFFECT)
    before = same.drain if same and not changed else ()
    is_secret = new.secret or bool(same and not changed and same.secret)
    merged = replace(new, drain=_added((*before, *new.drain)), secret=is_secret)
    if merged.secret and merged.has_effects:
        why = "A secret condition cannot drain or stop healing, since the numbers would show it."
        raise Refused(why, SECRET)
    if merged.secret and (old := changed or same) and not old.secret:
        raise Refused(
            f"The players' journal already has “{old.name}”. To make it a secret from the start,"
            " click Correct beside its entry and tick Secret.",
            SECRET,
        )
    return merged


def _added(drains: Drain) -> Drain:
    points = Counter[Stat]()
    for stat, each in drains:
        points[stat] += each
    return tuple((stat, points[stat]) for stat in Stat if points[stat])


def _settle_time(outcome: Outcome, command: GiveCondition) -> int:
    """Return the condition's time on its own clock, rolling it if it is dice. 0 if it has none."""
    if (time := command.time) is None:
        return 0
    clock, each = _UNITS[command.unit]
    most = time.number * time.sides + time.bonus if isinstance(time, Throw) else time
    if most * each > limits.DURATION.high:
        longest = f"{limits.DURATION.high} {'turns' if clock is Clock.TURNS else 'days'}"
        raise Refused(f"A condition lasts at most {longest}. For longer, give it no time.", TIME)
    return each * settle(outcome, time, limits.DURATION, Purpose.DURATION)
