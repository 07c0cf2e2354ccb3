"""The fonts and measures of a member's row or card, and how its small parts are drawn."""

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QPainter, QPen

from tracker.drawing.colors import Colors
from tracker.drawing.typeface import Typeface, restyled
from tracker.engine.model.state import Member
from tracker.text.spans import BOLD_STYLES, Span, Style
from tracker.text.vocabulary import hp_shares, hp_warning

GAP = 5  # pixels
_FIGURE_SCALE, _SMALL_SCALE = 1.45, 0.9
_STRIPE = 5  # pixels between the lines of the hatch


class Pens:
    """What a row or a card is drawn with, in one theme and at one text size."""

    def __init__(self, font: QFont, colors: Colors) -> None:
        self.colors, self.em = colors, QFontInfo(font).pixelSize()
        self.plain, self.bold = Typeface(font), Typeface(restyled(font, bold=True))
        self.small = Typeface(restyled(font, _SMALL_SCALE))
        self.small_bold = Typeface(restyled(font, _SMALL_SCALE, bold=True))
        self.figure = Typeface(restyled(font, _FIGURE_SCALE, bold=True))
        self.pill_height = round(1.35 * self.em)
        self.circle = round(1.4 * self.em)
        self.tick = self.em + 1
        self.number_width = self.circle + 3 * GAP
        self.saved_width = self.tick + GAP + self.plain.width("Saved") + GAP
        self.least_row, self.most_row = round(1.55 * self.em), round(2.7 * self.em)

    def face_of(self, style: Style) -> Typeface:
        return self.bold if style in BOLD_STYLES else self.plain

    def spans_width(self, spans: tuple[Span, ...]) -> int:
        return sum(self.face_of(span.style).width(span.text) for span in spans)

    def pill_width(self, span: Span) -> int:
        return self.small_bold.width(span.text) + 2 * GAP + 2

    def draw_spans(self, painter: QPainter, room: QRect, spans: tuple[Span, ...]) -> None:
        room = QRect(room)
        for span in spans:
            if span.text and room.width() > self.em // 2:
                face, color = self.face_of(span.style), self.colors.of(span.style)
                room.setLeft(room.left() + face.draw(painter, room, span.text, color))

    def draw_pill(self, painter: QPainter, room: QRect, span: Span) -> int:
        """Draw a pill at the left of `room`, and return its width."""
        text = self._name_shortened(span.text, room.width() - 2 * GAP - 1)
        colors, width = self.colors, min(self.pill_width(Span(text)), room.width())
        tints = {
            Style.ALARM: colors.alarm,
            Style.HARM: colors.harm_tint,
            Style.GOOD: colors.good_tint,
            Style.CONDITION: colors.condition_tint,
            Style.SECRET: "transparent",
        }
        pill = self.centred_in(room, width, self.pill_height)
        dashes = QPen(QColor(colors.condition), 1, Qt.PenStyle.DashLine)
        painter.setPen(dashes if span.style is Style.SECRET else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(tints.get(span.style, colors.tile)))
        painter.drawRoundedRect(pill, self.pill_height / 2, self.pill_height / 2)
        inside = pill.adjusted(GAP + 1, 0, -GAP, 0)

        self.small_bold.draw(painter, inside, text, colors.of(span.style))
        return width

    def _name_shortened(self, text: str, room: int) -> str:
        """Fit a pill such as "Mummy rot · 84 days" by its name, since half a number misleads."""
        face, (name, dot, time) = self.small_bold, text.rpartition(" · ")
        if not dot or face.width(text) <= room:
            return text
        tail = dot + time if face.width(dot + time) + 3 * self.em <= room else ""
        return (
            face.metrics.elidedText(name, Qt.TextElideMode.ElideRight, room - face.width(tail))
            + tail
        )

    def draw_number(self, painter: QPainter, room: QRect, number: int | None, on: bool) -> None:
        """Draw the box that picks a member. It looks like a tick, since several can be on."""
        colors, box = self.colors, self.centred_in(room, self.circle, self.circle)
        painter.setPen(colors.primary if on else colors.muted)
        painter.setBrush(QColor(colors.primary if on else colors.card))
        painter.drawRoundedRect(QRectF(box).adjusted(1.5, 1.5, -0.5, -0.5), 4, 4)
        face, ink = (self.small_bold, colors.on_fill) if on else (self.small, colors.muted)
        face.draw_centred(painter, box.adjusted(1 - GAP, 1, GAP, 0), str(number or ""), ink)

    def draw_tick(self, painter: QPainter, room: QRect, on: bool) -> None:
        colors, size = self.colors, self.tick
        square = QRectF(self.centred_in(room, size, size)).translated(0.5, 0.5)
        painter.setPen(colors.primary if on else colors.muted)
        painter.setBrush(QColor(colors.primary if on else colors.card))
        painter.drawRoundedRect(square, 4, 4)
        if on:
            painter.setPen(QPen(QColor(colors.on_fill), size / 7))
            strokes = QLineF(0.25, 0.53, 0.43, 0.71), QLineF(0.43, 0.71, 0.77, 0.31)
            for stroke in strokes:
                start, end = (
                    square.topLeft() + point * size for point in (stroke.p1(), stroke.p2())
                )
                painter.drawLine(start, end)

    def draw_bar(self, painter: QPainter, room: QRect, member: Member) -> None:
        """Draw hit points as a fill on an empty track, with wear hatched at the far end."""
        left, _, wear = hp_shares(member)
        track = self._draw_track(painter, room, wear / 100 if member.alive else 0)
        if left and member.alive:
            track.setWidth(max(track.width() * left / 100, 3))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self.hp_colors(member)[0]))
            painter.drawRoundedRect(track, track.height() / 2, track.height() / 2)

    def draw_hatch(self, painter: QPainter, room: QRect) -> None:
        self._draw_track(painter, room, 1)

    def hp_colors(self, member: Member) -> tuple[str, str]:
        """Return the colours of a member's bar and figure, which warn at a half and a quarter."""
        colors, warning = self.colors, hp_warning(member)
        if not member.alive:
            return colors.edge, colors.muted
        if warning == "quarter":
            return colors.alarm, colors.harm
        return (colors.low_hp, colors.warning) if warning else (colors.hp, colors.ink)

    @staticmethod
    def centred_in(room: QRect, width: int, height: int) -> QRect:
        """Return a rectangle at the left of `room`, halfway down."""
        return QRect(room.x(), room.y() + (room.height() - height) // 2, width, height)

    def _draw_track(self, painter: QPainter, room: QRect, hatched: float) -> QRectF:
        height = round(0.65 * self.em)
        track = QRectF(self.centred_in(room, room.width(), height))
        painter.setPen(self.colors.line)
        painter.setBrush(QColor(self.colors.tile))
        painter.drawRoundedRect(track.adjusted(0.5, 0.5, -0.5, -0.5), height / 2, height / 2)
        if hatched:
            part = track.adjusted(max(2, track.width() * (1 - hatched)), 1, -2, -1)
            starts = range(round(part.left()) - height, round(part.right()), _STRIPE)
            painter.save()
            painter.setClipRect(part, Qt.ClipOperation.IntersectClip)
            painter.setPen(QPen(QColor(self.colors.hatch), 1.5))
            painter.drawLines([QLineF(x, track.bottom(), x + height, track.top()) for x in starts])
            painter.restore()
        return track
