import pytest
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QApplication

from tests.helpers import ODD_NAME, SWAMP, always, edit, entries, hit
from tests.storage.released import FIXTURE
from tests.ui.gm import rows_of
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp
from tracker.ui.journal.model import PAGE
from tracker.ui.journal.rows import Kind


def reviewing(gm, qtbot, look):
    def answer(dialog):
        qtbot.waitUntil(dialog.ok.isEnabled)
        look(dialog)
        gm.click("Accept")

    return gm.answering(answer)


def test_17_for_7_noticed_three_actions_later(gm, qtbot):
    gm.window.bridge.dice = always(2)
    gm.type("bran 17\npip 2\n")
    gm.select("Brannoc")
    gm.heal("Cure light wounds")
    with gm.answering("\n"):
        gm.press("Ctrl+E")
    before, gm.window.bridge.dice = gm.journal, always(6)

    def look(review):
        assert rows_of(review.table) == [["Brannoc", "Current hp", "30", "40"]]
        assert "Cure light wounds" in review.dropped.text()

    def correct(dialog):
        with reviewing(gm, qtbot, look):
            gm.type("7\n")

    with gm.answering(correct):
        gm.press("F8", "Home", *["Down"] * 5, "Return")
    assert gm.member("Brannoc").hp == 40
    gm.press("Ctrl+Z")
    assert gm.journal[:4] == before[:4]


def test_an_entry_can_be_removed(gm, qtbot):
    gm.type("bran 5\n")

    def remove(dialog):
        with reviewing(gm, qtbot, lambda review: None):
            gm.click("Remove entry…")

    with gm.answering(remove):
        gm.press("Ctrl+R")
    assert (gm.member("Brannoc").hp, len(gm.journal)) == (45, 8)


def test_a_mistyped_die_can_be_corrected(gm, qtbot):
    gm.press("Ctrl+Shift+D")
    with gm.answering("66\n"):
        gm.choose("Weather", "Roll it now")

    def retype(dialog):
        with reviewing(gm, qtbot, lambda review: None):
            gm.fill("The party's dice, weather", "11\n")

    with gm.answering(retype):
        gm.press("Ctrl+R")
    assert gm.state.weather.category == "worst"


def test_a_long_correction_shows_progress_and_can_be_cancelled(gm, qtbot):
    brannoc = gm.member("Brannoc").id
    gm.window.bridge.do(*(hit(brannoc, 1) for _ in range(3_000)))
    before = gm.state

    def cancel(review):
        assert gm.find("Progress").value() < 100
        assert not review.ok.isEnabled()
        gm.click("Cancel")

    def correct(dialog):
        with gm.answering(cancel):
            gm.fill("Max hp", "50\n")
        gm.press("Escape")

    gm.search("Brannoc joins")
    qtbot.waitUntil(lambda: len(gm.journal) == 1)
    with gm.answering(correct):
        gm.press("Ctrl+R")
    assert gm.state == before


def test_each_kind_of_entry_opens_for_correction_and_reads_back_unchanged(newcomer, tmp_path):
    (path := tmp_path / "old.wayworn").write_bytes(FIXTURE.read_bytes())
    gm = newcomer.launch(path)
    gm.type("ada 2d6+1 wear\nada +d4\nrations 9\n")
    ada, rest = gm.member("Ada").id, do.Night(Camp.SECURE, rest=True)
    gm.window.bridge.do(
        *(do.ChangeJourney({"pace": 12}), do.SortParty(do.SortKey.MAX_HP)),
        *(do.SortParty(do.SortKey.NAME), do.AddReminder("r", 99, "rent"), do.DropReminder("r")),
        do.AddTurnReminder("t", 6, "torch"),
        *(edit(ada, status="away"), do.Meanwhile((ada,), None, rest), do.BeginEvening()),
        *(do.ChangeLevel(ada, do.Throw(1, 8), 2), do.Arrive("the Caves")),
        *(do.March(SWAMP, where="Ford", arrives=False), do.GiveUpDestination()),
        *(do.GiveCondition((ada,), "ill", do.Throw(1, 4)), do.EndCondition((ada,), "ill")),
    )
    model, view = gm.panels.journal.model, gm.panels.journal.view
    while model.canFetchMore(QModelIndex()):
        model.fetchMore(QModelIndex())
    assert {type(entry.command) for entry in entries(gm.campaign)} == set(do.Command.__args__)

    def change_nothing(dialog):
        gm.click("See what changes…")
        assert "Nothing has been changed" in gm.words()
        gm.press("Escape")

    for row in (n for n, each in enumerate(model.rows) if each.kind is Kind.ENTRY):
        view.setCurrentIndex(model.index(row))
        with gm.answering(change_nothing):
            gm.press("Ctrl+R")


def test_filter_search_note_and_copy(gm, qtbot):
    gm.window.bridge.do(edit(gm.member("Pip").id, name=ODD_NAME))
    gm.type("#5 2\nbran 3\n")
    with gm.answering("100% of the <i>ale</i> is gone\n"):
        gm.press("Ctrl+J")
    gm.press("F8", "Ctrl+C")
    assert (
        QApplication.clipboard().text() == "Secret · Day 1 · Note: 100% of the <i>ale</i> is gone"
    )
    assert "It is secret" in gm.readout
    gm.click("Search and filter")
    gm.choose("Show entries about", "Brannoc")
    assert [text.split(" · ")[0] for text in gm.journal] == [
        "Hit for 3",
        "Brannoc joins: Fighter 7, 45/45 hp",
    ]
    gm.choose("Show entries about", "Everyone")
    for text, count in (("ÞÓRR", 2), ("%", 1), ("_", 0)):
        gm.search(text)
        qtbot.waitUntil(lambda count=count: len(gm.journal) == count)
    gm.click("Search and filter")
    assert (len(gm.journal) > 3, gm.panels.journal.search.isVisible()) == (True, False)


def test_a_journal_behind_its_tab_reads_one_page_and_fills_its_room_when_shown(gm, qtbot):
    gm.window.bridge.do(*(do.AddNote(f"n{n}") for n in range(80)))
    gm.window.resize(700, 700)
    path = gm.campaign.path
    gm.quit()
    journal = gm.launch(path).panels.journal
    gm.settle()
    assert (journal.isVisible(), journal.model.rowCount()) == (False, PAGE)
    gm.window.resize(1400, 1000)
    view = journal.view
    qtbot.waitUntil(lambda: view.indexAt(view.viewport().rect().bottomLeft()).row() >= PAGE)


@pytest.mark.parametrize("undone", [False, True])
def test_paging_gives_every_entry_once_and_in_order(gm, qtmodeltester, undone):
    model = gm.panels.journal.model
    for batch in (range(45), range(45, 50), range(50, 80)):
        gm.window.bridge.do(*(do.AddNote(f"n{n}") for n in batch))
        assert model.rowCount() == PAGE
    if undone:
        gm.press("Ctrl+Z")
    qtmodeltester.check(model)
    while model.canFetchMore(QModelIndex()):
        model.fetchMore(QModelIndex())
    assert gm.journal[:-8] == [f"Note: n{n}" for n in reversed(range(50 if undone else 80))]
