"""What a member's row shows, and how members are picked."""

import pytest
from PySide6.QtGui import QColor

from tests.helpers import edit
from tracker.drawing.colors import LIGHT
from tracker.ui.roster.cells import Column


def picked(gm):
    return [member.name for member in gm.window.bridge.selected]


def bar_colours(gm, name):
    """Along the middle of the bar, but for its rounded ends."""
    view = gm.panels.roster.view
    cell, columns = view.visualRect(gm._index(name, Column.HP)), view.delegate.columns
    image, left = view.viewport().grab().toImage(), cell.x() + columns.figure + columns.maximum
    return [image.pixelColor(left + x, cell.center().y()).name() for x in range(4, columns.bar - 4)]


@pytest.mark.parametrize(
    ("hp", "fill"), [(23, "hp"), (22, "low_hp"), (12, "low_hp"), (11, "alarm"), (0, "tile")]
)
def test_the_fill_warns_at_a_half_and_a_quarter_and_the_rest_is_empty(gm, hp, fill):
    gm.window.bridge.do(edit(gm.member("Brannoc").id, hp=hp))
    gm.settle()
    colours = bar_colours(gm, "Brannoc")
    assert (colours[0], colours[-1]) == (getattr(LIGHT, fill), LIGHT.tile)


def test_fill_wear_and_empty_track_differ_without_colour(gm):
    gm.window.bridge.do(edit(gm.member("Brannoc").id, hp=15, wear=15))
    gm.settle()
    greys = [QColor(name).lightness() for name in bar_colours(gm, "Brannoc")]
    fill, empty, wear = greys[:12], greys[len(greys) // 2 - 6 :][:12], greys[-12:]
    assert (len(set(fill)), len(set(empty))) == (1, 1)
    assert empty[0] - fill[0] > 80
    assert max(wear) - min(wear) > 30


def test_a_number_adds_or_drops_and_the_headings_tick_takes_all(gm):
    gm.select("Pip", "Odo", "Hild", "Odo")
    assert (picked(gm), gm.find("Pick all").isChecked()) == (["Pip", "Hild"], False)
    gm.click("Pick all")
    assert len(picked(gm)) == 8
    gm.select("Odo")
    assert (picked(gm), gm.find("Pick all").isChecked()) == (["Odo"], False)


def test_the_last_action_stays_on_the_row_until_the_next(gm):
    gm.type("bran 5\nys 3")
    gm.press("Escape")
    gm.select("Pip")
    gm.choose("Terrain", "Hills")
    assert gm.cell("Brannoc", Column.HP) == "40/45 · −5"
    gm.press("Ctrl+Z")
    assert gm.cell("Brannoc", Column.HP) == "45/45 · +5"
    gm.press("Ctrl+D")
    gm.type("pip 1\n")
    assert gm.cell("Brannoc", Column.HP) == "45/45"


def test_a_save_is_forgotten_with_its_member_and_after_its_hit(gm):
    gm.select("Brannoc", "Ysolde")
    for name in ("Brannoc", "Ysolde"):
        gm.click_row(name, Column.NOTES)
    gm.select("Brannoc", "Ysolde")
    gm.type("10\nbran 10\n")
    assert [member.hp for member in gm.state.members[:2]] == [30, 17]


def test_picking_another_member_keeps_what_is_typed(gm):
    gm.type("1")
    gm.select("Ysolde")
    gm.type("2 ogre\n")
    assert gm.member("Ysolde").hp == 15


def test_todays_dice_are_a_column_only_with_real_dice(gm):
    assert gm.panels.roster.view.isColumnHidden(Column.DICE)
    gm.press("Ctrl+Shift+D")
    gm.choose("Weather", "Rain")
    assert not gm.panels.roster.view.isColumnHidden(Column.DICE)
    assert gm.cell("Pip", Column.DICE) == "1d6 halved, hurt on 1–2"


def test_a_risk_under_one_in_a_hundred_is_not_shown(gm):
    gm.window.bridge.do(edit(gm.member("Hild").id, hp=1), edit(gm.member("Odo").id, hp=2))
    assert gm.cell("Odo", Column.NOTES) == ""
    assert gm.cell("Hild", Column.NOTES).startswith("March risk")


def test_a_changed_row_is_announced_and_no_other(gm):
    announced = set()
    gm.panels.roster.model.dataChanged.connect(
        lambda first, last: announced.update(
            (line, first.column()) for line in range(first.row(), last.row() + 1)
        )
    )
    gm.window.bridge.do(edit(gm.member("Maelis").id, name="Mae"))
    assert {line for line, column in announced if column == Column.NAME} == {2}


def test_only_the_living_are_said_to_have_no_score_left(gm):
    pip = gm.member("Pip").id
    gm.window.bridge.do(edit(pip, con_lost=10))
    assert "No CON left" in gm.cell("Pip", Column.NOTES)
    gm.window.bridge.do(edit(pip, status="dead"))
    view = gm.panels.roster.view
    gm.click_at(view.viewport(), view.visualRect(view.model().index(7, Column.NAME)).center())
    assert "No CON left" not in gm.cell("Pip", Column.NOTES)
