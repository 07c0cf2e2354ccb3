import pytest

from tests.helpers import resolve
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.travel.day_choices import Activity
from tracker.text.journal import entry_text


@pytest.fixture
def renting(campaign):
    campaign.do(do.AddReminder("r", 8, "rent", every=7))
    return campaign


def waiting(campaign):
    return [each.day for each in campaign.state.reminders]


def test_it_stops_a_rest_each_time_until_it_is_dropped(renting):
    for morning in (8, 15):
        resolve(renting, activity=Activity.REST, days=20)
        assert (renting.state.day, renting.state.due[0].text) == (morning, "rent")
    assert waiting(renting) == [22]
    renting.do(do.DropReminder("r"))
    assert resolve(renting, activity=Activity.REST, days=20).after.day == 35


@pytest.mark.parametrize(
    ("day", "told", "next_day"), [(21, "(2 times)", 22), (22, "(3 times)", 29)]
)
def test_days_that_are_skipped_are_counted(renting, day, told, next_day):
    renting.do(do.SetDay(day))
    assert (told in entry_text(renting.latest), waiting(renting)) == (True, [next_day])


@pytest.mark.parametrize(("day", "next_day"), [(1, 8), (8, 15), (21, 22), (29, 36)])
def test_setting_the_day_back_keeps_its_rhythm(renting, day, next_day):
    renting.do(do.SetDay(30))
    renting.do(do.SetDay(day))
    assert (waiting(renting), renting.state.due) == ([next_day], ())


def test_one_that_was_dropped_does_not_come_back(renting):
    renting.do(do.SetDay(30), do.DropReminder("r"), do.SetDay(2))
    assert waiting(renting) == []


def test_its_limit(campaign):
    with pytest.raises(Refused, match="1 to 9,999"):
        campaign.do(do.AddReminder("r", 8, "rent", every=10_000))
