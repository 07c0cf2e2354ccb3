"""Nothing is cut off, squeezed or on top of something else, at any width and in any font."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QTabBar, QWidget

from tests.campaign.test_journey import Sixes
from tests.helpers import adding, edit
from tests.ui.fonts import FONTS, use_font
from tests.ui.test_look import CONTROLS
from tracker.engine.dice import Purpose
from tracker.engine.model.commands import ChangeJourney
from tracker.ui.roster.cells import STAT_COLUMNS, Column
from tracker.ui.widgets.measures import icon_size
from tracker.ui.wounds.score_tile import ScoreTile

WIDTHS = (*range(600, 760, 7), *range(760, 1100, 17), 1280, 1366)


def faults(gm):
    window = gm.window
    kinds = CONTROLS | QLabel | QTabBar | ScoreTile
    shown = [w for w in gm.panels.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]
    places = {w: QRect(w.mapTo(window, QPoint()), w.size()) for w in shown}
    name = lambda w: w.accessibleName() or (w.text() if isinstance(w, QLabel) else w)  # noqa: E731
    found = [f"{name(w)} is cut off" for w in shown if w.visibleRegion().boundingRect() != w.rect()]
    found += [f"{name(w)} is squeezed" for w in shown if is_squeezed(w)]
    found += [
        f"{name(one)} is on {name(other)}"
        for one, other in combinations(shown, 2)
        if places[one].intersects(places[other])
    ]
    above, below = (each.geometry() for each in (gm.panels.roster, gm.panels.fight))
    found += ["the line is on the roster"] if above.intersects(below) else []
    return found + list(roster_faults(gm.panels.roster))


def is_squeezed(widget):
    width = widget.fontMetrics().horizontalAdvance
    if isinstance(widget, QLabel):
        if widget.wordWrap():
            return widget.height() < widget.heightForWidth(widget.width())
        return widget.width() < width(widget.text())
    if isinstance(widget, QComboBox):
        return widget.width() < width(widget.currentText()) + icon_size(widget) + 10
    if isinstance(widget, QLineEdit):
        room = widget.width() - widget.textMargins().left() - 12
        return room < width(widget.placeholderText() or "000")
    least = widget.minimumSizeHint()
    return widget.width() < least.width() or widget.height() < min(least.height(), 30)


def roster_faults(roster):
    view, pens, fitted = roster.view, roster.view.delegate.pens, roster.view.delegate.fitted
    if sum(fitted.widths.values()) > view.viewport().width() or view.verticalScrollBar().maximum():
        yield "the roster does not fit"
    for row in roster.model.member_rows.values():
        name = pens.number_width + pens.spans_width(row.cells[Column.NAME][:1])
        needs = {Column.NAME: name, **{c: pens.spans_width(row.cells[c]) for c in STAT_COLUMNS}}
        needs[Column.NOTES] = max(map(pens.pill_width, fitted.notes_of(row)), default=0)
        for column, width in fitted.widths.items():
            if needs.get(column, 0) > width:
                yield f"{row.member.name}'s {column.name} is squeezed"


@pytest.fixture(params=FONTS)
def gm(request, newcomer, monkeypatch):
    use_font(monkeypatch, request.param)
    return newcomer.launch(sample=True)


def in_a_fight(gm):
    gm.choose("Terrain", "Dense forest")
    gm.choose("Weather", "Hot and humid")
    gm.press("Ctrl+D")
    gm.type("ys 14 dex\nbran mae 18")


def asked_for_a_stat(gm):
    gm.type("ys 3 crit\n")


def in_bed(gm):
    gm.click("Bed rest")
    gm.fill("Days", "10")


def lost_on_the_way(gm):
    gm.window.bridge.do(ChangeJourney({"lost": True}))
    gm.window.bridge.dice = Sixes(Purpose.LOST, 10)
    gm.fill("To", "the Black Tower of the Seven Winds")
    gm.fill("Days", "12")
    gm.click("March 12 days")


def afflicted(gm):
    gm.window.bridge.do(edit(gm.member("Pip").id, ac="5 [14]", player="Alexandra"))
    gm.type("pip has mummy rot 12 weeks no healing\n")


@pytest.mark.parametrize(
    "scene", [in_a_fight, asked_for_a_stat, in_bed, lost_on_the_way, afflicted]
)
def test_every_width_and_compact(gm, scene):
    scene(gm)
    found = {}
    for width in WIDTHS:
        gm.window.resize(width, 700)
        gm.settle()
        found[width] = faults(gm)
        assert (gm.window.width(), gm.panels.travel.resolve_button.isVisible()) == (width, True)
    gm.press("Ctrl+Shift+K")
    found["compact"] = faults(gm)
    assert (gm.window.width(), gm.window.height()) == (380, 560)
    assert {size: each for size, each in found.items() if each} == {}


def test_a_long_sentence_takes_its_room_from_below_and_never_from_the_roster(gm):
    gm.type("all 16 fireball\n")
    before = gm.panels.roster.geometry()
    gm.press("Ctrl+Shift+K")
    assert gm.panels.fight.readout.height() > gm.panels.fight.readout.least_height
    assert before.height() > gm.panels.roster.height() == gm.panels.fight.y() - before.y()


@pytest.mark.parametrize("size", [(600, 420), (683, 480), (906, 480), (1280, 500)])
def test_in_a_low_window_the_line_and_resolve_day_are_in_view(gm, size):
    gm.window.resize(*size)
    gm.settle()
    for name in ("Hit line", "Damage", "Heal", "Critical", "Resolve day"):
        assert gm.find(name).visibleRegion().boundingRect() == gm.find(name).rect()


def test_rows_shrink_before_the_roster_scrolls(gm):
    view, heights = gm.panels.roster.view, []
    for more in (0, 6, 6, 10):
        gm.window.bridge.do(
            *adding(*({"name": f"Spear {len(heights)}.{n}", "max_hp": 5} for n in range(more)))
        )
        gm.settle()
        heights.append((view.rowHeight(0), view.verticalScrollBar().maximum() > 0))
    (eight, _), (fourteen, _), (twenty, _), (thirty, _) = heights
    assert eight > fourteen > twenty >= thirty
    assert [scrolls for _, scrolls in heights] == [False, False, False, True]


@pytest.mark.parametrize("tab", [1, 2])
def test_compact_has_all_its_tabs_whichever_was_open_before(gm, tab):
    gm.window.resize(740, 700)
    gm.settle()
    bar = gm.find("Panels")
    bar.setCurrentIndex(tab)
    gm.press("Ctrl+Shift+K")
    assert all(bar.rect().contains(bar.tabRect(n)) and bar.tabRect(n).width() for n in range(3))
