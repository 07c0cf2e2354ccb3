import csv
import io
import json
import re
from contextlib import closing
from html.parser import HTMLParser

import pypdf
import pytest
from markdown_it import MarkdownIt
from PySide6.QtCore import QLocale
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrinter

from tests.exports.grey_marches import grey_marches
from tests.helpers import ODD_NAME, SWAMP, adding, always, edit, hit, seeded
from tracker.campaign import export, periods, summarising
from tracker.campaign.players_view import PlayersFeed
from tracker.campaign.summarising import Request, Who
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp
from tracker.engine.progress import finish
from tracker.exports import pdf
from tracker.exports.chat import in_messages

MARKUP = "*a* _b_ `c` [d](e) [[f]] #g ==h== $i$ %%j%% <img src=x> &amp; \\| ~~k~~"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def summary_of(campaign, days=None, **options):
    request = Request(**{"journal": days and periods.of_days(campaign.journal, *days), **options})
    return finish(
        summarising.summary_of(campaign.name, campaign.journal, campaign.calendar, request)
    )


WITH_TEXT = [suffix for suffix in export.FORMATS if suffix != ".png"]


def render(campaign, suffix, **options):
    return b"".join(export.FORMATS[suffix].render(summary_of(campaign, **options)))


def text_of(campaign, suffix, **options):
    data = render(campaign, suffix, **options)
    if suffix == ".pdf":
        pages = pypdf.PdfReader(io.BytesIO(data)).pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())
    return data.decode("utf-8-sig")


def wound_eight(campaign, name_length=12):
    names = [f"{n} {'Wandering ' * 8}"[:name_length].strip() for n in range(8)]
    campaign.do(*(do.RemoveMember(member.id) for member in campaign.state.members))
    sheet = {"class": "Magic-user", "level": 9, "max_hp": 99, "str": 12, "dex": 12, "con": 12}
    campaign.do(*adding(*({"name": name, **sheet} for name in names)))
    for name in names:
        cause = "the black knight's morning star, at the ford"
        campaign.do(*(hit(name, 13, stat, cause=cause) for stat in ("str", "dex", "con", "con")))
        wound = campaign.state.member(name).wounds[-1]
        campaign.do(do.DescribeWound(name, wound.id, "a long white seam from ear to jaw", True))
    return names


def test_json_has_the_promised_keys(campaign):
    campaign.do(hit("Ada", 14, "dex"), edit("Ada", wear=3))
    summary = json.loads(render(campaign, ".json"))
    ada, _, mule = summary["members"]
    expected = {"name": "Ada", "class": "Fighter", "level": 4, "hp": 26, "max_hp": 40, "wear": 3}
    expected |= {"str": 16, "dex": 12, "con": 13, "str_lost": 0, "dex_lost": 1, "con_lost": 0}
    assert (summary["campaign"], summary["day"], mule["con"]) == ("Test", 1, None)
    assert ada.items() >= (expected | {"gear": False, "status": "travelling"}).items()
    assert ada["days_until_fit"]["physician"] == {"hp": 1, "wounds": 2}


@pytest.mark.parametrize("suffix", WITH_TEXT)
def test_every_format_tells_of_wounds_and_scars_and_keeps_gm_notes_back(qapp, campaign, suffix):
    campaign.do(hit("Ada", 14, "dex", cause="wyvern"), hit("Bram", 10, "str"))
    campaign.do(do.DescribeWound("Bram", campaign.state.members[1].wounds[0].id, "one ear", True))
    campaign.do(do.Magic("Bram", do.Source.HEAL), do.WritePrivateNote("Ada", "changeling"))
    campaign.do(do.AddNote("ambush ahead"))
    shared = text_of(campaign, suffix, days=(1, 1))
    assert all(word in shared for word in ("wyvern", "one ear", "26"))
    assert not any(word in shared for word in ("changeling", "ambush", "GM note"))
    private = text_of(campaign, suffix, days=(1, 1), with_notes=True)
    assert "changeling" in private
    assert ("ambush ahead" in private) == ("journal" in export.FORMATS[suffix].holds)


@pytest.mark.parametrize("suffix", [".md", ".html"])
@pytest.mark.parametrize("text", [ODD_NAME, MARKUP, "1. first", "# top"])
def test_users_text_adds_no_markup(campaign, suffix, text):
    def page(words):
        campaign.set_name(words)
        campaign.do(
            edit("Ada", name=words, **{"class": words}),
            hit("Ada", 14, "con", cause=words),
            do.March(SWAMP, where=words),
            do.WritePrivateNote("Ada", f"{words}\n{words}"),
            dice=seeded(),
        )
        made = text_of(campaign, suffix, days=(1, 1), with_notes=True)
        campaign.undo()
        parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        return Page(parser.render(made) if suffix == ".md" else made)

    tame, wild = page("QQQ"), page(text)
    assert wild.tags == tame.tags
    assert wild.text == tame.text.replace("QQQ", text)


def test_the_pdf_shows_markup_as_typed(qapp, campaign):
    campaign.do(edit("Ada", name="<b>D&D</b> | Þórr"))
    assert "<b>D&D</b> | Þórr" in text_of(campaign, ".pdf")


def test_csv_has_a_byte_order_mark_and_no_formulas(campaign):
    campaign.do(
        edit("Ada", name="=1+1", hp=-3, **{"class": "@cmd"}), do.WritePrivateNote("Ada", "+2")
    )
    data = render(campaign, ".csv", with_notes=True)
    ada = next(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [ada[key] for key in ("name", "class", "gm_note", "hp")] == [
        "'=1+1",
        "'@cmd",
        "'+2",
        "-3",
    ]


def test_a_summary_too_long_for_one_message_is_never_cut(campaign):
    names = wound_eight(campaign, 80)
    parts = in_messages(text := text_of(campaign, ".txt"))
    assert all(name in text for name in names)
    assert text.count("a long white seam from ear to jaw") == 8
    assert (max(map(len, parts)) <= 2_000, "\n\n".join(parts)) == (True, text.strip())


@pytest.mark.parametrize(("locale", "points"), [("en_US", (612, 792)), ("en_GB", (595, 842))])
def test_eight_wounded_heroes_and_six_followers_fit_one_page(qapp, campaign, locale, points):
    wound_eight(campaign, name_length=24)
    followers = [f"Perkin of the Ford {n}" for n in range(6)]
    campaign.do(*adding(*({"name": name, "class": "Porter", "max_hp": 4} for name in followers)))
    usual = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        reader = pypdf.PdfReader(io.BytesIO(render(campaign, ".pdf")), strict=True)
    finally:
        QLocale.setDefault(usual)
    [page] = reader.pages
    assert reader.metadata.title == "Test, day 1"
    assert (round(page.mediabox.width), round(page.mediabox.height)) == points
    lines = [" ".join(line.split()) for line in page.extract_text().splitlines()]
    phrases = {"47/99": 8, "Magic-user 9": 8, "CON 10 of 12": 8, "4/4": 6}
    phrases["the black knight's morning star, at the ford"] = 32
    assert {text: sum(line.count(text) for line in lines) for text in phrases} == phrases


def test_the_journal_covers_only_the_days_asked_for(campaign):
    for place in ("Ford", "Fen", "Fort"):
        campaign.do(do.Night(Camp.SECURE, where=place))
    text = text_of(campaign, ".md", days=(2, 2)).partition("## Journal")[2]
    assert [place in text for place in ("Ford", "Fen", "Fort")] == [False, True, False]


def test_a_failed_export_leaves_the_earlier_file_whole(campaign, tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "out").mkdir()
    path = tmp_path / "out" / "party.md"
    path.write_text("last week's")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(Refused, match="No space left"):
        finish(export.export(summary_of(campaign), path))
    assert [each.read_text() for each in path.parent.iterdir()] == ["last week's"]


def test_a_large_party_breaks_pages_between_members_and_a_printer_gets_the_same(
    qapp, campaign, tmp_path
):
    campaign.do(
        *adding(*({"name": f"Spear {n} " + "of the north " * 5, "max_hp": 777} for n in range(40)))
    )
    pages = [
        page.extract_text() for page in pypdf.PdfReader(io.BytesIO(render(campaign, ".pdf"))).pages
    ]
    counts = [(text.count("Spear"), text.count("777/777")) for text in pages]
    assert all(names == figures for names, figures in counts)
    assert (len(pages) > 1, sum(names for names, _ in counts)) == (True, 40)
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageLayout(pdf.page_layout())
    finish(pdf.painting(summary_of(campaign), printer))
    assert [
        page.extract_text().count("Spear")
        for page in pypdf.PdfReader(tmp_path / "printed.pdf").pages
    ] == [n for n, _ in counts]


def test_a_long_journal_is_whole_and_in_order_on_paper(qapp, campaign):
    campaign.do(*(do.AddNote(f"note{n:03} " + "and so on " * (n % 30)) for n in range(300)))
    data = render(campaign, ".pdf", days=(1, 1), with_notes=True)
    pages = [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(data), strict=True).pages]
    assert len(pages) > 5
    assert re.findall(r"note(\d+)", "".join(pages)) == [f"{n:03}" for n in range(300)]


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md"])
def test_a_cancelled_export_leaves_the_earlier_file_whole(qapp, campaign, tmp_path, suffix):
    campaign.do(*(hit("Ada", 1) for _ in range(100)))
    (folder := tmp_path / "out").mkdir()
    (path := folder / f"party{suffix}").write_text("last week's")
    with closing(export.export(summary_of(campaign, days=(1, 1)), path)) as work:
        assert next(share for share in work if share > 0.5) < 1
    assert [each.read_text() for each in folder.iterdir()] == ["last week's"]


def test_days_that_hold_only_secrets_give_no_journal(campaign):
    campaign.do(do.SetDay(5), do.AddNote("ambush ahead"))
    assert text_of(campaign, ".md", days=(5, 5)) == text_of(campaign, ".md")


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md", ".txt"])
def test_those_with_the_party_are_shown_and_the_rest_are_named(qapp, campaign, suffix):
    campaign.do(edit("Bram", status="in_town"), edit("Mule", status="dead"))
    text = text_of(campaign, suffix, who=Who.WITH_PARTY)
    text = " ".join(Page(text.replace("<p", " <p")).text.split()).replace("\\", "")
    assert ("Bram is in town." in text, "Thief" in text) == (True, False)
    assert re.search(r"(?i)dead:? Mule · day 1", text)
    campaign.do(edit("Ada", status="in_town"))
    assert "Thief" in text_of(campaign, suffix, who=Who.WITH_PARTY)


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md", ".txt", ".csv"])
def test_a_changed_modifier_is_shown(qapp, campaign, suffix):
    assert "+2" not in text_of(campaign, suffix)
    campaign.do(hit("Ada", 14, "str"))
    on_a_card = suffix in (".pdf", ".html")
    assert ("of 16 (+1)" if on_a_card else "+1, was +2") in text_of(campaign, suffix)


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md", ".txt", ".json"])
def test_one_members_sheet_has_their_modifiers_and_whole_chronicle(qapp, campaign, suffix):
    campaign.do(hit("Ada", 14, "dex", cause="wyvern"), do.Magic("Ada", do.Source.HEAL))
    campaign.do(edit("Ada", level=5))
    text = text_of(campaign, suffix, who=frozenset({"Ada"}))
    modifier = '"current": 2' if suffix == ".json" else "+2"
    assert all(part in text for part in ("wyvern", "Reached level 5", "Joined", modifier))
    assert "Bram" not in text


@pytest.mark.parametrize("suffix", [".html", ".md", ".json"])
def test_an_epitaph_is_shown_only_while_its_member_is_dead(campaign, suffix):
    campaign.do(edit("Ada", status="dead"), do.WriteEpitaph("Ada", "Gone too soon"))
    assert "Gone too soon" in text_of(campaign, suffix)
    campaign.do(edit("Ada", status="travelling"))
    assert "Gone too soon" not in text_of(campaign, suffix)


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md", ".txt"])
def test_it_says_only_what_is_worth_saying(qapp, campaign, suffix):
    assert not re.search("Fit|Travelling", text_of(campaign, suffix))
    campaign.do(hit("Ada", 3))
    assert text_of(campaign, suffix).count("Fit after 1 day of rest") == 1


def test_paper_and_the_web_page_have_the_same_words(qapp):
    with closing(grey_marches()) as campaign:
        paper, web = (text_of(campaign, suffix, who=Who.WITH_PARTY) for suffix in (".pdf", ".html"))
    body = Page(web.partition("<body>")[2].replace("<", " <")).text
    assert sorted(re.findall(r"\w+", paper.lower())) == sorted(re.findall(r"\w+", body.lower()))
    assert "Finch Thief 3 · poison needle · 30 October · He did check for traps." in paper


def test_a_card_taller_than_a_page_loses_no_word(qapp, campaign):
    words = [f"w{n:03}" for n in range(990)]
    campaign.do(do.WritePrivateNote("Ada", " ".join(words)))
    assert re.findall(r"w\d+", text_of(campaign, ".pdf", with_notes=True)) == words


def test_the_picture_is_narrow_and_one_too_long_is_refused(qapp, campaign):
    picture = QImage.fromData(render(campaign, ".png"))
    assert (picture.width(), 600 < picture.height() < 1_000) == (840, True)
    campaign.do(*(do.AddNote("and so on " * 400, shared=True) for _ in range(12)))
    with pytest.raises(Refused, match="too long for one picture"):
        render(campaign, ".png", recap=periods.whole(campaign.journal))


def test_a_rolled_time_shows_in_nothing_that_the_players_get(qapp, campaign):
    def handed_out(face):
        rot = do.GiveCondition(("Ada",), "rot", do.Throw(2, 6), no_healing=True)
        campaign.do(hit("Ada", 3), rot, do.Night(Camp.SECURE), dice=always(face))
        whole = periods.whole(campaign.journal)
        parts = [{}, {"who": frozenset({"Ada"})}, {"journal": whole}, {"recap": whole}]
        found = [render(campaign, ".md", **part) for part in parts]
        found += [render(campaign, suffix) for suffix in (".json", ".csv", ".html", ".png")]
        found += [PlayersFeed(campaign).view(), text_of(campaign, ".md", with_notes=True)]
        campaign.undo()
        return found

    (*short, for_the_gm), (*long, _) = handed_out(2), handed_out(5)
    assert (short == long, "rot (no healing, 3 days)" in for_the_gm) == (True, True)
