"""The manual's first page, followed word for word. It is both a test and the page's pictures."""

from PySide6.QtWidgets import QApplication

from tests.helpers import seeded

ADA = {"Name": "Ada", "Class": "Fighter", "Level": "3", "Max hp": "30"}
SEED = 3
SCORES = {"STR": "15", "DEX": "11", "CON": "12"}


def play_the_first_page(gm, picture):
    def create(dialog):
        gm.type("The Old Ford")
        gm.click("Create")

    def add(dialog):
        for sheet in (
            ADA | SCORES,
            {"Name": "Bram", "Max hp": "12"},
            {"Name": "Mule", "Max hp": "9"},
        ):
            for field, text in sheet.items():
                gm.fill(field, text)
            if "Class" in sheet:
                picture("first-member", dialog)
            gm.click("Add")
        gm.click("Done")

    def read_recap(dialog):
        gm.wait_for(dialog.previewing)
        picture("first-recap", dialog.pages)
        dialog.reject()

    gm.launch()
    with gm.answering(create, add):
        gm.click("New campaign")
    gm.window.bridge.dice, panels = seeded(SEED), gm.panels
    gm.window.resize(920, 500)
    gm.settle()
    gm.choose("Terrain", "Woods")
    gm.fill("To", "Old Ford")
    picture("first-march", panels.travel)
    gm.click("Resolve day")
    picture("first-day", panels.roster, panels.fight)
    gm.select("Ada")
    gm.type("14 ogre")
    picture("first-hit", panels.roster, panels.fight)
    gm.click("Damage")
    with gm.answering(lambda dialog: gm.click("End fight")):
        gm.click("End fight")
    gm.click("Heal")
    picture("first-heal", QApplication.activePopupWidget())
    gm.click("Cure light wounds")
    gm.select("Bram")
    gm.type("60")
    gm.click("Damage")
    picture("first-mistake", panels.header.undo, panels.header.shrink)
    gm.click("Undo hit on Bram")
    gm.click_item("Share", "Copy the latest recap")
    with gm.answering(read_recap):
        gm.click_item("Share", "Edit or save a recap")
