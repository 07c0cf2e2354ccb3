"""The journal on paper, set a line at a time so that no more than a line is ever held."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from tracker.exports.html import GREEN, INK, INKS
from tracker.text.spans import BOLD_STYLES, Line, Span, Spans, Style, utf16_length

_TEXT, _TITLE, _GAP, _INDENT = 13, 28, 6, 18  # pixels


def paint_journal(
    lines: Iterable[Line | None], painter: QPainter, page: QSizeF, new_page: Callable[[], None]
) -> Iterator[None]:
    new_page()
    title = QFont(["Georgia", "Noto Serif", "serif"], weight=QFont.Weight.Bold)
    title.setPixelSize(_TITLE)
    painter.setFont(title)
    painter.setPen(QColor(GREEN))
    painter.drawText(QPointF(0, _TITLE), "Journal")
    font, top = QFont(), 1.4 * _TITLE
    font.setPixelSize(_TEXT)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    for line in lines:
        if line:
            left = _INDENT if line.label else 0
            top += 0 if line.label else _GAP
            layout = _layout([Span(f"{line.label}: " if line.label else ""), *line.spans], font)
            layout.beginLayout()
            while (row := layout.createLine()).isValid():
                row.setLineWidth(page.width() - left)
            layout.endLayout()
            for row in map(layout.lineAt, range(layout.lineCount())):
                if top + row.height() > page.height():
                    new_page()
                    top = 0
                row.draw(painter, QPointF(left, top))
                top += row.height()
        yield


def _layout(spans: Spans, font: QFont) -> QTextLayout:
    formats, end = [], 0
    for span in spans:
        part = QTextLayout.FormatRange()
        length = utf16_length(span.plain)
        part.start, part.length, part.format = end, length, _look(span.style)  # type: ignore[attr-defined, unused-ignore]
        formats.append(part)
        end += length
    layout = QTextLayout("".join(span.plain for span in spans).replace("\n", "\u2028"), font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    return layout


@cache
def _look(style: Style) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(INKS.get(style, INK)))
    look.setFontItalic(style is Style.QUOTE)
    if style in BOLD_STYLES:
        look.setFontWeight(QFont.Weight.Bold)
    return look
