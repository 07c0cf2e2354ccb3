"""Remakes every picture in the manual and the README: python -m tests.ui.screenshots"""

import os
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from PySide6.QtCore import QMargins, QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.helpers import SWAMP, seeded
from tests.ui.first_page import play_the_first_page
from tests.ui.gm import GM
from tracker.drawing.colors import LIGHT
from tracker.engine.model.land import Category, TerrainOrWeather, Way
from tracker.engine.travel.routes import Leg, Route, Unit
from tracker.ui.planner.window import Planner

IMAGES = Path(__file__).parents[2] / "docs" / "images"
MARGIN = QMargins(6, 6, 6, 4)
HILLS = TerrainOrWeather("Hills", Category.BAD)
ROUTES = (
    Route("Through the swamp", (Leg(8, SWAMP, unit=Unit.HEXES),)),
    Route("By the road", (Leg(28, HILLS, Way.ROAD, unit=Unit.HEXES),)),
)


def play_on(gm):
    gm.window.bridge.dice = seeded(3)
    gm.choose("Terrain", "Swamp")
    gm.choose("Weather", "Rain")
    for _ in range(2):
        gm.click("Resolve day")
    gm.select("Brannoc")


def save(name, *widgets):
    """The part of their window that holds these widgets, in 256 colours to keep it small."""
    QTest.qWait(500)  # for the odds, which are worked out between paints
    window, area = widgets[0].window(), QRect()
    for widget in widgets:
        area |= QRect(widget.mapTo(window, QPoint()), widget.size())
    area = area.marginsAdded(MARGIN) & window.rect()
    path = IMAGES / f"{name}.png"
    assert window.grab(area).save(str(path))
    with Image.open(path) as picture:
        framed = ImageOps.expand(picture.convert("RGB"), 1, LIGHT.edge)
    framed.quantize(kmeans=3, dither=Image.Dither.NONE).save(path, optimize=True)


def take_pictures(gm):
    gm.window.resize(1280, 700)
    play_on(gm)
    gm.campaign.set_routes(ROUTES)
    gm.type("2d10+6 wyvern")
    save("window", gm.window)
    gm.press("Escape")
    gm.menu("File", "Share", "Players")
    gm.type("11 wyvern\npip is poisoned 3 days\n")
    save("players", gm.switcher.side_windows.players)
    gm.switcher.side_windows.close()
    gm.press("Ctrl+Z", "Ctrl+Z")

    def recap(dialog):
        save("recap", dialog)
        dialog.reject()

    with gm.answering(recap):
        gm.menu("File", "Share", "Edit or save")
    gm.click("Plan a route")
    planner = gm.window.findChild(Planner)
    planner.resize(960, 660)
    save("planner", planner)
    planner.close()
    gm.menu("View", "Theme", "Dark")
    gm.menu("View", "Compact")
    gm.select("Ysolde", "Corwin")
    gm.type("12 fireball")
    save("compact", gm.window)


if __name__ == "__main__":
    app = QApplication(["screenshots", "-style", "fusion"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["WAYWORN_HOME"] = home
        player = GM()
        play_the_first_page(player, save)
        take_pictures(player.launch(sample=True))
        player.leave()
