from tests.helpers import BLIZZARD, SWAMP, always, edit, hit
from tracker.engine.dice import TableDice
from tracker.engine.model import commands as do
from tracker.engine.model.land import Way
from tracker.text.journal import entry_text


def told(campaign, command, dice=None):
    return entry_text(campaign.do(command, dice=dice or always(3)).entries[0])


def test_a_march_shows_its_sum_its_dice_and_who_fell_first(campaign):
    campaign.do(edit("Mule", hp=2), edit("Bram", gear=True))
    dice = TableDice([[[2, 6, 1, 5], [4], []]], rest=always(3))
    assert told(campaign, do.March(SWAMP, Way.TRAIL, weather=BLIZZARD, where="Hex 4"), dice) == (
        "Day 1 · Marched · the party arrives at Hex 4"
        " · Swamp on a trail 2 + Blizzard 3 = Hazard 5, 3 with a cloak"
        " · * typed from real dice\n"
        "  Mule: [3] halved: −2, now 0 hp · LAID OUT\n"
        "  Ada: [2*] [6*] [1*] [5*] deal 2 + 1 + 5: −8, now 32 hp\n"
        "  Unharmed: Bram [4*]"
    )


def test_a_wound_shows_the_threshold_the_stat_die_and_the_new_modifier(campaign):
    assert told(campaign, hit("Ada", 14, cause="axe")) == (
        "Day 1 · Hit for 14 “axe” · Ada: 40 → 26 hp, over threshold 13"
        " · [3] CON 13 → 12, modifier now +0"
    )


def test_the_end_of_a_fight_shows_each_roll_and_any_aid_that_was_not_needed(campaign):
    campaign.do(hit("Ada", 4))
    aid = do.Aid("Ada", do.Remedy.FIRST_AID, 1), do.Aid("Ada", do.Remedy.DRINK)
    assert told(campaign, do.EndFight(aid)) == (
        "Day 1 · The fight ends · Ada: breath [3] less 2, plus 1 for CON = 2: +2, now 38 hp"
        " · first aid [3] +1 = 4: +2 (all there was), now 40 hp"
        " · strong drink not used: Ada has no superficial loss left"
    )


def test_a_private_note_is_not_in_the_journal(campaign):
    assert told(campaign, do.WritePrivateNote("Ada", "spy")) == "Day 1 · GM note on Ada changed"


def test_deaths_levels_and_changes_of_status_are_sentences(campaign):
    campaign.do(edit("Ada", days_out=5))
    changes = {
        "Ada dies": {"status": "dead"},
        "Ada returns to life and stays in town · Current hp 40 → 1 · Wear 0 → 39": {
            "status": "in_town",
            "hp": 1,
        },
        "Ada goes away: “retired”": {"status": "away", "away_reason": "retired"},
        "Ada rejoins the party": {"status": "travelling"},
        "Ada reaches level 5": {"level": 5},
        "GM's edit · Ada: STR 16 → 17": {"str": 17},
    }
    for sentence, change in changes.items():
        assert told(campaign, edit("Ada", **change)) == f"Day 1 · {sentence}"
