"""What the GM sees when no campaign is open."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from tracker import library
from tracker.storage import backups
from tracker.ui.theme import use_icon
from tracker.ui.widgets.controls import Button
from tracker.ui.widgets.layout import column, padded
from tracker.ui.widgets.text import Label, literal

if TYPE_CHECKING:
    from tracker.ui.shell import Shell


class Welcome(QWidget):
    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self.setWindowTitle("Wayworn")
        use_icon()
        icon = Label()
        icon.setPixmap(QApplication.windowIcon().pixmap(88))
        about = "Tracks what the road and the fight take out of your party.\nIt saves as you go."
        labels = icon, Label("Wayworn", "figure"), Label(about, "muted")
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = [
            Button("New campaign", shell.new_campaign, "primary"),
            Button("Open…", shell.choose_file),
            Button("Try the sample party", shell.open_sample),
        ]
        if known := library.campaigns():
            buttons.append(Button("Your campaigns"))
            menu = buttons[-1].with_menu()
            for path in known:
                menu.addAction(literal(path.stem)).setData(str(path))
            menu.triggered.connect(shell.switch_to)
        if backups.all_folders():
            buttons.append(Button("Restore from backup…", shell.restore_backup))
        for button in buttons:
            button.setMinimumHeight(2 * button.fontMetrics().height())
        self.setLayout(padded(column(*labels, *buttons, spacing=10), 40, 26))
        self.adjustSize()
        self.move(self.screen().availableGeometry().center() - self.rect().center())
