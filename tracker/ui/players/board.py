"""The face of the players' window: the day's facts over the members' cards."""

from PySide6.QtCore import QEvent, QRect, QSizeF
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.campaign.players_view import PlayersView
from tracker.text import vocabulary
from tracker.ui import theme
from tracker.ui.land_icons import weather_icon
from tracker.ui.players.cards import CardPainter, Grid
from tracker.ui.roster.pens import Typeface
from tracker.ui.widgets.icons import draw_icon
from tracker.ui.widgets.measures import restyled
from tracker.ui.widgets.text import shortened

_POINTS = 15  # at which everything is laid out, before it is scaled
_HEADER, _EDGE = 0.1, 0.012  # shares of the height
_LONGEST_FACT = 60  # letters


class Board(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view = PlayersView()
        self._grid: Grid | None = None
        self._take_the_look()

    def show_view(self, view: PlayersView) -> None:
        if view != self.view:
            self.view, self._grid = view, None
            self.setAccessibleName(_in_words(view))
            self.update()

    @property
    def grid(self) -> Grid:
        if self._grid is None:
            edge = _EDGE * self.height()
            room = QSizeF(self.width() - 2 * edge, self.height() * (1 - _HEADER) - edge)
            members = self.view.members
            self._grid = self._cards.grid(members, room) if members else Grid(1, [])
        return self._grid

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in theme.LOOK_CHANGES:
            self._take_the_look()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._grid = None
        super().resizeEvent(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_facts(painter)
            painter.resetTransform()
            painter.translate(_EDGE * self.height(), _HEADER * self.height())
            painter.scale(self.grid.scale, self.grid.scale)
            for card, member in zip(self.grid.cards, self.view.members, strict=True):
                self._cards.paint(painter, card, member)

    def _take_the_look(self) -> None:
        font = QFont(self.font().family(), _POINTS)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # or it scales unevenly
        self._cards, self._grid = CardPainter(font), None
        self._plain, self._bold = Typeface(font), Typeface(restyled(font, bold=True))

    def _paint_facts(self, painter: QPainter) -> None:
        colors, view, line = theme.colors(), self.view, self._plain.metrics.height()
        weather = view.weather.label if view.weather else ""
        facts = (weather_icon(view.weather), weather), ("map-pin", view.place), ("wheat", view.food)
        shown = [(icon, shortened(text, _LONGEST_FACT)) for icon, text in facts if text]
        lead = round(1.2 * line)  # an icon and its gap
        width = self._bold.width(view.date) + 2 * line
        width += sum(line + lead + self._plain.width(text) for _, text in shown)
        scale = min(self.width() / width, _HEADER * self.height() / (1.7 * line))
        painter.scale(scale, scale)
        room = QRect(line // 2, 0, width, round(_HEADER * self.height() / scale))
        room.setLeft(room.x() + self._bold.draw(painter, room, view.date, colors.good))
        for icon, text in shown:
            draw_icon(painter, icon, colors.muted, room.x() + line, room, round(0.9 * line))
            room.setLeft(room.x() + line + lead)
            room.setLeft(room.x() + self._plain.draw(painter, room, text, colors.ink))


def _in_words(view: PlayersView) -> str:
    """Write the whole view out, for a screen reader."""
    parts = [view.date, view.weather.label if view.weather else "", view.place, view.food]
    for each in view.members:
        notes = (span.text for span in (*each.last_change, *each.notes))
        health = f"{each.member.label} {vocabulary.hit_points(each.member)}"
        parts.append(", ".join([health, *notes, *each.wounds]))
    return ". ".join(filter(None, parts))
