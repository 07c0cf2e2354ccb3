"""Where travel, wounds and the journal go when the window has no room for them all."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QTabWidget, QWidget

from tracker.ui.travel.panel import TravelPanel
from tracker.ui.widgets.controls import hand_focus_home
from tracker.ui.widgets.layout import STRETCH, Scroller, box, column, row

_TITLES = ("Travel", "Wounds", "Journal")
_BORDER, _MARGINS, _SPACING = 1, (6, 3), 3  # pixels


class PanelTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tabBar().setAccessibleName("Panels")
        self._contents = column(STRETCH, spacing=_SPACING), column(), column()
        self._scrollers = [Scroller(box(content)) for content in self._contents]
        self._pages = [column(scroller, spacing=_SPACING) for scroller in self._scrollers]
        for page, title in zip(self._pages, _TITLES, strict=True):
            self.addTab(box(page, margins=_MARGINS), title)
        self.tabBarClicked.connect(self._clicked)
        self._corner = row()
        self.setCornerWidget(box(self._corner))

    def hold(self, travel: TravelPanel, *others: QWidget, pin_hazard: bool) -> None:
        """The buttons go under the part that scrolls, so they are always in view."""
        for content, panel in zip(self._contents, (travel, *others), strict=False):
            content.insertWidget(0, panel)
        (self._pages if pin_hazard else self._contents)[0].insertWidget(1, travel.notice)
        self._pages[0].addWidget(travel.buttons)
        self._corner.addWidget(travel.links)
        self.setTabVisible(len(_TITLES) - 1, len(others) > 1)

    def hasHeightForWidth(self) -> bool:
        """Or a layout would take the tallest page's full height for the least that it can have."""
        return False

    def heights(self, travel: TravelPanel) -> tuple[int, int]:
        """With the travel choices scrolled, and with all of them in view."""
        width = self.width() - 2 * (_BORDER + _MARGINS[0])
        pinned = (
            each for each in (travel.notice, travel.buttons) if self._pages[0].indexOf(each) >= 0
        )
        fixed = self.tabBar().sizeHint().height() + 2 * (_BORDER + _MARGINS[1])
        for widget in pinned:
            wraps = widget.hasHeightForWidth()
            fixed += _SPACING + (
                widget.heightForWidth(width) if wraps else widget.sizeHint().height()
            )
        scrolled = self._scrollers[0].minimumSizeHint().height()
        return fixed + scrolled, fixed + travel.sizeHint().height()

    @Slot()
    def _clicked(self) -> None:
        hand_focus_home(self)

    def reveal(self, panel: QWidget) -> None:
        for index, content in enumerate(self._contents):
            if content.indexOf(panel) >= 0:
                self.setCurrentIndex(index)
