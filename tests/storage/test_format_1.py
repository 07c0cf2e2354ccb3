import json
import shutil
from contextlib import closing

import msgspec
import pytest

from tests.helpers import ODD_NAME, corrected, entries, hit
from tests.storage.format_1 import FIXTURE, RECORD
from tracker.campaign import Campaign
from tracker.engine.sheet import sheet_of
from tracker.reports.journal import entry_text


@pytest.fixture
def old(tmp_path):
    with closing(Campaign(shutil.copyfile(FIXTURE, tmp_path / "old.wayworn"))) as campaign:
        yield campaign


def contents(campaign):
    """Read through the engine's values, so that a changed default shows as well as a lost field."""
    members = campaign.state.members
    return msgspec.json.decode(
        msgspec.json.encode(
            {
                "documents": [campaign.name, campaign.choices, campaign.land, campaign.routes],
                "kept dice": campaign.kept_dice,
                "steps": [campaign.to_undo, campaign.to_redo],
                "rules": campaign.state.rules,
                "members": [sheet_of(member) for member in members],
                "wounds": [campaign.journal.chronicle(member.id).wounds for member in members],
                "entries": [[e.day, e.command, e.dice, e.events] for e in entries(campaign)],
            }
        )
    )


def test_it_opens_whole(old):
    assert contents(old) == json.loads(RECORD.read_bytes())
    assert old.name == ODD_NAME
    assert all(entry_text(entry).startswith("Day ") for entry in entries(old))


def test_it_can_be_redone_undone_corrected_and_played_on(old):
    saved = old.state
    assert corrected(old, 0, entries(old)[0].command).state == saved
    old.redo()
    assert old.state.day == saved.day + 1
    while old.undo():
        pass
    assert [member.hp for member in old.state.members] == [40, 12, 9]
    assert old.do(hit("Ada", 1)).after.member("Ada").hp == 39
