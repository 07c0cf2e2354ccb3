"""The window of one campaign. It puts the features together, and closes with care."""

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QPaintEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QDialog, QMainWindow

from tracker.campaign.campaign import Campaign
from tracker.engine.bidi import isolated
from tracker.storage.errors import StorageError
from tracker.storage.folders import SUFFIX
from tracker.storage.preferences import Preferences
from tracker.storage.unsaved_words import unsaved_words
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.message import DestructiveQuestion
from tracker.ui.dialogs.prompts import DialogPrompts
from tracker.ui.dialogs.unsaved_text import keeper, typed_into
from tracker.ui.dialogs.unsaved_words import may_lose_unwritten_words
from tracker.ui.exchange.handlers import ExchangeHandlers
from tracker.ui.fight.handlers import FightHandlers
from tracker.ui.roster.handlers import RosterHandlers
from tracker.ui.theme import use_icon
from tracker.ui.travel.handlers import TravelHandlers
from tracker.ui.widgets.controls import IMPORTS_TABLES
from tracker.ui.widgets.drops import accept_files, take_files
from tracker.ui.widgets.held_keys import HeldShortcuts
from tracker.ui.widgets.jobs import Job
from tracker.ui.widgets.keys import pastes_a_table
from tracker.ui.widgets.layout import order_tabs
from tracker.ui.window.appearance import Appearance
from tracker.ui.window.backup_timer import BackupTimer
from tracker.ui.window.handlers import GeneralHandlers
from tracker.ui.window.menus import Menus
from tracker.ui.window.panel_layout import PanelLayout
from tracker.ui.window.preloading import preload
from tracker.ui.wounds.scar_offer import ScarOffer

_LATER = Qt.ConnectionType.QueuedConnection


class MainWindow(QMainWindow):
    first_painted = Signal()
    quitting = Signal()  # the GM has closed it, and no other campaign takes its place
    files_dropped = Signal(object)
    campaign_dropped = Signal(object)

    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        self._painted = False
        self._asks_before_closing = True
        self.bridge = bridge = Bridge(campaign, preferences, self, DialogPrompts(self, campaign))
        self.menu_actions = actions = Actions(self, bridge.may_read, bridge.may_play, bridge.told)
        self.menus = Menus(self.menuBar(), bridge, actions)
        self.panels = PanelLayout(bridge, actions, self.menus)
        self.appearance = Appearance(bridge, actions, self, self.panels)
        self.backup_timer = BackupTimer(bridge)
        self.setCentralWidget(self.panels)
        # A title takes "[*]" for a placeholder unless it is doubled.
        self.setWindowTitle(f"{isolated(campaign.name).replace('[*]', '[*][*]')} – Wayworn")
        self.setAcceptDrops(True)
        self.setProperty(IMPORTS_TABLES, True)

        # The bridge owns these, and each connects its own actions.
        for handlers in (FightHandlers, GeneralHandlers, ScarOffer, TravelHandlers):
            handlers(bridge, actions)
        roster_handlers = RosterHandlers(bridge, actions)
        self.panels.roster.view.edit_requested.connect(roster_handlers.edit_field)
        self.panels.roster.view.dragging.dropped.connect(roster_handlers.move_to)
        self._held_shortcuts = HeldShortcuts(self)
        self.files_dropped.connect(ExchangeHandlers(bridge, actions).import_files, _LATER)
        actions.quit.chosen.connect(self.close)
        actions.minimise.chosen.connect(self.showMinimized)
        self.menus.edit.aboutToShow.connect(self._offer_unsaved_words)
        keeper().kept.connect(bridge.noted)
        self.first_painted.connect(self.backup_timer.start, _LATER)
        self.first_painted.connect(self._after_first_paint, _LATER)
        self.backup_timer.started.connect(self.panels.roster.start_showing_risk, _LATER)
        self.panels.fight.take_focus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.windowHandle().installEventFilter(self._held_shortcuts)  # On top makes a new handle

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            self.first_painted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pastes_a_table(event) and not event.isAutoRepeat():
            self.menu_actions.paste_members.request()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_files(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if campaigns := take_files(event, SUFFIX):
            self.campaign_dropped.emit(campaigns[0])
        else:
            self.files_dropped.emit(take_files(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            self._keep_what_is_typed()
            unkept = self.backup_timer.last_backup()
            if self._asks_before_closing and not self._may_quit(unkept):
                event.ignore()
                return
            self.appearance.remember()
            if self._asks_before_closing:
                self.quitting.emit()
        self.backup_timer.stop()
        super().closeEvent(event)

    def close_unasked(self) -> None:
        """Close, keeping all that can be kept, without any question that is put before quitting."""
        self._asks_before_closing = False
        self.close()

    def _keep_what_is_typed(self) -> None:
        dialogs: list[QDialog] = list(self.findChildren(QDialog))
        for dialog in reversed(dialogs):  # the innermost first
            if dialog.isVisible():
                dialog.reject()
        self.panels.fight.workflow.give_up_question()
        self.panels.travel.save_where()
        keeper().keep(typed_into(self))

    def _may_quit(self, unkept: StorageError | None) -> bool:
        if unkept:
            text = f"{unkept}\n\nYour play since the last backup could not be kept anywhere."
            if not DestructiveQuestion(
                self, "The file has changed", text, "Quit and lose it"
            ).run():
                return False
        return may_lose_unwritten_words(self)

    @Slot()
    def _offer_unsaved_words(self) -> None:
        self.menu_actions.unsaved_words.setVisible(bool(unsaved_words().newest_first()))

    @Slot()
    def _after_first_paint(self) -> None:
        order_tabs(self.panels)
        use_icon()
        Job(self).start(preload())
