from contextlib import suppress

import pytest
from hypothesis import given

from tests import strategies
from tests.helpers import played, seeded
from tracker.engine.commands import Night
from tracker.engine.errors import Refused
from tracker.engine.land import Camp
from tracker.engine.rules.time_to_heal import Lodging, fit_after, party_fit_after
from tracker.engine.state import State
from tracker.engine.step import Step


@pytest.mark.parametrize("lodging", Lodging)
@given(strategies.setup, strategies.commands)
def test_recovery_dates_are_those_that_resting_gives(lodging, setup, commands):
    step = Step(State(), seeded())
    for command in [*setup, *commands, Night(Camp.EXPOSED)]:
        with suppress(Refused):
            step.play(command)
    start, nights = step.state, [step.state]
    while any(member.wounds or member.hp < member.max_hp for member in nights[-1].in_play):
        nights.append(played(lodging.value, state=nights[-1]))
    for member in start.in_play:
        days = [night.member(member.id) for night in nights]
        expected = sum(m.hp < m.max_hp for m in days), sum(bool(m.wounds) for m in days)
        assert fit_after(member, lodging.value, start.rules) == expected
    assert party_fit_after(start, lodging.value).whole == len(nights) - 1
