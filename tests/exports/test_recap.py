import csv
import io
import re
from contextlib import closing, suppress

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests import strategies
from tests.campaign.test_journey import Sixes
from tests.exports.test_summaries import MARKUP, Page, render, summary_of, text_of
from tests.helpers import (
    BLIZZARD,
    FAIR,
    ODD_NAME,
    PARTY,
    PLAINS,
    SWAMP,
    WOODS,
    adding,
    always,
    at,
    edit,
    hit,
    new_id,
    seeded,
)
from tracker.campaign import export, files, periods
from tracker.campaign.campaign import Campaign
from tracker.engine.dice import Purpose
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp, Category, TerrainOrWeather, Way
from tracker.exports.chat import recap_message
from tracker.text.spans import utf16_length

RAIN = TerrainOrWeather("Rain", Category.BAD)
CAMP, REST = do.Night(Camp.SHELTERED), do.Night(Camp.SECURE, rest=True)
DOCUMENTS = [".pdf", ".html", ".md"]


def last(campaign):
    return periods.last_evening(campaign.journal)


def recap(campaign, **options):
    return summary_of(campaign, **{"recap": last(campaign), **options}).recap


def march(campaign, days, terrain=SWAMP, weather=FAIR, dice=None, **options):
    day = do.March(terrain, weather=weather, **options), CAMP
    campaign.do(*day * days, dice=dice or always(6))


@pytest.fixture
def played(campaign):
    campaign.do(do.ChangeJourney({"pace": 24, "rations": 20}))
    at(campaign, 5)
    march(campaign, 3, weather=RAIN)
    march(campaign, 1, PLAINS, way=Way.ROAD, where="Old Ford")
    blow = hit("Ada", 14, "con", cause="ogre's club")
    campaign.do(blow, hit("Bram", 5, cause="wolf"), hit("Mule", 9, cause="wolf"))
    campaign.do(edit("Mule", status="dead"), do.EndFight(), dice=always(1))
    campaign.do(do.AddNote("The ferryman lies"), do.AddNote("The ferry is burnt.", shared=True))
    campaign.do(*[REST] * 3, *adding({"name": "Wren", "max_hp": 5}), edit("Bram", hp=2, level=3))
    at(campaign, 9)
    campaign.do(do.DescribeWound("Ada", f"{blow.id}.con", "a dented rib", True))
    campaign.do(do.WriteEpitaph("Mule", "Stubborn to the last"))
    return campaign


def test_an_evening_in_plain_lines(played):
    told = recap(played)
    assert told.heading == "Days 1–8 · 7 days · 72 miles"
    assert told.paragraphs == [
        "The party was Ada, Bram and Mule.",
        "Days 1–3: Three days through the swamp in rain, 36 miles.",
        "Day 4: A day across the plains by road, 36 miles, arriving at Old Ford.",
        "Day 5: In a fight, an ogre's club wounded Ada (CON −1). A wolf killed Mule.",
        "Mule's epitaph reads “Stubborn to the last”.",
        "The ferry is burnt.",
        "Days 5–7: Three days of rest there. Bed rest mended Ada's wound.",
        "Day 8: Ada will carry a scar: “a dented rib”. Bram reached level 3.",
        "Wren joined the party. The party now has 2 days' food.",
        "Still hurt: Bram (2 of 12 hp). A day of rest would mend it all.",
    ]


def test_a_later_evening_tells_only_its_own_even_from_the_middle_of_a_day(played):
    played.do(do.March(PLAINS, weather=FAIR), dice=always(6))
    at(played, 19)
    played.do(do.Night(Camp.EXPOSED, BLIZZARD), dice=always(6))
    march(played, 1, weather=BLIZZARD)
    march(played, 2)
    played.do(edit("Bram", status="away", away_reason="retired"), do.RemoveMember("Wren"))
    assert recap(played).paragraphs == [
        "The party was Ada, Bram and Wren.",
        "Day 8: A night in the open, in a blizzard.",
        "Days 9–11: Three days through the swamp, 36 miles, with a blizzard for a day."
        " The food ran out, and two hungry nights followed."
        " Bram was laid out by the journey. A night's rest brought Bram round.",
        "Day 12: Bram went away: “retired”.",
        "Wren left the party. The party is now 60 miles on from Old Ford, with no food.",
        "Still hurt: Ada (16 of 40 hp). Six days of rest would mend it all.",
    ]


@pytest.mark.parametrize(
    ("play", "told"),
    [
        ([hit("Ada", 39, can_wound=False), edit("Ada", status="in_care")], "Still hurt: Ada (1 of"),
        ([hit("Ada", 9), edit("Ada", status="away")], "Ada went away.\n\nBram and Mule are fit."),
        ([do.Night(Camp.SHELTERED, BLIZZARD)] * 2, "Two days in camp, in a blizzard."),
        (
            [hit("Bram", 1, cause="dart"), do.Night(Camp.SHELTERED, where="Crypt")],
            "At Crypt, a dart hurt Bram.",
        ),
        ([hit("Mule", 9), hit("Ada", 1), do.GiveBack(("Mule",), 3)], "was healed, and came round"),
        ([hit("Ada", 1, cause="wight"), hit("Ada", 1, cause="wight's touch")], "a wight hurt Ada."),
        (
            [hit("Ada", 1), *(edit("Ada", status=s) for s in ("dead", "in_camp"))],
            "died, but returned",
        ),
        ([hit("Ada", 14, "str"), do.Magic("Ada", do.Source.HEAL), hit("Ada", 14)], "spell eased"),
        ([CAMP, *(edit(who, status="dead") for who in ("Ada", "Bram", "Mule"))], "and Mule died."),
    ],
)
def test_what_is_told(campaign, play, told):
    campaign.do(*play, dice=always(6))
    assert told in recap(campaign).text


def test_a_march_after_that_mornings_fight_follows_on(campaign):
    campaign.do(hit("Ada", 2))
    march(campaign, 1)
    assert "Then a day through the swamp" in str(recap(campaign))


def test_a_fight_can_go_on_next_week_and_an_evening_just_begun_is_not_the_last(campaign):
    for day in (5, 12):
        at(campaign, day)
        campaign.do(hit("Ada", 1, cause="orc"))
    campaign.do(do.BeginEvening(), do.AddNote("prep"))
    assert recap(campaign).paragraphs[1] == "As the fight went on, an orc hurt Ada."


def test_one_members_recap_has_the_partys_story_and_only_their_own_hurts(played):
    played.do(edit("Bram", status="in_town"))
    text = recap(played, who=frozenset({"Bram"})).text
    assert all(part in text for part in ("In a fight, a wolf hurt Bram.", "Bram reached level 3."))
    assert not any(name in text for name in ("Ada", "Mule"))


def test_like_reasons_for_being_away_are_no_move(campaign):
    for changes in ({"status": "away"}, {"away_reason": "jail"}):
        campaign.do(*(edit(who, **changes) for who in ("Ada", "Bram", "Mule")))
    text = text_of(campaign, ".md", days=(1, 1))
    assert (text.count("go away"), text.count("GM's edit")) == (1, 3)


def test_a_secret_on_a_day_gone_back_to_changes_nothing(campaign):
    campaign.do(CAMP, do.SetDay(9), hit("Ada", 30), do.SetDay(2))
    before = recap(campaign, recap=periods.of_days(campaign.journal, 1, 2))
    campaign.do(do.AddNote("spy"))
    assert recap(campaign, recap=periods.of_days(campaign.journal, 1, 2)) == before


def test_a_range_of_days_ends_as_the_party_then_stood_and_an_empty_one_is_refused(played):
    told = recap(played, recap=periods.of_days(played.journal, 2, 3)).paragraphs
    assert told[1] == "Days 2–3: Two days through the swamp in rain, 24 miles."
    assert told[2:] == ["The party now has 3 days' food.", "Everyone is fit."]
    with pytest.raises(Refused, match="Today is day 8"):
        recap(played, recap=periods.of_days(played.journal, 20, 30))


def test_three_hundred_days_are_still_a_dozen_lines_and_a_small_picture(played):
    at(played, 5)
    for round_ in range(30):
        march(played, 4, (SWAMP, PLAINS)[round_ % 2], None, seeded(round_))
        played.do(hit("Ada", 14, "str", cause="axe"), hit("Bram", 1, cause="dart"), *[REST] * 6)
    told = recap(played)
    assert len(told.paragraphs) <= 13
    assert "63 days through the swamp" in told.text
    assert all(
        part in told.text
        for part in ("31 fights", "died on day 5. The epitaph reads “Stubborn", "burnt")
    )
    assert all(len(band.boxes) <= 100 and len(band.marks) <= 34 for band in told.picture.bands)


def test_the_picture_has_the_ground_the_weather_and_each_members_fate(played):
    _, ground, sky, ada, bram, mule = recap(played).picture.bands
    assert [(box.name, round(7 * box.right)) for box in ground.boxes] == [
        ("Swamp", 3),
        ("Plains", 4),
        ("Rest", 7),
    ]
    assert [box.name for box in sky.boxes] == ["Rain", "Fair", ""]
    marks = [[symbol.meaning for _, symbol in band.marks] for band in (ada, bram, mule)]
    assert marks == [["wounded"], [], ["laid out", "died"]]
    assert dict(ada.area)[4.5 / 7] == pytest.approx(ada.height * 14 / 40)
    assert (ada.ending, mule.ending) == ("40/40", "dead")
    played.do(*[REST] * 87)
    halt = recap(played, recap=periods.whole(played.journal)).picture.bands[1].boxes[-1]
    assert (halt.name, halt.left) == ("Rest, 90 days", pytest.approx(4 / 12))


def test_the_travel_log_has_a_row_a_day(played):
    at(played, 5)
    march(played, 1, where="=Fen", dice=always(1))
    data = render(played, ".csv", log=last(played)).decode("utf-8-sig")
    rows = [list(row.values()) for row in csv.DictReader(io.StringIO(data))]
    assert [row[0] for row in rows] == list("12345678")
    assert rows[3][2:8] == ["Old Ford", "Plains, road", "Fair", "36", "8", "0"]
    assert rows[4][7:10] == ["28", "0", "Ada wounded; Mule laid out; Mule died"]
    assert rows[7][2:9] == ["'=Fen", "Swamp", "Fair", "12", "5", "6", "6"]


@pytest.mark.parametrize("suffix", DOCUMENTS)
def test_documents_hold_the_recap_and_the_log_and_no_dice(qapp, played, suffix):
    text = text_of(played, suffix, recap=last(played), log=last(played))
    assert all(part in text for part in ("swamp in rain", "Travel log", "Plains, road", "burnt"))
    assert not re.search(r"\[\d\]|Hazard|ferryman", text)


@pytest.mark.parametrize("suffix", [".md", ".html"])
@pytest.mark.parametrize("text", [ODD_NAME, MARKUP, "1. First", "# Top"])
def test_users_text_adds_no_markup_to_a_recap(campaign, suffix, text):
    def page(words):
        campaign.do(
            *(edit("Ada", name=words), hit("Ada", 14, "con", cause=words)),
            *(do.AddNote(words, shared=True), do.March(SWAMP, where=words), CAMP),
            dice=always(6),
        )
        made = text_of(campaign, suffix, recap=last(campaign), log=last(campaign))
        campaign.undo()
        parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        return Page(parser.render(made) if suffix == ".md" else made)

    tame, wild = page("Q+Q"), page(text)
    assert (wild.tags, wild.text) == (tame.tags, tame.text.replace("Q+Q", text))


@pytest.mark.parametrize(("notes", "length"), [(0, 0), (2, 5_000), (300, 100)])
def test_the_chat_message_always_fits_and_says_when_it_was_cut(played, notes, length):
    played.do(*(do.AddNote("@🎲" * (length // 2), shared=True) for _ in range(notes)))
    text, is_cut = recap_message("Test", recap(played))
    assert (utf16_length(text) <= 2_000, is_cut) == (True, notes > 0)
    assert all(part in text for part in ("swamp in rain", "Still hurt: Bram"))


@pytest.mark.parametrize("suffix", [".html", ".md", ".pdf"])
def test_ninety_days_in_town_are_one_row(qapp, campaign, suffix):
    at(campaign, 5)
    campaign.do(hit("Ada", 14, "str"), do.EndFight(), *[REST] * 90, dice=always(1))
    campaign.do(*(edit(who, status="in_town") for who in ("Ada", "Bram", "Mule")))
    made = text_of(campaign, suffix, days=(1, 99))
    text = Page(made).text if suffix == ".html" else made.replace("**", "")
    assert "Days 2–90 · 89 quiet days, resting in a secure place · Ada +1 STR" in text
    assert "Ada, Bram and Mule stay in town" in text
    assert "Evening of Saturday 5 December 2026" in text
    assert text.count("Rest day") == (90 if suffix == ".html" else 1)
    assert ("<details>" in made) == (suffix == ".html")


def everything(campaign, suffix):
    whole, holds = periods.whole(campaign.journal), export.FORMATS[suffix].holds
    parts = [{}, *({part: period} for part in holds for period in (whole, last(campaign)))]
    return [text_of(campaign, suffix, **part) for part in parts]


@pytest.mark.parametrize("suffix", export.FORMATS)
def test_every_format_reads_the_same_with_or_without_secrets(qapp, suffix):
    def exported(secrets):
        with closing(Campaign(files.create(new_id(), adding(*PARTY)))) as campaign:
            campaign.set_name("Same")
            at(campaign, 5)
            campaign.do(do.ChangeJourney({"encounters": secrets, "lost": secrets}))
            for day in range(1, 7):
                told = [do.AddNote("spy"), do.AddReminder(str(day), day + 1, "rent")]
                told.append(do.WritePrivateNote("Ada", "changeling"))
                dice = Sixes((Purpose.LOST, Purpose.ENCOUNTER)[day % 2], day)
                campaign.do(do.March(PLAINS), *told * secrets, CAMP, dice=dice)
            campaign.do(do.AddNote("A fair!", shared=True), *told[:1] * secrets)
            return everything(campaign, suffix)

    plain = exported(False)
    assert exported(True) == plain
    assert any("6 quiet days" in text for text in plain) == (suffix in DOCUMENTS)


@settings(max_examples=25)
@given(strategies.setup, strategies.commands, st.randoms(use_true_random=False))
def test_any_play_can_be_told_and_secret_notes_change_none_of_it(setup, commands, chance):
    def exported(secrets):
        with closing(Campaign(files.create(new_id(), setup))) as campaign:
            campaign.set_name("Same")
            at(campaign, 5)
            for index, command in enumerate(commands):
                with suppress(Refused):
                    campaign.do(command, dice=seeded(index))
                if secrets and chance.random() < 0.5:
                    campaign.do(do.AddNote("spy"))
            return everything(campaign, ".html")

    assert exported(True) == exported(False)


def test_nothing_on_paper_is_under_eight_points(qapp, played):
    sheet = {"class": "Fighter", "level": 3, "max_hp": 30, "str": 13, "con": 12}
    played.do(*adding(*({"name": f"Spear {n}", **sheet} for n in range(18))))
    played.do(*(hit(f"Spear {n}", 13, "str", cause="a black arrow") for n in range(18)))
    sizes = set()

    def measure(text, matrix, _text_matrix, _font, size):
        sizes.update([size * abs(matrix[0])] if text.strip() else [])

    for parts in ({}, dict.fromkeys(("recap", "log", "journal"), last(played))):
        pages = pypdf.PdfReader(io.BytesIO(render(played, ".pdf", **parts))).pages
        assert "".join(page.extract_text(visitor_text=measure) for page in pages)
        assert len(pages) > 1
    assert 8 <= min(sizes) < 10


def test_the_log_on_paper_breaks_no_usual_word(qapp, campaign):
    march(campaign, 1, weather=TerrainOrWeather("Thunderstorms", Category.WORST))
    paper = render(campaign, ".pdf", log=last(campaign))
    assert "Thunderstorms" in pypdf.PdfReader(io.BytesIO(paper)).pages[0].extract_text()


def test_the_travel_of_those_who_are_away_is_not_the_partys(campaign):
    campaign.do(edit("Ada", status="away"))
    elsewhere = do.Meanwhile(("Ada",), do.March(SWAMP), CAMP)
    campaign.do(elsewhere, dice=always(1))
    march(campaign, 1, PLAINS)
    assert campaign.state.member("Ada").hp < 40
    [row] = summary_of(campaign, log=periods.whole(campaign.journal)).log.rows
    assert (row.terrain, row.weather, row.harm) == ("Plains", "Fair", 0)


@pytest.mark.parametrize(
    ("levels", "told"),
    [([3], ["Ada dropped to level 3."]), ([2, 5], ["Ada reached level 5."]), ([3, 4], [])],
)
def test_a_level_is_told_as_gained_or_lost_by_where_it_ended(campaign, levels, told):
    campaign.do(*(edit("Ada", level=level) for level in levels))
    assert re.findall(r"Ada [\w ]+ level \d\.", recap(campaign).text) == told


def test_an_epitaph_goes_with_the_last_death_alone(campaign):
    campaign.do(edit("Ada", status="dead"), CAMP, edit("Ada", status="travelling"), CAMP)
    campaign.do(edit("Ada", status="dead"), do.WriteEpitaph("Ada", "Twice was enough"))
    first, second = (
        recap(campaign, recap=periods.of_days(campaign.journal, day, day)).text for day in (1, 3)
    )
    assert "Ada died." in first
    assert "epitaph" not in first
    assert "Ada died. The epitaph reads “Twice was enough”." in second


def test_someone_who_is_raised_at_once_is_not_left_among_the_dead(campaign):
    campaign.do(hit("Ada", 1), edit("Ada", status="dead"), do.WriteEpitaph("Ada", "Too soon"))
    campaign.do(edit("Ada", status="travelling"))
    text = recap(campaign).text
    assert (text.count("died"), "Too soon" in text) == (1, False)


def test_a_wound_that_a_newcomer_came_with_is_no_news(campaign):
    campaign.do(CAMP, *adding({"name": "Wren", "max_hp": 5, "str": 12, "str_lost": 2}))
    text = recap(campaign).text
    assert "Wren (STR down to 10)" in text
    assert "wounded" not in text


def test_a_place_that_the_party_left_on_an_earlier_evening_is_not_where_it_is(campaign):
    at(campaign, 5)
    march(campaign, 1, where="Old Ford")
    march(campaign, 1)
    at(campaign, 12)
    campaign.do(CAMP)
    assert "The party is now past Old Ford." in recap(campaign).text


def test_a_campaign_in_kilometres_is_told_in_kilometres(played):
    played.do(do.ChangeJourney({"kilometres": True}))
    told = recap(played)
    assert "Three days through the swamp in rain, 36 km." in told.text
    assert "miles" not in told.heading + told.text


def test_the_picture_shades_harder_ground_more_deeply(campaign):
    for terrain in (PLAINS, WOODS, SWAMP):
        march(campaign, 1, terrain)
    ground = recap(campaign).picture.bands[1]
    assert [box.tone for box in ground.boxes] == ["easy", "hard", "hardest"]


def test_a_column_of_several_days_shows_the_worst_of_their_weather(campaign):
    campaign.do(*(do.Night(Camp.SHELTERED, sky) for sky in (RAIN, BLIZZARD, FAIR) * 7))
    sky = recap(campaign).picture.bands[2]
    assert [box.name for box in sky.boxes] == ["Blizzard"]
