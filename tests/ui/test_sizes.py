"""Nothing is cut off, squeezed or on top of something else, at any width and in any font."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QTabBar, QWidget

from tests.campaign.test_journey import Sixes
from tests.helpers import adding, edit
from tests.ui.fonts import FONTS, use_font
from tests.ui.test_look import CONTROLS, DIALOGS, controls, on_each_page
from tracker.engine.dice import Purpose
from tracker.engine.model.commands import ChangeJourney
from tracker.ui.roster.cells import STAT_COLUMNS, Column
from tracker.ui.widgets.measures import icon_size
from tracker.ui.wounds.score_tile import ScoreTile

WIDTHS = (*range(600, 760, 7), *range(760, 1100, 17), 1280, 1366)


def faults(gm, may_scroll=False):
    window = gm.window
    kinds = CONTROLS | QLabel | QTabBar | ScoreTile
    shown = [w for w in gm.panels.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]
    places = {w: QRect(w.mapTo(window, QPoint()), w.size()) for w in shown}
    name = lambda w: w.accessibleName() or (w.text() if isinstance(w, QLabel) else w)  # noqa: E731
    found = [f"{name(w)} is cut off" for w in shown if is_cut_off(w, may_scroll)]
    found += [f"{name(w)} is squeezed" for w in shown if is_squeezed(w)]
    found += [
        f"{name(one)} is on {name(other)}"
        for one, other in combinations((w for w in shown if not is_cut_off(w, False)), 2)
        if places[one].intersects(places[other])
    ]
    above, below = (each.geometry() for each in (gm.panels.roster, gm.panels.fight))
    found += ["the line is on the roster"] if above.intersects(below) else []
    notice = gm.panels.travel.notice
    found += ["the hazard is sliced"] if notice.isVisible() and is_cut_off(notice, False) else []
    return found + list(roster_faults(gm.panels.roster, may_scroll))


def is_cut_off(widget, may_scroll):
    seen = widget.visibleRegion().boundingRect()
    return 0 < seen.width() < widget.width() if may_scroll else seen != widget.rect()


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


def roster_faults(roster, may_scroll):
    view, pens, columns = roster.view, roster.view.delegate.pens, roster.view.delegate.columns
    scrolls = view.verticalScrollBar().maximum() and not may_scroll
    if sum(columns.widths.values()) > view.viewport().width() or scrolls:
        yield "the roster does not fit"
    if len({view.rowHeight(line) for line in roster.model.member_rows}) > 1:
        yield "the rows differ in height"
    for row in roster.model.member_rows.values():
        name = pens.number_width + pens.spans_width(row.cells[Column.NAME][:1])
        needs = {Column.NAME: name, **{c: pens.spans_width(row.cells[c]) for c in STAT_COLUMNS}}
        placed = view.delegate.labels_of(row).placed
        needs[Column.NOTES] = max((each.left + each.width for each in placed), default=0)
        if row.urgent and row.urgent[0] not in [each.label for each in placed]:
            yield f"{row.member.name}'s most urgent label is missing"
        preview = "".join(span.text for span in roster.model.news_of(row.member).hit_points)
        needs[Column.HP] = (
            columns.figure + columns.maximum + pens.bold.width(preview.lstrip("→ ")) + 5
        )
        for column, width in columns.widths.items():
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


@pytest.mark.parametrize("steps", [0, 3, 6], ids=["usual", "larger", "largest"])
def test_fourteen_after_a_hard_fight_at_each_text_size(gm, steps):
    gm.press(*["Ctrl+="] * steps)
    followers = ({"name": f"Spear {n}", "max_hp": 5, "con": 9} for n in range(6))
    gm.window.bridge.do(*adding(*followers))
    gm.type("pip cor are paralysed 3 turns\nbran yso mae cor 18 fireball\nall 3d6+4")
    found = {}
    for width in WIDTHS[::3]:
        gm.window.resize(width * (10 + steps) // 10, 700)
        gm.settle()
        found[width] = faults(gm, may_scroll=True)
    gm.press("Ctrl+Shift+K")
    found["compact"] = faults(gm, may_scroll=True)
    assert {size: each for size, each in found.items() if each} == {}


def test_nothing_moves_in_a_hard_fight(gm):
    def places():
        rows = [gm.panels.roster.view.rowViewportPosition(line) for line in range(8)]
        return rows, gm.find("Panels").mapTo(gm.window, QPoint())

    gm.press("Ctrl+Shift+K")
    before, readout = places(), gm.panels.fight.readout
    for line in (
        "bran yso mae cor 18 fireball\n",
        "cor is paralysed\n",
        "all 16\n",
        "bran 5 potion",
    ):
        gm.type(line)
        assert places() == before
        assert readout.label.heightForWidth(readout.width()) <= readout.height()


def test_every_dialog_and_popup_fits_beside_a_map(gm):
    found = {}

    def measure(window):
        for page in on_each_page(window):
            is_wide = getattr(window, "is_wide", False) or page in (
                "Calendar",
                "Terrain and weather",
            )
            cut = [w.accessibleName() for w in controls(window) if is_cut_off(w, may_scroll=True)]
            if cut or (window.width() > 600 and not is_wide):
                found[window.windowTitle(), page] = window.width(), cut
        gm.press("Escape")

    QApplication.clipboard().setText("Name,HP\nPip,4")
    gm.type("bran yso mae cor pip 18 fireball\n")
    for titles in DIALOGS:
        with gm.answering(measure):
            gm.menu(*titles)
    for button in ("Heal", "Options"):
        gm.click(button)
        assert QApplication.activePopupWidget().height() < 400
        measure(QApplication.activePopupWidget())
    assert found == {}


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
