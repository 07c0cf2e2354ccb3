"""Correcting an entry: its inputs, to be changed."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Slot

from tracker.engine.dice import Die, Roll
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Command
from tracker.text import vocabulary
from tracker.text.journal import entry_lines
from tracker.text.undo_labels import member_label
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.form_context import Context
from tracker.ui.journal.form_catalogue import fill_form
from tracker.ui.journal.review_dialog import ReviewDialog
from tracker.ui.widgets.faces_field import FacesField
from tracker.ui.widgets.text import SpanLabel, shortened


class CorrectDialog(Dialog):
    help_page = "mistakes.md"

    def __init__(self, bridge: Bridge, position: int) -> None:
        super().__init__(bridge.window, "Correct an entry", "See what changes…")
        self._bridge, self._position = bridge, position
        campaign = bridge.campaign
        self._entry = campaign.journal.entry(position)
        self.form.add_wide(SpanLabel()).show_spans(
            entry_lines(self._entry, campaign.calendar, campaign.kilometres)[0].spans
        )
        before = campaign.journal.state_before(position)
        context = Context(self.form, before, campaign.land, campaign.calendar)
        self._build = fill_form(context, self._entry.command)
        typed = [roll for roll in self._entry.dice if any(die.typed for die in roll.dice)]
        self._faces = {roll: self._faces_row(roll) for roll in typed}
        self.add_button("Remove entry…", self._remove, "destroys")

    def submit(self) -> bool:
        return self._review(self._build(), tuple(map(self._retyped, self._entry.dice)))

    @Slot()
    def _remove(self) -> None:
        if self.attempt(partial(self._review, None, None)):
            self.reject()  # since whatever was typed here has not been saved

    def _review(self, command: Command | None, dice: tuple[Roll, ...] | None) -> bool:
        correction = self._bridge.campaign.correction(self._position, command, dice)
        if correction.changes_nothing:
            raise Refused("Nothing has been changed.")
        if command is not None:
            correction.rehearse(self._bridge.dice)  # a refusal belongs beside these fields
        return ReviewDialog(self._bridge, correction, self).run()

    def _faces_row(self, roll: Roll) -> FacesField:
        who = shortened(member_label(self._entry, roll.member)) if roll.member else "The party"
        name = f"{who}'s dice, {vocabulary.PURPOSES[roll.purpose]}"
        field = FacesField(name, len(roll.dice), roll.sides)
        field.show_faces([die.face for die in roll.dice])
        return self.form.add(name, field)

    def _retyped(self, roll: Roll) -> Roll:
        field = self._faces.get(roll)
        if field is None:
            return roll
        if not field.full:
            raise field.complaint()
        pairs = zip(roll.dice, field.faces, strict=True)
        return replace(roll, dice=tuple(d if d.face == f else Die(f, True) for d, f in pairs))
