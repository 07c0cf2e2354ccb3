"""mypy sees that each kind in a union has its rule, words and form. This sees it is in one."""

from typing import get_args

import pytest

from tracker.engine import commands, events


@pytest.mark.parametrize(
    ("module", "union"), [(commands, commands.Command), (events, events.Event)]
)
def test_every_tagged_kind_is_in_its_union(module, union):
    kinds = (each for each in vars(module).values() if hasattr(each, "__struct_config__"))
    tagged = {each for each in kinds if each.__struct_config__.tag}
    assert {each for each in tagged if each.__module__ == module.__name__} == set(get_args(union))
