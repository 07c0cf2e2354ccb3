"""Where travel, wounds and the journal go when the window has no room for them all."""

from PySide6.QtWidgets import QTabWidget, QWidget

from tracker.ui.panels.travel import TravelPanel
from tracker.ui.widgets.layout import STRETCH, Scroller, box, column, row

_TITLES = ("Travel", "Wounds", "Journal")


class PanelTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tabBar().setAccessibleName("Panels")
        self._contents = column(STRETCH), column(), column()
        self._pages = [column(Scroller(box(content)), spacing=3) for content in self._contents]
        for page, title in zip(self._pages, _TITLES, strict=True):
            self.addTab(box(page, margins=(6, 3)), title)
        self._corner = row()
        self.setCornerWidget(box(self._corner))

    def hold(self, travel: TravelPanel, *others: QWidget) -> None:
        """The buttons go under the part that scrolls, so they are always in view."""
        for content, panel in zip(self._contents, (travel, *others), strict=False):
            content.insertWidget(0, panel)
        self._pages[0].addWidget(travel.buttons)
        self._corner.addWidget(travel.links)
        self.setTabVisible(len(_TITLES) - 1, len(others) > 1)

    def reveal(self, panel: QWidget) -> None:
        for index, content in enumerate(self._contents):
            if content.indexOf(panel) >= 0:
                self.setCurrentIndex(index)
