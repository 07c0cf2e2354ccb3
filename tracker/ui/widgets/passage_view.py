"""A list whose rows are passages."""

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tracker.text.spans import as_text
from tracker.ui import theme
from tracker.ui.widgets.keys import is_held_enter, typed_text
from tracker.ui.widgets.passage import Look, Passage

Index = QModelIndex | QPersistentModelIndex


class PassageModel(QAbstractListModel):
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
        self.beginResetModel()
        self.passages = passages
        self.endResetModel()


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
        painter.setPen(QColor(colors.line))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(rect.topLeft())
        for top, block in blocks:
            block.draw(painter, colors, top)
        painter.restore()


class PassageView(QListView):
    """A list that lays out only the rows in view, so that its length costs nothing."""

    def __init__(self, name: str, rows: PassageModel) -> None:
        super().__init__()
        self.rows = rows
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

    def doItemsLayout(self) -> None:
        if self.isVisible():
            # Room is always left for the scroll bar, so that its coming and going moves no text.
            width = self.width() - self.verticalScrollBar().sizeHint().width()
            look = Look(self.font(), theme.colors(), width, self.fontMetrics().height())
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
