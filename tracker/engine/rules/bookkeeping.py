"""Commands that no rule acts on: settings, the day counter and the GM's writing."""

import msgspec
from msgspec.structs import asdict

from tracker.engine import limits
from tracker.engine.commands import (
    AddNote,
    ChangeJourney,
    ChangeRules,
    DescribeWound,
    SetDay,
    WriteEpitaph,
    WritePrivateNote,
)
from tracker.engine.events import (
    DaySet,
    EpitaphWritten,
    JourneyChanged,
    Noted,
    PrivateNoteWritten,
    RuleChanged,
    WoundDescribed,
)
from tracker.engine.house_rules import Rules
from tracker.engine.journey import Journey
from tracker.engine.outcome import Outcome
from tracker.engine.rules.reminders import follow_the_day

JOURNEY_RANGES = {"pace": limits.PACE, "hex_miles": limits.HEX, "rations": limits.RATIONS}


def change_rules(outcome: Outcome, command: ChangeRules) -> None:
    before = asdict(outcome.state.rules)
    rules = msgspec.convert(before | command.changes, Rules)
    outcome.update(rules=rules)
    for setting, value in asdict(rules).items():
        if value != before[setting]:
            outcome.emit(RuleChanged(setting, before[setting], value))


def change_journey(outcome: Outcome, command: ChangeJourney) -> None:
    for setting, value in command.changes.items():
        if value is not None and setting in JOURNEY_RANGES:
            JOURNEY_RANGES[setting].check(value)
    before = asdict(outcome.state.journey)
    journey = msgspec.convert(before | command.changes, Journey)
    outcome.update(journey=journey)
    for setting, value in asdict(journey).items():
        if value != before[setting]:
            outcome.emit(JourneyChanged(setting, before[setting], value))


def set_day(outcome: Outcome, command: SetDay) -> None:
    if limits.DAY.check(command.day) != outcome.state.day:
        outcome.emit(DaySet(outcome.state.day, command.day))
        outcome.update(day=command.day)
        follow_the_day(outcome)


def add_note(outcome: Outcome, command: AddNote) -> None:
    outcome.emit(Noted(limits.NOTE._replace(required=True).check_lines(command.text)))


def describe_wound(outcome: Outcome, command: DescribeWound) -> None:
    member = outcome.state.member(command.member)
    description = limits.DESCRIPTION.check(command.description)
    outcome.emit(WoundDescribed(member.id, command.wound, description, command.scar))


def write_epitaph(outcome: Outcome, command: WriteEpitaph) -> None:
    member = outcome.state.member(command.member)
    outcome.emit(EpitaphWritten(member.id, limits.EPITAPH.check(command.text)))


def write_private_note(outcome: Outcome, command: WritePrivateNote) -> None:
    member = outcome.state.member(command.member)
    outcome.emit(PrivateNoteWritten(member.id, limits.NOTE.check_lines(command.text)))
