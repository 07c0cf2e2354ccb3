"""Conditions: giving one, ending one, and counting their time down."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.model.commands import (
    ConditionPart,
    EndCondition,
    GiveCondition,
    Throw,
    TimeUnit,
)
from tracker.engine.model.events import ConditionEnded, ConditionGiven
from tracker.engine.model.state import Clock, Condition, Drain, Member, Stat, drain_name
from tracker.engine.rule_numbers import DAYS_PER_WEEK, TURNS_PER_HOUR
from tracker.engine.rules.amounts import at_most, settle
from tracker.engine.rules.outcome import Outcome

Elapsed = Mapping[Clock, int]
"""Time that passes, on each clock."""


ALL_TURNS: Elapsed = {Clock.TURNS: limits.DURATION.high}
RECOVERING = "recovering"  # the days in bed that are offered for the raised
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
    """Give each member the condition, or change the one they have. One roll serves them all."""
    members = [outcome.state.living_member(who) for who in dict.fromkeys(command.members)]
    if not members:
        raise Refused("Say who has the condition.")
    for _, points in command.drain:
        limits.DRAIN.check(at_most(points))
    for member in members:  # a refusal comes before any dice are asked for
        _before_and_after(member, command, left=0)
    left = 0 if ConditionPart.TIME in command.untouched else _settle_time(outcome, command)
    rolled = ((s, settle(outcome, n, limits.DRAIN, Purpose.DRAIN, s)) for s, n in command.drain)
    command = replace(command, drain=tuple(rolled))
    for member in members:
        old, new = _before_and_after(member, command, left)
        if new != old or not command.replaces:
            kept = tuple(new if each is old else each for each in member.conditions)
            outcome.put(replace(member, conditions=kept if old else (*kept, new)))
            # To the players, one that was secret until now is new.
            is_change = old is not None and new.secret == old.secret
            outcome.emit(ConditionGiven(member.id, new, is_change))


def end_condition(outcome: Outcome, command: EndCondition) -> None:
    """End the condition for those of the members who have it."""
    members = [outcome.state.member(who) for who in dict.fromkeys(command.members)]
    ending = {member: _called(member, command.name_for(member.id)) for member in members}
    if not any(ending.values()):
        who = f"{members[0].label} has no" if len(members) == 1 else "None of them has a"
        raise Refused(f"{who} condition called “{command.name}”.")
    for member, ended in ending.items():
        outcome.put(
            replace(member, conditions=tuple(c for c in member.conditions if c not in ended))
        )
        outcome.events += [ConditionEnded(member.id, each) for each in ended]


def as_it_stands(member_id: str, had: Condition) -> GiveCondition:
    """Return the change to a member's condition that changes nothing, with every field filled."""
    time, unit = (had.left, TimeUnit(had.clock)) if had.clock else (None, TimeUnit.DAYS)
    name = "" if had.name == drain_name(had.drain) else had.name
    effects = had.no_healing, had.drain, had.secret
    return GiveCondition((member_id,), name, time, unit, *effects, had.name, tuple(ConditionPart))


def parts_alike(one: GiveCondition, other: GiveCondition) -> tuple[ConditionPart, ...]:
    ours, theirs = _parts_of(one), _parts_of(other)
    return tuple(part for part in ConditionPart if ours[part] == theirs[part])


def spelled_out(change: GiveCondition, had: Condition) -> GiveCondition:
    """Return a change with each part that it leaves untouched as the member `had` it."""
    old = as_it_stands("", had)

    def source(part: str) -> GiveCondition:
        return old if part in change.untouched else change

    drain = ((stat, dict(source(stat).drain).get(stat, 0)) for stat in Stat)
    return replace(
        change,
        name=source(ConditionPart.NAME).name,
        time=source(ConditionPart.TIME).time,
        unit=source(ConditionPart.TIME).unit,
        no_healing=source(ConditionPart.NO_HEALING).no_healing,
        secret=source(ConditionPart.SECRET).secret,
        drain=tuple((stat, points) for stat, points in drain if points),
    )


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


def _called(member: Member, name: str) -> list[Condition]:
    """List the conditions that a name stands for. "Drained" is every drain that has no cause."""
    if condition := member.condition(name):
        return [condition]
    nameless = (each for each in member.conditions if each.name == drain_name(each.drain))
    return list(nameless) if name.casefold() == "drained" else []


def _parts_of(command: GiveCondition) -> dict[ConditionPart, object]:
    return {
        ConditionPart.NAME: command.name,
        ConditionPart.TIME: command.time and (command.time, command.unit),
        ConditionPart.NO_HEALING: command.no_healing,
        ConditionPart.SECRET: command.secret,
        **{ConditionPart(stat): dict(command.drain).get(stat) for stat in Stat},
    }


def _before_and_after(
    member: Member, command: GiveCondition, left: int
) -> tuple[Condition | None, Condition]:
    """Return a member's condition as it is and as it will be, given `left` of its time.

    Raises `Refused` if they cannot have it.
    """
    changed = member.condition(command.replaces)
    if command.replaces and changed is None:
        raise Refused(f"{member.label} has no condition called “{command.replaces}”.")
    if changed:
        command = spelled_out(command, changed)
        left = changed.left if ConditionPart.TIME in command.untouched else left
    clock = None if command.time is None else _UNITS[command.unit].clock
    name = limits.CONDITION.check(command.label)
    drain = _added(tuple((stat, at_most(points)) for stat, points in command.drain))
    new = Condition(name, left, clock, command.no_healing, drain, command.secret)
    is_rolled = isinstance(command.time, Throw)
    if new.no_healing and clock is Clock.TURNS:
        raise Refused("Healing can be stopped for days, but not for turns or hours.", EFFECT)
    same = member.condition(name)
    if changed and same not in (None, changed):
        raise Refused(f"{member.label} already has a condition called “{name}”.", NAME)
    if same and not changed:
        new = _second_dose(same, new, command.may_weaken)
    old = changed or same
    _check_can_have(member, old, new)
    return old, replace(new, rolled=bool(new.clock and (is_rolled or (old and old.rolled))))


def _second_dose(first: Condition, second: Condition, may_weaken: bool) -> Condition:
    """Return what two doses come to. The drains add up, and of all else the stronger stands."""
    both = replace(
        second, drain=_added((*first.drain, *second.drain)), secret=first.secret or second.secret
    )
    if may_weaken:
        return both
    longer, no_healing = max(first, second, key=_length), first.no_healing or second.no_healing
    return replace(
        both, name=first.name, left=longer.left, clock=longer.clock, no_healing=no_healing
    )


def _length(condition: Condition) -> tuple[bool, bool, int, bool]:
    """Rank a time. None is longest and turns are shortest, and days in bed win a tie with days."""
    clock = condition.clock
    return clock is None, clock is not Clock.TURNS, condition.left, clock is Clock.REST_DAYS


def _check_can_have(member: Member, old: Condition | None, new: Condition) -> None:
    if old is None and len(member.conditions) >= limits.MOST_CONDITIONS:
        most = limits.MOST_CONDITIONS
        raise Refused(f"{member.label} has {most} conditions, which is the most.", NAME)
    for stat, _ in new.drain:
        if member.base(stat) is None and not (old and stat in dict(old.drain)):
            raise Refused(f"{member.label} has no {stat.name} score to drain.", EFFECT)
    if new.secret and new.has_effects:
        why = "A secret condition cannot drain or stop healing, since the numbers would show it."
        raise Refused(why, SECRET)
    if new.secret and old and not old.secret:
        raise Refused(
            f"The players' journal already has “{old.name}”. To make it a secret from the start,"
            " click Correct beside its entry and tick Secret.",
            SECRET,
        )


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
    if at_most(time) * each > limits.DURATION.high:
        longest = f"{limits.DURATION.high} {'turns' if clock is Clock.TURNS else 'days'}"
        raise Refused(f"A condition lasts at most {longest}. For longer, give it no time.", TIME)
    return each * settle(outcome, time, limits.DURATION, Purpose.DURATION)
