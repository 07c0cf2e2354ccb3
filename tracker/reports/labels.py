"""Short names for steps, as in "Undo hit on Brannoc"."""

from collections.abc import Sequence

from tracker.engine import commands as do
from tracker.engine.events import Left
from tracker.engine.magic import POWERS
from tracker.engine.play import Entry
from tracker.reports import words

_FIXED: dict[type, str] = {
    do.RollWeather: "weather roll",
    do.EndFight: "end of fight",
    do.Sleep: "sleep",
    do.ChangeRules: "house rules",
    do.SetDay: "change of day",
    do.AddNote: "note",
}
_BEFORE_A_NAME: dict[type, str] = {
    do.AddMember: "adding",
    do.EditMember: "edit of",
    do.MoveMember: "moving",
    do.RemoveMember: "removing",
    do.DescribeWound: "wound story of",
    do.WriteEpitaph: "epitaph of",
    do.WritePrivateNote: "GM note on",
}


def member_label(entry: Entry, member_id: str) -> str:
    """The member's name as it was then."""
    if member := entry.state.find(member_id):
        return member.label
    gone = (e.label for e in entry.events if isinstance(e, Left) and e.member == member_id)
    return next(gone, words.FORMER_MEMBER)


def step_label(entries: Sequence[Entry]) -> str:
    first, last = entries[0], entries[-1]
    if isinstance(last.command, do.Night):
        if first.day != last.day:
            return f"Days {first.day}–{last.day}"
        return f"Day {last.day}" if len(entries) > 1 or last.command.rest else f"Night {last.day}"
    if any(isinstance(entry.command, do.EndFight) for entry in entries):
        return _FIXED[do.EndFight]
    count = len({getattr(entry.command, "member", None) for entry in entries})
    who = getattr(last.command, "member", None)
    if count == 1 or who is None:
        return _entry_label(first if count == 1 else last)
    if len({type(entry.command) for entry in entries}) > 1 or type(last.command) is do.EditMember:
        return f"changes to {count} members"
    name = member_label(last, who)
    return f"{_entry_label(last).removesuffix(name)}{count} members"


def _entry_label(entry: Entry) -> str:
    command = entry.command
    match command:
        case do.March():
            return f"march of day {entry.day}"
        case do.Hit(targets=[target]):
            return f"hit on {member_label(entry, target.member)}"
        case do.Hit():
            return f"hit on {len(command.targets)} members"
        case do.GiveBack(members=[member]):
            return f"hit points back for {member_label(entry, member)}"
        case do.GiveBack():
            return f"hit points back for {len(command.members)} members"
        case do.PassHours():
            return f"{words.counted(command.hours, 'hour')} passing"
        case do.Aid():
            remedy = words.REMEDIES[command.remedy].lower()
            return f"{remedy} for {member_label(entry, command.member)}"
        case do.Magic():
            return (
                f"{POWERS[command.source].title.lower()} on {member_label(entry, command.member)}"
            )
    if who := getattr(command, "member", None):
        return f"{_BEFORE_A_NAME[type(command)]} {member_label(entry, who)}"
    return _FIXED[type(command)]
