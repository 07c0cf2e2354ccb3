import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tracker.engine.errors import Refused
from tracker.engine.model.calendar import GREGORIAN, TWELVE_MOONS, Date, Leap, Month

months = st.builds(Month, st.just("M"), st.integers(1, 5), st.just("Spring"), st.booleans())


@given(
    st.dates(datetime.date(1000, 1, 1), datetime.date(3000, 1, 1)), st.integers(-300_000, 999_999)
)
def test_the_gregorian_calendar_is_the_true_one(start, day):
    calendar = GREGORIAN.with_date(1, Date(start.year, start.month, start.day))
    true = start + datetime.timedelta(day - 1)
    date = calendar.date_of(day)
    assert date == (true.year, true.month, true.day)
    assert calendar.weekday_of(date) == calendar.week[true.weekday()]
    assert calendar.day_of(date) == day


@given(
    st.lists(months, min_size=1, max_size=4),
    st.sampled_from(Leap),
    st.integers(1, 5),
    st.integers(-6, 6),
    st.data(),
)
def test_any_calendar_agrees_with_counting_day_by_day(months, leap, every, year, data):
    leap_month = data.draw(st.integers(1, len(months)))
    shape = {"leap": leap, "leap_every": every, "leap_month": leap_month}
    calendar = replace(TWELVE_MOONS, months=tuple(months), week=tuple("abc"), **shape)
    calendar = calendar.with_date(1, Date(year, 1, 1), 2)
    day, weekday = 1, 2
    for each in range(year, year + 9):
        is_leap = leap is not Leap.NONE and each % (every if leap is Leap.EVERY else 4) == 0
        for number, month in enumerate(months, 1):
            for of_month in range(1, month.days + (is_leap and number == leap_month) + 1):
                assert calendar.date_of(day) == (date := Date(each, number, of_month))
                assert calendar.weekday_of(date) == (
                    "" if month.outside_week else "abc"[weekday % 3]
                )
                day, weekday = day + 1, weekday + (not month.outside_week)


def test_an_impossible_date_is_refused():
    with pytest.raises(Refused, match="February has 28 days in 1300"):
        GREGORIAN.with_date(1, Date(1300, 2, 29))
