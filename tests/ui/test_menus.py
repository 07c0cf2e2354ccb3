"""The menus, and the Settings window."""

import pytest
from PySide6.QtWidgets import QLabel, QMenu

from tests.ui.test_look import on_each_page
from tracker.ui.land_icons import terrain_icon, weather_icon
from tracker.ui.widgets.buttons import Button


def items(menu):
    return [action for action in menu.actions() if action.isVisible() and not action.isSeparator()]


def test_the_menus_are_short(gm):
    assert sum(len(items(menu)) for menu in gm.window.menus.all) <= 50
    assert len(items(gm.window.menus.member)) <= 9


def test_no_two_items_of_a_menu_share_a_letter(gm):
    for menu in gm.window.findChildren(QMenu):
        texts = [action.text().casefold() for action in items(menu) if "&" in action.text()]
        letters = [text[text.index("&") + 1] for text in texts]
        assert len(letters) == len(set(letters)), texts


def test_every_icon_is_in_the_set(gm):
    for menu in gm.window.menus.all:
        menu.aboutToShow.emit()
    assert not gm.menu_item("Party", "Heal").icon().isNull()
    land = gm.campaign.land
    for name in (*map(terrain_icon, land.terrains), *map(weather_icon, land.weathers)):
        assert Button("", icon=name).show_words(False).grab() != Button("").grab()


@pytest.mark.parametrize(
    ("key", "titles", "why"),
    [
        ("Ctrl+Z", ("Edit", "Undo"), "There is nothing to undo."),
        ("Ctrl+Y", ("Edit", "Redo"), "There is nothing to redo."),
        ("Ctrl+E", ("Day", "End fight"), "No fight is open."),
        ("Ctrl+G", ("Day", "Carry on"), "No days are waiting."),
        ("Ctrl+B", ("Day", "Back to"), "The journal does not end with a night."),
        ("Ctrl+Shift+Return", ("Day", "Stop"), "Only a single day's march"),
        ("F2", ("Party", "Edit"), "Pick a member first."),
    ],
)
def test_what_does_not_apply_is_greyed_and_its_key_says_why(gm, key, titles, why):
    gm.click("Bed rest")
    gm.window.bridge.select([])
    gm.press(key)
    assert (gm.menu_item(*titles).isEnabled(), gm.readout.startswith(why)) == (False, True)


@pytest.mark.parametrize("player", ["gm", "traveller"])
def test_saving_settings_that_were_only_looked_at_changes_nothing(request, player):
    gm = request.getfixturevalue(player)
    campaign = gm.campaign
    before = campaign.calendar, campaign.land, campaign.earlier_calendars, campaign.journal.end
    gm.settings("Dice and looks", lambda dialog: list(on_each_page(dialog)))
    after = campaign.calendar, campaign.land, campaign.earlier_calendars, campaign.journal.end
    assert after == before


def test_a_bad_entry_on_any_page_is_shown_there_and_nothing_is_saved(gm):
    def answer(dialog):
        gm.click("Count miles")
        gm.type("0")
        dialog.tabs.setCurrentIndex(0)
        gm.click("Death spiral")
        dialog.tabs.setCurrentIndex(4)
        gm.settle()
        gm.click("Use real dice")
        gm.click("Save")
        assert (dialog.tabs.currentIndex(), "from 1 to 999" in gm.words()) == (1, True)
        assert (gm.campaign.to_undo, gm.window.bridge.preferences.real_dice) == (None, False)
        gm.type("18")

    gm.settings("Journey", answer)
    assert (gm.state.journey.pace, gm.state.rules.death_spiral) == (18, True)
    assert gm.window.bridge.preferences.real_dice


def test_labels_are_level_with_their_fields_and_wear_waits_to_be_asked_for(gm):
    def middle(widget):
        return widget.mapTo(widget.window(), widget.rect().center()).y()

    def look(dialog):
        assert "Mending" not in gm.words()
        gm.click("Show wear, days out and mending")
        labels = {label.text(): label for label in dialog.findChildren(QLabel)}
        for name in ("Name", "Max hp", "Status", "Wear", "Mending"):
            assert abs(middle(labels[name]) - middle(gm.find(name))) <= 1
        gm.press("Escape")

    with gm.answering(look):
        gm.press("F2")
