import re

import pytest
from markdown_it import MarkdownIt
from PySide6.QtGui import QTextLayout

from tests.exports.test_summaries import Page, text_of
from tests.helpers import always, edit, hit
from tracker.campaign import periods
from tracker.engine.bidi import closed, isolated
from tracker.engine.model import commands as do
from tracker.engine.model.land import Category, TerrainOrWeather
from tracker.exports.chat import in_messages
from tracker.storage.journal import Filter
from tracker.text.journal import entry_text
from tracker.text.previews.action_result import action_result

SARAH = "שרה"
REORDERING = [SARAH, "سارة ٢", "evil\u202etxt", "\u2069\u2067x", f"{SARAH} " * 20]


def use_everywhere(campaign, text):
    campaign.set_name(text)
    land = TerrainOrWeather(text, Category.BAD)
    blow = hit("Ada", 14, "dex", cause=text)
    return campaign.do(
        edit("Ada", name=text, **{"class": text}),
        edit("Bram", name=text, status="dead"),
        do.WriteEpitaph("Bram", text),
        blow,
        do.DescribeWound("Ada", f"{blow.id}.dex", text, True),
        do.March(land, weather=land, where=text),
        do.AddNote(text),
        do.WritePrivateNote("Ada", f"{text}\n{text}"),
        dice=always(1),
    )


@pytest.mark.parametrize("text", REORDERING, ids=range(5))
def test_no_text_of_the_users_can_reorder_a_sentence(campaign, text):
    change = use_everywhere(campaign, text)
    told = [*map(entry_text, change.entries), text_of(campaign, ".txt", with_notes=True)]
    result = action_result(change.label.text, change.before, change.after, change.entries, None)
    told.append(result.read_aloud(change.after))
    for suffix in (".md", ".html"):
        page = text_of(campaign, suffix, days=(1, 1), with_notes=True)
        told += [line for line in page.splitlines() if not line.startswith(("# ", "<h1>"))]
    for line in "\n".join(told).splitlines():
        outside = re.sub("\u2068[^\u2066-\u2069]*\u2069", "", line)
        assert isolated(outside) == outside, line


def test_hit_points_after_a_hebrew_name_are_drawn_in_order_and_it_is_still_found(qapp, campaign):
    campaign.do(edit("Ada", name=SARAH, hp=20))
    text = entry_text(campaign.do(hit("Ada", 14, can_wound=False)).entries[0])
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(10_000)
    layout.endLayout()
    places = [line.cursorToX(text.index(part))[0] for part in ("רה", "0 →", "6 hp")]
    assert places == sorted(places)
    assert campaign.journal.position_before(9, Filter(text=f"{SARAH}: 20"))


@pytest.mark.parametrize(
    "text",
    [
        *("@everyone", "<@123>", "<!here>", "*s*", "__u__", "~~x~~", "`c`", "||spoiler||", "# top"),
        *("> quote", "- item", "1. first", "[a](b)", ":skull:", "\\*", "/kick"),
    ],
)
def test_chat_text_stays_text(campaign, text):
    use_everywhere(campaign, text)
    chat = text_of(campaign, ".txt", with_notes=True)
    html = MarkdownIt("commonmark").enable("strikethrough").render(chat)
    assert Page(html).tags == {"p"}
    assert not re.search(r"@\w|<[@!]|[*_~`|]|:\w+:|^/", chat, re.MULTILINE)


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/old_ford",
        "http://example.org/~gm/map_2.png?x=1&y[]=2#the_ford",
        "https://example.org/@gm/Ford_(river)",
        "www.example.org/old_ford",
        "example.org/old_ford",
        "the_gm@example.org",
        "Map...https://example.org/old_ford",
        "example.org:8080/old_ford",
        "obsidian://open?vault=old_ford&file=map",
    ],
)
def test_an_address_in_chat_text_stays_as_typed(campaign, address):
    campaign.do(do.AddNote(f"*Map*: {address}, and_more @all", shared=True))
    chat = text_of(campaign, ".txt", recap=periods.whole(campaign.journal))
    assert f" {address}, " in chat
    assert not re.search(r"[*_]|@\w", chat.replace(address, ""))


def test_an_address_neither_pings_nor_hides_behind_other_words(campaign):
    campaign.do(do.AddNote("https://a.org/@everyone [free gold](https://b.org/x)", shared=True))
    chat = text_of(campaign, ".txt", recap=periods.whole(campaign.journal))
    assert ("https://a.org/%40everyone" in chat, "](" in chat) == (True, False)


def test_dividing_a_recap_never_leaves_half_an_address(campaign):
    links = [f"https://example.org/{n}/{'long_name' * 9}" for n in range(30)]
    campaign.do(do.AddNote(" ".join(links), shared=True))
    parts = in_messages(text_of(campaign, ".txt", recap=periods.whole(campaign.journal)))
    assert [link for part in parts for link in re.findall(r"http\S*", part)] == links
    assert len(parts) > 1


def test_a_cut_closes_only_the_right_to_left_name_that_it_falls_in():
    name = isolated("سلمى")
    assert closed(f"{name} and {name[:-2]}") == f"{name} and {name[:-2]}{name[-1]}"
