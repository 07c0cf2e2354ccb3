"""Route odds against icepool, and in the planner."""

from functools import cache
from itertools import pairwise
from statistics import median
from time import perf_counter

import pytest
from icepool import Die
from PySide6.QtWidgets import QApplication

from tests import reference_odds
from tests.bench.actions import settle
from tests.helpers import WOODS, adding, played
from tracker.campaign import files
from tracker.engine.model.land import Camp
from tracker.engine.odds.check_matrix import clear_caches
from tracker.engine.odds.forecast import fall_chances
from tracker.engine.travel.route_days import days_on
from tracker.engine.travel.routes import Leg, Route
from tracker.ui.campaigns.switcher import CampaignSwitcher
from tracker.ui.planner.window import Planner

HIT_POINTS = (4, 7, 12, 19, 26, 33, 48, 75)
LEG = Leg(30, WOODS)


def party(hit_points):
    return adding(*({"name": f"M{n}", "max_hp": hp} for n, hp in enumerate(hit_points)))


def with_icepool():
    """Only what this route needs: one day's step by hit points, memoised and shared by all."""
    reference_odds.damage.cache_clear()
    hazard = reference_odds.ROLLED.map(
        lambda sky: reference_odds.going(LEG) + reference_odds.WEATHER[sky][0]
    )

    @cache
    def loss(dice, halved):
        return hazard.map(lambda number: reference_odds.damage(number, dice, halved))

    @cache
    def day(hp):
        return (hp - loss(max(1, hp // 10), hp < 10)).map(lambda left: max(0, left)) if hp else 0

    return [
        float(Die([hp]).map(day, star=False, repeat=LEG.length).probability(0)) for hp in HIT_POINTS
    ]


def against_icepool(rounds=15):
    """Median milliseconds for ours and for icepool's."""
    state = played(*party(HIT_POINTS))
    days = days_on(Route("", (LEG,)), state.journey)

    def ours():
        clear_caches()
        return [chance.value for chance in fall_chances(state, state.members, days)]

    assert ours() == pytest.approx(with_icepool(), abs=1e-9)
    return [median(_milliseconds(work) for _ in range(rounds)) for work in (ours, with_icepool)]


def in_the_planner(name, hit_points, legs, seconds=5):
    """For each leg typed in: milliseconds until its figures show, and the longest freeze."""
    switcher = CampaignSwitcher()
    switcher.open(files.create(name, party(hit_points)))
    switcher.window.bridge.campaign.set_routes((Route("Route", (Leg(1, WOODS),)),))
    switcher.window.menu_actions.plan_route.trigger()
    [(editor, odds)] = switcher.window.findChild(Planner).columns.items()
    [fields], results = editor.legs, []
    for leg in legs:
        settle()
        clear_caches()
        before, ticks = odds.forecast, [perf_counter()]
        fields.days.setText(str(leg.length))
        fields.terrain.select(leg.terrain)
        fields.camp.select((leg.camp, leg.lodging)).activated.emit(0)
        while odds.forecast in (before, None) and ticks[-1] - ticks[0] < seconds:
            ticks.append(perf_counter())
            QApplication.processEvents()
        settle()
        ticks.append(perf_counter())
        results.append(
            (1000 * (ticks[-1] - ticks[0]), 1000 * max(b - a for a, b in pairwise(ticks)))
        )
    switcher.close()
    return results


def largest_job():
    return in_the_planner("Giants", [999] * 50 + [12] * 50, [Leg(365, WOODS, camp=Camp.EXPOSED)])


def _milliseconds(work):
    start = perf_counter()
    work()
    return 1000 * (perf_counter() - start)
