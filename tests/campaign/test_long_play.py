import pytest

from tests.campaign.long_play import FOLDER, SEEDS, expedition


@pytest.mark.parametrize("seed", SEEDS)
def test_an_expedition_goes_as_it_was_recorded(seed):
    recorded = (FOLDER / f"{seed}.txt").read_text(encoding="utf-8").splitlines()
    for line, (now, then) in enumerate(
        zip(expedition(seed).splitlines(), recorded, strict=True), 1
    ):
        assert now == then, f"line {line} is the first to differ"
