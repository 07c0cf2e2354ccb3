"""A menu whose icons follow the theme."""

from collections.abc import Iterable

from PySide6.QtCore import Slot
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStyle, QWidget

from tracker.drawing.icons import menu_icon
from tracker.ui import theme
from tracker.ui.widgets.focus import swallow_closing_click

_ICON = "icon_name"
Item = QAction | QMenu | None  # None is a separator


def name_icon(action: QAction, icon: str) -> None:
    action.setProperty(_ICON, icon)


def icon_name(action: QAction) -> str:
    return action.property(_ICON) or ""


class Menu(QMenu):
    """A menu that draws its items' icons only as it opens, which keeps them out of the launch."""

    def __init__(
        self, parent: QWidget, title: str = "", items: Iterable[Item] = (), icon: str = ""
    ) -> None:
        super().__init__(title, parent)
        name_icon(self.menuAction(), icon)
        swallow_closing_click(self)
        for item in items:
            if item is None:
                self.addSeparator()
            elif isinstance(item, QMenu):
                self.addMenu(item)
            else:
                self.addAction(item)
        self.aboutToShow.connect(self._draw_icons)

    @Slot()
    def _draw_icons(self) -> None:
        size = self.style().pixelMetric(QStyle.PixelMetric.PM_SmallIconSize)
        colors, ratio = theme.colors(), self.devicePixelRatio()
        if any(icon_name(action) or action.isCheckable() for action in self.actions()):
            for action in self.actions():
                if not action.isCheckable():  # an icon would hide the tick
                    action.setIcon(menu_icon(icon_name(action), colors, size, ratio))
