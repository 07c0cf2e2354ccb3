"""The GM's own words in a command, and what each is about."""

from typing import assert_never

from tracker.engine.model import commands as do
from tracker.engine.model.member_sheet import LENGTHS, Sheet
from tracker.engine.model.state import State
from tracker.text.vocabulary import FIELDS


def typed_words(command: do.Command, state: State) -> list[tuple[str, str]]:
    """List the texts that the GM typed into a command, each after what it is about.

    Blank ones are listed too, so that a form can tell what its field is about.
    """
    match command:
        case do.AddNote():
            return [("Note", command.text)]
        case do.WritePrivateNote():
            return [(f"GM note on {state.member(command.member).label}", command.text)]
        case do.WriteEpitaph():
            return [(f"Epitaph of {state.member(command.member).label}", command.text)]
        case do.DescribeWound():
            return [(f"Wound of {state.member(command.member).label}", command.description)]
        case do.Hit() | do.GiveBack() | do.ChangeRations() | do.ChangeLevel():
            return [("Cause", command.cause)]
        case do.March() | do.Night() | do.Arrive():
            return [("Where", command.where)]
        case do.AddReminder() | do.AddTurnReminder():
            return [("Reminder", command.text)]
        case do.SortParty() | do.Meanwhile() | do.ChangeJourney() | do.DropReminder():
            return []
        case do.GiveCondition():
            return [("Condition", command.name)]
        case do.AddMember():
            return _on_the_sheet(command.sheet)
        case do.EditMember():
            return [*_on_the_sheet(command.changes), ("Cause", command.cause or "")]
        case do.RollWeather() | do.Aid() | do.EndFight() | do.PassTime() | do.Sleep() | do.Magic():
            return []
        case do.MoveMember() | do.RemoveMember() | do.ChangeRules() | do.SetDay():
            return []
        case do.BeginEvening() | do.EndCondition() | do.GiveUpDestination():
            return []
    assert_never(command)


def _on_the_sheet(sheet: Sheet) -> list[tuple[str, str]]:
    return [(FIELDS[field], str(sheet.get(field) or "")) for field in LENGTHS]
