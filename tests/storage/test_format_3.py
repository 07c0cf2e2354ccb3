import shutil
from contextlib import closing

from tests.storage.released import FORMAT_3_EARLY, as_recorded, contents, record_of, spelled_out
from tracker.campaign.campaign import Campaign


def test_a_file_saved_while_the_format_was_still_open_opens_whole(tmp_path):
    with closing(Campaign(shutil.copyfile(FORMAT_3_EARLY, tmp_path / "old.wayworn"))) as campaign:
        added = [campaign.recap_edits, campaign.earlier_calendars, campaign.to_undo.label]
        everything = {"added": spelled_out(added), **contents(campaign)}
    found, record = as_recorded(everything, record_of(FORMAT_3_EARLY))
    assert found == record
