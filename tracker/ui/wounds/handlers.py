"""What the menu items for a member's story do."""

from PySide6.QtCore import QObject, Slot

from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.wounds.chronicle_dialog import ChronicleDialog, write_private_note


class WoundHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.chronicle.chosen.connect(self._chronicle)
        actions.private_note.chosen.connect(self._private_note)

    @Slot()
    def _chronicle(self) -> None:
        if member := self._bridge.current_or_tell():
            ChronicleDialog(self._bridge, member.id).run()

    @Slot()
    def _private_note(self) -> None:
        if member := self._bridge.current_or_tell():
            write_private_note(self._bridge, member.id)
