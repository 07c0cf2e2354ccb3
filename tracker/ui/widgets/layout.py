"""Short ways to lay widgets out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
SCROLL_BAR = 10  # pixels, as in the style sheet
Part = QWidget | QLayout | None


def row(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def box(layout: QLayout, look: str = "", margins: tuple[int, int] = (0, 0)) -> QFrame:
    frame = QFrame()
    frame.setObjectName(look)
    frame.setLayout(padded(layout, *margins))
    return frame


def rule() -> QFrame:
    """Make a thin line that parts what is above it from what is below."""
    line = QFrame()
    line.setObjectName("rule")
    return line


def padded(layout: QLayout, sides: int, ends: int) -> QLayout:
    layout.setContentsMargins(sides, ends, sides, ends)
    return layout


def clear(parent: QWidget) -> None:
    layout = parent.layout()
    assert layout is not None
    for widget in _widgets_in(layout):
        layout.removeWidget(widget)
        widget.hide()
        widget.deleteLater()


def keep_size_when_hidden(widget: QWidget, keeps: bool = True) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keeps)
    widget.setSizePolicy(policy)


def measure_afresh(window: QWidget) -> None:
    """Make the layouts forget their sizes, which they keep until the event loop runs."""
    layout: QLayout
    child: QWidget
    for layout in window.findChildren(QLayout):
        layout.invalidate()
    for child in window.findChildren(QWidget):
        child.updateGeometry()


class Scroller(QScrollArea):
    """A scroll area that is as large as its content wherever there is room."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.content = content
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)
        content.setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        return self.content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 2 * self.fontMetrics().lineSpacing())


def order_tabs(root: QWidget) -> list[QWidget]:
    """Make Tab follow the layout, whatever order the widgets were made or moved in."""
    stops = [w for w in _in_layout_order(root) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
    return stops


def reorder_tabs(moved: QWidget) -> None:
    """Order a window's tab stops again after a change, unless it is not yet on the screen."""
    handle = moved.window().windowHandle()
    if handle and handle.isExposed():
        order_tabs(moved.window())


def _in_layout_order(part: QWidget | QLayout) -> Iterator[QWidget]:
    children: Sequence[QWidget | QLayout | None]
    if isinstance(part, QLayout):
        inner = (child for child in part.children() if isinstance(child, QLayout))
        held: list[QWidget | QLayout] = [*_widgets_in(part), *inner]
        children = sorted(held, key=lambda child: part.indexOf(child))
    elif isinstance(part, Scroller):
        children = [part.content]
    elif isinstance(part, QDialogButtonBox):
        children = [part.layout()]  # its focus proxy would otherwise lead the order astray
    else:
        yield part
        children = [part.layout()]
    for child in children:
        if child is not None:
            yield from _in_layout_order(child)


def _widgets_in(layout: QLayout) -> list[QWidget]:
    """List a layout's widgets without `itemAt`, whose wrappers outlive Qt's items."""
    parent = layout.parentWidget()
    siblings = parent.children() if parent else []
    return [each for each in siblings if isinstance(each, QWidget) and layout.indexOf(each) >= 0]


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
