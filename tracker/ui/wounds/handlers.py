"""What the actions for a member's story do."""

from PySide6.QtCore import QObject, Slot

from tracker.engine.model.commands import WriteEpitaph
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import RewriteDialog
from tracker.ui.dialogs.death import just_died
from tracker.ui.wounds.chronicle_dialog import ChronicleDialog
from tracker.ui.wounds.forms import epitaph_form


class WoundHandlers(QObject):
    def __init__(self, bridge: Bridge, actions: Actions) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        actions.chronicle.chosen.connect(self._chronicle)
        actions.epitaph.chosen.connect(self._epitaph)

    @Slot()
    def _epitaph(self) -> None:
        if who := just_died(self._bridge.campaign.latest):
            RewriteDialog(
                self._bridge, "Epitaph", epitaph_form, WriteEpitaph(who, ""), "Save"
            ).run()

    @Slot()
    def _chronicle(self) -> None:
        if member := self._bridge.current:
            ChronicleDialog(self._bridge, member.id).run()
