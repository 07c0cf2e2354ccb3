"""The card that panels share, as tabs, when the window has no room for them all."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QFrame, QWidget

from tracker.ui.widgets.layout import STRETCH, Scroller, box, column, row
from tracker.ui.widgets.measures import control_height
from tracker.ui.widgets.tab_bar import TabBar

MARGIN = 6  # pixels
_TITLES = "Travel", "Wounds", "Journal"


class PanelTabs(QFrame):
    def __init__(self, panels: Sequence[QWidget], tools: Sequence[QWidget | None]) -> None:
        """Make the card. Each panel's `tools`, if it has any, stand beside the tabs."""
        super().__init__()
        self.setObjectName("card")
        self._panels, self._tools = panels, tools
        self.bar = TabBar("Panels", _TITLES)
        self._holders = [column() for _ in _TITLES]
        self._pages: list[QWidget] = [box(holder) for holder in self._holders]
        self._pages[1] = Scroller(self._pages[1])
        self._corners = [row() for _ in _TITLES]
        self._corner_boxes = [box(corner) for corner in self._corners]
        self._top = box(row(self.bar, STRETCH, *self._corner_boxes, spacing=0))
        layout = column(self._top, *self._pages, spacing=4)
        for place in range(len(self._pages)):
            layout.setStretch(place + 1, 1)
        self.setLayout(layout)
        layout.setContentsMargins(MARGIN + 2, 2, MARGIN + 2, MARGIN)
        self.bar.currentChanged.connect(self._show_page)

    def hold(self, panels: Collection[QWidget]) -> None:
        """Take these panels in, and hide the tabs of the others."""
        gains_travel = self._panels[0] in panels and not self.bar.isTabVisible(0)
        for place, panel in enumerate(self._panels):
            if panel in panels:
                self._holders[place].addWidget(panel)
            # A call that changes nothing would make Qt forget an earlier one that did.
            if self.bar.isTabVisible(place) != (panel in panels):
                self.bar.setTabVisible(place, panel in panels)
        self.bar.updateGeometry()
        for place, tools in enumerate(self._tools):
            if tools is not None and self._panels[place] in panels:
                self._corners[place].addWidget(tools)
        self._top.setFixedHeight(control_height(self))
        if gains_travel:
            self.bar.setCurrentIndex(0)
        self._show_page()

    def reveal(self, panel: QWidget) -> None:
        if self.bar.isTabVisible(place := self._panels.index(panel)):
            self.bar.setCurrentIndex(place)

    def frame_height(self) -> int:
        """Return the height that it takes beyond that of a panel."""
        return control_height(self) + 2 + 4 + MARGIN

    @Slot()
    def _show_page(self) -> None:
        current = self.bar.currentIndex()
        for part in (*self._pages, *self._corner_boxes):
            part.hide()
        self._pages[current].show()
        self._corner_boxes[current].show()
