from tests.helpers import adding, played
from tracker.engine.model.commands import SortKey, SortParty


def test_names_sort_as_people_count():
    names = ["Éowyn", "Eric", "Guard", "Guard 1", "guard 2", "Guard 10"]
    party = adding(*({"name": name, "max_hp": 5} for name in reversed(names)))
    assert [member.name for member in played(*party, SortParty(SortKey.NAME)).members] == names
