"""mypy sees that each kind in a union has its rule, words and form. This sees it is in one."""

from typing import get_args

import pytest

from tracker.engine.dice import Purpose
from tracker.engine.model import commands, events
from tracker.engine.model.house_rules import BonusTable, Recovery, Rules, TravelDice
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Status
from tracker.text import vocabulary


@pytest.mark.parametrize(
    ("module", "union"), [(commands, commands.Command), (events, events.Event)]
)
def test_every_tagged_kind_is_in_its_union(module, union):
    kinds = (each for each in vars(module).values() if hasattr(each, "__struct_config__"))
    tagged = {each for each in kinds if each.__struct_config__.tag}
    assert {each for each in tagged if each.__module__ == module.__name__} == set(get_args(union))


@pytest.mark.parametrize(
    ("words", "kinds"),
    [
        (vocabulary.STATUSES, Status),
        (vocabulary.PURPOSES, Purpose),
        (vocabulary.FIELDS, Field),
        (vocabulary.REMEDIES, commands.Remedy),
        (vocabulary.SETTINGS, Rules.__struct_fields__),
    ],
)
def test_everything_that_is_named_has_its_words(words, kinds):
    assert set(words) == set(kinds)


def test_each_value_of_a_house_rule_has_its_own_words():
    values = [*Recovery, *TravelDice, *BonusTable, True, False, *range(10)]
    assert len(set(map(vocabulary.setting_text, values))) == len(values)
