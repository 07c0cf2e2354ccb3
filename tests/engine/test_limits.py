import pytest

from tests.helpers import PARTY, adding, edit, fields, hit, played
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do

STATE = played(*adding(*PARTY))


@pytest.mark.parametrize(
    ("key", "good", "bad"),
    [
        ("level", 99, 100),
        ("level", 0, -1),
        ("max_hp", 999, 1000),
        ("max_hp", 1, 0),
        ("max_hp", 1, None),
        ("dex", 30, 31),
        ("dex", 1, 0),
        ("name", "x" * 80, "x" * 81),
        ("name", "x", "  "),
        ("hp", 40, 41),
        ("str_lost", 16, 17),
        ("status", "dead", "asleep"),
    ],
)
def test_a_value_past_its_limit_is_refused_by_field(key, good, bad):
    played(edit("Ada", **{key: good}), state=STATE)
    with pytest.raises(Refused) as refusal:
        played(edit("Ada", **{key: bad}), state=STATE)
    assert refusal.value.field == key


def test_a_party_holds_a_hundred():
    full = played(*adding(*({"name": f"Orc {n}", "max_hp": 4} for n in range(100))))
    with pytest.raises(Refused, match="at most 100"):
        played(*adding({"name": "Straggler", "max_hp": 4}), state=full)


def test_namesakes_keep_their_labels_when_reordered():
    twin = do.AddMember("twin", fields({"name": "ada", "max_hp": 4}))
    state = played(twin, do.MoveMember("twin", 0), state=STATE)
    assert [member.label for member in state.members[:2]] == ["ada (2)", "Ada"]


def test_the_greatest_blow_empties_every_score_and_no_more():
    state = played(do.ChangeRules({"grievous": True}), hit("Ada", 9_999), state=STATE)
    assert state.member("Ada").points_lost == 16 + 12 + 13


def test_refused_magic_explains_superficial_loss():
    with pytest.raises(Refused, match=r"superficial. Magic never heals those"):
        played(hit("Ada", 5), do.Magic("Ada", do.Source.HEAL), state=STATE)
