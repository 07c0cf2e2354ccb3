import pytest

from tests.ui.random_play import play


@pytest.mark.parametrize("seed", [1, 2])
def test_careless_play_raises_nothing_and_shows_what_is_saved(qtbot, qapp, seed):
    qapp.setStyle("Fusion")
    assert play(seed, steps=80) > 8, "nothing was played"
