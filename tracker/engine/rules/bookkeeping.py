"""Commands that no rule acts on: settings, the day counter and the GM's writing."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec.structs import asdict

from tracker.engine import limits
from tracker.engine.model.commands import (
    AddNote,
    ChangeJourney,
    ChangeRules,
    DescribeWound,
    SetDay,
    WriteEpitaph,
    WritePrivateNote,
)
from tracker.engine.model.events import (
    DaySet,
    EpitaphWritten,
    JourneyChanged,
    Noted,
    PrivateNoteWritten,
    RuleChanged,
    WoundDescribed,
)
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.journey_settings import Journey
from tracker.engine.rules.outcome import Outcome
from tracker.engine.rules.reminders import start_waiting

S = TypeVar("S", Rules, Journey)
JOURNEY_RANGES = {"pace": limits.PACE, "hex_miles": limits.HEX, "rations": limits.RATIONS}


def change_rules(outcome: Outcome, command: ChangeRules) -> None:
    limits.REST_RATE.check(command.changes.get("rest_rate", 0))
    outcome.update(rules=_changed(outcome, outcome.state.rules, command.changes, RuleChanged))


def change_journey(outcome: Outcome, command: ChangeJourney) -> None:
    for setting, value in command.changes.items():
        if value is not None and setting in JOURNEY_RANGES:
            JOURNEY_RANGES[setting].check(value)
    journey = _changed(outcome, outcome.state.journey, command.changes, JourneyChanged)
    outcome.update(journey=journey)


def _changed(
    outcome: Outcome,
    settings: S,
    changes: Mapping[str, object],
    report: type[RuleChanged | JourneyChanged],
) -> S:
    """Return the settings with these changes, and report each that makes a difference."""
    before = asdict(settings)
    after = msgspec.convert({**before, **changes}, type(settings))
    for setting, value in asdict(after).items():
        if value != before[setting]:
            outcome.emit(report(setting, before[setting], value))
    return after


def set_day(outcome: Outcome, command: SetDay) -> None:
    if limits.DAY.check(command.day) != outcome.state.day:
        outcome.emit(DaySet(outcome.state.day, command.day))
        outcome.update(day=command.day, due=())
        start_waiting(outcome, command.waiting_again)


def add_note(outcome: Outcome, command: AddNote) -> None:
    text = limits.NOTE._replace(required=True).check_lines(command.text)
    outcome.emit(Noted(text, command.shared))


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
