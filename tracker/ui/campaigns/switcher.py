"""Which campaign is open: the welcome, switching, and what to do when a file fails."""

from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QFile, QObject, Qt, QTimer, Slot
from PySide6.QtWidgets import QApplication, QWidget

from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.campaign.sample import create_sample
from tracker.campaign.upgrade import is_outdated, upgrade
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.progress import Cancelled
from tracker.storage import backups, folders
from tracker.storage.errors import (
    Damaged,
    Replaced,
    StorageError,
    Unusable,
)
from tracker.storage.log import error_log
from tracker.storage.preferences import Preferences
from tracker.ui.campaigns import file_trouble
from tracker.ui.campaigns.naming import NewCampaignDialog, RenameDialog
from tracker.ui.campaigns.restore import RestoreDialog
from tracker.ui.campaigns.side_windows import SideWindows
from tracker.ui.campaigns.welcome import Welcome
from tracker.ui.dialogs.files import ask_what_to_open, ask_where_to_save
from tracker.ui.dialogs.message import DestructiveQuestion, Message
from tracker.ui.dialogs.progress import run_work
from tracker.ui.dialogs.unexpected import report_unexpected
from tracker.ui.theme import apply_palette, apply_style_sheet, apply_theme
from tracker.ui.window.main_window import MainWindow

_KIND = "Wayworn campaigns"
_ASK_AGAIN = 200  # milliseconds
_LATER = Qt.ConnectionType.QueuedConnection


class CampaignSwitcher(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences.load()
        self.window: MainWindow | None = None
        self.welcome: QWidget | None = None
        self.side_windows = SideWindows(self, self.preferences)
        apply_palette(self.preferences)
        self._is_themed = self._explaining = False
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    @property
    def is_showing(self) -> bool:
        return self._front is not None and self._front.isVisible()

    def start(self, path: Path | None, sample: bool) -> None:
        last = self.preferences.last_campaign
        if sample:
            self.open_sample()
        elif path or last:
            self.open(path or Path(last))
        else:
            self._show_welcome()

    @Slot(object)
    def open(self, path: Path, *, is_reload: bool = False) -> None:
        """Open a campaign in a new window. The one in hand is closed only once that has worked."""
        if self.window and folders.are_the_same(self._campaign.path, path):
            return
        if backup := backups.backup_at(path):  # play in it would be thinned away with the rest
            self._restore(backup)
            return
        try:
            self._upgrade(path)
            campaign = Campaign(path)
        except Cancelled:
            self._show_welcome()
            return
        except StorageError as error:
            self._could_not_open(error)
            return
        try:
            window = MainWindow(campaign, self.preferences)
        except StorageError as error:
            campaign.close()
            self._could_not_open(error)
            return
        self.close()
        self.window = window
        if self.preferences.last_campaign != str(path):
            self.preferences.last_campaign = str(path)
            self.preferences.save()
        self._connect(window)
        if not is_reload:  # where the GM has just been told
            window.backup_timer.found_other_play.connect(self._offer_other_play, _LATER)
        window.appearance.place()
        self._apply_theme_once()
        window.show()

    @Slot(object)
    def open_when_free(self, path: Path) -> None:
        """Open a campaign as soon as no dialog or long work is in the way."""
        if QApplication.activeModalWidget():
            QTimer.singleShot(_ASK_AGAIN, self, partial(self.open_when_free, path))
        else:
            self.open(path)

    def close(self) -> None:
        self.side_windows.let_go()
        if self.window:
            self.window.close_unasked()
            self.window.deleteLater()
            self._campaign.close()
        if self.welcome:
            self.welcome.hide()
            self.welcome.deleteLater()
        self.window = self.welcome = None

    @Slot()
    def prepare_to_end(self) -> None:
        """Close the window with care. Windows ends a program at log-out without closing any."""
        self.side_windows.close()
        if self.window:
            self.window.close_unasked()

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Handle whatever a slot has raised. A read from a replaced file is no fault of ours."""
        if isinstance(error, Replaced) and self.window:
            self.window.bridge.failed.emit(error)
        else:
            report_unexpected(kind, error, trace)

    @Slot()
    def new_campaign(self) -> None:
        dialog = NewCampaignDialog(self._front)
        if dialog.run() and dialog.path:
            self.open(dialog.path)
            if self.window:
                self.window.menu_actions.add_members.trigger()

    @Slot()
    def choose_file(self) -> None:
        kind = f"{_KIND} (*{folders.SUFFIX})"
        if path := ask_what_to_open(self._front, "Open", folders.campaigns(), kind):
            self.open(path)

    @Slot()
    def open_sample(self) -> None:
        self._open_new(create_sample)

    @Slot()
    def restore_backup(self) -> None:
        dialog = RestoreDialog(self._front, self._campaign.path if self.window else None)
        if dialog.run() and dialog.chosen:
            self._restore(dialog.chosen)

    @Slot()
    def save_copy(self) -> None:
        path = ask_where_to_save(self._front, "Save a copy", _KIND, self._campaign.path.name)
        if path and self.window:
            try:
                run_work(self.window, "Saving a copy", self._campaign.save_copy(path))
                self.window.bridge.noted.emit(f"A copy is saved as {path}.")
            except Cancelled:
                pass
            except Replaced as error:
                self._offer_reload(error)
            except (Refused, StorageError) as error:
                self._tell("No copy was saved", str(error))

    @Slot()
    def rename_campaign(self) -> None:
        path = self._campaign.path
        dialog = RenameDialog(self._front, path, self._campaign.name)
        if not dialog.run():
            return
        self.close()
        try:
            files.move(path, dialog.target)
            path = dialog.target
            with closing(Campaign(path)) as campaign:
                campaign.set_name(dialog.name)
        except StorageError as error:
            self._tell("The campaign was not renamed", str(error))
        self.open(path)

    @Slot()
    def delete_campaign(self) -> None:
        path = self._campaign.path
        question = f"Move “{isolated(self._campaign.name)}” to the trash? Its backups are kept."
        if not DestructiveQuestion(self._front, "Delete campaign", question, "Move to trash").run():
            return
        self.close()
        file = QFile(str(path))
        if file.moveToTrash():
            backups.retire(path, datetime.now())
            self.preferences.last_campaign = ""
            self.preferences.save()
            self._show_welcome()
        else:
            self.open(path)
            self._tell("Not deleted", f"It could not be moved to the trash: {file.errorString()}")

    @Slot(object)
    def storage_failed(self, error: StorageError) -> None:
        """Explain a failure of the file, and offer the way on.

        Only one is explained at a time, since the dialog taking the focus can set off the same
        failure again.
        """
        if not self._explaining:
            self._explaining = True
            try:
                self._explain(error)
            finally:
                self._explaining = False

    def _explain(self, error: StorageError) -> None:
        if not self.window or not isinstance(error, Replaced | Damaged):
            self._tell("Not saved", str(error))
        elif isinstance(error, Damaged):
            file_trouble.rescue(self.window, error)
            self._offer_backup(error)
        elif not self._campaign.is_on_the_disk:  # or else it has been reloaded since
            self._offer_reload(error)

    @property
    def _campaign(self) -> Campaign:
        assert self.window is not None
        return self.window.bridge.campaign

    @property
    def _front(self) -> QWidget | None:
        return self.window or self.welcome

    @Slot()
    def _restyle(self) -> None:
        apply_theme(self.preferences)

    def _connect(self, window: MainWindow) -> None:
        window.menu_actions.new_campaign.chosen.connect(self.new_campaign)
        window.menu_actions.open_campaign.chosen.connect(self.choose_file)
        window.menu_actions.open_sample.chosen.connect(self.open_sample)
        window.menu_actions.save_copy.chosen.connect(self.save_copy)
        window.menu_actions.restore.chosen.connect(self.restore_backup)
        window.menu_actions.rename_campaign.chosen.connect(self.rename_campaign)
        window.menu_actions.delete_campaign.chosen.connect(self.delete_campaign)
        self.side_windows.serve(window)
        window.menus.campaigns.chosen.connect(self.open)
        window.campaign_dropped.connect(self.open, _LATER)
        window.bridge.failed.connect(self.storage_failed, _LATER)

    def _apply_theme_once(self) -> None:
        """Apply the style sheet, which waits until the first window has been built.

        Applied any sooner, it would be worked out again each time that a widget is moved.
        """
        if not self._is_themed:
            self._is_themed = True
            apply_style_sheet()

    def _show_welcome(self) -> None:
        if self._front is None:
            self._apply_theme_once()
            self.welcome = welcome = Welcome()
            welcome.new.clicked.connect(self.new_campaign)
            welcome.open.clicked.connect(self.choose_file)
            welcome.sample.clicked.connect(self.open_sample)
            welcome.restore.clicked.connect(self.restore_backup)
            welcome.manual.clicked.connect(self.side_windows.show_manual)
            welcome.campaigns.chosen.connect(self.open)
            welcome.campaign_dropped.connect(self.open, _LATER)
            welcome.show()

    def _open_new(self, create: Callable[[], Path]) -> None:
        try:
            path = create()
        except Cancelled:
            pass
        except StorageError as error:
            self._could_not_open(error)
        else:
            self.open(path)

    def _upgrade(self, path: Path) -> None:
        if is_outdated(path):
            self._apply_theme_once()
            run_work(self._front, "Bringing the campaign up to date", upgrade(path))

    def _restore(self, backup: backups.Backup) -> None:
        self._open_new(partial(run_work, self._front, "Restoring", files.restore(backup)))

    def _could_not_open(self, error: StorageError) -> None:
        error_log().warning("%s", error)
        self._show_welcome()
        if isinstance(error, Unusable):
            self._offer_backup(error)
        else:
            self._tell("Cannot open the campaign", str(error))

    def _offer_backup(self, error: StorageError) -> None:
        if backup := file_trouble.offer_backup(self._front, error):
            self._restore(backup)

    def _offer_reload(self, error: Replaced) -> None:
        assert self.window is not None
        if file_trouble.offer_reload(self.window, error):
            line = self.window.panels.fight.hand_over_line()
            self.close()
            self.open(error.path, is_reload=True)
            if self.window:
                self.window.panels.fight.start_typing(line)

    @Slot(object)
    def _offer_other_play(self, backup: backups.Backup) -> None:
        is_still_open = self.window and backup.path.parent == backups.folder_of(self._campaign.path)
        if self.window and is_still_open and file_trouble.offer_other_play(self.window, backup):
            self._restore(backup)

    def _tell(self, title: str, text: str) -> None:
        Message(self._front, title, text).run()
