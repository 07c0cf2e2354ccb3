"""A member's chronicle, with their scars, epitaph and the GM's note."""

from PySide6.QtCore import Slot

from tracker.engine.bidi import isolated
from tracker.engine.model.commands import WriteEpitaph, WritePrivateNote
from tracker.engine.model.events import LaidOut, LevelGained
from tracker.text import vocabulary
from tracker.text.chronicle import timeline
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.command import RewriteDialog
from tracker.ui.widgets.text import ElidedLabel, Label
from tracker.ui.wounds.forms import epitaph_form, private_note_form
from tracker.ui.wounds.story_list import StoryList


class ChronicleDialog(Dialog):
    help_page = "healing.md"
    width_in_letters = 76

    def __init__(self, bridge: Bridge, member_id: str) -> None:
        super().__init__(bridge.window, "Chronicle", cancel="Close")
        self._bridge = bridge
        self._member = bridge.state.member(member_id)
        title = " · ".join(
            filter(None, (self._member.label, vocabulary.class_and_level(self._member)))
        )
        self.form.add_wide(ElidedLabel(title, "title"))
        self.tally = self.form.add_wide(Label(look="muted", wrap=True))
        self.note = self.form.add_wide(Label(wrap=True))
        self.story = StoryList(bridge, "Chronicle")
        self.story.setMinimumHeight(10 * self.fontMetrics().lineSpacing())
        self.add_growing(self.story)
        self._describe = self.add_button("Describe wound…", self.story.describe_current)
        self.add_button("GM note…", self._write_note)
        if not self._member.alive:
            self.add_button("Epitaph…", self._write_epitaph)
        bridge.changed.connect(self._refresh)
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        self._chronicle = chronicle = self._bridge.campaign.journal.chronicle(self._member.id)
        kinds = [type(event) for _, event in chronicle.timeline]
        counts = (
            vocabulary.counted(len(chronicle.wounds), "wound"),
            vocabulary.counted(sum(record.scar for record in chronicle.wounds.values()), "scar"),
            f"laid out {vocabulary.counted(kinds.count(LaidOut), 'time')}",
            f"{vocabulary.counted(kinds.count(LevelGained), 'level')} gained",
        )
        self.tally.setText(" · ".join(counts))
        self.note.setText(f"GM note: {isolated(chronicle.private_note)}")
        self.note.setVisible(bool(chronicle.private_note))
        self._describe.setEnabled(bool(chronicle.wounds))
        self.story.show_story(
            self._member.id, timeline(chronicle, self._bridge.campaign.calendar)[::-1]
        )

    @Slot()
    def _write_note(self) -> None:
        note = WritePrivateNote(self._member.id, self._chronicle.private_note)
        RewriteDialog(self._bridge, "GM note", private_note_form, note, "Save").run()

    @Slot()
    def _write_epitaph(self) -> None:
        epitaph = WriteEpitaph(self._member.id, self._chronicle.epitaph)
        RewriteDialog(self._bridge, "Epitaph", epitaph_form, epitaph, "Save").run()
