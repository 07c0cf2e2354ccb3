"""The window of one campaign. It lays out the panels and wires them, and nothing else."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QDialog, QMainWindow

from tracker.campaign import Campaign
from tracker.engine.bidi import isolated
from tracker.storage.errors import StorageError
from tracker.ui import dialogs
from tracker.ui.actions.exchange import ExchangeActions
from tracker.ui.actions.party import PartyActions
from tracker.ui.actions.table import TableActions
from tracker.ui.actions.view import ViewActions
from tracker.ui.bridge import Bridge
from tracker.ui.menus import Menus
from tracker.ui.theme import use_icon
from tracker.ui.upkeep import Upkeep
from tracker.ui.widgets.layout import order_tabs
from tracker.ui.widgets.typing import keeper, typed_into
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.shell import Shell

_LATER = Qt.ConnectionType.QueuedConnection


class MainWindow(QMainWindow):
    first_painted = Signal()
    files_dropped = Signal(object)

    def __init__(self, shell: "Shell", campaign: Campaign) -> None:
        super().__init__()
        self._painted = False
        self.quits_on_closing = True
        self.shell = shell
        self.bridge = bridge = Bridge(campaign, shell.preferences, self)
        self.workspace = workspace = Workspace(bridge)
        self.party = party = PartyActions(bridge)
        self.table = table = TableActions(bridge)
        self.exchange = exchange = ExchangeActions(bridge)
        self.view = view = ViewActions(bridge, self, workspace)
        self.upkeep = Upkeep(bridge)
        self.menus = Menus(self)
        self.setCentralWidget(workspace)
        # A title takes "[*]" for a placeholder unless it is doubled.
        self.setWindowTitle(f"{isolated(campaign.name).replace('[*]', '[*][*]')} – Wayworn")
        self.setAcceptDrops(True)

        header, roster, hits = workspace.header, workspace.roster, workspace.hits
        header.add.clicked.connect(party.add)
        header.plan.clicked.connect(table.plan_route)
        header.export.clicked.connect(exchange.export)
        header.on_top.clicked.connect(view.toggle_on_top)
        header.resize_button.clicked.connect(view.toggle_compact)
        roster.customContextMenuRequested.connect(self.menus.show_for_member)
        roster.edit_requested.connect(party.edit_field)
        roster.remove_requested.connect(party.remove)
        roster.gear_requested.connect(party.toggle_gear)
        roster.paste_requested.connect(exchange.paste_roster)
        roster.wounds_requested.connect(workspace.show_wounds)
        hits.end_fight_requested.connect(table.end_fight)
        hits.hours_requested.connect(table.pass_hours)
        hits.sleep_requested.connect(table.sleep)
        workspace.wounds.chronicle_requested.connect(party.chronicle)
        bridge.failed.connect(shell.storage_failed, _LATER)
        keeper().kept.connect(bridge.noted)
        self.files_dropped.connect(exchange.import_files, _LATER)
        self.first_painted.connect(self.upkeep.start, _LATER)
        self.first_painted.connect(self._finish_dressing, _LATER)
        self.upkeep.started.connect(roster.start_showing_risk, _LATER)
        hits.take_focus()

    def open_dialogs(self) -> list[QDialog]:
        """The innermost first."""
        found: list[QDialog] = list(self.findChildren(QDialog))
        return [dialog for dialog in reversed(found) if dialog.isVisible()]

    def _may_quit(self, unkept: StorageError | None) -> bool:
        if unkept:
            text = f"{unkept}\n\nYour play since the last backup could not be kept anywhere."
            if not dialogs.Message(self, "The file has changed", text, "Quit and lose it").run():
                return False
        return dialogs.may_lose_unwritten_words(self)

    @Slot()
    def _finish_dressing(self) -> None:
        self.menus.fill()
        order_tabs(self.workspace)
        use_icon()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            self.first_painted.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.files_dropped.emit([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            for dialog in self.open_dialogs():
                dialog.reject()
            self.workspace.hits.give_up_question()
            self.workspace.travel.save_where()
            keeper().keep(typed_into(self))
            unkept = self.upkeep.last_backup()
            if self.quits_on_closing and not self._may_quit(unkept):
                event.ignore()
                return
        self.view.remember()
        self.upkeep.stop()
        super().closeEvent(event)
