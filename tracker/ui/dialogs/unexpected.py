"""What happens when a slot raises: log it, tell the GM, and carry on."""

import platform
import traceback
from types import TracebackType

from PySide6.QtCore import Qt, Slot, qVersion
from PySide6.QtWidgets import QApplication

from tracker import __version__
from tracker.engine.errors import Refused
from tracker.storage import folders
from tracker.storage.errors import StorageError
from tracker.storage.log import error_log
from tracker.ui.dialogs.message import Message, paragraphs
from tracker.ui.widgets.controls import TextArea


class ErrorDialog(Message):
    width_in_letters = 76

    def __init__(self, text: str, details: str) -> None:
        super().__init__(QApplication.activeWindow(), "Something went wrong", text)
        self.details = TextArea("Details", details)
        self.details.setReadOnly(True)
        self.add_growing(self.details)
        self.add_button("Copy details", self._copy)

    @Slot()
    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())


def report_unexpected(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    if isinstance(error, KeyboardInterrupt):
        QApplication.exit(130)
        return
    system = f"Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
    details = f"Wayworn {__version__}, {system}\n"
    details += "".join(traceback.format_exception(kind, error, trace))
    error_log().error("%s", details)
    logged = f"The details are also in {folders.log_file()}." if folders.log_file().exists() else ""
    # An error in painting or in a timer would otherwise open a dialog each time it recurs.
    if any(isinstance(w, ErrorDialog) and w.isVisible() for w in QApplication.topLevelWidgets()):
        return
    cause = str(error) if isinstance(error, StorageError | Refused) else "Wayworn met an error."
    safe = "Every action in the journal is saved, and nothing half-done has been written."
    dialog = ErrorDialog(paragraphs([cause, safe, logged]), details)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setModal(True)
    if dialog.parent() is None:
        dialog.exec()
    else:
        dialog.show()
