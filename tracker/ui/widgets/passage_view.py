"""A list whose rows are passages."""

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
    Slot,
)
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tracker.text.spans import as_text
from tracker.ui import theme
from tracker.ui.widgets.keys import is_held_enter, typed_text
from tracker.ui.widgets.measures import em
from tracker.ui.widgets.passage import Look, Passage
from tracker.ui.widgets.rows import replace_rows

Index = QModelIndex | QPersistentModelIndex
_LINK_MARGIN = 12  # pixels
_NARROW_UNDER = 34  # ems
_FIRST_ROWS = 4  # among which one shows its link unasked


class PassageModel(QAbstractListModel):
    replacing = Signal()  # all its rows

    def __init__(self) -> None:
        super().__init__()
        self.passages: list[Passage] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.passages)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if index.isValid() and role in (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.AccessibleTextRole,
        ):
            return as_text(self.passages[index.row()].lines)
        return None

    def show(self, passages: list[Passage]) -> None:
        self.replacing.emit()
        replace_rows(self, self.passages, passages, self._store_passages)

    def _store_passages(self, passages: list[Passage]) -> None:
        self.passages = passages


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "PassageView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        view = self._view
        return QSize(1, view.rows.passages[index.row()].height(view.look))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, rect = self._view, option.rect  # type: ignore[attr-defined, unused-ignore]
        colors, passage = view.look.colors, view.rows.passages[index.row()]
        blocks = passage.lay_out(view.look, -rect.y(), view.height() - rect.y())
        if passage.height(view.look) != rect.height():
            self.sizeHintChanged.emit(index)
        if view.selectionModel().isSelected(index):
            painter.fillRect(rect, QColor(colors.selected))
            painter.fillRect(rect.x(), rect.y(), 2, rect.height(), QColor(colors.good))
        painter.save()
        if passage.is_ruled and index.row():
            painter.fillRect(rect.x(), rect.y(), rect.width(), 1, QColor(colors.line))
        if index.row() == view.linked_line:
            painter.setPen(colors.good)
            painter.drawText(
                view.link_rect(rect), Qt.AlignmentFlag.AlignCenter, view.link_on(index.row())
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(rect.topLeft())
        for top, block in blocks:
            block.draw(painter, colors, top)
        painter.restore()


class PassageView(QListView):
    """A list that lays out only the rows in view, so that its length costs nothing.

    The row under the pointer may have a link at its end, which says `link_text`.
    """

    link_clicked = Signal()  # its row is then the current one

    def __init__(self, name: str, rows: PassageModel) -> None:
        super().__init__()
        self.rows = rows
        self.link_text = self.when_empty = ""
        self._hovered = -1
        self.setViewport(QWidget())  # given one of Qt's, PySide loads every widget class to name it
        self.setMouseTracking(True)
        self.look = Look(self.font(), theme.colors(), 0, 0)
        self.setAccessibleName(name)
        self.setObjectName("clear")
        self.setWordWrap(True)  # so that a new width lays the rows out again
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(16)
        self.setModel(rows)
        self.setItemDelegate(_Delegate(self))
        rows.replacing.connect(self._start_afresh)

    def has_link(self, line: int) -> bool:
        return False

    def link_on(self, line: int) -> str:
        """Return the words of a row's link, which are no longer than `link_text`."""
        return self.link_text

    @property
    def linked_line(self) -> int:
        """The row that shows the link: the one under the pointer, the picked one, or the first."""
        count = len(self.rows.passages)
        lines = self._hovered, self.currentIndex().row(), *range(min(count, _FIRST_ROWS))
        return next((line for line in lines if 0 <= line < count and self.has_link(line)), -1)

    def link_rect(self, row: QRect) -> QRect:
        width, height = self.look.link_width, self.look.line_height + _LINK_MARGIN // 2
        return QRect(self.look.width - width, row.top(), width, height)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(self.indexAt(event.position().toPoint()).row())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point, index = event.position().toPoint(), self.currentIndex()
        is_on_link = index.isValid() and self.link_rect(self.visualRect(index)).contains(point)
        if (
            is_on_link
            and event.button() is Qt.MouseButton.LeftButton
            and self.has_link(index.row())
        ):
            self.link_clicked.emit()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._hover(-1)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.when_empty and not self.rows.passages:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colors().muted)
                painter.drawText(self.viewport().rect(), Qt.TextFlag.TextWordWrap, self.when_empty)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()  # the link may leave a third row

    @Slot()
    def _start_afresh(self) -> None:
        self.selectionModel().reset()
        self.scrollToTop()
        self.scheduleDelayedItemsLayout()

    def _hover(self, line: int) -> None:
        if line != self._hovered:
            self._hovered = line
            self.viewport().update()

    def doItemsLayout(self) -> None:
        if not self.isVisible():
            return  # with no true heights, every row would seem in view and more would be fetched
        # Room is always left for the scroll bar, so that its coming and going moves no text.
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        metrics = self.fontMetrics()
        link = metrics.horizontalAdvance(self.link_text) + _LINK_MARGIN
        is_narrow = width < _NARROW_UNDER * em(self)
        look = Look(self.font(), theme.colors(), width, metrics.height(), link, is_narrow)
        if look != self.look:
            self.look = look
        room = self.height()
        for passage in self.rows.passages:
            passage.lay_out(self.look, 0, room)
            if (room := room - passage.height(self.look)) < 0:
                break
        super().doItemsLayout()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if typed_text(event) or is_held_enter(event):
            event.ignore()  # typing is for the line, not for jumping about the list
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self.scheduleDelayedItemsLayout()
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in theme.LOOK_CHANGES:
            self.scheduleDelayedItemsLayout()
        super().changeEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(200, 3 * self.fontMetrics().lineSpacing())

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 2 * self.fontMetrics().lineSpacing())
