"""Describing a wound by a click, and keeping it as a scar."""

from PySide6.QtWidgets import QApplication


def story(gm, name):
    records = gm.campaign.journal.chronicle(gm.member(name).id).wounds.values()
    return [(record.description, record.scar) for record in records]


def test_a_place_and_the_cause_are_one_click(gm):
    gm.type("bran 17 dex: ogre's club\n")
    with gm.answering(lambda dialog: gm.click("left knee")):
        gm.click_link(gm.find("Wounds and scars"))
    assert story(gm, "Brannoc") == [("left knee (ogre's club)", False)]
    gm.type("bran clw\n")
    gm.click("Keep a scar")
    assert story(gm, "Brannoc") == [("left knee (ogre's club)", True)]
    assert not gm.panels.fight.keep_scar.isVisible()


def test_a_place_never_replaces_typed_words(gm):
    def answer(dialog):
        gm.type("a split lip")
        assert not gm.find("ribs").isEnabled()
        gm.press("Return")

    gm.type("bran 17 con\n")
    with gm.answering(answer):
        gm.click_link(gm.find("Wounds and scars"))
    assert story(gm, "Brannoc") == [("a split lip", False)]


def test_each_wound_that_a_rest_heals_is_offered_until_play_goes_on(gm):
    gm.type("bran 17 con: troll\nyso 15 str\nmae 10 dex\n")
    with gm.answering("\n"):
        gm.press("Ctrl+E")
    gm.click("Bed rest")
    gm.fill("Days", "3")
    gm.press("Ctrl+Return")
    for wound, place in (("Brannoc: CON", "ribs"), ("Ysolde: STR", "back")):
        gm.click("Keep a scar")
        menu = QApplication.activePopupWidget()
        menu.hide()
        with gm.answering(lambda dialog, place=place: gm.click(place)):
            gm.menu(wound, start=menu)
    assert story(gm, "Brannoc") + story(gm, "Ysolde") == [
        ("ribs (troll)", True),
        ("back", True),
    ]
    assert gm.panels.fight.keep_scar.isVisible()
    gm.press("Ctrl+D")
    gm.type("pip 1\n")
    assert not gm.panels.fight.keep_scar.isVisible()
