import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.helpers import entries, travelling_sample
from tests.storage.kill_rounds import kill_round
from tracker.campaign.campaign import Campaign
from tracker.campaign.upgrade import snapshot
from tracker.storage.journal import Journal

DIE_MID_SAVE = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1])
connection.execute("PRAGMA cache_size = 1")  # so that changed pages reach the file before a commit
connection.execute("UPDATE entries SET body = zeroblob(500000)")
os._exit(1)
"""


def test_a_killed_window_reopens_with_all_that_it_had_shown():
    path = travelling_sample()
    for seed in range(5):
        kill_round(path, seed)
    with closing(Campaign(path)) as campaign:
        assert campaign.to_undo or campaign.to_redo, "nothing was played, so nothing was at stake"


def test_a_half_written_save_is_rolled_back_even_by_a_reader(campaign):
    before, size = entries(campaign), campaign.path.stat().st_size
    campaign.close()
    subprocess.run([sys.executable, "-c", DIE_MID_SAVE, campaign.path], check=False)
    assert campaign.path.stat().st_size > size
    with closing(snapshot(campaign.path)) as copy:
        assert [entry for _, entry in Journal(copy).read(0, 9)] == before
    assert not Path(f"{campaign.path}-journal").exists()
