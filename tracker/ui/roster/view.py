"""The roster's table: its sizes, and what a click or a key on it does."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView, QWidget

from tracker.drawing.pens import Pens
from tracker.engine.model.member_sheet import BASE_FIELD, Field
from tracker.text.conditions import condition_pill
from tracker.ui import theme
from tracker.ui.actions import Actions
from tracker.ui.roster.cells import STAT_COLUMNS, Column
from tracker.ui.roster.columns import fit_columns
from tracker.ui.roster.delegate import RosterDelegate
from tracker.ui.roster.dragging import Dragging
from tracker.ui.roster.model import RosterModel
from tracker.ui.widgets.focus import hand_focus_home, home_of
from tracker.ui.widgets.keys import ENTER_KEYS, delete_keys, typed_text

_EDITS = {
    Column.HP: Field.HP,
    Column.AC: Field.AC,
    Column.PLAYER: Field.PLAYER,
    **{column: BASE_FIELD[stat] for column, stat in STAT_COLUMNS.items()},
}


class Spot(Enum):
    """A part of a row that a click does something to, other than pick the member."""

    FOLD = auto()
    NUMBER = auto()
    CLOAK = auto()
    SAVED = auto()


class RosterView(QTableView):
    spot_pressed = Signal(object, int)  # the Spot, and its line
    condition_clicked = Signal(object, object)  # the member, and their condition
    edit_requested = Signal(str)  # the field to start in
    columns_fitted = Signal()

    def __init__(self, rows: RosterModel, actions: Actions) -> None:
        super().__init__()
        self._rows, self._actions = rows, actions
        self._is_on_a_spot = False  # the press, so that moving on from it sweeps nothing
        self.dice_heading, self.in_use = "", frozenset(Column)
        self.delegate, self.dragging = RosterDelegate(self, rows), Dragging(self, rows)
        self.setViewport(QWidget())  # given one of Qt's, PySide loads every widget class to name it
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setModel(rows)
        self.setItemDelegate(self.delegate)
        self.setAccessibleName("Party")
        self.setObjectName("clear")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.addActions([actions.move_up, actions.move_down])
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
        rows.replaced.connect(self._span_the_folds)

    def fit(self) -> None:
        """Size the columns, and then the rows, which shrink before they scroll."""
        if not self.isVisible():
            return
        delegate, rows = self.delegate, self._rows.member_rows
        pens, room = delegate.pens, self.viewport().size()
        columns = fit_columns(
            list(rows.values()), room.width(), pens, self.in_use, self.dice_heading
        )
        if columns != delegate.columns:
            delegate.columns = columns
            for column in Column:
                self.setColumnHidden(column, column not in columns.widths)
                self.setColumnWidth(column, columns.widths.get(column, 1))
            self.viewport().update()
            self.columns_fitted.emit()
        share = room.height() // max(1, self._rows.rowCount())
        self.verticalHeader().setDefaultSectionSize(max(pens.least_row, min(pens.most_row, share)))

    def spot_at(self, point: QPoint) -> Spot | None:
        line, column = self.rowAt(point.y()), self.columnAt(point.x())
        member, pens = self._rows.member_at(line), self.delegate.pens
        if member is None:
            return Spot.FOLD if self._rows.fold_at(line) else None
        inside = point.x() - self.columnViewportPosition(column)
        if column == Column.NOTES:
            tick = self.delegate.labels_of(self._rows.member_rows[line]).tick_width
            return Spot.SAVED if inside < tick else None
        if column == Column.GEAR and inside < 2 * pens.tick:
            return Spot.CLOAK
        return Spot.NUMBER if point.x() < pens.number_width else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, is_left = event.position().toPoint(), event.button() is Qt.MouseButton.LeftButton
        spot, line = self.spot_at(point) if is_left else None, self.rowAt(point.y())
        self._is_on_a_spot = spot is not None
        if spot is not None:
            hand_focus_home(self)
            self.spot_pressed.emit(spot, line)
            return
        super().mousePressEvent(event)
        from_the_end = self.columnWidth(Column.NAME) - point.x()
        if is_left and line >= 0 and 0 < from_the_end <= self.delegate.pens.tick:
            self.dragging.start(line)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.dragging.is_under_way:
            self.dragging.move_to(round(event.position().y()))
        elif not self._is_on_a_spot:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_on_a_spot:
            super().mouseReleaseEvent(event)
        was_a_click, self._is_on_a_spot = not self._is_on_a_spot, False
        self.dragging.drop()
        if was_a_click and event.button() is Qt.MouseButton.LeftButton:
            self._open_condition_at(event.position().toPoint())
        if (line := home_of(self)) and line.text():  # so that typing goes on where it was
            line.setFocus()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Edit the member. On a tick or a number, the first click has done all that was meant."""
        point = event.position().toPoint()
        self._is_on_a_spot = True
        if self.spot_at(point) is None and self.selectionModel().isSelected(self.indexAt(point)):
            self.edit_requested.emit(_EDITS.get(Column(self.columnAt(point.x())), Field.NAME))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if request := self._request_for(event):
            if not event.isAutoRepeat():
                request()
        elif typed_text(event):
            event.ignore()  # it is for the line
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (gap := self.dragging.gap) is not None:
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, max(0, gap - 2), self.width(), 3, theme.colors().good)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in theme.LOOK_CHANGES:
            self.delegate.pens = Pens(self.font(), theme.colors())

    def _open_condition_at(self, point: QPoint) -> None:
        index = self.indexAt(point)
        row = self._rows.member_rows.get(index.row())
        if row and index.column() == Column.NOTES and len(self.selectionModel().selectedRows()) < 2:
            x, placed = point.x() - self.visualRect(index).x(), self.delegate.labels_of(row).placed
            clicked = [label for label, left, width in placed if left <= x < left + width]
            for condition in row.member.conditions:
                if condition_pill(condition) in clicked:
                    self.condition_clicked.emit(row.member, condition)

    def _request_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        actions, key, current = self._actions, event.key(), self.currentIndex()
        member, is_space = self._rows.member_at(current.row()), key == Qt.Key.Key_Space
        if event.matches(QKeySequence.StandardKey.Paste):
            return actions.paste_members.request
        if self._rows.fold_at(current.row()):
            opens = is_space or key in ENTER_KEYS
            return partial(self.spot_pressed.emit, Spot.FOLD, current.row()) if opens else None
        can_save = member is not None and self._rows.news_of(member).saved is not None
        if is_space and can_save and current.column() == Column.NOTES:
            return partial(self.spot_pressed.emit, Spot.SAVED, current.row())
        if is_space:
            return actions.toggle_gear.request
        if key in ENTER_KEYS:
            return actions.edit_member.request
        return actions.remove_member.request if key in delete_keys() else None

    @Slot()
    def _span_the_folds(self) -> None:
        self.clearSpans()
        for line in filter(self._rows.fold_at, range(self._rows.rowCount())):
            self.setSpan(line, 0, 1, len(Column))
