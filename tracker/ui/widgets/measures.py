"""Sizes that follow the font, so that the window keeps its shape at any text size."""

from PySide6.QtWidgets import QWidget


def em(widget: QWidget) -> int:
    """Return the size of a widget's font in pixels."""
    return widget.fontInfo().pixelSize()


def control_height(widget: QWidget) -> int:
    """Return the height that buttons, fields and dropdowns share."""
    return max(2 * em(widget) + 2, widget.fontMetrics().height() + 4)


def icon_size(widget: QWidget) -> int:
    return round(1.2 * em(widget))
