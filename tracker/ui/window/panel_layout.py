"""The panels, arranged for a wide window, half a screen, or less."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from PySide6.QtCore import QEvent, QSize, Qt, Slot
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from tracker.ui.actions import Actions
from tracker.ui.bridge import Bridge
from tracker.ui.fight.panel import FightPanel
from tracker.ui.journal.panel import JournalPanel
from tracker.ui.roster.panel import Roster
from tracker.ui.travel.panel import TravelPanel
from tracker.ui.widgets.keys import typed_text
from tracker.ui.widgets.layout import (
    SCROLL_BAR,
    STRETCH,
    Scroller,
    box,
    column,
    padded,
    reorder_tabs,
    row,
)
from tracker.ui.widgets.measures import em
from tracker.ui.widgets.text import Label
from tracker.ui.window.header import Header
from tracker.ui.window.menus import Menus
from tracker.ui.window.tabs import PanelTabs
from tracker.ui.wounds.panel import MemberCard

_GAP, _COMPACT_GAP, _CARD_MARGIN = 8, 4, 9  # pixels
# In ems, so that they follow the text size:
_SIDE_WIDTH = 28
_LEAST_BESIDE_IT, _LEAST_BESIDE_IT_IF_LOW = 48, 36
_LOW_UNDER, _CROWDED_FROM = 44, 40
_LOWER_HEIGHTS = 6, 6, 13  # of what is under the party; as for a travel card
_LEAST_JOURNAL = 20  # under rows that are as low as they go


class Shape(Enum):
    WIDE = auto()  # travel and the member's card stand at the side
    CROWDED = auto()  # for a large party: the journal is at the side, and the card is under it
    HALF = auto()  # travel is under the party, beside tabs for the rest
    TABS = auto()  # travel is a tab too
    COMPACT = auto()

    @property
    def has_a_side(self) -> bool:
        return self in (Shape.WIDE, Shape.CROWDED)


class PanelLayout(QWidget):
    def __init__(self, bridge: Bridge, actions: Actions, menus: Menus) -> None:
        super().__init__()
        self.header = Header(bridge, actions, menus)
        self.roster = Roster(bridge, actions, menus.member, menus.importing)
        self.fight = FightPanel(bridge, actions, menus.time)
        self.travel = TravelPanel(bridge, actions)
        self.member = MemberCard(bridge, actions, menus.member)
        self.journal = JournalPanel(bridge, actions)
        self.shape: Shape | None = None
        self._compact, self._is_waiting = bridge.preferences.compact, False
        self._lay_out()

        self.roster.show_news(self.fight.news)
        self.fight.news_changed.connect(self.roster.show_news)
        self.roster.save_toggled.connect(self.fight.toggle_save)
        self.roster.wounds_requested.connect(self._show_member)
        self.roster.rows_counted.connect(self._arrange)
        actions.go_to_party.chosen.connect(self._focus_roster)
        actions.go_to_travel.chosen.connect(self._focus_travel)
        actions.go_to_wounds.chosen.connect(self._focus_member)
        actions.go_to_journal.chosen.connect(self._focus_journal)
        actions.search.chosen.connect(self._focus_search)
        actions.activities.triggered.connect(self._show_travel)

    @contextmanager
    def changing_to(self, compact: bool) -> Iterator[None]:
        """Arrange the panels once, after the window has been through its changes of size."""
        self._compact, self._is_waiting = compact, True
        yield
        self._is_waiting = False
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        """Return no floor, since the panels rearrange or scroll."""
        return QSize(0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Pass to the line any text that no field has taken."""
        if text := typed_text(event).strip():
            self.fight.start_typing(text)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self.shape = None  # it is arranged again once every panel has its new font
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.shape is None:
            self._arrange()
        return handled

    def _lay_out(self) -> None:
        self._tabs = PanelTabs(
            (self.travel, self.member, self.journal), (self.travel.links, None, self.journal.tools)
        )
        self._travel_holder, self._side_holder, self._lower_holder = column(), column(), column()
        self._journal_title = row(Label("Journal", "heading"), STRETCH)
        self._journal_holder = column(self._journal_title, spacing=2)
        margins = _CARD_MARGIN, _GAP
        self._travel_card = box(self._travel_holder, "card", margins)
        self._titled_journal = box(self._journal_holder)
        self._lower_card = Scroller(box(self._lower_holder, "card", (_CARD_MARGIN, 4)))
        self._side_cards = column(box(self._side_holder, "card", margins), spacing=_GAP)
        self._side_cards.setStretch(0, 1)
        self._side = Scroller(box(self._side_cards))
        self._side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lower = row(self._lower_card, self._tabs, spacing=_GAP)
        lower = box(self._lower)
        lower.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        party = box(column(self.roster, self.fight, spacing=0), "card")
        party.setContentsMargins(0, 3, 0, 0)
        self._left = column(party, lower)
        self._left.setStretch(1, 1)
        self._body = row(self._left, self._side, spacing=_GAP)
        self._body.setStretch(0, 1)
        layout = column(self.header, self._body, spacing=0)
        layout.setStretch(1, 1)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    @property
    def _gap(self) -> int:
        return _COMPACT_GAP if self._compact else _GAP

    @Slot()
    def _arrange(self) -> None:
        if self._is_waiting:
            return
        width, unit = self.window().width(), em(self)
        travel = self.travel.least_width() + 2 * _CARD_MARGIN
        side = max(travel, _SIDE_WIDTH * unit)
        shape = self._shape_for(width - 3 * _GAP, travel, side)
        before = self.shape, self.fight.is_stacked
        if shape is not self.shape:
            self.shape = shape
            self._place_panels(shape)
        self._side.setFixedWidth(side)
        half = max(travel, min(side, width - 3 * _GAP - self._least_tabs_width()))
        self._travel_card.setMinimumWidth(half if shape is Shape.HALF else 0)
        party = width - 2 * self._gap - (side + _GAP if shape.has_a_side else 0)
        self.header.arrange(width, compact=self._compact)
        self.fight.arrange(party, sentence_lines=1 if party > 60 * unit else 2)
        self._share_height()
        if before != (shape, self.fight.is_stacked):
            reorder_tabs(self)

    def _shape_for(self, room: int, travel: int, side: int) -> Shape:
        if self._compact:
            return Shape.COMPACT
        is_low = self.window().height() < _LOW_UNDER * em(self)
        if room - side >= (_LEAST_BESIDE_IT_IF_LOW if is_low else _LEAST_BESIDE_IT) * em(self):
            under = self._room_for_the_party() - self.roster.heights()[1]
            has_room_beside = self.window().height() >= _CROWDED_FROM * em(self)
            is_crowded = under < _LEAST_JOURNAL * em(self) and has_room_beside
            return Shape.CROWDED if is_crowded else Shape.WIDE
        return Shape.HALF if room >= travel + self._least_tabs_width() else Shape.TABS

    def _least_tabs_width(self) -> int:
        return self.member.least_width() + 2 * _GAP + SCROLL_BAR

    def _place_panels(self, shape: Shape) -> None:
        wide, compact, crowded = shape.has_a_side, shape is Shape.COMPACT, shape is Shape.CROWDED
        has_travel_card = wide or shape is Shape.HALF
        self.member.arrange(is_low=crowded)
        if has_travel_card:
            self._travel_holder.addWidget(self.travel)
        (self._side_cards if wide else self._lower).insertWidget(0, self._travel_card)
        if wide:
            (self._lower_holder if crowded else self._side_holder).addWidget(self.member)
            (self._side_holder if crowded else self._lower_holder).addWidget(self._titled_journal)
            self._journal_title.addWidget(self.journal.tools)
            self._journal_holder.addWidget(self.journal, 1)
        else:
            others = [self.member, self.journal]
            self._tabs.hold(others if has_travel_card else [self.travel, *others])
            self._lower.setStretchFactor(self._tabs, 1)
        self._travel_card.setVisible(has_travel_card)
        self._tabs.setVisible(not wide)
        self._side.setVisible(wide)
        self._lower_card.setVisible(wide)
        self._left.setSpacing(self._gap)
        padded(self._body, self._gap, self._gap)
        self.roster.set_compact(compact)
        self.travel.arrange(is_short=not wide, is_compact=compact, has_links=has_travel_card)

    def _room_for_the_party(self) -> int:
        """Return the height that the roster shares with whatever is under the line."""
        taken = self.header.sizeHint().height() + self.fight.usual_height() + 3 * self._gap + 3
        return self.height() - taken

    def _share_height(self) -> None:
        """Give the roster its height, which depends on the window and the number of rows alone.

        Its rows shrink first, and then what is under it. Only when that is small does it scroll.
        """
        if self.shape and self.shape.has_a_side:
            below = [height * em(self) for height in _LOWER_HEIGHTS]
        else:
            frame = 2 * _GAP if self.shape is Shape.HALF else self._tabs.frame_height()
            below = [height + frame for height in self.travel.heights(is_compact=self._compact)]
        most, whole, roomy = (self._room_for_the_party() - height for height in below)
        a_few, least, largest = self.roster.heights()
        height = min(largest, max(roomy, min(least, whole), min(a_few, most)))
        self.roster.setFixedHeight(max(height, 3 * em(self)))
        if self.shape in (Shape.HALF, Shape.TABS) and (height > whole) != self.travel.is_compact:
            has_links = self.shape is Shape.HALF  # a low card has the hazard beside its buttons
            self.travel.arrange(is_short=True, is_compact=height > whole, has_links=has_links)

    def _reveal(self, panel: QWidget) -> None:
        if self.shape and not self.shape.has_a_side:
            self._tabs.reveal(panel)

    @Slot()
    def _focus_roster(self) -> None:
        self.roster.view.setFocus()

    @Slot()
    def _show_travel(self) -> None:
        self._reveal(self.travel)

    @Slot()
    def _focus_travel(self) -> None:
        self._reveal(self.travel)
        inputs = self.travel.inputs
        (inputs.terrain if inputs.terrain.isVisible() else inputs.camp).setFocus()

    @Slot()
    def _show_member(self) -> None:
        self._reveal(self.member)

    @Slot()
    def _focus_member(self) -> None:
        self._reveal(self.member)
        self.member.wounds.setFocus()

    @Slot()
    def _focus_journal(self) -> None:
        self._reveal(self.journal)
        self.journal.view.setFocus()

    @Slot()
    def _focus_search(self) -> None:
        self._reveal(self.journal)
        self.journal.start_searching()
