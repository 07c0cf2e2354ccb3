"""Correcting an entry: change its inputs, then see what that changes before accepting."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Slot
from PySide6.QtWidgets import QWidget

from tracker.correction import Correction
from tracker.engine.commands import Command
from tracker.engine.dice import Dice, Die, Roll, TableDice
from tracker.engine.errors import Refused
from tracker.engine.progress import Work
from tracker.reports import words
from tracker.reports.changes import differences
from tracker.reports.journal import entry_lines
from tracker.reports.labels import member_label
from tracker.reports.spans import plain
from tracker.ui.bridge import Bridge
from tracker.ui.forms.catalogue import fill_form
from tracker.ui.forms.context import Context
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.faces import FacesField
from tracker.ui.widgets.jobs import Job
from tracker.ui.widgets.progress import ProgressBar, busy_cursor
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import Label, SpanLabel, shortened

_MOST_DROPPED_LISTED = 200


class CorrectDialog(Dialog):
    def __init__(self, bridge: Bridge, position: int) -> None:
        super().__init__(bridge.window, "Correct an entry", "See what changes…")
        self._bridge, self._position = bridge, position
        campaign = bridge.campaign
        self._entry = campaign.journal.entry(position)
        self.form.add_wide(SpanLabel()).show_spans(entry_lines(self._entry)[0].spans)
        context = Context(self.form, campaign.journal.state_before(position), campaign.land)
        self._build = fill_form(context, self._entry.command)
        typed = [roll for roll in self._entry.dice if any(die.typed for die in roll.dice)]
        self._faces = {roll: self._faces_row(roll) for roll in typed}
        self.add_button("Remove entry…", self._remove)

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
        name = f"{who}'s dice, {words.PURPOSES[roll.purpose]}"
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


class ReviewDialog(Dialog):
    """Replays the later entries, then shows the party before and after."""

    width_in_letters = 72

    def __init__(self, bridge: Bridge, correction: Correction, parent: QWidget) -> None:
        super().__init__(parent, "What the correction changes", "Accept")
        self._bridge, self._correction = bridge, correction
        self.ok.setEnabled(False)
        self.summary = self.form.add_wide(Label("Playing the later entries again…", wrap=True))
        self._progress = self.form.add_wide(ProgressBar())
        self.table = self.form.add_wide(TextTable("Changes", ["Who", "What", "Before", "After"]))
        self.dropped = self.form.add_wide(Label(look="problem", wrap=True))
        self._job = Job(self)
        self._job.progressed.connect(self._progress.show_share)
        self._job.failed.connect(self._fail)
        self._job.finished.connect(self._show_result)
        self._job.start(self._replay())
        self.finished.connect(self._stop)

    def submit(self) -> bool:
        with busy_cursor():
            return self._bridge.save(partial(self._bridge.campaign.accept, self._correction))

    def _replay(self) -> Work[bool]:
        correction, ask = self._correction, True
        while not correction.done:
            dice: Dice | None = self._bridge.dice
            if ask:
                try:
                    dice = self._bridge.dice_for(correction.rehearse, correction.state)
                except Refused:  # `advance` lists it as no longer applying
                    dice = self._bridge.dice
            if dice is None:
                return False
            ask = ask and not (isinstance(dice, TableDice) and dice.rolls_the_rest)
            correction.advance(dice)
            yield correction.share_done
        return True

    @Slot()
    def _stop(self) -> None:
        self._job.cancel()

    @Slot(object)
    def _fail(self, error: Exception) -> None:
        self.reject()
        raise error

    @Slot(object)
    def _show_result(self, completed: bool) -> None:
        if not completed:
            self.reject()
            return
        correction = self._correction
        rows = differences(self._bridge.state, correction.state)
        later = correction.replayed
        fresh = correction.new_dice
        sentences = {
            f"Later entries played again with the dice they had: {later:,}.": later,
            f"Newly rolled: {words.counted(fresh, 'die', 'dice')}.": fresh,
            "This is how the party changes:": rows,
            "The party ends up as it is now.": not rows,
        }
        self.summary.setText(" ".join(text for text, applies in sentences.items() if applies))
        self._progress.hide()
        self.table.show_rows(rows)
        self.table.setVisible(bool(rows))
        self.dropped.setText(self._dropped_text())
        self.ok.setEnabled(True)
        self.ok.setFocus()
        self.grow()

    def _dropped_text(self) -> str:
        dropped = self._correction.dropped
        lines = [
            f"• {plain(entry_lines(entry)[0].spans)}\n   {why}"
            for entry, why in dropped[:_MOST_DROPPED_LISTED]
        ]
        if more := len(dropped) - len(lines):
            lines.append(f"…and {more:,} more.")
        return "\n".join(["These no longer apply, and are taken out:", *lines]) if lines else ""
