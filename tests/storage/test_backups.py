from contextlib import closing
from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from tests.helpers import entries, hit
from tests.storage.broken_files import overwrite_table
from tracker import library
from tracker.campaign import Campaign
from tracker.storage import backups
from tracker.storage.errors import Damaged

NOON = datetime(2030, 6, 1, 12)


def test_a_backup_is_made_only_when_something_has_changed(campaign):
    campaign.back_up(NOON)
    campaign.back_up(NOON + timedelta(hours=1))
    campaign.do(hit("Ada", 3))
    campaign.back_up(NOON + timedelta(hours=2))
    made = backups.backups_of(campaign.path)
    assert [backup.made.hour for backup in made] == [14, 12]
    assert [backups.state_in(backup).member("Ada").hp for backup in made] == [37, 40]


def test_backups_thin_out_with_age_but_reach_back_years():
    kept = []
    for hours in range(0, 3 * 365 * 24, 9):
        now = NOON + timedelta(hours=hours)
        kept.insert(0, backups.Backup(now, None))
        spare = backups.surplus(kept, now)
        kept = [backup for backup in kept if backup not in spare]
    gaps = [(now - newer.made, newer.made - older.made) for newer, older in pairwise(kept)]
    assert len(kept) < 60
    assert now - kept[-1].made > timedelta(days=730)
    assert all(gap <= timedelta(hours=9) for _, gap in gaps[:9])
    assert all(gap < timedelta(days=2) for age, gap in gaps if age < timedelta(days=12))
    assert all(gap < timedelta(days=62) for age, gap in gaps if age < timedelta(days=660))


def test_thinning_deletes_the_files(campaign):
    for minute in range(14):
        campaign.do(hit("Ada", 1))
        campaign.back_up(NOON + timedelta(minutes=minute))
    assert len(backups.backups_of(campaign.path)) == 10


def test_a_damaged_campaign_is_never_backed_up(campaign):
    campaign.close()
    overwrite_table(campaign.path)
    with closing(Campaign(campaign.path)) as damaged, pytest.raises(Damaged):
        damaged.back_up(NOON)
    assert backups.backups_of(campaign.path) == []


def test_the_newest_good_backup_opens_as_a_new_campaign(campaign):
    campaign.back_up(NOON)
    good = entries(campaign)
    campaign.do(hit("Ada", 3))
    campaign.back_up(NOON + timedelta(days=1))
    overwrite_table(backups.backups_of(campaign.path)[0].path)
    with closing(Campaign(library.restore(backups.newest_good(campaign.path)))) as restored:
        assert (restored.name, entries(restored)) == ("Test (backup of 2030-06-01)", good)
    assert campaign.state.member("Ada").hp == 37
