"""The roster view, and who is selected in it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QSize,
    Qt,
    Signal,
    Slot,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QMenu,
    QSizePolicy,
    QTableView,
    QWidget,
)

from tracker.campaign.campaign import new_id
from tracker.campaign.change import Change
from tracker.engine.model.commands import EditMember, EndFight, March, Night
from tracker.engine.model.events import MemberEvent
from tracker.engine.model.member_sheet import BASE_FIELD, Field
from tracker.engine.play import Entry
from tracker.text import vocabulary
from tracker.text.previews import todays_dice
from tracker.ui import theme
from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.roster.columns import fit_columns
from tracker.ui.roster.delegate import RosterDelegate
from tracker.ui.roster.dragging import Dragging
from tracker.ui.roster.folding import Folding, FoldLine
from tracker.ui.roster.model import STAT_COLUMNS, Column, RosterModel
from tracker.ui.roster.selection import Selection
from tracker.ui.widgets.controls import hand_focus_home
from tracker.ui.widgets.keys import ENTER_KEYS, delete_keys, key_text, typed_text

_MOST_ROWS = 12
_EDITS = {
    Column.NAME: Field.NAME,
    Column.HP: Field.HP,
    Column.STATUS: Field.STATUS,
    **{column: BASE_FIELD[stat] for column, stat in STAT_COLUMNS.items()},
}
_EMPTY = "Nobody here yet. Press {} to add members, or drop or paste a roster."


class Roster(QTableView):
    edit_requested = Signal(str)  # the field to start in
    wounds_requested = Signal()

    def __init__(self, bridge: Bridge, actions: Actions, menu: QMenu) -> None:
        super().__init__()
        self._bridge, self._actions, self._menu = bridge, actions, menu
        self._compact = self._tight = self._shows_risk = False
        self._attended: set[str] = set()  # ids of those kept in view, since they were just hit
        self._model = RosterModel(self)
        self._delegate = RosterDelegate(self, self._model)
        self.setViewport(QWidget())  # given one of Qt's, PySide loads every widget class to name it
        self.setModel(self._model)
        self._folding, self.dragging = Folding(), Dragging(self, self._model)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName("Party")
        self.setObjectName("clear")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.addActions([actions.move_up, actions.move_down])
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(1)
        self._selection = Selection(self, self._model, bridge)
        self.clicked.connect(self._clicked)
        self.doubleClicked.connect(self._double_clicked)
        self._model.gear_toggled.connect(self._set_gear)
        self._model.modelReset.connect(self._rows_replaced)
        self.verticalScrollBar().actionTriggered.connect(self._stop_attending)
        self.pressed.connect(self._stop_attending)
        bridge.changed.connect(self._changed)
        self._restyle()
        self.refresh()

    def arrange(self, *, compact: bool, tight: bool) -> None:
        if (compact, tight) != (self._compact, self._tight):
            self._compact, self._tight = compact, tight
            self.horizontalHeader().setVisible(not compact)
            self._restyle()

    @Slot()
    def start_showing_risk(self) -> None:
        """Left until after the first paint, because the odds need numpy."""
        self._shows_risk = True
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        state = self._bridge.state
        today, risks = self._bridge.campaign.today, {}
        if self._shows_risk:
            with self._bridge.on_its_own():
                from tracker.engine.odds.forecast import risks_today

                chances = risks_today(state, today).items()
                risks = {who: vocabulary.percent(risk) for who, risk in chances}
        dice = {}
        with self._bridge.on_its_own():
            dice = {member.id: todays_dice(state, member, today) for member in state.members}
        self._model.show(state, self._folding.lines(state), today, dice, risks)
        self._fit_columns()
        self.setAccessibleDescription("" if state.members else self.empty_hint)

    @property
    def empty_hint(self) -> str:
        return _EMPTY.format(key_text(self._actions.add_members))

    def sizeHint(self) -> QSize:
        return QSize(300, self._height_for(min(max(2, len(self._model.rows)), _MOST_ROWS)))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self._height_for(0) + 3 * self.verticalHeader().defaultSectionSize())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        requests: dict[int, Callable[[], None]] = {
            **{key.value: self._actions.remove_member.trigger for key in delete_keys()},
            Qt.Key.Key_Space.value: self._actions.toggle_gear.trigger,
            **{key.value: self._actions.edit_member.trigger for key in ENTER_KEYS},
        }
        if fold := self._model.fold_at(self.currentIndex().row()):
            opening = (key.value for key in (Qt.Key.Key_Space, *ENTER_KEYS))
            requests = dict.fromkeys(opening, partial(self._toggle, fold))
        is_paste = event.matches(QKeySequence.StandardKey.Paste)
        if (
            request := self._actions.paste_members.trigger
            if is_paste
            else requests.get(event.key())
        ):
            if not event.isAutoRepeat():
                request()
        elif typed_text(event):
            event.ignore()  # it is for the line
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if fold := self._model.fold_at(self.rowAt(round(event.position().y()))):
            self._toggle(fold)
            hand_focus_home(self)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._model.fold_at(self.rowAt(round(event.position().y()))):
            super().mouseDoubleClickEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (gap := self.dragging.gap) is not None:
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, max(0, gap - 2), self.width(), 3, theme.colors().good)
        if not self._model.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colors().muted)
                flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
                painter.drawText(self.viewport().rect(), flags, self.empty_hint)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()
        self._scroll_to_attended()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in theme.LOOK_CHANGES:
            self._restyle()

    def _restyle(self) -> None:
        self._delegate.restyle()
        padding = 3 if self._tight else 9
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + padding)
        self._fit_columns()
        self.updateGeometry()

    def _height_for(self, rows: int) -> int:
        header = 0 if self._compact else self.horizontalHeader().sizeHint().height()
        usual = self.verticalHeader().defaultSectionSize()
        return header + sum(self.rowHeight(line) or usual for line in range(rows))

    def _fit_columns(self) -> None:
        if not self.isVisible():
            return
        room, delegate = self.viewport().width(), self._delegate
        rows = self._model.member_rows
        fitted = fit_columns(list(rows.values()), room, delegate.width_of, self._compact)
        if fitted != delegate.fitted:
            delegate.fitted = fitted
            for column in Column:
                self.setColumnHidden(column, column not in fitted.widths)
                self.setColumnWidth(column, fitted.widths.get(column, 1))
        usual, more = self.verticalHeader().defaultSectionSize(), self.fontMetrics().height()
        for line, row in rows.items():
            if (height := usual + more * (len(delegate.brief_lines(row)) - 1)) != self.rowHeight(
                line
            ):
                self.setRowHeight(line, height)
                self.updateGeometry()

    def _scroll_to_attended(self) -> None:
        lines = self._model.lines_of(self._attended)
        for line in lines[-1:] + lines[:1]:  # all of them if they fit, and else the first
            self.scrollTo(self._model.index(line, Column.NAME))

    @Slot()
    def _stop_attending(self) -> None:
        self._attended = set()

    def _toggle(self, fold: FoldLine) -> None:
        line, is_full = self._model.rows.index(fold), self.verticalScrollBar().maximum() > 0
        self._folding.toggle(fold)
        self.refresh()
        self._selection.drop_the_hidden()
        self._attended = set()
        self._selection.move_cursor_to(line)
        if is_full and not fold.is_open:  # or else the roster grows to show them
            self.scrollTo(self._model.index(line + 1, Column.NAME))

    @Slot(object)
    def _changed(self, change: Change | None) -> None:
        if change is not None:
            self._attended = _named_in(change.entries)
            selected = {member.id for member in self._bridge.selected}
            self._folding.follow(change.before, change.after, self._attended, selected)
        self.refresh()
        if change is not None:
            self._selection.drop_the_hidden()
            self._scroll_to_attended()

    @Slot()
    def _rows_replaced(self) -> None:
        self.clearSpans()
        for line in filter(self._model.fold_at, range(self._model.rowCount())):
            self.setSpan(line, 0, 1, len(Column))
        self.updateGeometry()

    @Slot(QModelIndex)
    def _clicked(self, index: QModelIndex) -> None:
        if index.column() in (Column.BRIEF, *STAT_COLUMNS) and self._model.member_at(index.row()):
            self.wounds_requested.emit()

    @Slot(QModelIndex)
    def _double_clicked(self, index: QModelIndex) -> None:
        if index.column() != Column.GEAR:
            self.edit_requested.emit(_EDITS.get(Column(index.column()), Field.NAME))

    @Slot(str, bool)
    def _set_gear(self, member_id: str, gear: bool) -> None:
        self._bridge.do_or_tell(EditMember(new_id(), member_id, {Field.GEAR: gear}))


def _named_in(entries: Sequence[Entry]) -> set[str]:
    aimed = (e for e in entries if not isinstance(e.command, March | Night | EndFight))
    return {event.member for e in aimed for event in e.events if isinstance(event, MemberEvent)}
