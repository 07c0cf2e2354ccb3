"""What is asked about a death, wherever one is marked: its cause, and an epitaph."""

from tracker.campaign.campaign import new_id
from tracker.engine import limits
from tracker.engine.model.commands import Command, EditMember, WriteEpitaph
from tracker.engine.model.events import Died
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Member, State, Status
from tracker.engine.play import Entry
from tracker.text.typed_words import typed_words
from tracker.ui.bridge import Bridge
from tracker.ui.widgets.controls import TextField


class DeathFields:
    """The fields for one member's death. The cause starts as whatever laid them out."""

    def __init__(self, bridge: Bridge, member: Member) -> None:
        self._member = member
        self.cause = TextField(f"Cause of death of {member.label}", member.laid_out_by, "The cause")
        self.cause.about, self.cause.selects_on_click = "Cause", True
        self.epitaph = epitaph_field(member, bridge.state)

    def commands(self) -> list[Command]:
        who, cause = self._member.id, cause_in(self.cause, self._member)
        death = EditMember(new_id(), who, {Field.STATUS: Status.DEAD}, cause=cause)
        return [death, *epitaph_in(self.epitaph, who)]


def cause_in(field: TextField, member: Member) -> str | None:
    """Read a cause of death. None if the GM has left it as whatever laid the member out."""
    cause = field.checked(limits.CAUSE)
    return None if cause == member.laid_out_by else cause


def epitaph_field(member: Member, state: State) -> TextField:
    [(about, _)] = typed_words(WriteEpitaph(member.id, ""), state)
    return TextField(about, hint="An epitaph, if you like")


def epitaph_in(field: TextField, member_id: str) -> list[Command]:
    text = field.checked(limits.EPITAPH)
    return [WriteEpitaph(member_id, text)] if text else []


def just_died(entry: Entry | None) -> str:
    """Return the id of the member whose death this entry is, or a blank."""
    return next((e.member for e in (entry.events if entry else ()) if isinstance(e, Died)), "")
