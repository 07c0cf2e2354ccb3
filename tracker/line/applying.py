"""The commands that a line comes to, with the selection and the ticks beside it."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from tracker.engine.errors import Refused
from tracker.engine.model.commands import (
    AddNote,
    Aid,
    ChangeLevel,
    ChangeRations,
    EditMember,
    EndCondition,
    GiveBack,
    GiveCondition,
    Hit,
    LineCommand,
    Magic,
    PassTime,
    Target,
)
from tracker.engine.model.member_sheet import Field, Value
from tracker.engine.model.state import Member, Stat, State, Status
from tracker.engine.rules.hits import wound_points
from tracker.engine.rules.recovery import why_no_aid
from tracker.engine.step import preview_at_most
from tracker.line.grammar import Blow, Gift, Spell, Treatment, read_line
from tracker.line.statements import Death, LevelChange
from tracker.line.tokens import words_of


class Ticks(NamedTuple):
    critical: bool = False
    all_saved: bool = False
    cannot_wound: bool = False
    saved: Collection[str] = ()  # member ids
    wear: bool = False


class LineToApply(NamedTuple):
    commands: Sequence[LineCommand]
    members: Sequence[Member]  # whom it is for
    passed_over: Sequence[Member] = ()


def line_to_apply(
    line: str,
    state: State,
    selected: Sequence[Member],
    ticks: Ticks,
    new_id: Callable[[], str],
) -> LineToApply:
    """Turn a typed line into commands, for those it names or else those selected.

    Of several members, those whom it cannot be for are passed over. One alone is refused.

    """
    stars, action, for_all = read_line(line, state)
    if isinstance(action, ChangeRations | PassTime | AddNote):
        return LineToApply([action], [])
    named = [state.member(who) for who in stars] or list(selected)
    if not named:
        raise Refused("Pick who it is for, or type a name first.")
    members = [member for member in named if member.alive] or named[:1]
    commands: list[LineCommand]
    match action:
        case Blow():
            commands = [_hit(action, members, stars, ticks, new_id(), state)]
        case Gift():
            commands = [GiveBack(tuple(m.id for m in members), action.hit_points, action.cause)]
        case Treatment():
            able = [m for m in members if not why_no_aid(state, m.id, action.remedy)]
            members = able or members[:1]
            commands = [Aid(member.id, action.remedy, action.bonus) for member in members]
        case Spell():
            if len(named) > 1:
                raise Refused("One use of magic is for one member. Type their name first.")
            commands = [Magic(members[0].id, *action)]
        case GiveCondition() | EndCondition():
            commands = [replace(action, members=tuple(member.id for member in members))]
        case LevelChange():
            levels, hit_points, cause = action
            commands = [
                ChangeLevel(m.id, hit_points, abs(levels), levels < 0, cause) for m in members
            ]
        case Death():
            living = (state.living_member(member.id).id for member in members)
            dead: dict[Field, Value] = {Field.STATUS: Status.DEAD}
            commands = [
                EditMember(new_id(), who, dead, cause=action.cause or None) for who in living
            ]
        case _:
            assert_never(action)
    if for_all and isinstance(commands[0], Hit | GiveBack | GiveCondition | EndCondition):
        commands = [replace(commands[0], for_all=True)]
    return LineToApply(commands, members, [member for member in named if member not in members])


def read_for_healing(line: str, state: State, selected: Sequence[Member]) -> LineToApply | None:
    """Read a line that was typed before a click on Heal, or return None if it cannot be read.

    Whatever follows its number is then only the cause, as in "5 potion".
    """
    ends = (word.start + len(word.text) for word in words_of(line) if word.is_amount)
    for reading in (line, *(f"{line[:end]}:{line[end:]}" for end in ends)):
        with suppress(Refused):
            return line_to_apply(reading, state, selected, Ticks(), str)
    return None


def _hit(
    blow: Blow,
    members: Sequence[Member],
    stars: dict[str, bool],
    ticks: Ticks,
    hit_id: str,
    state: State,
) -> Hit:
    all_saved = blow.all_saved or ticks.all_saved
    targets = tuple(
        Target(m.id, all_saved or stars.get(m.id, False) or m.id in ticks.saved, blow.stats)
        for m in members
    )
    critical, harmless = blow.critical or ticks.critical, blow.cannot_wound or ticks.cannot_wound
    hit = Hit(
        hit_id, targets, blow.damage, critical, not harmless, blow.cause, blow.wear or ticks.wear
    )
    if blow.stats and not (critical and hit.wounds):
        _check_it_can_wound(hit, blow.stats[0], state)
    return hit


def _check_it_can_wound(hit: Hit, stat: Stat, state: State) -> None:
    """Refuse a stat on a hit that would wound nobody.

    A GM who types "bran 2 con" means two points of CON, which a hit for 2 would not take.
    """
    if not wound_points(preview_at_most(state, hit).events):
        raise Refused(
            f"That hit wounds nobody, so it cannot fall on {stat.name}. Leave the stat out."
            f" To take points off {stat.name} itself, edit the member."
        )
