"""What the GM sees when no campaign is open."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from tracker.campaign import files
from tracker.storage import backups
from tracker.storage.folders import SUFFIX
from tracker.ui.actions import QUIT_KEYS
from tracker.ui.campaign_menu import CampaignMenu
from tracker.ui.theme import use_icon
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.drops import accept_files, take_files
from tracker.ui.widgets.keys import help_keys
from tracker.ui.widgets.layout import column, padded
from tracker.ui.widgets.text import Label


class Welcome(QWidget):
    campaign_dropped = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Wayworn")
        self.setAcceptDrops(True)
        self.addAction(leave := QAction(self))
        leave.setShortcut(QKeySequence(QUIT_KEYS))
        leave.triggered.connect(self.close)
        use_icon()
        icon = Label()
        icon.setPixmap(QApplication.windowIcon().pixmap(88))
        about = "Tracks what the road and the fight take out of your party.\nIt saves as you go."
        labels = icon, Label("Wayworn", "figure"), Label(about, "muted")
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.new, self.open = Button("New campaign", look="primary"), Button("Open…")
        self.sample, self.restore = Button("Try the sample party"), Button("Restore from backup…")
        self._known = Button("Your campaigns")
        self.campaigns = CampaignMenu(self._known.with_menu())
        buttons = [self.new, self.open, self.sample]
        buttons += [self._known] if files.campaigns() else []
        buttons += [self.restore] if backups.all_folders() else []
        for button in buttons:
            button.setMinimumHeight(2 * button.fontMetrics().height())
        self.manual = Button("Read how to play a first evening", look="link", icon="book-open")
        self.addAction(ask := QAction(self))
        ask.setShortcuts([QKeySequence(key) for key in help_keys()])
        ask.triggered.connect(self.manual.click)
        self.setLayout(padded(column(*labels, *buttons, self.manual, spacing=10), 40, 26))
        self.adjustSize()
        self.move(self.screen().availableGeometry().center() - self.rect().center())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_files(event, SUFFIX)

    def dropEvent(self, event: QDropEvent) -> None:
        self.campaign_dropped.emit(take_files(event, SUFFIX)[0])
