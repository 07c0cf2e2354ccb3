import csv
import io
import json

import pytest

from tests.campaign.test_journey import Sixes
from tests.exports.test_summaries import render
from tests.helpers import ODD_NAME, PARTY, adding, at, edit, hit, resolve
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.dice import Purpose, TableDice
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN, Date

CALENDAR = GREGORIAN.with_date(1, Date(1200, 3, 13))


@pytest.fixture
def out(campaign):
    at(campaign, 5)
    campaign.set_calendar(CALENDAR)
    campaign.do(do.ChangeJourney({"pace": 24, "rations": 20}), hit("Ada", 14, "str"))
    campaign.do(edit("Bram", status="away", away_reason=ODD_NAME))
    resolve(campaign, Sixes(), where="=Hex 0617")
    return campaign


def test_json_has_the_journey_and_null_for_what_is_not_kept(out):
    found = json.loads(render(out, ".json"))
    assert found["date"] == {
        "year": 1200,
        "month": 3,
        "day": 14,
        "month_name": "March",
        "weekday": "Tuesday",
        "season": "Spring",
    }
    assert [found[key] for key in ("where", "miles", "rations")] == ["=Hex 0617", 24, 18]
    assert (found["members"][1]["status"], found["members"][1]["away_reason"]) == ("away", ODD_NAME)
    while out.undo():
        out.set_calendar(None)
    found = json.loads(render(out, ".json"))
    assert [found[key] for key in ("date", "where", "miles", "rations")] == [None] * 4


def test_new_csv_columns_go_last(out):
    header, *rows = csv.reader(io.StringIO(render(out, ".csv", with_notes=True).decode()))
    assert header[17:23] == ["status", "day", "fit", "open_wounds", "scars", "gm_note"]
    assert rows[1][23:30] == [ODD_NAME, "yes", "14 March 1200", "'=Hex 0617", "24", "18", ""]
    assert (header[30:32], rows[1][30:32]) == (["at_place", "destination"], ["yes", ""])


@pytest.mark.parametrize("suffix", [".html", ".md", ".txt"])
def test_players_read_dates_and_why_someone_is_away(out, suffix):
    text = render(out, suffix, days=(1, 2)).decode()
    assert all(part in text for part in ("14 March 1200", "13 March 1200", "Away", "9 days"))
    assert "day 1" not in text.casefold()
    assert "<b>D&D" not in text


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_secrets_reach_an_export_only_with_gm_notes(suffix):
    def exported(name, with_secrets, **options):
        checks = do.ChangeJourney({"encounters": with_secrets, "lost": with_secrets})
        campaign = Campaign(files.create(name, [checks, *adding(PARTY[2]), do.SetDay(2)]))
        campaign.set_name("Same")
        if with_secrets:
            campaign.do(do.AddReminder("r", 3, "the ransom"))
        typed = TableDice([[()], [()], [(1,), (6,)]], Sixes(Purpose.LOST))
        resolve(campaign, typed)
        text = render(campaign, suffix, days=(2, 3), **options).decode()
        campaign.close()
        return text

    assert exported("A", True) == exported("B", False)
    told = exported("C", True, with_notes=True)
    assert all(secret in told for secret in ("LOST", "no encounter", "the ransom"))
