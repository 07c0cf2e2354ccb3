"""What undo, redo and the menu item for a note do."""

from PySide6.QtCore import QObject, Slot

from tracker.engine.model.commands import AddNote
from tracker.text.undo_labels import dated
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.journal.note_form import note_form
from tracker.ui.widgets.text import literal, shortened


class JournalHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge, self._actions = bridge, actions
        actions.undo.chosen.connect(bridge.undo)
        actions.redo.chosen.connect(bridge.redo)
        actions.add_note.chosen.connect(self._add_note)
        bridge.changed.connect(self._name_the_steps)
        self._name_the_steps()

    @Slot()
    def _add_note(self) -> None:
        CommandDialog(self._bridge, "Add a note", note_form, AddNote(""), "Add").run()

    @Slot()
    def _name_the_steps(self) -> None:
        campaign = self._bridge.campaign
        for action, verb, step in (
            (self._actions.undo, "&Undo", campaign.to_undo),
            (self._actions.redo, "&Redo", campaign.to_redo),
        ):
            label = dated(step.label, campaign.calendar) if step else ""
            action.retitle(f"{verb} {literal(shortened(label, 50))}".rstrip())
            action.grey_out("" if step else f"There is nothing to {action.objectName().lower()}.")
