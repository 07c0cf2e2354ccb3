"""The panels, arranged for a wide window, a narrow one or the compact one."""

from enum import Enum, auto

from PySide6.QtCore import QEvent, QSize, Qt, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from tracker.ui.bridge import Bridge
from tracker.ui.panels.header import Header
from tracker.ui.panels.hits import HitPanel
from tracker.ui.panels.journal import JournalPanel
from tracker.ui.panels.roster import Roster
from tracker.ui.panels.travel import TravelPanel
from tracker.ui.panels.wounds import WoundPanel
from tracker.ui.widgets.layout import Scroller, box, column, order_tabs, padded, row
from tracker.ui.widgets.text import Label

# In widths of a digit, so that they follow the text size.
_SIDE_WIDTH = 47
_WIDE_FROM = 112
_ROOMY_FROM = 150
_JOURNAL_BESIDE_FROM = 88
_ONE_ROW_HITS_FROM = 105
_LOW_UNDER = 33  # lines of text
_DENSE = (
    "QPushButton, QComboBox { padding-top: 1px; padding-bottom: 1px; }"
    "QLineEdit, QPushButton[look='link'] { padding-top: 0; padding-bottom: 0; }"
)


class Shape(Enum):
    WIDE = auto()  # travel and wounds at the side
    NARROW = auto()  # they share tabs beside the journal
    SLIM = auto()  # the journal is a tab too
    COMPACT = auto()


class Workspace(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.header = Header(bridge)
        self.roster = Roster(bridge)
        self.hits = HitPanel(bridge)
        self.travel = TravelPanel(bridge)
        self.wounds = WoundPanel(bridge)
        self.journal = JournalPanel(bridge)
        self.shape: Shape | None = None
        self._compact = bridge.preferences.compact

        # Each panel has a card for when it stands alone, and a page for when it is a tab.
        self._travel_title = row(Label("Travel", "heading"))
        self._cards = {
            self.travel: column(self._travel_title, spacing=3),
            self.wounds: column(),
            self.journal: column(),
        }
        cards = {panel: box(layout, "card", (10, 7)) for panel, layout in self._cards.items()}
        self._pages = {panel: column() for panel in self._cards}
        self._pages[self.travel].addStretch()
        self._page_feet: list[QLayout] = []
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Panels")
        for layout, title in zip(
            self._pages.values(), ("Travel", "Wounds", "Journal"), strict=True
        ):
            page = column(Scroller(box(layout)), spacing=3)
            self.tabs.addTab(box(page, margins=(6, 3)), title)
            self._page_feet.append(page)
        self._corner = row()
        self.tabs.setCornerWidget(box(self._corner))
        side = column(cards[self.travel], cards[self.wounds], spacing=8)
        side.setStretch(1, 1)
        self._side = Scroller(box(side))
        self._side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._journal_card = cards[self.journal]
        self._roster_layout = column(self.roster)
        self._lower = row(self._journal_card, self.tabs, spacing=8)
        self._lower.setStretch(0, 1)
        self._left = column(box(self._roster_layout, "card"), self.hits, self._lower)
        self._left.setStretch(2, 1)
        self._body = row(self._left, self._side, spacing=8)
        self._body.setStretch(0, 1)
        layout = column(self.header, self._body, spacing=0)
        layout.setStretch(1, 1)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def set_compact(self, compact: bool) -> None:
        self._compact = compact
        self.setStyleSheet(_DENSE if compact else "")
        self._arrange()

    def reveal(self, panel: QWidget) -> None:
        if self._in_tabs(panel):
            self.tabs.setCurrentIndex(list(self._pages).index(panel))

    @Slot()
    def focus_roster(self) -> None:
        self.roster.setFocus()

    @Slot()
    def show_travel(self) -> None:
        self.reveal(self.travel)
        fields = self.travel.fields
        (fields.terrain if fields.terrain.isVisible() else fields.camp).setFocus()

    @Slot()
    def show_wounds(self) -> None:
        self.reveal(self.wounds)

    @Slot()
    def focus_wounds(self) -> None:
        self.reveal(self.wounds)
        self.wounds.magic.setFocus()

    @Slot()
    def show_journal(self) -> None:
        self.reveal(self.journal)
        self.journal.view.setFocus()

    @Slot()
    def search_journal(self) -> None:
        self.reveal(self.journal)
        self.journal.search.setFocus()
        self.journal.search.selectAll()

    def minimumSizeHint(self) -> QSize:
        """The panels rearrange or scroll, so the present arrangement sets no floor."""
        return QSize(340, 400) if self._compact else QSize(600, 420)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.shape is not None:
            self.shape = None
            self._arrange()
        super().changeEvent(event)

    def _in_tabs(self, panel: QWidget) -> bool:
        return self.shape is not Shape.WIDE and (
            panel is not self.journal or self.shape is not Shape.NARROW
        )

    def _arrange(self) -> None:
        digit = self.fontMetrics().horizontalAdvance("0" * 10) / 10
        width = self.width() / digit
        shape = Shape.NARROW if width >= _JOURNAL_BESIDE_FROM else Shape.SLIM
        shape = Shape.COMPACT if self._compact else Shape.WIDE if width >= _WIDE_FROM else shape
        self.header.arrange(compact=self._compact, terse=width < _ROOMY_FROM)
        beside_hits = _SIDE_WIDTH if shape is Shape.WIDE else 0
        self.hits.arrange(compact=self._compact, stacked=width - beside_hits < _ONE_ROW_HITS_FROM)
        is_low = self.height() < _LOW_UNDER * self.fontMetrics().height()
        self.roster.arrange(compact=self._compact, tight=is_low or shape is not Shape.WIDE)
        if shape is self.shape:
            return
        self.shape, compact, wide = shape, self._compact, shape is Shape.WIDE
        self._cards[self.travel].removeWidget(self.travel.buttons)
        for panel, card in self._cards.items():
            if self._in_tabs(panel):
                self._pages[panel].insertWidget(0, panel)
            else:
                card.addWidget(panel)
        (self._travel_title if wide else self._corner).addWidget(self.travel.links)
        (self._cards[self.travel] if wide else self._page_feet[0]).addWidget(self.travel.buttons)
        journal_is_tab = self._in_tabs(self.journal)
        self.tabs.setTabVisible(2, journal_is_tab)
        self.tabs.setVisible(not wide)
        self._side.setVisible(wide)
        self._journal_card.setVisible(not journal_is_tab)
        self.journal.title.setVisible(wide)
        self._side.setFixedWidth(round(_SIDE_WIDTH * digit))
        self.tabs.setMinimumWidth(0 if journal_is_tab else round(_SIDE_WIDTH * digit))
        self._left.setSpacing(3 if compact else 8)
        padded(self._body, *((4, 3) if compact else (8, 8)))
        padded(self._roster_layout, *((3, 3) if compact else (8, 5)))
        self.travel.set_compact(shape is not Shape.WIDE)
        order_tabs(self)
