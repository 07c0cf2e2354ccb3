"""A recap reads as a person would tell it, and invents nothing."""

import csv
import io

import pytest

from tests.exports import evenings
from tests.exports.evenings import CAMP, REST, typed
from tests.exports.test_recap import last, march, recap
from tests.exports.test_summaries import render, summary_of, text_of
from tests.helpers import PLAINS, SWAMP, always, at, edit, hit
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.history.traps import is_trap
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp, Category, TerrainOrWeather
from tracker.text.causes import as_noun


def test_three_evenings():
    campaign, told = Campaign(files.create("Three", [])), []
    for evening in (evenings.the_way_out, evenings.the_barrow, evenings.the_way_home):
        evening(campaign)
        told.append(recap(campaign))
    campaign.close()
    assert [each.paragraphs for each in told] == evenings.TOLD
    assert not any(band.label in ("Fenn", "Gerda") for each in told for band in each.picture.bands)


@pytest.mark.parametrize(
    ("cause", "noun"),
    [
        ("ogre's club", "an ogre's club"),
        ("unicorn", "a unicorn"),
        ("goblins", "goblins"),
        ("goblins' arrows", "goblins' arrows"),
        ("dragon's breath", "a dragon's breath"),
        ("swarm of bees", "a swarm of bees"),
        ("octopus", "an octopus"),
        ("spider venom", "spider venom"),
        ("poisoned needle", "a poisoned needle"),
        ("by the river", "the river"),
        ("Grishnak", "Grishnak"),
        ("Pip's 2nd arrow", "Pip's 2nd arrow"),
        ("gangrene", "gangrene"),
        ("leprosy", "leprosy"),
        ("drowning", "drowning"),
        ("halfling", "a halfling"),
        ("wolf x2", "a wolf"),
        ("3 orcs", "3 orcs"),
        ("дракон", "дракон"),
        *((remark, "") for remark in ("", "fell off a cliff", "ghoul paralysed", "orc, again!")),
    ],
)
def test_a_cause_gets_an_article_only_where_it_plainly_takes_one(cause, noun):
    assert as_noun(cause) == noun


def test_a_trap_is_told_from_a_creature_with_a_like_name():
    assert all(
        map(
            is_trap,
            (
                "Pit Trap",
                "spiked pit",
                "falling block",
                "fell into a well",
                "pit (10 ft)",
                "trap on a chest",
            ),
        )
    )
    assert not any(map(is_trap, ("pit viper", "trapper", "fell beast", "manticore spikes", "")))


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["ada 3 pit trap", "bram 2 dart trap"], "A pit trap hurt Ada, and a dart trap hurt Bram."),
        (
            ["ada 3 ghoul", "bram 2 pit trap", "bram 1 ghoul"],
            "In a fight, a ghoul hurt Ada and Bram.\n\nA pit trap hurt Bram.",
        ),
        (["ada 3: fell off the wall"], "Ada was hurt (fell off the wall)."),
        (["bram 12 nowound: acid", "bram +4: potion"], "Acid laid out Bram. A potion brought Bram"),
        (["mule 9 orc", "ada 1 orc", "mule aid +3"], "First aid brought Mule round."),
        (["ada 14 str: orc", "mule 9 Orc", "mule dead"], "wounded Ada (STR −1) and killed Mule."),
        (["mule dead: troll"], "Mule was killed by a troll."),
        (["mule dead: ran into the night"], "Mule died (ran into the night)."),
        (["ada drain str 2 8 turns: shadow"] * 2, "A shadow drained Ada (STR −4)."),
        (["ada 1 wolves", "bram 1 wolf", "mule 1: wolf 2"], "wolves hurt Ada, Bram and Mule."),
        (["ada is on fire"], "Ada is still on fire."),
        (
            [f"ada 1 crit str: {foe}" for foe in ("ant", "bat", "cat", "dog", "eel", "fox")]
            + ["bram level -1 hp -1: wight", "mule 9 orc", "mule dead"],
            "A wight drained Bram to level 1. An orc killed Mule.",
        ),
        (["ada 2 orc"], "Ada is slightly hurt."),
        (["ada 2 wear"], "Ada is a little worn."),
    ],
)
def test_what_is_told_of_typed_lines(campaign, lines, told):
    typed(campaign, *lines)
    assert told in recap(campaign).text


def test_a_later_edit_of_a_wound_is_left_out(campaign):
    campaign.do(hit("Ada", 14, "str"), hit("Bram", 1), edit("Ada", str_lost=0, dex_lost=1))
    assert "In a fight, Ada was wounded (STR −1).\n" in recap(campaign).text


def test_who_had_the_worst_of_the_road_goes_by_their_share(campaign):
    march(campaign, 2, SWAMP, dice=always(1))
    campaign.do(edit("Mule", max_hp=90))
    march(campaign, 1, PLAINS)
    assert "Ada had the worst of it, and lost 7 hit points." in recap(campaign).text


def test_hunger_that_began_last_week_goes_on(campaign):
    at(campaign, 5)
    campaign.do(do.ChangeRations(0), CAMP)
    at(campaign, 12)
    campaign.do(CAMP, CAMP)
    assert "The party went hungry for two more nights." in recap(campaign).text


def test_a_change_in_the_party_is_told_once(campaign):
    campaign.do(edit("Mule", status="in_town"))
    march(campaign, 1)
    campaign.do(edit("Mule", status="travelling"), edit("Bram", status="in_town"))
    march(campaign, 1)
    text = recap(campaign).text
    assert "Mule joined the party. Bram stayed behind." in text
    assert (text.count("Mule"), text.count("Bram")) == (1, 2)


def test_a_blow_in_town_is_no_part_of_the_partys_fight(campaign):
    campaign.do(edit("Bram", status="in_town"))
    typed(campaign, "ada 3 orc", "bram 2 pickpocket", "mule 1 orc")
    assert "an orc hurt Ada and Mule.\n\nElsewhere, a pickpocket hurt Bram." in recap(campaign).text


def test_a_stay_in_town_is_everyones_story_and_outlasts_a_scuffle(campaign):
    campaign.do(*(edit(who, status="in_town") for who in ("Ada", "Bram", "Mule")))
    campaign.do(do.Arrive("Kelven"), *[REST] * 5, hit("Bram", 2, cause="brawl"), *[REST] * 5)
    assert recap(campaign).paragraphs == [
        "Days 1–10: Ten days of rest at Kelven.",
        "Day 6: A brawl hurt Bram.",
        "Everyone is fit.",
    ]


def test_places_named_before_a_march_are_not_on_its_way(campaign):
    campaign.do(CAMP, do.Arrive("the Port"), do.Arrive("the Isle"))
    march(campaign, 1)
    text = recap(campaign).text
    assert ("The party came to the Isle." in text, "by way of" in text) == (True, False)


def test_the_picture_cuts_no_word_short(campaign):
    for day in range(40):
        sky = TerrainOrWeather("Pouring rain", Category.WORST)
        march(campaign, 1, (SWAMP, PLAINS)[day % 2], sky if day % 2 else None)
    _, ground, weather, *_ = recap(campaign).picture.bands
    for band in (ground, weather):
        assert {caption.text for caption in band.captions} == {box.name for box in band.boxes}


def test_the_log_folds_a_long_rest_except_as_csv(campaign):
    campaign.do(
        do.Arrive("Kelven"), *[REST] * 10, hit("Ada", 2), do.Night(Camp.SECURE), *[REST] * 2
    )
    table = list(summary_of(campaign, log=last(campaign)).log.table())
    assert [row[0] for row in table] == ["Days 1–10", "Day 11", "Day 12", "Day 13"]
    assert table[0][1:3] == ["At Kelven", "Rest, 10 days"]
    data = render(campaign, ".csv", log=last(campaign)).decode("utf-8-sig")
    assert len(list(csv.DictReader(io.StringIO(data)))) == 13


def test_the_footnote_explains_only_what_is_on_the_page(qapp, campaign):
    def explains():
        text = " ".join(text_of(campaign, ".pdf").split())
        return "lowered score" in text, "hatched" in text

    assert explains() == (False, False)
    campaign.do(hit("Ada", 14, "str"))
    assert explains() == (True, False)
    assert "+1, was +2" in text_of(campaign, ".pdf").replace("\xa0", " ").replace("\t", " ")
    campaign.do(hit("Ada", 1, wear=True))
    assert explains() == (True, True)
