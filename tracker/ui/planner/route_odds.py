"""One route's figures, worked out in slices."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QFrame, QSizePolicy

from tracker.campaign.campaign import Campaign
from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.odds.forecast import BAND, Forecast, Outlook, forecast
from tracker.engine.rules.party import with_camp_struck
from tracker.engine.travel.arrival import arrival_by
from tracker.engine.travel.routes import Route
from tracker.text import vocabulary
from tracker.text.route_summary import route_facts, route_headline
from tracker.text.spans import Span, Spans
from tracker.ui.planner.chart import Chart
from tracker.ui.widgets.jobs import Job, ProgressBar
from tracker.ui.widgets.layout import column, padded
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import ElidedLabel, SpanLabel


class RouteOdds(QFrame):
    worked_out = Signal()
    member_picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.forecast: Forecast | None = None
        self.days: int | None = None  # that the route takes
        self._asked: object = None
        self.setObjectName("card")
        self.headline = ElidedLabel(look="title")
        self.facts = SpanLabel()
        self._facts: Callable[[Forecast | None], Spans] = lambda _: []
        self.facts.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.facts.setMinimumHeight(6 * self.fontMetrics().lineSpacing())
        self.progress = ProgressBar()
        self.progress.hide()
        self.table = TextTable("Odds by member", ["Member", "Laid out", "Hp on arrival"])
        self.table.setObjectName("clear")
        self.table.most_rows = limits.MOST_MEMBERS
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.caption, self.chart = ElidedLabel(look="muted"), Chart()
        parts = self.headline, self.facts, self.progress, self.table, self.caption, self.chart
        layout = column(*parts, spacing=3)
        layout.setStretchFactor(self.chart, 1)
        self.setLayout(padded(layout, 10, 8))
        self._job = Job(self)
        self._job.progressed.connect(self._show_progress)
        self._job.finished.connect(self._show_forecast)
        self._job.failed.connect(self.show_refusal)
        self.table.itemSelectionChanged.connect(self._picked)

    def work_out(self, campaign: Campaign, route: Route) -> None:
        state, calendar = with_camp_struck(campaign.state), campaign.calendar
        try:
            arrival = arrival_by(route, state, calendar, campaign.today)
        except Refused as refusal:
            self.show_refusal(refusal)
            return
        self.days = len(arrival.days)
        self.headline.setText(route_headline(arrival, calendar))
        for part in (self.table, self.caption, self.chart):
            part.setVisible(state.rules.travel_damage)
        if self._asked != (state, arrival, route.gear_for_all):
            self._asked = state, arrival, route.gear_for_all
            self._facts = partial(route_facts, arrival, state)
            self._job.start(forecast(state, arrival.days, route.gear_for_all))

    def outlook_of(self, member_id: str | None) -> Outlook | None:
        outlooks = self.forecast.outlooks if self.forecast else []
        return next((each for each in outlooks if each.member.id == member_id), None)

    def show_chart(self, member_id: str | None, compared: list[Outlook]) -> None:
        outlook = self.outlook_of(member_id)
        self.chart.show_outlook(outlook, compared)
        band = f"{BAND[0] * 100:.0f}–{BAND[1]:.0%}"
        caption = f"{outlook.member.label}: expected hp, in a {band} band" if outlook else ""
        self.caption.setText(caption)
        if outlook and self.forecast:
            self.table.selectRow(self.forecast.by_risk.index(outlook))

    @Slot(object)
    def show_refusal(self, refusal: Exception) -> None:
        if not isinstance(refusal, Refused):
            raise refusal
        self._job.cancel()
        self._asked = self.days = None
        self.headline.setText("No odds yet")
        self._show(None, [Span(str(refusal))])

    @Slot(float)
    def _show_progress(self, share: float) -> None:
        """Show progress, once the wait is long enough to notice."""
        if self._job.seconds > 0.1 and self.progress.isHidden():
            self._show(None, self._facts(None))
            self.progress.show()
        self.progress.show_share(share)

    @Slot(object)
    def _show_forecast(self, result: Forecast) -> None:
        self._show(result, self._facts(result))

    def _show(self, result: Forecast | None, facts: Spans) -> None:
        self.forecast = result
        self.progress.hide()
        self.facts.show_spans(facts)
        self.headline.voice.say_after_a_pause(f"{self.headline.text()}. {self.facts.plain}")
        self.table.blockSignals(True)
        self.table.show_rows([_row(outlook) for outlook in result.by_risk] if result else [])
        self.table.blockSignals(False)
        self.worked_out.emit()

    @Slot()
    def _picked(self) -> None:
        if self.forecast and self.table.hasFocus() and self.table.currentRow() >= 0:
            self.member_picked.emit(self.forecast.by_risk[self.table.currentRow()].member.id)


def _row(outlook: Outlook) -> tuple[str, str, str]:
    mean, low, high = outlook.hp[-1]
    band = f" ({vocabulary.number(low)} to {vocabulary.number(high)})" if low != high else ""
    expected = f"{round(mean, 1) + 0.0:.1f}".replace("-", "−")
    return outlook.member.label, vocabulary.percent(outlook.laid_out), f"{expected}{band}"
