import shutil
from contextlib import closing
from typing import get_args

import pytest

from tests.storage import released
from tests.storage.released import as_recorded, contents, record_of, spelled_out
from tracker.campaign.campaign import Campaign
from tracker.engine.model.commands import Command
from tracker.engine.model.events import Event


@pytest.mark.parametrize("fixture", [released.FORMAT_3, released.FORMAT_3_EARLY])
def test_it_opens_whole(tmp_path, fixture):
    with closing(Campaign(shutil.copyfile(fixture, tmp_path / "old.wayworn"))) as campaign:
        added = [campaign.recap_edits, campaign.earlier_calendars, campaign.to_undo.label]
        everything = {"added": spelled_out(added), **contents(campaign)}
    found, record = as_recorded(everything, record_of(fixture))
    assert found == record


def test_a_new_kind_of_command_or_event_needs_a_new_format():
    entries = record_of(released.FORMAT_3)["entries"]
    saved = {each["type"] for entry in entries for each in (entry["command"], *entry["events"])}
    kinds = {kind.__struct_config__.tag for kind in (*get_args(Command), *get_args(Event))}
    assert kinds == saved
