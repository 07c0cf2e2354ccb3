from contextlib import suppress
from itertools import filterfalse

import pytest
from hypothesis import given
from msgspec.structs import replace

from tests import strategies
from tests.helpers import PARTY, PLAINS, SWAMP, adding, always, hit, played, seeded
from tracker.engine.errors import Refused
from tracker.engine.model.calendar import GREGORIAN, Date
from tracker.engine.model.commands import March, Night
from tracker.engine.model.land import Camp
from tracker.engine.model.state import State
from tracker.engine.rules.time_to_heal import (
    Lodging,
    fit_after,
    fit_on,
    never_heals,
    party_fit_after,
)
from tracker.engine.step import Step
from tracker.text.previews.outlooks import fit_sentence


def is_healing(member):
    return (member.wounds or member.hp < member.max_hp) and not never_heals(member)


@pytest.mark.parametrize("lodging", Lodging)
@given(strategies.setup, strategies.commands)
def test_recovery_dates_are_those_that_resting_gives(lodging, setup, commands):
    step = Step(State(), seeded())
    for command in [*setup, *commands, Night(Camp.EXPOSED)]:
        with suppress(Refused):
            step.play(command)
    start, nights = step.state, [step.state]
    while any(map(is_healing, nights[-1].in_play)):
        nights.append(played(lodging.value, state=nights[-1]))
    for member in filterfalse(never_heals, start.in_play):
        days = [night.member(member.id) for night in nights]
        expected = sum(m.hp < m.max_hp for m in days), sum(bool(m.wounds) for m in days)
        assert fit_after(member, lodging.value, start.rules)[:2] == expected
    assert max(party_fit_after(start, lodging.value)[:2]) == len(nights) - 1


@pytest.mark.parametrize("lodging", Lodging)
@given(strategies.setup, strategies.commands)
def test_after_todays_march_the_morning_is_still_the_true_one(lodging, setup, commands):
    step = Step(State(), seeded())
    for command in [*setup, *commands, March(SWAMP)]:
        with suppress(Refused):
            step.play(command)
    start = step.state
    mornings = [start, played(replace(lodging.value, rest=False), state=start)]
    while any(map(is_healing, mornings[-1].in_play)):
        mornings.append(played(lodging.value, state=mornings[-1]))
    for member in filterfalse(never_heals, start.in_play):
        days = [morning.member(member.id) for morning in mornings]
        nights = sum(m.hp < m.max_hp for m in days), sum(bool(m.wounds) for m in days)
        assert fit_on(start, member, lodging.value)[:2] == tuple(start.day + n for n in nights)


def test_a_small_hit_after_the_march_is_gone_by_morning():
    calendar = GREGORIAN.with_date(1, Date(1200, 4, 18))
    state = played(*adding(*PARTY), March(PLAINS), hit("Ada", 2), dice=always(6))
    assert (
        fit_sentence(state.member("Ada"), state, calendar) == "Fit after 1 day of rest (19 April)"
    )
