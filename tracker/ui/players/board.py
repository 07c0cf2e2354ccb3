"""The face of the players' window: the day's facts over the members' cards."""

from PySide6.QtCore import QEvent, QRect, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.campaign.players_view import PlayersView
from tracker.drawing.card import CardPainter, Row
from tracker.drawing.icons import draw_icon
from tracker.text import vocabulary
from tracker.text.spans import plain
from tracker.ui import theme
from tracker.ui.land_icons import weather_icon
from tracker.ui.players.grid import MARGIN, Grid, grid_for
from tracker.ui.widgets.text import shortened

_HEADER, _EDGE = 0.1, 0.012  # shares of the height
_LONGEST_FACT = 60  # letters


class Board(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view = PlayersView()
        self._grid: Grid | None = None
        self._laid_out: list[Row] = []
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
            cards = self.view.members
            empty: tuple[Grid, list[Row]] = Grid(1, []), []
            self._grid, self._laid_out = grid_for(cards, room, self._cards) if cards else empty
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
            for place, card in zip(self.grid.cards, self._laid_out, strict=True):
                card.draw(painter, place.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN))

    def _take_the_look(self) -> None:
        self._cards, self._grid = CardPainter(theme.colors()), None
        self._plain, self._bold = self._cards.pens.plain, self._cards.pens.bold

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
        health = f"{each.member.label} {vocabulary.hit_points(each.member)}"
        notes = (span.text for span in (*each.last_change, *each.labels))
        lowered = (f"{score.name} {score.text}" for score in each.scores if score.lowered)
        parts.append(", ".join([health, *notes, *lowered, *(plain(w.spans) for w in each.lines)]))
    return ". ".join(filter(None, parts))
