"""A list whose rows are wrapped lines of spans, with dice drawn as chips."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tracker.reports.spans import Line, Span, Spans, Style, as_text
from tracker.ui import theme
from tracker.ui.widgets.text import shortened

Index = QModelIndex | QPersistentModelIndex
_CHIPS = (Style.DIE, Style.HARMING_DIE, Style.ALARM)
_UNBROKEN = (*_CHIPS, Style.HARM, Style.GOOD)
_PAD, _INDENT, _LEADING = 4, 12, 2


class Passage:
    """One row. It keeps its layout for as long as the width and the look stay the same."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.laid_out_for: object = None
        self.blocks: list[_Block] = []
        self.height = 0


class PassageModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.passages: list[Passage] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.passages)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if index.isValid() and role in (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.AccessibleTextRole,
        ):
            return as_text(self.passages[index.row()].lines)
        return None

    def show(self, passages: list[Passage]) -> None:
        self.beginResetModel()
        self.passages = passages
        self.endResetModel()


class _Block:
    def __init__(self, spans: Spans, font: QFont, colors: theme.Colors, area: QRectF) -> None:
        text, formats, chips = "", [], []
        for span in spans:
            shown = span.text.replace("\n", "\u2028")
            if span.style in _CHIPS:
                shown = f" {shown} "
            if span.style in _UNBROKEN:
                shown = shown.replace(" ", "\u00a0")
            start, text = _length(text), text + shown
            formats.append(_format(start, _length(shown), span.style, colors))
            chips += [(start, _length(text), span.style)] * (span.style in _CHIPS)
        self.layout = QTextLayout(text, font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.layout.setTextOption(option)
        self.layout.setFormats(formats)
        self.layout.setCacheEnabled(True)
        self.bottom = area.top()
        self.layout.beginLayout()
        while (line := self.layout.createLine()).isValid():
            line.setLineWidth(area.width())
            line.setPosition(QPointF(area.left(), self.bottom))
            self.bottom += line.height() + _LEADING
        self.layout.endLayout()
        self.chips = [(self._rect(start, end), style) for start, end, style in chips]

    def draw(self, painter: QPainter, colors: theme.Colors) -> None:
        for rect, style in self.chips:
            outline = style is Style.DIE
            painter.setPen(QColor(colors.edge if outline else colors.alarm))
            painter.setBrush(Qt.BrushStyle.NoBrush if outline else QColor(colors.alarm))
            painter.drawRoundedRect(rect, 3, 3)
        self.layout.draw(painter, QPointF())

    def _rect(self, start: int, end: int) -> QRectF:
        line = self.layout.lineForTextPosition(start)
        left, right = sorted(line.cursorToX(place)[0] for place in (start, end))  # type: ignore[index]
        return QRectF(round(left) + 0.5, line.y() + 1.5, round(right - left) - 1, line.height() - 2)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # as Qt counts


def _format(start: int, length: int, style: Style, colors: theme.Colors) -> QTextLayout.FormatRange:
    look = QTextCharFormat()
    look.setForeground(QColor(colors.of(style)))
    look.setFontItalic(style is Style.QUOTE)
    if style in theme.BOLD_STYLES:
        look.setFontWeight(QFont.Weight.Bold)
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = start, length, look  # type: ignore[attr-defined]
    return span


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "PassageView", model: PassageModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._laid_out(index).height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, passage = self._view.colors, self._laid_out(index)
        rect, state = option.rect, option.state  # type: ignore[attr-defined]
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(colors.selected))
        painter.save()
        painter.setPen(QColor(colors.line))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(rect.topLeft())
        for block in passage.blocks:
            block.draw(painter, colors)
        painter.restore()

    def _laid_out(self, index: Index) -> Passage:
        view, passage = self._view, self._model.passages[index.row()]
        key = view.text_width, view.look
        if passage.laid_out_for != key:
            passage.laid_out_for, passage.blocks = key, []
            font, metrics, top = view.font(), view.fontMetrics(), float(_PAD)
            labels = [shortened(line.label, 18) for line in passage.lines]
            tab = _INDENT + 8 + max(map(metrics.horizontalAdvance, [*labels, "Unharmed"]))
            for line, label in zip(passage.lines, labels, strict=True):
                left = tab if label else _PAD
                if label:
                    area = QRectF(_INDENT, top, view.text_width, 0)
                    passage.blocks.append(_Block([Span(label)], font, view.colors, area))
                area = QRectF(left, top, max(40, view.text_width - left), 0)
                passage.blocks.append(_Block(line.spans, font, view.colors, area))
                top = passage.blocks[-1].bottom
            passage.height = ceil(top) + _PAD - _LEADING + 1
        return passage


class PassageView(QListView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.colors = theme.colors()
        self.look = 0  # counts changes of font and colour
        self.text_width = 0
        self.setAccessibleName(name)
        self.setProperty("look", "clear")
        self.setWordWrap(True)  # so that a new width lays the rows out again
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(16)

    def use(self, model: PassageModel) -> None:
        self.setModel(model)
        self.setItemDelegate(_Delegate(self, model))

    def doItemsLayout(self) -> None:
        # Room is always left for the scroll bar, so that its coming and going moves no text.
        self.text_width = self.width() - self.verticalScrollBar().sizeHint().width() - _PAD
        super().doItemsLayout()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (
            QEvent.Type.FontChange,
            QEvent.Type.PaletteChange,
            QEvent.Type.StyleChange,
        ):
            self.colors = theme.colors()
            self.look += 1
            self.scheduleDelayedItemsLayout()
        super().changeEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(200, 3 * self.fontMetrics().lineSpacing())

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 2 * self.fontMetrics().lineSpacing())
