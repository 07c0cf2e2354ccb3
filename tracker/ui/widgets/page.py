"""A page of rich text to read."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QTextBrowser


class Page(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setOpenLinks(False)

    def sizeHint(self) -> QSize:
        return QSize(200, 28 * self.fontMetrics().lineSpacing())
