"""The frame of every dialog: a body that scrolls, over buttons that are always in reach."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QLineEdit, QWidget
from shiboken6 import isValid

from tracker.engine.errors import Refused
from tracker.storage.codec import TypedTexts
from tracker.storage.unsaved_words import unsaved_words
from tracker.ui.dialogs.unsaved_text import keeper, typed_into
from tracker.ui.manual.opening import show_help
from tracker.ui.manual.topics import page_for
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.keys import is_close_key, is_held_enter, is_help_key, is_mac
from tracker.ui.widgets.layout import Scroller, box, column, measure_afresh, order_tabs, padded
from tracker.ui.widgets.measures import em
from tracker.ui.widgets.screens import fitted_into, room_on
from tracker.ui.widgets.text import Problem
from tracker.ui.widgets.typed_ahead import TypedAhead

_USUAL_WIDTH = 46  # ems, which is 600 pixels at the usual text size


class Dialog(QDialog):
    """The base of every dialog. Subclasses fill `form`, and do their work in `submit`."""

    width_in_letters = 58
    is_wide = False  # whether it holds a page or a table that needs more than half a screen

    def __init__(
        self, parent: QWidget | None, title: str, ok: str = "", cancel: str = "Cancel"
    ) -> None:
        super().__init__(QApplication.activeModalWidget() or parent)
        self.setWindowTitle(title)
        self.form = Form()
        self.form.grew.connect(self.grow)
        self.problem = Problem()
        self.body = column(self.form)
        self.body.addStretch(0)
        self.scroller = Scroller(box(self.body))
        self.buttons = QDialogButtonBox()
        self.ok = Button(ok, self.try_submit, "primary")
        self.cancel = Button(cancel, self.reject)
        if ok:
            self.buttons.addButton(self.ok, QDialogButtonBox.ButtonRole.AcceptRole)
            self.ok.setDefault(True)
        if cancel:
            self.buttons.addButton(self.cancel, QDialogButtonBox.ButtonRole.RejectRole)
        self.frame = column(self.scroller, self.problem, self.buttons, spacing=10)
        self.setLayout(padded(self.frame, 14, 12))

    @property
    def form_in_view(self) -> Form:
        """The form in which a refusal is shown beside its field."""
        return self.form

    def submit(self) -> bool:
        """Do the dialog's work, and return True to close it.

        A `Refused` is shown beside its field.
        """
        return True

    def typed_words(self) -> TypedTexts:
        return typed_into(self)

    def unused_words(self) -> TypedTexts:
        """List the typed words that accepting the dialog does not save."""
        return []

    def done(self, result: int) -> None:
        """Close the dialog, keeping whatever was typed and not saved among the unsaved words."""
        typed = self.typed_words() if self.isVisible() else []
        unsaved = self.unused_words() if typed and result == QDialog.DialogCode.Accepted else typed
        super().done(result)
        if saved := set(typed) - set(unsaved):
            unsaved_words().forget(saved)
        keeper().keep(unsaved)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_help_key(event):
            show_help(page_for(self.focusWidget() or self))
        elif is_close_key(event) and not event.isAutoRepeat():
            self.close()
        elif not is_held_enter(event):  # still down from whatever opened this
            super().keyPressEvent(event)

    def keep_keys(self, typed: TypedAhead) -> None:
        """Take the keys typed while progress covered this dialog, which may not be a line."""
        typed.hand_on(to_be_played=False)

    def add_button(self, text: str, slot: Callable[[], object], look: str = "") -> Button:
        button = Button(text, slot, look)
        self.buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
        return button

    def add_growing(self, widget: QWidget) -> None:
        self.body.insertWidget(self.body.count() - 1, widget, 1)

    def run(self) -> bool:
        if not is_mac():  # where it would become a sheet, with no title
            self.setWindowModality(Qt.WindowModality.WindowModal)  # the manual can still be read
        try:
            return self.exec() == QDialog.DialogCode.Accepted
        finally:
            if isValid(self):  # reloading a campaign takes its window from under a dialog
                self.deleteLater()
                # When two dialogs close together, a window manager may leave the focus nowhere.
                if parent := self.parentWidget():
                    parent.activateWindow()

    @Slot()
    def try_submit(self) -> None:
        if self.attempt(self.submit):
            self.accept()

    def attempt(self, action: Callable[[], bool]) -> bool:
        self.form_in_view.clear_problems()
        self.problem.tell()
        try:
            return action()
        except Refused as refusal:
            field = self.form_in_view.point_out(refusal)
            if field is None:
                self.problem.tell(str(refusal))
            self.grow()
            if field is not None:
                field.setFocus()
                self.scroller.ensureWidgetVisible(field)
            if isinstance(field, QLineEdit):
                field.selectAll()
            return False

    @Slot()
    def grow(self) -> None:
        """Make room for what has been added, as far as the screen allows."""
        order_tabs(self)
        measure_afresh(self)
        self.resize(self.size().expandedTo(self.sizeHint()))
        if self.isVisible():  # Qt does not centre one that was moved before it showed
            self._keep_on_screen()

    @property
    def room(self) -> QSize:
        return room_on(self.screen()).size()

    @property
    def usual_width(self) -> int:
        """The greatest width that a dialog asks for, unless it `is_wide`."""
        return _USUAL_WIDTH * em(self)

    def sizeHint(self) -> QSize:
        room, content = self.room, self.scroller.content
        wanted = self.width_in_letters * self.fontMetrics().averageCharWidth()
        wanted = wanted if self.is_wide else min(wanted, self.usual_width - 28)
        width = max(wanted, content.minimumSizeHint().width() + 12, self.buttons.sizeHint().width())
        width = min(width, room.width() - 28)
        height = content.heightForWidth(width) if content.hasHeightForWidth() else 0
        height = height or content.sizeHint().height()
        if self.problem.text():
            height += self.problem.heightForWidth(width) + 10
        return QSize(width + 28, height + self.buttons.sizeHint().height() + 38).boundedTo(room)

    def setVisible(self, visible: bool) -> None:
        if visible and not self.isVisible():
            self.ensurePolished()
            stops = [
                stop for stop in order_tabs(self) if stop.isEnabled() and stop.isVisibleTo(self)
            ]
            if self.focusWidget() is None:
                stops[0].setFocus()
            measure_afresh(self)
            self.resize(self.sizeHint())  # Qt's own guess stops at two thirds of the screen
        super().setVisible(visible)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._keep_on_screen()

    def _keep_on_screen(self) -> None:
        if (rect := fitted_into(room_on(self.screen()), self.geometry())) != self.geometry():
            self.setGeometry(rect)
