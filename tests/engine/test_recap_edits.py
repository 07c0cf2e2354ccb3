from tracker.engine.history.period import Period
from tracker.engine.history.recap_edits import RecapEdit, RecapEdits


def evening(start, stop):
    return Period(range(start, stop), is_evening=True)


EDITS = RecapEdits().with_wording(evening(8, 12), "theirs", "mine")


def test_an_edit_follows_its_evening_as_that_grows_moves_or_is_split():
    assert EDITS.wording_for(evening(8, 20), "theirs") == ("mine", None)
    for moved in (evening(9, 12), evening(2, 12), evening(10, 12)):
        assert EDITS.wording_for(moved, "other") == ("mine", "theirs")
    assert EDITS.wording_for(evening(12, 16), "theirs") == ("theirs", None)


def test_an_edit_of_some_days_belongs_to_those_days():
    edits = RecapEdits().with_wording(Period(range(8, 12), range(3, 5)), "theirs", "mine")
    assert edits.wording_for(Period(range(8, 30), range(3, 5)), "other").text == "mine"
    for sharing in (Period(range(8, 30), range(3, 6)), evening(10, 13)):
        assert edits.wording_for(sharing, "other") == ("mine", "theirs")


def test_the_same_story_asked_for_by_its_days_is_reworded_too():
    assert EDITS.wording_for(Period(range(8, 12), range(3, 5)), "theirs") == ("mine", None)


def test_choosing_the_journals_words_ends_the_asking():
    edits = EDITS.with_wording(evening(2, 12), "joined", "joined")
    assert edits.wording_for(evening(2, 14), "more") == ("more", None)
    assert edits.spare_wordings(evening(2, 14)) == ["mine"]


def test_an_edit_of_no_known_evening_is_kept_among_the_earlier_wordings():
    edits = RecapEdits((RecapEdit("mine", "theirs"),))
    assert edits.wording_for(evening(0, 5), "other") == ("other", None)
    assert edits.spare_wordings(evening(0, 5)) == ["mine"]


def test_choosing_the_journals_words_does_not_cover_an_evening_that_is_joined_later():
    edits = EDITS.with_wording(evening(2, 8), "first", "first")
    assert edits.wording_for(evening(2, 12), "joined") == ("mine", "theirs")
