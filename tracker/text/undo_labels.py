"""Short names for steps, as in "Undo hit on Brannoc"."""

from collections.abc import Sequence
from typing import assert_never

from tracker.engine.model import commands as do
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.events import Died, Left, Revived
from tracker.engine.model.step_label import StepLabel
from tracker.engine.play import Entry
from tracker.engine.rules.magic import POWERS
from tracker.text import vocabulary
from tracker.text.dates import span_of_days
from tracker.text.turns import turns_up_to


def member_label(entry: Entry, member_id: str) -> str:
    """Return a member's name as it was at this entry."""
    if member := entry.state.find(member_id):
        return member.label
    gone = (e.label for e in entry.events if isinstance(e, Left) and e.member == member_id)
    return next(gone, vocabulary.FORMER_MEMBER)


def step_label(entries: Sequence[Entry]) -> StepLabel:
    first, last = entries[0].day, entries[-1].day
    match entries[-1].command:
        case do.March() | do.Night() if first != last:
            return StepLabel(f"Days {first}–{last}", (first, last))
        case do.March():
            return StepLabel(f"march of day {last}", (last, last), "marching on ")
        case do.Night(rest=False) if len(entries) == 1:
            return StepLabel(f"Night {last}", (last, last), "night of ")
        case do.Night():
            return StepLabel(f"Day {last}", (last, last))
    return StepLabel(_what_was_done(entries))


def dated(label: StepLabel, calendar: Calendar | None) -> str:
    """Return the label's words, with dates in place of day numbers if there is a calendar."""
    if calendar and label.days:
        return label.before_dates + span_of_days(*label.days, calendar)
    return label.text


def _what_was_done(entries: Sequence[Entry]) -> str:
    last = entries[-1]
    what, members = _action_and_members(last)
    if members:
        members = list(
            dict.fromkeys(who for entry in entries for who in _action_and_members(entry)[1])
        )
        if len(members) == 1:
            action = _action_and_members(
                next(entry for entry in entries if _action_and_members(entry)[1])
            )[0]
            return f"{action} {member_label(last, members[0])}"
        is_mixed = any(_action_and_members(entry)[0] != what for entry in entries)
        what = "changes to" if is_mixed or isinstance(last.command, do.EditMember) else what
        return f"{what} {len(members)} members"
    return what


def _action_and_members(entry: Entry) -> tuple[str, Sequence[str]]:
    """Return what was done, and the ids of those whose names would follow."""
    command = entry.command
    match command:
        case do.RollWeather():
            return "weather roll", ()
        case do.March() | do.Night():
            return "travel", ()
        case do.Arrive():
            return "change of place", ()
        case do.GiveUpDestination():
            return "giving up the march", ()
        case do.Hit():
            return "hit on", [target.member for target in command.targets]
        case do.GiveBack():
            return "healing for", command.members
        case do.Aid():
            return f"{vocabulary.REMEDIES[command.remedy].lower()} for", [command.member]
        case do.EndFight():
            return "end of fight", ()
        case do.PassTime():
            turn = entry.state.turn  # which was not counted before format 4
            return turns_up_to(turn, command.in_turns) if turn else "time passing", ()
        case do.Sleep():
            return "sleep", ()
        case do.Magic():
            return f"{POWERS[command.source].title.lower()} on", [command.member]
        case do.AddMember():
            return "adding", [command.member]
        case do.EditMember():
            kinds = {type(event) for event in entry.events}
            what = "death" if Died in kinds else "raising" if Revived in kinds else "edit"
            return f"{what} of", [command.member]
        case do.ChangeLevel():
            return "lost level of" if command.is_loss else "level for", [command.member]
        case do.GiveCondition():
            return "condition of", command.members
        case do.EndCondition():
            return "ending a condition of", command.members
        case do.MoveMember():
            return "moving", [command.member]
        case do.RemoveMember():
            return "removing", [command.member]
        case do.SortParty():
            return "sorting", ()
        case do.Meanwhile():
            return "meanwhile for", command.members
        case do.ChangeJourney():
            return "journey settings", ()
        case do.ChangeRations():
            return "rations", ()
        case do.AddReminder() | do.AddTurnReminder():
            return "reminder", ()
        case do.DropReminder():
            return "dropping a reminder", ()
        case do.ChangeRules():
            return "house rules", ()
        case do.SetDay():
            return "change of day", ()
        case do.BeginEvening():
            return "new evening", ()
        case do.AddNote():
            return "note", ()
        case do.DescribeWound():
            return "wound story of", [command.member]
        case do.WriteEpitaph():
            return "epitaph of", [command.member]
        case do.WritePrivateNote():
            return "GM note on", [command.member]
    assert_never(command)
