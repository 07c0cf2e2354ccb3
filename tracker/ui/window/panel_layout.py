"""The panels, arranged for a wide window, a narrow one or the compact one."""

from enum import Enum, auto

from PySide6.QtCore import QEvent, QSize, Qt, Slot
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.fight.panel import FightPanel
from tracker.ui.fight.readout import MOST_LINES
from tracker.ui.journal.panel import JournalPanel
from tracker.ui.roster.panel import Roster
from tracker.ui.travel.panel import TravelPanel
from tracker.ui.widgets.keys import typed_text
from tracker.ui.widgets.layout import STRETCH, Scroller, box, column, padded, reorder_tabs, row
from tracker.ui.widgets.text import Label
from tracker.ui.window.header import Header
from tracker.ui.window.menus import Menus
from tracker.ui.window.tabs import PanelTabs
from tracker.ui.wounds.panel import WoundPanel

# In widths of a digit, so that they follow the text size.
_SIDE_WIDTH = 47
_WIDE_FROM = 112
_ROOMY_FROM = 150
_JOURNAL_BESIDE_FROM = 88
_ONE_ROW_HITS_FROM = 105
_LOW_UNDER = 35  # lines of text
_DENSE = (
    "QPushButton, QComboBox { padding-top: 1px; padding-bottom: 1px; }"
    "QLineEdit, QPushButton#link { padding-top: 0; padding-bottom: 0; }"
)


class Shape(Enum):
    WIDE = auto()  # travel and wounds at the side
    NARROW = auto()  # they share tabs beside the journal
    SLIM = auto()  # the journal is a tab too
    COMPACT = auto()


class PanelLayout(QWidget):
    def __init__(self, bridge: Bridge, actions: Actions, menus: Menus) -> None:
        super().__init__()
        self.header = Header(bridge, actions, menus.all)
        self.roster = Roster(bridge, actions, menus.party)
        self.fight = FightPanel(bridge, actions)
        self.travel = TravelPanel(bridge, actions)
        self.wounds = WoundPanel(bridge, actions)
        self.journal = JournalPanel(bridge, actions)
        self.shape: Shape | None = None
        self._compact = bridge.preferences.compact
        self._tabs: PanelTabs | None = None  # made when first needed

        self._travel_title = row(Label("Travel", "heading"))
        self._travel_title.addStrut(self.fontMetrics().height() + 4)  # its links come and go
        self._steady_layout = column(STRETCH, spacing=3)
        self._steady = box(self._steady_layout)
        self.travel.about_to_play.connect(self._hold_buttons_still)
        self._cards = column(self._travel_title, self._steady, spacing=3), column(), column()
        travel_card, wounds_card, self._journal_card = (
            box(c, "card", (10, 7)) for c in self._cards
        )
        side = column(travel_card, wounds_card, spacing=8)
        side.setStretch(1, 1)
        self._side = Scroller(box(side))
        self._side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._roster_layout = column(self.roster)
        self._lower = row(self._journal_card, spacing=8)
        self._lower.setStretch(0, 1)
        self._left = column(box(self._roster_layout, "card"), self.fight, self._lower)
        self._left.setStretch(2, 1)
        self._body = row(self._left, self._side, spacing=8)
        self._body.setStretch(0, 1)
        layout = column(self.header, self._body, spacing=0)
        layout.setStretch(1, 1)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self._layout = layout
        actions.go_to_party.chosen.connect(self._focus_roster)
        actions.go_to_travel.chosen.connect(self._focus_travel)
        actions.go_to_wounds.chosen.connect(self._focus_wounds)
        actions.go_to_journal.chosen.connect(self._focus_journal)
        actions.search.chosen.connect(self._focus_search)
        actions.activities.triggered.connect(self._show_travel)
        actions.modifiers.triggered.connect(self._show_travel)
        self.roster.wounds_requested.connect(self._show_wounds)

    def set_compact(self, compact: bool) -> None:
        self._compact = compact
        if compact != bool(self.styleSheet()):
            self.setStyleSheet(_DENSE if compact else "")
        self._arrange()

    def reveal(self, panel: QWidget) -> None:
        if self._tabs is not None:
            self._tabs.reveal(panel)

    @Slot()
    def _focus_roster(self) -> None:
        self.roster.setFocus()

    @Slot()
    def _show_travel(self) -> None:
        self.reveal(self.travel)

    @Slot()
    def _focus_travel(self) -> None:
        self.reveal(self.travel)
        inputs = self.travel.inputs
        (inputs.terrain if inputs.terrain.isVisible() else inputs.camp).setFocus()

    @Slot()
    def _show_wounds(self) -> None:
        self.reveal(self.wounds)

    @Slot()
    def _focus_wounds(self) -> None:
        self.reveal(self.wounds)
        self.wounds.magic.setFocus()

    @Slot()
    def _focus_journal(self) -> None:
        self.reveal(self.journal)
        self.journal.view.setFocus()

    @Slot()
    def _focus_search(self) -> None:
        self.reveal(self.journal)
        self.journal.search.setFocus()
        self.journal.search.selectAll()

    def minimumSizeHint(self) -> QSize:
        """The panels rearrange or scroll, so the present arrangement sets no floor."""
        return QSize(0, 0)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self._share_height()
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Text that no field has taken is for the line."""
        if text := typed_text(event).strip():
            self.fight.start_typing(text)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)
        self._share_height()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.shape is not None:
            self.shape = None
            self._arrange()
        super().changeEvent(event)

    @Slot()
    def _hold_buttons_still(self) -> None:
        """The night has fewer choices than the day, and the buttons must not rise to meet them."""
        if self.shape is Shape.WIDE:
            self._steady.setMinimumHeight(self._steady.height())

    def _share_height(self) -> None:
        """In Compact the roster scrolls first, then the travel choices, and last the readout."""
        readout, lines = self.fight.readout, MOST_LINES
        if self._tabs is not None and self.shape is not Shape.WIDE:
            scrolled, whole = self._tabs.heights(self.travel)
            others = self._layout.totalMinimumSize().height() - self._lower.minimumSize().height()
            room = self.height() - others
            self._tabs.setMinimumHeight(max(scrolled, min(whole, room) if self._compact else 0))
            lines = max(lines, (room + readout.height() - scrolled) // readout.line_height)
        if lines != readout.most_lines:
            readout.most_lines = lines
            readout.fit()

    def _arrange(self) -> None:
        digit = self.fontMetrics().horizontalAdvance("0" * 10) / 10
        width = self.window().width() / digit
        shape = Shape.NARROW if width >= _JOURNAL_BESIDE_FROM else Shape.SLIM
        shape = Shape.COMPACT if self._compact else Shape.WIDE if width >= _WIDE_FROM else shape
        self.header.arrange(compact=self._compact, terse=width < _ROOMY_FROM)
        beside_fight = _SIDE_WIDTH if shape is Shape.WIDE else 0
        self.fight.arrange(compact=self._compact, stacked=width - beside_fight < _ONE_ROW_HITS_FROM)
        is_low = self.window().height() < _LOW_UNDER * self.fontMetrics().height()
        self.roster.arrange(compact=self._compact, tight=is_low or shape is not Shape.WIDE)
        if shape is not self.shape:
            self.shape = shape
            self._place_panels(shape, side_width=round(_SIDE_WIDTH * digit))

    def _place_panels(self, shape: Shape, side_width: int) -> None:
        wide, compact = shape is Shape.WIDE, shape is Shape.COMPACT
        journal_is_tab = shape in (Shape.SLIM, Shape.COMPACT)
        travel_card, wounds_card, journal_card = self._cards
        self._steady.setMinimumHeight(0)
        if wide:
            self._travel_title.addWidget(self.travel.links)
            self._steady_layout.insertWidget(0, self.travel)
            self._steady_layout.addWidget(self.travel.notice)
            travel_card.addWidget(self.travel.buttons)
            wounds_card.addWidget(self.wounds)
        else:
            if self._tabs is None:
                self._tabs = PanelTabs()
                self._lower.addWidget(self._tabs)
            others = (self.wounds, self.journal) if journal_is_tab else (self.wounds,)
            self._tabs.hold(self.travel, *others, pin_hazard=compact)
            self._tabs.setMinimumWidth(0 if journal_is_tab else side_width)
        if not journal_is_tab:
            journal_card.addWidget(self.journal)
        if self._tabs is not None:
            self._tabs.setVisible(not wide)
        self._side.setVisible(wide)
        self._side.setFixedWidth(side_width)
        self._journal_card.setVisible(not journal_is_tab)
        self.journal.title.setVisible(wide)
        self.journal.evenings.setVisible(not journal_is_tab)
        self._left.setSpacing(3 if compact else 8)
        padded(self._body, *((4, 3) if compact else (8, 8)))
        padded(self._roster_layout, *((3, 3) if compact else (8, 5)))
        self.travel.set_compact(not wide)
        reorder_tabs(self)
