import shutil
from contextlib import closing

import pytest

from tests.storage.format_1 import CORRECTED, FIXTURE, contents, record_of
from tracker.campaign import Campaign


@pytest.mark.parametrize("fixture", [FIXTURE, CORRECTED], ids=lambda path: path.stem)
def test_it_opens_whole(fixture, tmp_path):
    with closing(Campaign(shutil.copyfile(fixture, tmp_path / "old.wayworn"))) as old:
        assert contents(old) == record_of(fixture)
