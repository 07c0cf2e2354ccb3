"""The way into the rules: a state, a command and dice give a journal entry."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.dice import Dice, RecordedDice, Roll
from tracker.engine.model import commands as do
from tracker.engine.model.events import EveningBegun, Event, LaidOut
from tracker.engine.model.lineup import lineup
from tracker.engine.model.state import Fight, State
from tracker.engine.rules import (
    bookkeeping,
    conditions,
    edits,
    hits,
    magic,
    march,
    meanwhile,
    night,
    party,
    places,
    rations,
    recovery,
    reminders,
    turns,
    weather,
)
from tracker.engine.rules.falls import note_what_laid_out, report_falls
from tracker.engine.rules.fights import note_victims
from tracker.engine.rules.outcome import Outcome


class Entry(Struct, frozen=True):
    """One command as it was played: its dice, its events and the state after it."""

    day: int
    command: do.Command
    dice: tuple[Roll, ...]
    events: tuple[Event, ...]
    state: State  # after the command
    # The rules give neither of these, and a replay keeps them.
    time: str = ""  # on the GM's clock, as ISO 8601; blank if it is not known
    begins_evening: bool = False

    @property
    def laid_out(self) -> set[str]:
        """The ids of the members who fell in it."""
        return {event.member for event in self.events if isinstance(event, LaidOut)}


class EntrySummary(NamedTuple):
    """An entry at its position, without its dice and state, which are slow to read and to hold."""

    position: int
    day: int
    command: do.Command
    events: tuple[Event, ...]
    begins_evening: bool
    time: str = ""


def play(state: State, command: do.Command, dice: Dice, recorded: Iterable[Roll] = ()) -> Entry:
    """Play one command, and return its entry.

    Dice that are already `recorded` are used before new ones. Raises `Refused` if the rules do not
    allow it.
    """
    source = RecordedDice(recorded, dice)
    outcome = Outcome(state, source)
    _apply(outcome, command)
    report_falls(outcome, state)
    note_what_laid_out(outcome, command)
    note_victims(outcome)
    _hold_lineup(outcome, state)
    outcome.state = meanwhile.with_own_days(outcome.state)
    return Entry(state.day, command, source.record, tuple(outcome.events), outcome.state)


def _apply(outcome: Outcome, command: do.Command) -> None:
    match command:
        case do.RollWeather():
            weather.roll_ahead(outcome, command)
        case do.March():
            march.march(outcome, command)
        case do.Night():
            night.pass_night(outcome, command)
        case do.Arrive():
            places.name_the_place(outcome, command)
        case do.GiveUpDestination():
            places.give_up_destination(outcome)
        case do.Hit():
            hits.strike(outcome, command)
        case do.GiveBack():
            edits.give_hit_points(outcome, command)
        case do.Aid():
            recovery.give_aid(outcome, command)
        case do.EndFight():
            recovery.end_fight(outcome, command)
        case do.PassTime():
            turns.pass_time(outcome, command)
        case do.Sleep():
            turns.sleep(outcome)
        case do.Magic():
            magic.use_magic(outcome, command)
        case do.AddMember():
            party.add_member(outcome, command)
        case do.EditMember():
            edits.edit_member(outcome, command)
        case do.ChangeLevel():
            edits.change_level(outcome, command)
        case do.GiveCondition():
            conditions.give_condition(outcome, command)
        case do.EndCondition():
            conditions.end_condition(outcome, command)
        case do.MoveMember():
            party.move_member(outcome, command)
        case do.RemoveMember():
            party.remove_member(outcome, command)
        case do.SortParty():
            party.sort_party(outcome, command)
        case do.Meanwhile():
            meanwhile.pass_day_apart(outcome, command)
        case do.ChangeJourney():
            bookkeeping.change_journey(outcome, command)
        case do.ChangeRations():
            rations.change_rations(outcome, command)
        case do.AddReminder():
            reminders.add_reminder(outcome, command)
        case do.AddTurnReminder():
            turns.add_reminder(outcome, command)
        case do.DropReminder():
            reminders.drop_reminder(outcome, command)
        case do.ChangeRules():
            bookkeeping.change_rules(outcome, command)
        case do.SetDay():
            bookkeeping.set_day(outcome, command)
        case do.BeginEvening():
            outcome.emit(EveningBegun())
        case do.AddNote():
            bookkeeping.add_note(outcome, command)
        case do.DescribeWound():
            bookkeeping.describe_wound(outcome, command)
        case do.WriteEpitaph():
            bookkeeping.write_epitaph(outcome, command)
        case do.WritePrivateNote():
            bookkeeping.write_private_note(outcome, command)
        case _:
            assert_never(command)


def _hold_lineup(outcome: Outcome, before: State) -> None:
    """Keep roster numbers as they are while a fight is open, and free them after it."""
    held: tuple[str, ...] = ()
    if outcome.state.fight is Fight.OPEN:
        held = lineup(replace(outcome.state, fight_lineup=lineup(before)))
    if held != outcome.state.fight_lineup:
        outcome.update(fight_lineup=held)
