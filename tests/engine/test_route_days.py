"""Legs that run on, against a walk of the route in small equal steps."""

from collections import Counter
from fractions import Fraction
from math import floor

from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import PLAINS, SWAMP, WOODS
from tracker.engine.model.journey_settings import Journey
from tracker.engine.model.land import Camp, Way
from tracker.engine.rules.miles import miles_of, usual_miles
from tracker.engine.travel.days_left import Progress
from tracker.engine.travel.route_days import days_on
from tracker.engine.travel.routes import Leg, Route, Unit

STEPS_A_DAY = 144  # a whole number of them makes a mile of any leg, at a pace of 24
legs = st.builds(
    Leg,
    st.integers(1, 40),
    st.sampled_from([PLAINS, WOODS, SWAMP]),
    st.sampled_from(Way),
    camp=st.sampled_from(Camp),
    unit=st.just(Unit.MILES),
)


@given(st.lists(legs, min_size=1, max_size=6))
def test_each_day_is_as_a_walk_would_find_it(route):
    daily = [usual_miles(24, leg.terrain, leg.way) for leg in route]
    steps = [n for n, leg in enumerate(route) for _ in range(leg.length * STEPS_A_DAY // daily[n])]
    walked, expected = Fraction(1, 2), []
    for start in range(0, len(steps), STEPS_A_DAY):
        today, before = steps[start : start + STEPS_A_DAY], floor(walked)
        walked += sum(Fraction(daily[n], STEPS_A_DAY) for n in today)
        main = route[Counter(today).most_common(1)[0][0]]
        expected.append((main.terrain, main.way, route[today[-1]].camp, floor(walked) - before))
    days = days_on(Route("", tuple(route)), Journey(pace=24))
    assert [(m.terrain, m.way, night.camp, miles_of(m, 24)) for m, night in days] == expected


def test_progress_is_by_miles_where_they_are_counted_and_else_by_days():
    assert (Progress(1, 1, 10, 30).share, Progress(3, 1, 0, 0).share) == (0.25, 0.75)
