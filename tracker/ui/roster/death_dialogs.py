"""Marking deaths, and the member's editor, in which one can be marked too."""

from collections.abc import Sequence

from PySide6.QtCore import Slot

from tracker.campaign.campaign import new_id
from tracker.engine.model.commands import EditMember
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Member, Status
from tracker.storage.codec import TypedTexts
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.dialogs.death import DeathFields, epitaph_field, epitaph_in
from tracker.ui.roster.forms import sheet_form
from tracker.ui.widgets.controls import Dropdown
from tracker.ui.widgets.text import ElidedLabel


class DeathDialog(Dialog):
    help_page = "party.md"

    def __init__(self, bridge: Bridge, members: Sequence[Member]) -> None:
        super().__init__(bridge.window, "Dead", "Mark as dead")
        self._bridge = bridge
        self.ok.restyle("danger")
        self._deaths = [DeathFields(bridge, member) for member in members]
        for member, death in zip(members, self._deaths, strict=True):
            self.form.add_wide(ElidedLabel(member.label, "title"))
            self.form.add("Cause", death.cause)
            self.form.add("Epitaph", death.epitaph)
        self._deaths[0].cause.take_focus()

    def submit(self) -> bool:
        return self._bridge.do(*(each for death in self._deaths for each in death.commands()))


class EditMemberDialog(CommandDialog):
    help_page = "party.md"

    def __init__(self, bridge: Bridge, member: Member) -> None:
        edit = EditMember(new_id(), member.id, {}, cause=None)
        super().__init__(bridge, "Edit member", sheet_form, edit, "Save")
        self._member = member
        self._epitaph = self.form.add("Epitaph", epitaph_field(member, bridge.state))
        self.form.edited.connect(self._follow)
        self._follow()

    def submit(self) -> bool:
        epitaph = epitaph_in(self._epitaph, self._member.id) if self._is_a_death else []
        return self._bridge.do(self._build(), *epitaph)

    def unused_words(self) -> TypedTexts:
        text = "" if self._is_a_death else self._epitaph.unsaved_text
        return [(self._epitaph.about, text)] if text else []

    @property
    def _is_a_death(self) -> bool:
        status = self.form.fields[Field.STATUS]
        return self._member.alive and isinstance(status, Dropdown) and status.value is Status.DEAD

    @Slot()
    def _follow(self) -> None:
        if self._epitaph.isVisibleTo(self) != self._is_a_death:
            self.form.show_row(self._epitaph, self._is_a_death)
            self.grow()
