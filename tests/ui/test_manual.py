"""The manual says only what the program has, and Help shows it."""

import ast
import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.helpers import new_id
from tests.ui.first_page import play_the_first_page
from tracker.drawing.colors import DARK
from tracker.line.applying import Ticks, line_to_apply
from tracker.ui.manual import pages, topics
from tracker.ui.manual.opening import shared_manual
from tracker.ui.manual.window import ManualWindow
from tracker.ui.settings.pages import PAGES as SETTINGS
from tracker.ui.widgets.keys import is_mac, keys_of

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
EVERY_PAGE = [*DOCS.rglob("*.md"), *ROOT.glob("*.md")]
GM_TEXT = {name: " ".join((DOCS / name).read_text("utf-8").split()) for name in pages.contents()}
IN_BOLD = {name: re.findall(r"\*\*(.+?)\*\*", text) for name, text in GM_TEXT.items()}


def found(pattern):
    return sorted({each for text in GM_TEXT.values() for each in re.findall(pattern, text)})


def exists(address):
    name, _, anchor = address.partition("#")
    return not anchor or address in [section.address for section in pages.page(name).sections]


@pytest.mark.parametrize("path", EVERY_PAGE, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_link_and_picture_leads_somewhere(path):
    text = path.read_text("utf-8")
    for link in re.findall(r"""(?:\]\(|src=")(?!https:)([^)"]+)""", text):
        file, _, anchor = link.partition("#")
        target = (path.parent / file).resolve() if file else path
        assert target.is_file(), link
        if path.is_relative_to(DOCS) or target.is_relative_to(DOCS):  # Help has nothing else
            assert exists(f"{target.relative_to(DOCS).as_posix()}#{anchor}"), link


def test_every_page_is_in_the_contents_and_every_picture_is_used_and_small():
    assert sorted(pages.contents()) == sorted({p.name for p in DOCS.glob("*.md")} - {"README.md"})
    everything = "".join(path.read_text("utf-8") for path in EVERY_PAGE)
    for picture in (DOCS / "images").iterdir():
        assert f"images/{picture.name}" in everything
        assert picture.stat().st_size < 80_000


def test_every_menu_path_is_in_the_window(gm):
    gm.type("pip dead\n")
    gm.window.bridge.select([gm.member("Pip").id])
    buttons = {"Share": gm.window.menus.share, "Time": gm.window.menus.time}
    buttons["More"] = gm.panels.fight.buttons.more.menu()
    paths = {each for terms in IN_BOLD.values() for each in terms if " > " in each}
    assert len(paths) > 30
    for first, *rest in (path.split(" > ") for path in paths):
        if first == "Settings":
            assert rest[0] in SETTINGS
            continue
        titles = rest if first in buttons else [first, *rest]
        item = gm.menu_item(*titles, start=buttons.get(first))
        assert re.fullmatch(rf"{re.escape(titles[-1])}(,.*|…)?", item.iconText()), titles


def test_every_name_in_bold_is_one_that_the_window_uses():
    trees = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "tracker").rglob("*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    labels = {str(node.value).replace("&", "").rstrip("…") for node in nodes}
    names = {each for name, terms in IN_BOLD.items() if name != topics.RULES for each in terms}
    assert {name for name in names if " > " not in name} - labels == set()


def test_every_key_is_one_that_the_window_has(gm):
    if is_mac():
        pytest.skip("the manual gives the keys of Windows and Linux")
    keys = {key for action in gm.window.menu_actions.with_keys for key in keys_of(action)}
    named = found(r"(?:Ctrl|Alt)\+(?:Shift\+)?(?:\w+|[][/])|\bF\d\b")
    assert len(named) > 30
    assert [key for key in named if QKeySequence(key) not in keys] == [
        "Ctrl+C",
        "Ctrl+V",
    ]  # the journal's


def test_every_typed_line_is_understood(traveller):
    spans = found(r"(?<!`)`([^`]+)`(?!`)")
    lines = [span for span in spans if not re.search(r"(?i)wayworn|\.sh|-journal|licences|/", span)]
    assert len(lines) > 30
    for line in lines:
        picked = [traveller.member("Brannoc")]
        assert line_to_apply(line, traveller.state, picked, Ticks(), new_id).commands, line


def test_the_first_page_can_be_followed(newcomer):
    pictures = []
    play_the_first_page(newcomer, lambda name, *_: pictures.append(f"images/{name}.png"))
    assert pictures == re.findall(r"images/[\w.-]+", GM_TEXT[topics.FIRST_PAGE])
    assert [(m.hp > 0, m.wounds) for m in newcomer.state.members] == [(True, ())] * 3
    assert "Ogre: Ada was wounded" in QApplication.clipboard().text()


@pytest.mark.parametrize(
    ("key", "page"),
    [
        ("Ctrl+D", "fights"),
        ("F5", "party"),
        ("F6", "travel"),
        ("F7", "healing"),
        ("F8", "mistakes"),
    ],
)
def test_f1_opens_the_page_for_what_has_the_focus(gm, key, page):
    gm.press(key, "F1")
    assert (shared_manual().isVisible(), shared_manual().reader.page_name) == (True, f"{page}.md")


@pytest.mark.parametrize(("button", "page"), [("Heal", "healing.md"), ("Options", "travel.md")])
def test_f1_works_in_a_popup(gm, button, page):
    gm.click(button)
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_F1)
    assert (shared_manual().isVisible(), shared_manual().reader.page_name) == (True, page)


def test_help_shows_the_rules(gm):
    gm.menu("Help", "Rules")
    assert "Hazard Number is the going plus the weather" in shared_manual().reader.toPlainText()


def test_f1_opens_the_page_for_each_tab_of_settings(gm):
    shown = []

    def ask(dialog):
        for place in range(dialog.tabs.count()):
            dialog.tabs.setCurrentIndex(place)
            QTest.keyClick(dialog, Qt.Key.Key_F1)
            manual = dialog.findChild(ManualWindow) if is_mac() else shared_manual()
            shown.append(manual.reader.page_name.removesuffix(".md"))
        dialog.reject()

    with gm.answering(ask):
        gm.window.menu_actions.settings.trigger()
    assert shown == ["rules", "the-journey", "the-journey", "travel", "window"]


def test_f1_works_in_a_dialog(gm):
    def ask(dialog):
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_F1)
        reader = (dialog.findChild(ManualWindow) if is_mac() else shared_manual()).reader
        assert reader.source().toString().endswith("fights.md#give-a-condition")
        assert reader.verticalScrollBar().value() > 0
        dialog.reject()

    with gm.answering(ask):
        gm.menu("Party", "Condition")


@pytest.mark.parametrize("query", ["armor", "paralyzed", "saving throw", "resurrect", "XP"])
def test_a_gms_own_words_find_one_or_a_few_sections(query):
    assert 1 <= len(pages.search(query)) <= 4


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("camp", "In the dungeon and in camp"),
        ("paralysis", "Give a condition"),
        ("energy drain", "Drain a level"),
        ("hidden", "Give a condition"),
        ("second monitor", "Show the party on a second screen"),
    ],
)
def test_whole_words_and_headings_come_first(query, title):
    first_two = [section.title for _, section in pages.search(query)[:2]]
    assert title in first_two


def test_a_narrow_manual_shows_its_contents_in_the_place_of_the_page(gm):
    gm.menu("Help", "Manual")
    manual = shared_manual()
    gm.click("Contents", manual)
    assert not manual.reader.isVisible()
    row = manual.entries.visualItemRect(manual.entries.item(3))
    gm.click_at(manual.entries.viewport(), row.center())
    assert (manual.reader.page_name, manual.entries.isVisible()) == ("fights.md", False)
    manual.resize(900, 600)
    gm.settle()
    assert (manual.reader.isVisible(), manual.entries.isVisible()) == (True, True)


def test_every_page_that_the_window_names_is_in_the_manual():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("tracker/ui/**/*.py"))
    addresses = set(re.findall(r'"([\w-]+\.md(?:#[\w-]+)?)"', source))
    assert len(addresses) > 15
    assert [address for address in addresses if not exists(address)] == []


def test_it_is_searched_and_followed_and_outlasts_the_campaign(newcomer):
    gm = newcomer.launch()
    gm.click("Read how to play a first evening")
    manual = shared_manual()
    assert manual.entries.currentItem().text() == "A first evening"
    QTest.keyClicks(manual.search, "LEVEL gain")
    assert manual.entries.item(0).text() == "The party: Gain a level"
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert (manual.reader.page_name, bool(manual.reader.extraSelections())) == ("party.md", True)
    for link in (
        "programmers/command-line.md#folders",
        "architecture.md",
        "../files.md",
        "#find-your-files",
    ):
        manual.reader.anchorClicked.emit(QUrl(link))
    assert manual.reader.source().toString() == "manual:/files.md#find-your-files"
    manual.reader.backward()
    manual.reader.backward()
    assert manual.reader.toPlainText().startswith("Architecture")
    QTest.keyClicks(manual.search, " tarrasque")
    assert (manual.entries.count(), "No part" in gm.words(manual)) == (0, True)
    gm.click("Try the sample party")
    assert manual.isVisible()
    assert not manual.geometry().intersects(gm.window.geometry())
    gm.window.close()
    assert not manual.isVisible()


@pytest.mark.parametrize("name", pages.contents())
def test_each_page_fits_a_narrow_window_and_follows_the_theme(gm, name):
    gm.menu("Help", "Manual")
    manual = shared_manual()
    manual.reader.show_page(name)
    manual.reader.show_page(topics.RULES)
    manual.resize(450, 500)
    manual.reader.show_page(name)
    gm.menu("View", "Theme", "Dark")
    document, room = manual.reader.document(), manual.reader.viewport().width()
    for table in document.rootFrame().childFrames():
        assert document.documentLayout().frameBoundingRect(table).width() <= room
    assert DARK.good in manual.reader.toHtml()
    for address in re.findall(r"images/[\w.-]+", GM_TEXT[name]):
        kind = QTextDocument.ResourceType.ImageResource
        assert 200 < document.resource(kind, QUrl(address)).width() < room
