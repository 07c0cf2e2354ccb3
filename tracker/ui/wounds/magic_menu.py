"""Every source of magic for one member, each with what it would heal and waste."""

from PySide6.QtCore import QObject, Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tracker.engine.errors import Refused
from tracker.engine.model.commands import Magic, Source
from tracker.engine.rules.magic import POWERS
from tracker.text.line_preview import magic_preview
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.command import CommandDialog
from tracker.ui.widgets.text import literal, shortened
from tracker.ui.wounds.magic_form import magic_form


class MagicMenu(QObject):
    """Fills `menu` for the selected member each time it opens."""

    def __init__(self, bridge: Bridge, menu: QMenu) -> None:
        super().__init__(menu)
        self._bridge, self._menu = bridge, menu
        self._uses: dict[QAction, tuple[Magic, bool]] = {}
        menu.aboutToShow.connect(self._fill)

    @Slot()
    def _fill(self) -> None:
        self._menu.clear()
        self._uses.clear()
        if member := self._bridge.current:
            self._menu.addSection(literal(f"For {shortened(member.label)}"))
            for source, power in POWERS.items():
                magic = Magic(member.id, source)
                try:
                    effect, ask = magic_preview(self._bridge.state, magic), power.per_round
                except Refused:  # the dialog offers wear, or says why there is nothing to heal
                    magic = Magic(member.id, source, wear=1) if member.wear else magic
                    effect, ask = "wear only" if member.wear else "nothing to heal", True
                title = f"{power.title}…" if ask else power.title
                self._add(f"{title}\t{effect}", magic, ask)
            self._menu.addSeparator()
            usual = Source.CURE_LIGHT_WOUNDS
            self._add("Name the stat…", Magic(member.id, usual), ask=True)
            wear = Magic(member.id, usual, wear=1)
            self._add(f"Heal wear instead…\t{member.wear} wear", wear, ask=True)

    def _add(self, text: str, magic: Magic, ask: bool) -> None:
        action = self._menu.addAction(text)
        action.triggered.connect(self._use)
        self._uses[action] = magic, ask

    @Slot()
    def _use(self) -> None:
        magic, ask = next(use for action, use in self._uses.items() if action is self.sender())
        if ask:
            CommandDialog(self._bridge, "Magic", magic_form, magic, "Heal").run()
        else:
            self._bridge.do_or_tell(magic)
