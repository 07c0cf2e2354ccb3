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
from tests.exports import evenings
from tests.exports.grey_marches import grey_marches
from tests.exports.test_summaries import MARKUP, WITH_TEXT, Page, render, summary_of, text_of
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
from tracker.engine.model.state import Stat
from tracker.exports.chat import in_messages
from tracker.exports.picture import NARROW, WIDE
from tracker.text.spans import plain, utf16_length

RAIN = TerrainOrWeather("Rain", Category.BAD)
CAMP, REST = do.Night(Camp.SHELTERED), do.Night(Camp.SECURE, rest=True)
DOCUMENTS = [".pdf", ".html", ".md"]


def last(campaign):
    return periods.last_evening(campaign.journal)


def recap(campaign, **options):
    return summary_of(campaign, **{"recap": last(campaign), **options}).recap


def lines(campaign, **options):
    return [line for line in recap(campaign, **options).text.splitlines() if line]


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


def test_an_expedition_as_a_log():
    with closing(grey_marches()) as campaign:
        assert recap(campaign).heading == "26 October to 2 November 1200 · 54 miles"
        assert lines(campaign) == [
            "The party: Hrolf, Ilsabet, Sister Agnes, Durgan, Mordwen, Tobbo, Finch, Wat,"
            " Old Perkin, Nib, Fang and Bess.",
            "26 October · Swamp, 9 miles, towards the Barrow",
            "• Fight (lizard man's spear). Hrolf was wounded (DEX −1).",
            "• Took 340 sp and a jade idol from the lizard men",
            "27–29 October · Swamp, 2 days, 18 miles, to the Barrow (28 October); then a day of"
            " rest",
            "30 October · at the Barrow",
            "• Old Perkin and Bess stayed in camp.",
            "• Finch died (poison needle). Finch's epitaph: “He did check for traps.”",
            "• Fight (ghouls). Paralysed: Hrolf and Sister Agnes.",
            "• Fight (giant rats). Rat fever: Ilsabet.",
            "• Fight (wight, the Barrow King). Hrolf lost a level (wight), and was wounded (STR −1)"
            " and laid out. Durgan was wounded (CON −1). Wat died (wight).",
            "• Potion of healing: Durgan's wound healed (CON +1).",
            "• Durgan will carry a scar: “A white seam across the shoulder”",
            "• The Barrow King is slain. 4,200 gp and a silver crown",
            "• Old Perkin and Bess rejoined the party.",
            "31 October to 1 November · Swamp, 18 miles",
            "2 November · Swamp (Gale), 9 miles, to the Hermit's Oak",
            "• Old Perkin was laid out by the road.",
            "Now at the Hermit's Oak, with 2 days' food.",
            "• Hrolf: 16/20 hp, STR 15 of 16, DEX 9 of 10",
            "• Ilsabet: 8/10 hp, rat fever",
            "• Old Perkin: laid out",
            "• Lightly hurt: Sister Agnes 17/19, Durgan 18/22, Mordwen 7/8, Tobbo 8/9, Nib 3/4,"
            " Fang 9/11, Bess 8/9",
        ]


def test_a_later_evening_tells_only_its_own_even_from_the_middle_of_a_day(played):
    played.do(do.March(PLAINS, weather=FAIR), dice=always(6))
    at(played, 19)
    played.do(do.Night(Camp.EXPOSED, BLIZZARD), dice=always(6))
    march(played, 1, weather=BLIZZARD)
    march(played, 2)
    played.do(edit("Bram", status="away", away_reason="retired"), do.RemoveMember("Wren"))
    assert lines(played) == [
        "The party: Ada, Bram and Wren.",
        "Day 9 · Swamp (Blizzard), 12 miles",
        "• Bram was laid out by the road.",
        "Day 10 · Swamp, 12 miles",
        "• The food ran out.",
        "Day 11 · Swamp, 12 miles",
        "Day 12",
        "• Bram went away (retired).",
        "• Wren left the party.",
        "Now 60 miles on from Old Ford, with no food after 2 hungry days.",
        "• Ada: 16/40 hp",
    ]


def give(name, who="Ada", **effects):
    return do.GiveCondition((who,), name, **effects)


AWAY = [edit(who, status="away") for who in ("Ada", "Bram")]
APART = [
    do.Meanwhile(("Ada", "Bram"), *day) for day in [(do.March(SWAMP), CAMP)] * 2 + [(None, REST)]
]


@pytest.mark.parametrize(
    ("play", "told"),
    [
        ([hit("Bram", 1, cause="dart trap")], ["Dart trap: Bram lost 1 hp."]),
        ([hit("Bram", 1)], ["Bram lost 1 hp."]),
        ([hit("Ada", 1, cause="Orc"), hit("Bram", 1, cause="orc")], ["Fight (Orc)."]),
        (
            [give("prone"), give("rotting disease", "Bram")],
            ["Prone: Ada.", "Rotting disease: Bram."],
        ),
        (
            [hit("Ada", 1, cause="shade"), *(give("", drain=((Stat.STR, n),)) for n in (1, 2))],
            ["Shade: Ada lost 1 hp.", "STR drain: Ada (STR −3)."],
        ),
        (
            [hit("Ada", 1, cause="arrow"), edit("Ada", status="dead")],
            ["Arrow: Ada lost 1 hp.", "Ada died."],
        ),
        (
            [
                *(hit("Ada", 1), hit("Ada", 1)),
                *(give("prone"), do.EndCondition(("Ada",), "prone"), give("prone")),
            ],
            ["Fight. Prone: Ada. Ended (prone): Ada. Prone: Ada."],
        ),
        ([give("fever"), give("plague", replaces="fever")], ["Fever: Ada.", "Plague: Ada."]),
        ([give("iPhone's curse")], ["iPhone's curse: Ada."]),
        ([edit("Ada", level=5), edit("Ada", level=6)], ["Ada reached level 6."]),
        (
            [edit("Ada", status="in_care"), CAMP, edit("Ada", status="in_town")],
            ["Ada went into a physician's care.", "Ada left a physician's care."],
        ),
        ([give("shadow", "Bram", drain=((Stat.STR, 20),))], ["Shadow: Bram (STR −9)."]),
        ([give("ill", time=1), CAMP], ["Ill: Ada.", "Ended (ill): Ada."]),
        ([do.ChangeLevel("Ada", 9, 2, True, "vampire")], ["Ada lost 2 levels (vampire)."]),
        ([edit("Ada", level=5), edit("Bram", level=5)], ["Ada and Bram reached level 5."]),
        (
            [hit("Ada", 1, cause="pit"), edit("Bram", level=3)],
            ["Pit: Ada lost 1 hp.", "Bram reached level 3."],
        ),
        (
            [
                edit("Ada", status="dead"),
                edit("Ada", status="travelling"),
                give("recovering", time=14, unit=do.TimeUnit.REST_DAYS),
            ],
            ["Ada died.", "Ada returned to life.", "Recovering: Ada."],
        ),
        (
            [*AWAY, *APART, *(edit(who, status="travelling") for who in ("Ada", "Bram"))],
            [
                "Ada and Bram went away.",
                "Meanwhile, Ada and Bram marched for 2 days (Swamp), then had a day of rest.",
                "Ada and Bram rejoined the party.",
            ],
        ),
        (
            [hit("Ada", 14, "str"), CAMP, do.Magic("Ada", do.Source.POTION_OF_HEALING)],
            ["Ada was wounded (STR −1).", "Potion of healing: Ada's wound healed (STR +1)."],
        ),
        ([do.AddNote("Two lines\nof verse", shared=True)], ["Two lines\nof verse"]),
    ],
)
def test_what_is_told(campaign, play, told):
    campaign.do(do.BeginEvening())
    campaign.do(*play, dice=always(6))
    before_now = re.split(r"\n\n(?:Now|Nobody)", recap(campaign).text)[0]
    found = recap(campaign)._replace(text=before_now).lines
    assert [plain(line.spans) for line in found if line.has_bullet] == told


def test_what_happened_before_the_party_moved_keeps_its_place(campaign):
    campaign.do(do.Arrive("Kelven"), CAMP, do.BeginEvening())
    campaign.do(edit("Bram", status="dead"), do.Arrive("the Barrow"))
    assert "Day 2 · at Kelven and the Barrow" in lines(campaign)


def test_quiet_days_fold_into_one_line_that_dates_each_arrival(campaign):
    campaign.do(do.ChangeJourney({"pace": 24}), do.Arrive("Kelven"))
    march(campaign, 1, PLAINS, way=Way.ROAD, where="Old Ford")
    campaign.do(REST, REST, CAMP)
    march(campaign, 2, WOODS, RAIN, where="the Tower", arrives=False)
    assert lines(campaign)[1] == (
        "Days 1–6 · from Kelven, Plains by road, 1 day, 36 miles, to Old Ford (day 1); then 2 days"
        " of rest; then a day there; then Woods (Rain), 2 days, 32 miles, towards the Tower"
    )


def test_what_is_entered_shortly_before_the_first_action_belongs_to_that_evening(played):
    for hour, note in ((12, "Midday"), (18, "It begins at the ford")):
        at(played, 12, hour)
        played.do(do.AddNote(note, shared=True))
    played.do(*adding({"name": "Yew", "max_hp": 5}))
    at(played, 12, 19)
    played.do(hit("Ada", 1, cause="eel"))
    assert lines(played)[2:5] == [
        *("• It begins at the ford", "• Yew joined the party.", "• Eel: Ada lost 1 hp.")
    ]
    assert played.last_change().entries == [played.latest]
    played.undo()
    assert "• Midday\n• It begins" in recap(played).text


def test_three_evenings_each_tell_only_their_own(campaign):
    campaign.do(*(do.RemoveMember(member.id) for member in campaign.state.members))
    headings = []
    for evening in (evenings.the_way_out, evenings.the_barrow, evenings.the_way_home):
        evening(campaign)
        headings.append(recap(campaign).heading)
    assert headings == ["Days 1–5 · 108 miles", "Days 6–8", "Days 9–24 · 136 miles"]


def test_a_fight_can_go_on_next_week_and_an_evening_just_begun_is_not_the_last(campaign):
    for day in (5, 12):
        at(campaign, day)
        campaign.do(hit("Ada", 1, cause="orc"))
    campaign.do(do.BeginEvening(), do.AddNote("prep"))
    assert lines(campaign)[2] == "• Fight, continued (orc)."


def test_one_members_recap_has_the_partys_story_and_only_their_own_hurts(played):
    played.do(edit("Bram", status="in_town"))
    text = recap(played, who=frozenset({"Bram"})).text
    assert all(part in text for part in ("Wolf: Bram lost 5 hp.", "Bram reached level 3."))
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
    told = lines(played, recap=periods.of_days(played.journal, 2, 3))
    assert told[1:] == [
        "Days 2–3 · Swamp (Rain), 24 miles",
        "Now with 3 days' food. Nobody is hurt.",
    ]
    with pytest.raises(Refused, match="Today is day 8"):
        recap(played, recap=periods.of_days(played.journal, 20, 30))


def test_three_hundred_days_are_told_in_full_with_a_small_picture(played):
    at(played, 5)
    for round_ in range(30):
        march(played, 4, (SWAMP, PLAINS)[round_ % 2], None, seeded(round_))
        played.do(hit("Ada", 14, "str", cause="axe"), hit("Bram", 1, cause="dart"), *[REST] * 6)
    told = recap(played)
    assert told.text.count("• Fight (axe, dart).") == 30
    assert "Bad weather: Rain (day 1, day 2, day 3); Bad weather (" in told.picture.key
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
    assert all(part in text for part in ("Swamp (Rain)", "Travel log", "Plains, road", "burnt"))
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


@pytest.mark.parametrize(("notes", "words"), [(0, ""), (2, "@🎲" * 2_000), (300, "and so on " * 9)])
def test_a_long_recap_comes_in_parts_that_each_fit_and_nothing_is_cut(played, notes, words):
    played.do(*(do.AddNote(words, shared=True) for _ in range(notes)))
    text = text_of(played, ".txt", recap=last(played))
    parts = in_messages(text)
    assert (max(map(utf16_length, parts)) <= 2_000, len(parts) > 1) == (True, notes > 0)
    assert "".join("".join(parts).split()) == "".join(text.split())
    if notes != 2:
        assert {line for part in parts for line in part.splitlines()} == set(text.splitlines())


def test_brief_bad_weather_is_named_under_its_block(campaign):
    march(campaign, 4)
    march(campaign, 1, weather=TerrainOrWeather("Thunderstorms", Category.WORST))
    march(campaign, 4)
    sky, below = recap(campaign).picture.bands[2:4]
    for width in (NARROW, WIDE):
        shown = [c.text for c in (*sky.captions, *below.captions) if c.shows_at(width)]
        assert shown.count("Thunderstorms") == 1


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


@pytest.mark.parametrize("suffix", WITH_TEXT)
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


def test_an_epitaph_goes_with_the_last_death_alone(campaign):
    campaign.do(edit("Ada", status="dead"), CAMP, edit("Ada", status="travelling"), CAMP)
    campaign.do(edit("Ada", status="dead"), do.WriteEpitaph("Ada", "Twice was enough"))
    first, second = (
        recap(campaign, recap=periods.of_days(campaign.journal, day, day)).text for day in (1, 3)
    )
    assert "Ada died." in first
    assert "epitaph" not in first
    assert "Ada died. Ada's epitaph: “Twice was enough”" in second


def test_someone_who_is_raised_at_once_is_not_left_among_the_dead(campaign):
    campaign.do(hit("Ada", 1), edit("Ada", status="dead"), do.WriteEpitaph("Ada", "Too soon"))
    campaign.do(edit("Ada", status="travelling"))
    text = recap(campaign).text
    assert (text.count("died"), "Too soon" in text) == (1, False)


def test_a_wound_that_a_newcomer_came_with_is_no_news(campaign):
    campaign.do(CAMP, *adding({"name": "Wren", "max_hp": 5, "str": 12, "str_lost": 2}))
    text = recap(campaign).text
    assert "Wren: STR 10 of 12" in text
    assert "wounded" not in text


def test_a_place_that_the_party_left_on_an_earlier_evening_is_not_where_it_is(campaign):
    at(campaign, 5)
    march(campaign, 1, where="Old Ford")
    march(campaign, 1)
    at(campaign, 12)
    campaign.do(CAMP)
    assert "Now past Old Ford." in recap(campaign).text


def test_a_campaign_in_kilometres_is_told_in_kilometres(played):
    played.do(do.ChangeJourney({"kilometres": True}))
    told = recap(played)
    assert "Swamp (Rain), 3 days, 36 km" in told.text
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
