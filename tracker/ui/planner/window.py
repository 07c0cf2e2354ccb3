"""Up to three routes side by side. It stays open beside the window and follows the party."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtWidgets import QGridLayout

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.state import State
from tracker.engine.odds.check_matrix import clear_caches
from tracker.engine.travel.routes import Leg, Route
from tracker.storage.codec import TypedTexts
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.dialogs.message import DestructiveQuestion
from tracker.ui.planner.fit_again_dialog import FitAgainDialog
from tracker.ui.planner.route_editor import RouteEditor
from tracker.ui.planner.route_odds import RouteOdds
from tracker.ui.travel.workflow import set_out
from tracker.ui.widgets.layout import box, clear, order_tabs
from tracker.ui.widgets.text import Label

_COPY = " (copy)"
_ROUTE_LETTERS = 62  # the width of a route's column
_ASSUMED = (
    "For those travelling or in camp who are on their feet, from the start of a day, with no"
    " fights or magic and nobody lost."
    " The party presses on even if someone is laid out. Click a member to chart them."
)


class Planner(Dialog):
    help_page = "planning.md"
    is_wide = True

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.window, "Route planner", cancel="Close")
        # A dialog would always cover the main window, which in its turn may be on top.
        on_top = bridge.window.windowFlags() & Qt.WindowType.WindowStaysOnTopHint
        self.setWindowFlags(Qt.WindowType.Window | on_top)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bridge = bridge
        self._land, self._units = bridge.campaign.land, _units_in(bridge.state)
        self._charted: str | None = None
        self.columns: dict[RouteEditor, RouteOdds] = {}
        self._grid = QGridLayout()
        self._assumed = self.form.add_wide(Label(_ASSUMED, "muted", wrap=True))
        self._table = box(self._grid)
        self.add_growing(self._table)
        self._add = self.add_button("Add route", self._add_route)
        self.add_button("Fit again…", self._fit_again)
        self._build(bridge.campaign.routes or (self._new_route(1),))
        bridge.changed.connect(self._follow_campaign)

    def typed_words(self) -> TypedTexts:
        routes = self._bridge.campaign.routes
        saved = {*(r.name for r in routes), *(leg.place for r in routes for leg in r.legs)}
        return [(about, name) for about, name in super().typed_words() if name not in saved]

    def done(self, result: int) -> None:
        clear_caches()  # a long route for large members leaves tens of megabytes there
        super().done(result)

    def sizeHint(self) -> QSize:
        """Ask for room for the figures, which arrive only after the window has opened."""
        tall = QSize(0, 44 * self.fontMetrics().lineSpacing())
        return super().sizeHint().expandedTo(tall).boundedTo(self.room)

    def _new_route(self, number: int) -> Route:
        return Route(f"Route {number}", (Leg(1, self._bridge.campaign.choices.terrain),))

    def _build(self, routes: tuple[Route, ...]) -> None:
        clear(self._table)
        self._assumed.setVisible(self._bridge.state.rules.travel_damage)
        self.width_in_letters = _ROUTE_LETTERS * max(2, len(routes))
        self.columns = {
            RouteEditor(route, self._land, self._bridge.state): RouteOdds() for route in routes
        }
        full, is_alone = len(routes) >= limits.MOST_ROUTES, len(routes) == 1
        for line in range(2):  # a lone route has its odds beside it, and others have them below
            self._grid.setRowStretch(line, line == (0 if is_alone else 1))
        for place, (editor, odds) in enumerate(self.columns.items()):
            editor.setMinimumWidth(44 * self.fontMetrics().horizontalAdvance("0"))
            editor.duplicate.setEnabled(not full)
            self._grid.addWidget(editor, 0, place)
            self._grid.addWidget(odds, *((0, 1) if is_alone else (1, place)))
            editor.edited.connect(self._save)
            editor.duplicated.connect(self._duplicate)
            editor.reversed.connect(self._reverse)
            editor.set_out.connect(self._set_out)
            editor.removed.connect(self._remove)
            odds.worked_out.connect(self._show_charts)
            odds.member_picked.connect(self._chart_member)
        for place in range(limits.MOST_ROUTES):
            self._grid.setColumnStretch(place, place < max(2, len(routes)))
        self._add.setEnabled(not full)
        order_tabs(self)
        self._work_out()

    @property
    def _routes(self) -> tuple[Route, ...]:
        return tuple(editor.route for editor in self.columns)

    def _work_out(self) -> None:
        for editor, odds in self.columns.items():
            with self._bridge.on_its_own():
                try:
                    odds.work_out(self._bridge.campaign, editor.read())
                    editor.problem.tell()
                except Refused as refusal:
                    editor.problem.tell(str(refusal))
                    odds.show_refusal(refusal)
                editor.show_length(odds.days)

    def _keep(self, routes: tuple[Route, ...]) -> bool:
        return self._bridge.save(partial(self._bridge.campaign.set_routes, routes))

    def _replace_all(self, routes: tuple[Route, ...]) -> None:
        if self._keep(routes):
            self._build(routes)
            self.grow()

    def _sender_place(self) -> int:
        return next(place for place, editor in enumerate(self.columns) if editor is self.sender())

    @Slot()
    def _save(self) -> None:
        self._work_out()
        self._keep(self._routes)

    @Slot()
    def _add_route(self) -> None:
        self._replace_all((*self._routes, self._new_route(len(self.columns) + 1)))

    @Slot()
    def _reverse(self) -> None:
        routes, place = list(self._routes), self._sender_place()
        routes[place] = routes[place].reversed(self._bridge.state.whereabouts.place)
        self._replace_all(tuple(routes))

    @Slot()
    def _duplicate(self) -> None:
        route = self._routes[self._sender_place()]
        name = f"{route.name[: limits.NAME.most - len(_COPY)]}{_COPY}"
        self._replace_all((*self._routes, replace(route, name=name)))

    @Slot()
    def _remove(self) -> None:
        place = self._sender_place()
        question = (
            f"Remove the route “{isolated(self._routes[place].name)}”? Undo does not bring it back."
        )
        if DestructiveQuestion(self, "Remove route", question, "Remove").run():
            self._replace_all(self._routes[:place] + self._routes[place + 1 :])

    @Slot()
    def _set_out(self) -> None:
        editor = list(self.columns)[self._sender_place()]
        start = self._bridge.state.whereabouts.place
        try:
            editor.route = replace(editor.read(), start=start or editor.route.start)
            if self._keep(self._routes) and set_out(self._bridge, editor.route):
                self.accept()
                self._bridge.window.activateWindow()
        except Refused as refusal:
            editor.problem.tell(str(refusal))

    @Slot()
    def _fit_again(self) -> None:
        FitAgainDialog(self._bridge).run()

    @Slot()
    def _follow_campaign(self) -> None:
        campaign = self._bridge.campaign
        if (campaign.land, _units_in(campaign.state)) != (self._land, self._units):
            self._land, self._units = campaign.land, _units_in(campaign.state)
            self._build(campaign.routes or (self._new_route(1),))
        else:
            self._work_out()

    @Slot(str)
    def _chart_member(self, member_id: str) -> None:
        self._charted = member_id
        self._show_charts()

    @Slot()
    def _show_charts(self) -> None:
        """Chart the same member for every route: the one picked, or else the one most at risk."""
        columns = self.columns.values()
        outlooks = [o for odds in columns if odds.forecast for o in odds.forecast.outlooks]
        first = max(
            outlooks, key=lambda o: (o.member.id == self._charted, o.laid_out.value), default=None
        )
        member_id = first.member.id if first else None
        for odds in columns:
            odds.show_chart(member_id, [o for o in outlooks if o.member.id == member_id])


def _units_in(state: State) -> tuple[bool, ...]:
    """Return the settings that decide what the editors offer."""
    return state.journey.pace is not None, state.journey.kilometres, state.rules.travel_damage
