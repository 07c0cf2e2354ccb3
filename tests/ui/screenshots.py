"""Remakes the README's pictures by playing a week: python -m tests.ui.screenshots"""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.helpers import FAIR, SWAMP, seeded
from tests.ui.gm import GM
from tracker.engine.model.land import Category, TerrainOrWeather, Way
from tracker.engine.travel.routes import Leg, Route, Unit
from tracker.ui.planner.window import Planner

IMAGES = Path(__file__).parents[2] / "docs" / "images"
HILLS = TerrainOrWeather("Hills", Category.BAD)
ROUTES = (
    Route("Through the swamp", (Leg(8, SWAMP, unit=Unit.HEXES),)),
    Route("By the road", (Leg(28, HILLS, Way.ROAD, unit=Unit.HEXES),)),
    Route(
        "Rest, then the swamp",
        (Leg(3, None, weather=FAIR), Leg(8, SWAMP, guide=True, unit=Unit.HEXES)),
    ),
)


def fight(gm, *lines):
    gm.press("Ctrl+D")
    gm.type("".join(f"{line}\n" for line in lines))
    with gm.answering("\n"):
        gm.press("Ctrl+E")


def play_a_week(gm):
    gm.window.bridge.dice = seeded(3)
    gm.choose("Terrain", "Woods")
    gm.choose("Weather", "Fair")
    gm.press("Ctrl+Return")
    fight(gm, "bran 17 dex goblin's knife", "bran clw")
    for _ in range(4):
        gm.press("Ctrl+Return")
    gm.choose("Terrain", "Mountains")
    gm.choose("Path", "Trail")
    gm.choose("Weather", "Blizzard")
    gm.fill("Where", "Raven Pass")
    fight(gm, "bran 18 str ogre's club", "mae 5 crit con sling stone")
    gm.press("Ctrl+Return")


def save(widget, name):
    QTest.qWait(500)  # for the odds, which are worked out between paints
    assert widget.grab().save(str(IMAGES / name))


def take_pictures(gm):
    play_a_week(gm)
    gm.campaign.set_routes(ROUTES)
    gm.press("Ctrl+D")
    gm.type("bran 2d10+6 wyvern")
    save(gm.window, "window.png")
    gm.press("Escape")

    def recap(dialog):
        save(dialog, "recap.png")
        dialog.reject()

    with gm.answering(recap):
        gm.menu("File", "Share", "Edit or save")
    gm.click("Plan a route")
    planner = gm.window.findChild(Planner)
    planner.resize(1400, 800)
    save(planner, "planner.png")
    planner.close()
    gm.menu("View", "Theme", "Dark")
    gm.menu("View", "Compact")
    gm.type("ys cor* 12 fireball")
    save(gm.window, "compact.png")


if __name__ == "__main__":
    app = QApplication(["screenshots", "-style", "fusion"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["WAYWORN_HOME"] = home
        player = GM().launch(sample=True)
        take_pictures(player)
        player.leave()
