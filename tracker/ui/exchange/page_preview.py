"""Pages or a picture, shown as they will be saved."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from tracker.ui import theme

_GAP = 10  # pixels


class PagePreview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the page")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(3 * _GAP)
        self.images: Sequence[QImage] = ()
        self._widest = 0

    def show_images(self, images: Sequence[QImage], widest: int) -> None:
        self.images, self._widest = images, widest
        self._fit_the_scroll_bar()
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(200, 28 * self.fontMetrics().lineSpacing())

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_the_scroll_bar()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colors().line)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for image, place in zip(self.images, self._places(), strict=True):
                painter.drawImage(place.translated(0, -self.verticalScrollBar().value()), image)

    def _places(self) -> Iterator[QRect]:
        room, top = self.viewport().width(), _GAP
        width = min(room - 2 * _GAP, self._widest)
        for image in self.images:
            height = image.height() * width // image.width()
            yield QRect((room - width) // 2, top, width, height)
            top += height + _GAP

    def _fit_the_scroll_bar(self) -> None:
        bottom = max((place.bottom() + _GAP for place in self._places()), default=0)
        self.verticalScrollBar().setRange(0, bottom - self.viewport().height())
        self.verticalScrollBar().setPageStep(self.viewport().height())
