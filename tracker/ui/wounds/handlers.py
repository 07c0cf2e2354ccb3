"""What the menu item for a member's story does."""

from PySide6.QtCore import QObject, Slot

from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.wounds.chronicle_dialog import ChronicleDialog


class WoundHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.chronicle.chosen.connect(self._chronicle)

    @Slot()
    def _chronicle(self) -> None:
        if member := self._bridge.current:
            ChronicleDialog(self._bridge, member.id).run()
