import json

import pytest

from tracker.engine.errors import Refused
from tracker.engine.progress import finish
from tracker.importers import unattended
from tracker.importers.batch import read_batch

OSE = {
    "details": {"class": "Halfling", "level": "3"},
    "hp": {"value": "7", "max": 13},
    "scores": {"str": {"value": 8}, "dex": {"value": "17"}, "con": {"value": 0}},
}
WREN = {"name": "Wren", "class": "Halfling", "level": 3, "hp": 7, "max_hp": 13, "str": 8, "dex": 17}


def read(tmp_path, data):
    path = tmp_path / "actor.json"
    path.write_text(json.dumps(data), encoding="utf-8-sig")
    [member] = unattended.as_read(finish(read_batch([path])).drafts)
    return {key: value for key, value in member.items() if value is not None}


@pytest.mark.parametrize(
    "actor",
    [
        {"system": OSE, "_stats": {"systemId": "ose"}},
        {"data": OSE, "flags": {"exportSource": {"system": "ose-dev"}}},
        {"system": OSE, "_stats": {"exportSource": None}},
    ],
)
def test_old_school_essentials_actors(tmp_path, actor):
    assert read(tmp_path, {"name": "Wren", "type": "character", **actor}) == WREN


def test_a_monster_has_no_scores(tmp_path):
    boar = {"name": "Boar", "type": "monster", "system": {"hp": {"value": 9, "max": 14}}}
    assert read(tmp_path, boar) == {"name": "Boar", "hp": 9, "max_hp": 14}


def test_shadowdarklings_uses_the_final_scores(tmp_path):
    character = {"name": "Moss", "class": "Priest", "level": 1, "maxHitPoints": 5}
    character |= {"stats": {"STR": 12, "DEX": 9, "CON": 14}, "rolledStats": {"STR": 10}}
    expected = {"name": "Moss", "class": "Priest", "level": 1, "hp": 5, "max_hp": 5}
    assert read(tmp_path, character) == expected | {"str": 12, "dex": 9, "con": 14}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            {"name": "X", "system": {"attributes": {}}, "_stats": {"systemId": "dnd5e"}},
            "dnd5e.*table",
        ),
        (
            {"name": "X", "type": "weapon", "system": {"a": 1}, "_stats": {"systemId": "ose"}},
            "weapon",
        ),
        ({"recipes": []}, "is not a Wayworn summary"),
    ],
)
def test_other_json_is_named_for_what_it_is(tmp_path, data, message):
    with pytest.raises(Refused, match=message):
        read(tmp_path, data)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"name": "Zoë",\n"level": two\n}', "actor.json is not valid JSON"),
        ('{"name": "Wren"', "not valid JSON"),
        ('{"level": NaN}', "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(4),
)
def test_broken_json_is_refused_in_plain_words(saved, text, message):
    with pytest.raises(Refused, match=message):
        finish(read_batch([saved("actor.json", text)]))
