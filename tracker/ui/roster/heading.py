"""The line above the roster: the tick that picks all, Add, and the columns' titles."""

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from tracker.drawing.pens import GAP
from tracker.engine.rule_numbers import HALVED_UNDER_HP
from tracker.text import vocabulary
from tracker.ui.actions import Actions
from tracker.ui.roster.cells import HEADINGS, Column
from tracker.ui.roster.view import RosterView
from tracker.ui.widgets.buttons import ActionButton
from tracker.ui.widgets.controls import Tick
from tracker.ui.widgets.layout import STRETCH, row
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.text import tooltip

_TIPS = {
    Column.HP: "The hatched part of a bar is wear: what the road takes. A night in a tent does not"
    " bring it back; an inn, bed rest and magic do. The empty part comes back overnight.",
    Column.GEAR: vocabulary.CLOAK_HELP,
    Column.DICE: "The dice of the next hazard check, and the faces that hurt. Until the weather is"
    f" rolled, they are given for fair weather. Under {HALVED_UNDER_HP} hp the damage is halved.",
}


class Heading(QWidget):
    def __init__(self, view: RosterView, actions: Actions) -> None:
        super().__init__()
        self._view = view
        self.explains_wear = False
        self.everyone = Tick("All", name="Pick all", tip="Pick everyone who is travelling.")
        self.add = ActionButton(actions.add_members, "", "link")
        self.add.restyle("link", "plus")
        self.add.say("Add", "Add members")
        layout = row(self.everyone, self.add, STRETCH, spacing=2)
        layout.setContentsMargins(2 * GAP + 2, 0, 0, 0)
        self.setLayout(layout)
        view.columns_fitted.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(0, control_height(self))

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        column = Column(max(0, self._view.columnAt(event.pos().x())))
        QToolTip.showText(event.globalPos(), tooltip(_TIPS.get(column, "")), self)
        return True

    def paintEvent(self, _event: QPaintEvent) -> None:
        pens, columns = self._view.delegate.pens, self._view.delegate.columns
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(pens.colors.line))
            for column, width in columns.widths.items():
                room = QRect(columns.left_of(column), 0, width, self.height())
                room.setLeft(max(room.left(), self.add.geometry().right() + GAP))
                title = self._view.dice_heading if column is Column.DICE else HEADINGS[column]
                if column not in (Column.NAME, Column.NOTES):
                    room.setLeft(
                        room.x() + pens.small.draw(painter, room, title, pens.colors.muted)
                    )
                if column is Column.HP and self.explains_wear:
                    self._paint_key(painter, room.adjusted(2 * GAP, 0, -GAP, 0))

    def _paint_key(self, painter: QPainter, room: QRect) -> None:
        """Paint a piece of the hatch, and as much as fits of what it means."""
        pens = self._view.delegate.pens
        words = room.adjusted(pens.circle + GAP, 0, 0, 0)
        for text in ("wear: slow to heal", "wear"):
            if pens.small.width(text) <= words.width():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                pens.draw_hatch(painter, QRect(room.x(), room.y(), pens.circle, room.height()))
                pens.small.draw(painter, words, text, pens.colors.muted)
                return
