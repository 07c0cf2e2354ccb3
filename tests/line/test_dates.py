import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tracker.engine.errors import Refused
from tracker.engine.model.calendar import GREGORIAN, TWELVE_MOONS, Date, Month
from tracker.engine.model.seasons import SEASONS
from tracker.line.dates import Seek, days_named, read_day
from tracker.line.months import month_lines, read_months, read_week, with_season_renamed
from tracker.text.dates import day_name, day_title

CALENDAR = GREGORIAN.with_date(1, Date(1200, 1, 1))
TODAY = 74  # Tuesday 14 March
UNCLEAR_MONTHS = "Thaw", "February, 28 (29)", "Thaw, 28-29", "Thaw\t30\t1", "Thaw, -30"
ODD = replace(
    TWELVE_MOONS,
    months=read_months("Month 1, 30\nMonth 2, 30\nMidwinter 1 festival\nSun 9\nSunrise 9", SEASONS),
    week=("Sun", "Moon day"),
)


@pytest.mark.parametrize(
    ("typed", "seek", "date"),
    [
        ("20 march", Seek.AHEAD, "20 March 1200"),
        ("Mar 20th", Seek.AHEAD, "20 March 1200"),
        ("2nd of april", Seek.AHEAD, "2 April 1200"),
        ("Mon 20 March", Seek.AHEAD, "20 March 1200"),
        ("March 1, 1201", Seek.BACK, "1 March 1201"),
        ("1 march", Seek.AHEAD, "1 March 1201"),
        ("1 march", Seek.BACK, "1 March 1200"),
        ("1 march", Seek.NEAREST, "1 March 1200"),
        ("29 feb", Seek.AHEAD, "29 February 1204"),
        ("1200-12-25", Seek.AHEAD, "25 December 1200"),
        ("+7", Seek.AHEAD, "21 March 1200"),
        ("in 30 days", Seek.AHEAD, "13 April 1200"),
        ("tomorrow", Seek.AHEAD, "15 March 1200"),
        ("day 1", Seek.AHEAD, "1 January 1200"),
    ],
)
def test_a_date_as_people_type_it(typed, seek, date):
    assert day_name(read_day(typed, CALENDAR, TODAY, seek), CALENDAR) == date


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("20", "such as “14 March”"),
        ("3/4", "such as “14 March”"),
        ("march", "such as “14 March”"),
        ("2 ma", "March and May"),
        ("31 april", "April has 30 days"),
        ("Friday 20 March", "falls on Monday"),
        ("1 may 1199", "begins on 1 January 1200"),
        ("1200-13-01", "12 months"),
    ],
)
def test_what_is_not_one_day_is_refused(typed, why):
    with pytest.raises(Refused, match=why):
        read_day(typed, CALENDAR, TODAY, Seek.AHEAD)


@given(st.sampled_from([None, CALENDAR, TWELVE_MOONS, ODD]), st.integers(1, 3_000))
def test_a_day_reads_back_as_it_is_shown(calendar, day):
    for shown in (day_name(day, calendar), day_title(day, calendar)):
        assert read_day(shown, calendar, TODAY, Seek.NEAREST) == day


def test_a_search_finds_a_date_in_every_year_so_far():
    assert days_named("2 jan", CALENDAR, 800) == (2, 368, 733)
    assert days_named("2 jan 1201", CALENDAR, 800) == (368,)
    assert days_named("ogre", CALENDAR, 800) == ()


@pytest.mark.parametrize(
    "line",
    [
        "Deep Snow 30",
        "Deep Snow, 30",
        "Deep Snow\t30",
        "1. Deep Snow (30 days)",
        "- Deep Snow: 30",
        "| Deep Snow | 30 |",
        "1\tDeep Snow\t30",
        "Deep Snow - 30",
        "Deep Snow, 30, festival, winter",
    ],
)
def test_a_month_as_people_paste_it(line):
    [month] = read_months(f"\n{line}\r\n", SEASONS)
    assert (month.name, month.days) == ("Deep Snow", 30)


def test_a_season_holds_until_the_next_and_round_the_year():
    months = read_months(
        "Ice 30\nThaw 30 spring\nFeast 2, festival\nWinter 30 days, WINTER", SEASONS
    )
    assert months == (
        *(Month("Ice", 30, "Winter"), Month("Thaw", 30, "Spring")),
        *(Month("Feast", 2, "Spring", outside_week=True), Month("Winter", 30, "Winter")),
    )
    assert read_months(month_lines(months), SEASONS) == months
    renamed = with_season_renamed(month_lines(months), "Winter", "Dark")
    assert renamed.splitlines()[::3] == ["Ice, 30, Dark", "Winter, 30, Dark"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((line, "one number of days") for line in UNCLEAR_MONTHS),
        ("Thaw 1000", "from 1 to 999"),
        ("Thaw 30 wet", "“wet” is not"),
        ("Thaw 30\nthaw 2", "twice"),
        ("\n".join(f"M{n} 1" for n in range(101)), "from 1 to 100 months"),
    ],
)
def test_bad_months_are_refused(text, why):
    with pytest.raises(Refused, match=why):
        read_months(text, SEASONS)


def test_a_week_is_parted_by_commas_or_spaces_and_has_a_limit():
    assert read_week("Sun day, Moon day") == ("Sun day", "Moon day")
    assert read_week("Sun Moon") == ("Sun", "Moon")
    with pytest.raises(Refused, match="at most 30"):
        read_week(" ".join(f"d{n}" for n in range(31)))


@pytest.mark.parametrize("name", ["'Ware Frost", "(Leap)", "<b>x</b>", "Month 3", "Winter"])
def test_a_months_name_is_kept_whole(name):
    assert read_months(f"{name}, 3, summer", SEASONS) == (Month(name, 3, "Summer"),)
