"""The way into the rules: a state, a command and dice give a journal entry."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from tracker.engine import bookkeeping, edits, hits, magic, march, night, party, recovery, weather
from tracker.engine import commands as do
from tracker.engine.dice import Dice, RecordedDice, Roll
from tracker.engine.events import BackUp, Event, LaidOut
from tracker.engine.state import State
from tracker.engine.turn import Turn


class Entry(Struct, frozen=True):
    day: int
    command: do.Command
    dice: tuple[Roll, ...]
    events: tuple[Event, ...]
    state: State  # after the command

    @property
    def laid_out(self) -> set[str]:
        """The ids of the members who fell in it."""
        return {event.member for event in self.events if isinstance(event, LaidOut)}


_RULES: dict[type, Callable[[Turn, Any], None]] = {
    do.RollWeather: lambda turn, _: weather.roll_ahead(turn),
    do.March: march.march,
    do.Night: night.pass_night,
    do.Hit: hits.strike,
    do.GiveBack: edits.give_hit_points,
    do.Aid: recovery.give_aid,
    do.EndFight: recovery.end_fight,
    do.PassHours: recovery.pass_hours,
    do.Sleep: lambda turn, _: recovery.sleep(turn),
    do.Magic: magic.use_magic,
    do.AddMember: party.add_member,
    do.EditMember: edits.edit_member,
    do.MoveMember: party.move_member,
    do.RemoveMember: party.remove_member,
    do.ChangeRules: bookkeeping.change_rules,
    do.SetDay: bookkeeping.set_day,
    do.AddNote: bookkeeping.add_note,
    do.DescribeWound: bookkeeping.describe_wound,
    do.WriteEpitaph: bookkeeping.write_epitaph,
    do.WritePrivateNote: bookkeeping.write_private_note,
}


def play(state: State, command: do.Command, dice: Dice, recorded: Iterable[Roll] = ()) -> Entry:
    """Raises `Refused` when the rules say no. Dice already `recorded` are used before new ones."""
    source = RecordedDice(recorded, dice)
    turn = Turn(state, source)
    _RULES[type(command)](turn, command)
    _report_falls(turn, state)
    return Entry(state.day, command, source.record, tuple(turn.events), turn.state)


def _report_falls(turn: Turn, before: State) -> None:
    was_down = {member.id: member.hp <= 0 for member in before.members}
    for member in turn.state.living:
        if was_down.get(member.id, member.laid_out) != member.laid_out:
            turn.emit(LaidOut(member.id, member.hp) if member.laid_out else BackUp(member.id))
