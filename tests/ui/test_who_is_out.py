import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.helpers import always, edit
from tracker.ui.roster.cells import Column

LEFT = Qt.MouseButton.LeftButton


def roster(gm):
    model = gm.panels.roster.model
    cells = (model.index(line, Column.NAME).data() for line in range(model.rowCount()))
    return [" ".join(cell.split()[: 2 if cell[0].isdigit() else 4]) for cell in cells]


def spot(gm, line, x=45):
    return QPoint(x, gm.panels.roster.view.rowViewportPosition(line) + 8)


def click_line(gm, line):
    QTest.mouseClick(gm.panels.roster.view.viewport(), LEFT, pos=spot(gm, line))
    gm.settle()


@pytest.fixture
def three_out(gm):
    def pick(dialog):
        gm.click("Untick all")
        for name in ("Ysolde", "Pip", "Hild"):
            gm.click(name)
        gm.click("Save")

    with gm.answering(pick):
        gm.press("Ctrl+Shift+O")
    return gm


def test_who_sets_out_is_one_step_and_the_rest_fold(three_out):
    gm = three_out
    assert roster(gm) == ["1 Ysolde", "2 Pip", "3 Hild", "Folded: In town ·"]
    assert gm.readout.endswith("and 2 more are now in town.")
    assert gm.window.bridge.selected == []
    click_line(gm, 3)
    assert len(roster(gm)) == 9
    gm.press("Ctrl+Z")
    assert (len(roster(gm)), gm.campaign.to_undo) == (8, None)


def test_a_fold_opens_from_the_keyboard(three_out):
    three_out.select("Hild")
    three_out.press("Down", "Space")
    assert len(roster(three_out)) == 9


def test_numbers_and_folds_hold_still_in_a_fight_even_over_a_restart(three_out):
    gm = three_out
    gm.type("#1 2\n")
    ids = {member.label: member.id for member in gm.state.members}
    gm.window.bridge.do(
        edit(ids["Ysolde"], status="dead"), edit(ids["Brannoc"], status="travelling")
    )
    gm.launch()
    assert roster(gm)[:4] == ["1 Ysolde", "2 Pip", "3 Hild", "4 Brannoc"]
    assert not gm.window.menu_actions.sorts.isEnabled()
    gm.type("#2 1\n")
    assert gm.member("Pip").hp == 6
    with gm.answering("\n"):
        gm.press("Ctrl+E")
    assert roster(gm) == ["1 Brannoc", "2 Pip", "3 Hild", "Folded: In town ·", "Folded: Dead · 1"]


def test_one_who_is_named_shows_under_a_closed_fold(three_out):
    three_out.type("corwin 3 nowound\n")
    assert three_out.cell("Corwin", Column.HP) == "15/18 · −3"
    assert len(roster(three_out)) == 5


def test_dragging_and_the_keys_move_a_member_past_those_folded_away(three_out):
    gm, viewport = three_out, three_out.panels.roster.view.viewport()

    def sweep(x, line):
        QTest.mousePress(viewport, LEFT, pos=spot(gm, 0, x))
        QTest.mouseMove(viewport, spot(gm, line, x))
        QTest.mouseRelease(viewport, LEFT, pos=spot(gm, line, x))

    sweep(45, 2)
    assert (roster(gm)[0], len(gm.window.bridge.selected)) == ("1 Ysolde", 3)
    gm.select("Ysolde")
    sweep(gm.panels.roster.view.columnWidth(Column.NAME) - 5, 3)  # by the grip
    assert roster(gm)[:3] == ["1 Pip", "2 Hild", "3 Ysolde"]
    gm.press("F5", "Alt+Up", "Alt+Up", "Alt+Up")
    assert roster(gm)[:3] == ["1 Ysolde", "2 Pip", "3 Hild"]
    gm.menu("Party", "Order", "Sort by name")
    assert roster(gm)[:3] == ["1 Hild", "2 Pip", "3 Ysolde"]


def test_two_turn_back_get_their_meanwhile_and_return(gm):
    gm.window.bridge.dice = always(1)
    gm.select("Hild", "Odo")
    with gm.answering("gone for help\n"):
        gm.menu("Party", "Status", "Away")
    assert gm.member("Odo").away_reason == "gone for help"

    def march(dialog):
        gm.fill("Days", "9")
        gm.click("Play their days")

    with gm.answering(march):
        gm.menu("Party", "Meanwhile")
    assert gm.readout == "Meanwhile stopped after 4 of 9 days. Laid out: Odo."
    assert (gm.state.day, gm.member("Hild").hp, gm.member("Pip").hp) == (1, 2, 7)
    with gm.answering(lambda dialog: (gm.click("Odo"), gm.click("Save"))):
        gm.press("Ctrl+Shift+O")
    assert (gm.member("Odo").status, gm.member("Odo").away_reason) == ("travelling", "")


def test_raising_the_dead_asks_for_hit_points_and_a_lost_level_is_chronicled(gm):
    gm.window.bridge.do(edit(gm.member("Pip").id, hp=-4, status="dead"))
    click_line(gm, 7)
    gm.select("Pip")

    def answer(dialog):
        gm.type("8\n")
        assert "from 1 to 7" in gm.words()
        gm.type("3\n")

    with gm.answering(answer):
        gm.menu("Party", "Status", "Travelling")
    assert (gm.member("Pip").alive, gm.member("Pip").hp) == (True, 3)
    assert gm.readout == "Pip lives again, at 3 hp."
    gm.window.bridge.do(edit(gm.member("Pip").id, level=1))

    def read(dialog):
        assert "Dropped to level 1" in dialog.story.rows.index(0).data()
        gm.press("Escape")

    with gm.answering(read):
        gm.press("Ctrl+Shift+H")
