"""Remakes the README's pictures by playing on from the sample: python -m tests.ui.screenshots"""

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


def play_on(gm):
    gm.window.bridge.dice = seeded(3)
    gm.choose("Terrain", "Swamp")
    gm.choose("Weather", "Rain")
    for _ in range(2):
        gm.click("Resolve day")
    gm.select("Brannoc")


def save(widget, name):
    QTest.qWait(500)  # for the odds, which are worked out between paints
    assert widget.grab().save(str(IMAGES / name))


def take_pictures(gm):
    play_on(gm)
    gm.campaign.set_routes(ROUTES)
    gm.type("2d10+6 wyvern")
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
    gm.select("Ysolde", "Corwin")
    gm.type("12 fireball")
    save(gm.window, "compact.png")


if __name__ == "__main__":
    app = QApplication(["screenshots", "-style", "fusion"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["WAYWORN_HOME"] = home
        player = GM().launch(sample=True)
        take_pictures(player)
        player.leave()
