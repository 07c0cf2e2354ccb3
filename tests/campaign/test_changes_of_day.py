"""What follows when the GM sets the day, or a correction moves a day to another date."""

import pytest

from tests.helpers import PLAINS, always, corrected, edit, entries
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN, Date
from tracker.engine.model.day import Day
from tracker.engine.model.events import ReminderDue, WeatherRolled
from tracker.engine.model.land import Camp
from tracker.engine.model.seasons import SUMMER, WINTER

JANUARY, JULY = (GREGORIAN.day_of(Date(1201, month, 10)) for month in (1, 7))
NIGHT = do.Night(Camp.SECURE)
WINTER_DAY = Day(do.March(PLAINS), NIGHT).in_season(WINTER)


def rolled(campaign):
    events = (event for entry in entries(campaign) for event in entry.events)
    return [event.weather.name for event in events if isinstance(event, WeatherRolled)]


def announced(change):
    return [e.text for entry in change.entries for e in entry.events if isinstance(e, ReminderDue)]


@pytest.mark.parametrize(
    "day",
    [
        WINTER_DAY,
        (do.RollWeather(WINTER), *WINTER_DAY),
        (do.Night(Camp.EXPOSED, roll_weather=True, season=WINTER),),
        (edit("Ada", status="away"), do.Meanwhile(("Ada",), *WINTER_DAY)),
    ],
    ids=["march", "rolled ahead", "night", "meanwhile"],
)
def test_a_day_that_a_correction_moves_takes_the_season_of_its_new_date(campaign, day):
    campaign.set_calendar(GREGORIAN)
    campaign.do(do.SetDay(JANUARY), *day, dice=always(1))
    assert rolled(campaign) == ["Blizzard"]
    correction = corrected(campaign, 3, do.SetDay(JULY))
    campaign.accept(correction)
    assert (rolled(campaign), correction.dropped) == ([SUMMER.weathers[0]], [])
    assert [(day, was.name) for day, was, _ in correction.weather_changes] == [(JULY, "Blizzard")]


@pytest.fixture
def passed(campaign):
    """It is day 6. The ransom was announced on day 3, and the feast was dropped."""
    campaign.do(do.AddReminder("r", 3, "ransom"))
    campaign.do(
        do.AddReminder("f", 4, "feast"), do.DropReminder("f"), do.AddReminder("m", 9, "moon")
    )
    campaign.do(*[NIGHT] * 5)
    return campaign


def waiting(campaign):
    return [reminder.text for reminder in campaign.state.reminders]


def test_a_passed_reminder_waits_again_and_is_announced_once(passed):
    passed.do(do.SetDay(2))
    passed.do(do.SetDay(1))
    assert waiting(passed) == ["ransom", "moon"]
    assert announced(passed.do(*[NIGHT] * 5)) == ["ransom"]


def test_going_back_no_further_than_its_day_does_not_repeat_it(passed):
    assert announced(passed.do(do.SetDay(3), NIGHT)) == []


def test_it_waits_again_after_a_correction_of_the_day(passed):
    passed.do(do.SetDay(5))
    passed.accept(corrected(passed, passed.journal.end - 1, do.SetDay(2)))
    assert waiting(passed) == ["ransom", "moon"]


@pytest.mark.parametrize(
    ("command", "texts"), [(None, ["moon"]), (do.AddReminder("r", 3, "toll"), ["toll", "moon"])]
)
def test_what_waits_again_follows_a_correction_of_the_reminder(passed, command, texts):
    passed.do(do.SetDay(2))
    passed.accept(corrected(passed, 3, command))
    assert waiting(passed) == texts


def test_reminders_that_share_a_day_are_each_announced_once(campaign):
    campaign.do(do.AddReminder("r", 2, "ransom"), do.AddReminder("f", 2, "feast"))
    assert [announced(campaign.do(NIGHT)) for _ in range(2)] == [["ransom", "feast"], []]
