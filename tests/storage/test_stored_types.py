from tests.storage.stored_types import pinned, stored_types


def test_no_stored_name_or_default_has_changed():
    now = stored_types()
    assert {name: now.get(name) for name in pinned()} == pinned()


def test_what_is_new_has_been_pinned():
    assert stored_types().keys() - pinned().keys() == set(), "run tests.storage.stored_types"
