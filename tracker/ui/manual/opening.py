"""Opening the manual, which is not loaded until then."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

if TYPE_CHECKING:
    from tracker.ui.manual.window import ManualWindow


def show_help(address: str) -> None:
    """Show a page. A dialog that shuts out every other window gets a manual of its own."""
    from tracker.ui.manual.window import ManualWindow

    dialog = QApplication.activeModalWidget()
    if dialog and dialog.windowModality() is Qt.WindowModality.ApplicationModal:
        (dialog.findChild(ManualWindow) or ManualWindow(dialog)).open_at(address)
    else:
        shared_manual().open_at(address)


@cache
def shared_manual() -> "ManualWindow":
    from tracker.ui.manual.window import ManualWindow

    return ManualWindow(None)


def manual_on_screen() -> QWidget | None:
    is_made = shared_manual.cache_info().currsize > 0
    return shared_manual() if is_made and shared_manual().isVisible() else None
