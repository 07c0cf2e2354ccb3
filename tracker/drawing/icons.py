"""Lucide's icons, drawn as shapes in the theme's colours, so that they are sharp at any scale."""

from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from tracker.drawing.colors import Colors


def draw_icon(painter: QPainter, name: str, color: str, left: int, line: QRect, size: int) -> None:
    """Draw an icon with its left edge at `left`, halfway down `line`."""
    top = line.top() + (line.height() - size) // 2
    _shape(name, color).render(painter, QRectF(left, top, size, size))


@cache
def menu_icon(name: str, colors: Colors, size: int, pixel_ratio: float) -> QIcon:
    """Make a menu's icon. With no name it is blank, which keeps an item in line with the others."""
    icon = QIcon()
    for mode, color in ((QIcon.Mode.Normal, colors.muted), (QIcon.Mode.Active, colors.on_fill)):
        pixmap = QPixmap(QSize(size, size) * pixel_ratio)
        pixmap.setDevicePixelRatio(pixel_ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        if name:
            with QPainter(pixmap) as painter:
                draw_icon(painter, name, color, 0, QRect(0, 0, size, size), size)
        icon.addPixmap(pixmap, mode)
    return icon


@cache
def _shape(name: str, color: str) -> QSvgRenderer:
    drawing = _archive().read(f"{name}.svg")
    return QSvgRenderer(drawing.replace(b"currentColor", color.encode()))


@cache
def _archive() -> ZipFile:
    """Open the set once. The package's own function would read its index again for each icon."""
    package = find_spec("lucide")  # the first paint need not wait for it to be imported
    assert package and package.origin
    return ZipFile(BytesIO(Path(package.origin).with_name("lucide.zip").read_bytes()))
