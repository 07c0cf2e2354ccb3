"""A font at hand for measuring and drawing."""

from functools import lru_cache, partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

_ONE_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextSingleLine.value


_CENTRED = _ONE_LINE | Qt.AlignmentFlag.AlignHCenter.value


class Typeface:
    """A font that remembers the widths of the texts it has measured."""

    def __init__(self, font: QFont) -> None:
        self.font, self.metrics = font, QFontMetrics(font)
        # Wrapping Qt's method itself would make PySide load its signatures, which takes 25 ms.
        self.width = lru_cache(maxsize=1024)(partial(self.metrics.horizontalAdvance))

    def draw(self, painter: QPainter, room: QRect, text: str, color: str) -> int:
        """Draw text at the left of `room`, and return its width.

        A long text loses its middle, since a name's end tells namesakes apart. With little room
        it keeps its start instead, unless it ends in a number.
        """
        if self.width(text) > room.width():
            keeps_end = room.width() > self.width("0" * 12) or text.rstrip(")")[-1:].isdigit()
            mode = Qt.TextElideMode.ElideMiddle if keeps_end else Qt.TextElideMode.ElideRight
            text = self.metrics.elidedText(text, mode, room.width())
        painter.setFont(self.font)
        painter.setPen(color)
        painter.drawText(room, _ONE_LINE, text)
        return self.width(text)

    def draw_centred(self, painter: QPainter, room: QRect, text: str, color: str) -> None:
        painter.setFont(self.font)
        painter.setPen(color)
        painter.drawText(room, _CENTRED, text)


def restyled(font: QFont, scale: float = 1, *, bold: bool = False) -> QFont:
    """Return a copy of a font at another size or weight."""
    copy = QFont(font)
    if font.pixelSize() > 0:
        copy.setPixelSize(round(font.pixelSize() * scale))
    else:
        copy.setPointSizeF(font.pointSizeF() * scale)
    copy.setBold(bold)
    return copy


def scalable_font(size: int) -> QFont:
    """Return the usual font at a size in pixels, with letters that keep their places if scaled."""
    font = QFont()
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Any spacing turns off ligatures, with which a search of a PDF would miss "Halfling".
    font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 100.02)
    return font


def serif_font(size: int) -> QFont:
    font = scalable_font(size)
    # The usual font comes last: with no match, Qt on Windows may take a font of symbols.
    font.setFamilies(["Georgia", "Noto Serif", "serif", font.family()])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setBold(True)
    return font
