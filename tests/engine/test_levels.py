import pytest

from tests.helpers import PARTY, adding, always, edit, hit, played
from tracker.engine.errors import Refused
from tracker.engine.model.commands import ChangeLevel, Throw
from tracker.engine.model.events import LevelGained
from tracker.engine.play import play

STATE = played(*adding(*PARTY), edit("Ada", level=4), hit("Ada", 7))


@pytest.mark.parametrize(("gained", "rise"), [(5, 5), (Throw(1, 8, 2), 3), (Throw(1, 4, -3), 1)])
def test_a_level_raises_the_maximum_and_keeps_the_loss(gained, rise):
    before = STATE.member("Ada")
    after = play(STATE, ChangeLevel("Ada", gained), always(1)).state.member("Ada")
    assert (after.level, after.max_hp, after.hp) == (5, before.max_hp + rise, before.hp + rise)


def test_a_first_level_is_a_milestone_too():
    state = played(edit("Mule", level=None), state=STATE)
    assert play(state, ChangeLevel("Mule", 2), always(1)).events.count(LevelGained("Mule", 1)) == 1


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (ChangeLevel("Ada", 5, 0), "already level 4"),
        (ChangeLevel("Ada", 6, 5, is_loss=True), "only level 4"),
        (ChangeLevel("Ada", 0), "from 1 to 999"),
        (ChangeLevel("Ada", 990), "Maximum hit points"),
    ],
)
def test_what_is_no_level_is_refused(command, why):
    with pytest.raises(Refused, match=why):
        play(STATE, command, always(1))


def test_the_last_level_can_be_lost():
    drained = play(STATE, ChangeLevel("Ada", 6, 4, is_loss=True), always(1))
    assert drained.state.member("Ada").level == 0
