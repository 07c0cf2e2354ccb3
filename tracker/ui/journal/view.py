"""The journal's list, in which folds open."""

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, Qt, Signal, Slot
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QToolTip

from tracker.ui.journal.model import JournalModel
from tracker.ui.journal.rows import JournalRow, Kind
from tracker.ui.widgets.keys import ENTER_KEYS
from tracker.ui.widgets.passage_view import PassageView
from tracker.ui.widgets.text import tooltip

_PRESSED = (Kind.FOLD, Kind.LATER)  # rows that act as buttons


class JournalView(PassageView):
    later_wanted = Signal()
    copy_wanted = Signal()

    def __init__(self, journal: JournalModel) -> None:
        super().__init__("Journal", journal)
        self._journal = journal
        self.link_text = "Correct"
        self.clicked.connect(self._press)

    def has_link(self, line: int) -> bool:
        return self._journal.rows[line].has_an_entry

    @property
    def selected_row(self) -> JournalRow | None:
        line = self.currentIndex().row() if self.currentIndex().isValid() else self._first_line
        return self._journal.rows[line] if line >= 0 else None

    @property
    def _first_line(self) -> int:
        """The first row that is no heading, or -1."""
        lines = enumerate(self._journal.rows)
        return next((line for line, row in lines if row.kind in (Kind.ENTRY, Kind.FOLD)), -1)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.currentIndex().isValid() and event.reason() != Qt.FocusReason.MouseFocusReason:
            unselected = QItemSelectionModel.SelectionFlag.NoUpdate
            self.selectionModel().setCurrentIndex(self._journal.index(self._first_line), unselected)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line, key = self.currentIndex().row(), event.key()
        kind = self._journal.rows[line].kind if line >= 0 else None
        arrow = (
            Qt.Key.Key_Left
            if kind is Kind.FOLD and self._journal.is_open(line)
            else Qt.Key.Key_Right
        )
        if (kind in _PRESSED and key in ENTER_KEYS) or (kind is Kind.FOLD and key == arrow):
            if not event.isAutoRepeat():
                self._press(self.currentIndex())
        elif event.matches(QKeySequence.StandardKey.Copy):  # Qt's own would copy the secrets too
            self.copy_wanted.emit()
        else:
            super().keyPressEvent(event)

    @Slot(QModelIndex)
    def _press(self, index: QModelIndex) -> None:
        kind = self._journal.rows[index.row()].kind
        if kind is Kind.FOLD:
            self._journal.toggle(index.row())
        elif kind is Kind.LATER:
            self.later_wanted.emit()
        elif self.look.is_narrow:
            self._journal.passages[index.row()].toggle_working()
            self.scheduleDelayedItemsLayout()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        index = self.indexAt(event.pos())
        passage = self._journal.passages[index.row()] if index.isValid() else None
        is_brief = passage and passage.is_brief(self.look) and any(n.brief for n in passage.lines)
        QToolTip.showText(event.globalPos(), tooltip(index.data() if is_brief else ""), self)
        return True
