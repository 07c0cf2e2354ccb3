"""Commands that no rule acts on: settings, the calendar and the GM's writing."""

import msgspec
from msgspec.structs import asdict

from tracker.engine import limits
from tracker.engine.commands import (
    AddNote,
    ChangeRules,
    DescribeWound,
    SetDay,
    WriteEpitaph,
    WritePrivateNote,
)
from tracker.engine.events import (
    DaySet,
    EpitaphWritten,
    Noted,
    PrivateNoteWritten,
    RuleChanged,
    WoundDescribed,
)
from tracker.engine.settings import Rules
from tracker.engine.turn import Turn


def change_rules(turn: Turn, command: ChangeRules) -> None:
    before = asdict(turn.state.rules)
    rules = msgspec.convert(before | command.changes, Rules)
    turn.update(rules=rules)
    for setting, value in asdict(rules).items():
        if value != before[setting]:
            turn.emit(RuleChanged(setting, before[setting], value))


def set_day(turn: Turn, command: SetDay) -> None:
    if limits.DAY.check(command.day) != turn.state.day:
        turn.emit(DaySet(turn.state.day, command.day))
        turn.update(day=command.day)


def add_note(turn: Turn, command: AddNote) -> None:
    turn.emit(Noted(limits.NOTE._replace(required=True).check_lines(command.text)))


def describe_wound(turn: Turn, command: DescribeWound) -> None:
    member = turn.state.member(command.member)
    description = limits.DESCRIPTION.check(command.description)
    turn.emit(WoundDescribed(member.id, command.wound, description, command.scar))


def write_epitaph(turn: Turn, command: WriteEpitaph) -> None:
    member = turn.state.member(command.member)
    turn.emit(EpitaphWritten(member.id, limits.EPITAPH.check(command.text)))


def write_private_note(turn: Turn, command: WritePrivateNote) -> None:
    member = turn.state.member(command.member)
    turn.emit(PrivateNoteWritten(member.id, limits.NOTE.check_lines(command.text)))
