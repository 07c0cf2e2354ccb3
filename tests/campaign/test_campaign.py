from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.helpers import (
    BLIZZARD,
    FAIR,
    PLAINS,
    SWAMP,
    WOODS,
    always,
    corrected,
    edit,
    entries,
    hit,
    resolve,
    seeded,
)
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN, Date
from tracker.engine.model.events import Checked
from tracker.engine.model.land import Camp, Way
from tracker.engine.model.state import Stat
from tracker.engine.model.trips import Trips
from tracker.engine.progress import finish
from tracker.engine.rules.wounds import tied_to_heal
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.storage.journal import Filter
from tracker.storage.unsaved_words import unsaved_words


def faces(change, who):
    checks = (e for entry in change.entries for e in entry.events if isinstance(e, Checked))
    return [die.face for check in checks if check.member == who for die in check.dice]


def test_undo_is_named_and_survives_a_restart(campaign):
    campaign.do(hit("Ada", 14), dice=seeded())
    wounded = campaign.state
    campaign.undo()
    campaign.close()
    with closing(Campaign(campaign.path)) as reopened:
        assert reopened.to_redo.label.text == "hit on Ada"
        assert reopened.redo().after == wounded


def test_a_new_step_discards_redo_but_a_travel_choice_does_not(campaign):
    campaign.do(hit("Ada", 3))
    campaign.undo()
    campaign.choose(TravelChoices(terrain=SWAMP))
    assert campaign.to_redo is not None
    campaign.do(hit("Bram", 1))
    assert campaign.to_redo is None


def test_a_gesture_that_changes_nothing_leaves_no_step(campaign):
    assert campaign.do(edit("Ada", max_hp=40), do.MoveMember("Ada", 0), do.ChangeRules({})) is None
    assert campaign.to_undo is None


def test_a_refusal_late_in_a_step_keeps_none_of_it(campaign):
    before = entries(campaign)
    with pytest.raises(Refused):
        campaign.do(hit("Ada", 3), hit("Nobody", 3))
    assert entries(campaign) == before


def test_after_a_march_only_terrain_path_and_weather_carry_over(campaign):
    kept = {"terrain": WOODS, "way": Way.TRAIL, "weather": FAIR}
    resolve(
        campaign, **kept, guide=True, broken=True, camp=Camp.SECURE, where="Ford", safe_day=True
    )
    assert campaign.choices == TravelChoices(**kept)


def test_after_a_rest_the_inn_stays_until_march_is_chosen(campaign):
    resolve(campaign, activity=Activity.REST, camp=Camp.SECURE, days=3, physician=True, up=("Ada",))
    assert replace(campaign.choices, trips=Trips()) == TravelChoices(
        Activity.REST, camp=Camp.SECURE
    )
    assert campaign.choices_for(Activity.MARCH).camp is Camp.SHELTERED


def test_undoing_a_day_brings_back_the_choices_it_was_played_with(campaign):
    resolve(campaign, guide=True, camp=Camp.EXPOSED)
    campaign.undo()
    assert (campaign.choices.guide, campaign.choices.camp) == (True, Camp.EXPOSED)
    campaign.redo()
    assert (campaign.choices.guide, campaign.choices.camp) == (False, Camp.SHELTERED)


def test_an_undone_day_keeps_its_dice_through_other_terrain_edits_and_a_restart(campaign):
    first = faces(resolve(campaign, seeded(1), terrain=SWAMP, weather=FAIR), "Ada")
    campaign.undo()
    assert faces(resolve(campaign, seeded(2), terrain=PLAINS, way=Way.ROAD), "Ada") == []
    campaign.undo()
    campaign.do(edit("Ada", gear=True))
    campaign.close()
    with closing(Campaign(campaign.path)) as reopened:
        assert faces(resolve(reopened, seeded(3), terrain=WOODS), "Ada") == first
        reopened.undo()
        reopened.roll_afresh()
        assert faces(resolve(reopened, always(6)), "Ada") == [6] * 4 != first


def test_the_next_day_does_not_reuse_dice(campaign):
    resolve(campaign, always(5), terrain=SWAMP, weather=FAIR)
    campaign.undo()
    resolve(campaign, always(6))
    assert faces(resolve(campaign, always(4)), "Ada") == [4] * 4


def test_back_to_last_night_keeps_the_march_and_the_nights_dice(campaign):
    day = resolve(campaign, seeded(4), terrain=SWAMP, weather=BLIZZARD, camp=Camp.EXPOSED)
    campaign.take_back_night()
    assert campaign.state == day.entries[0].state
    assert campaign.choices.camp is Camp.EXPOSED
    assert resolve(campaign, seeded(5)).after == day.after


def test_last_night_cannot_be_taken_from_under_later_entries(campaign):
    resolve(campaign)
    campaign.do(hit("Ada", 1))
    with pytest.raises(Refused, match="Undo what came after"):
        campaign.take_back_night()


def test_a_long_march_is_one_step_that_stops_when_someone_falls(campaign):
    change = resolve(campaign, always(3), terrain=SWAMP, weather=FAIR, days=30)
    assert (change.label.text, campaign.state.day) == ("Days 1–5", 6)
    assert campaign.state.member("Mule").laid_out
    assert [entry.day for entry in change.entries] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert campaign.undo().after.day == 1


def test_the_guide_helps_only_on_the_days_named(campaign):
    change = resolve(campaign, always(6), guided={1}, guide=True, days=3)
    assert [entry.command.guide for entry in change.entries[::2]] == [False, True, False]


def test_rest_until_whole_waits_only_for_those_in_bed(campaign):
    campaign.do(edit("Ada", str_lost=2), edit("Bram", con_lost=8))
    resolve(campaign, activity=Activity.REST, until_whole=True, up=("Bram",))
    assert campaign.state.day == 7
    assert [member.points_lost for member in campaign.state.members] == [0, 8, 0]


@pytest.mark.parametrize(
    ("hurt", "camp", "why"),
    [
        ({"str_lost": 1}, Camp.EXPOSED, "exposed camp"),
        ({}, Camp.SECURE, "already fit"),
        ({"hp": -400, "wear": 409}, Camp.SECURE, "409 days"),
    ],
)
def test_rest_until_whole_says_why_it_cannot(campaign, hurt, camp, why):
    campaign.do(edit("Mule" if "wear" in hurt else "Ada", **hurt))
    with pytest.raises(Refused, match=why):
        resolve(campaign, activity=Activity.REST, until_whole=True, camp=camp)


def test_a_correction_names_what_no_longer_applies_and_is_one_step(campaign):
    typo = hit("Ada", 17, "dex")
    campaign.do(typo)
    campaign.do(do.Magic("Ada", do.Source.POTION_OF_HEALING))
    campaign.do(do.EndFight(), dice=always(5))
    before = entries(campaign)
    correction = corrected(campaign, 3, replace(typo, damage=7), always(1))
    [(dropped, why)] = correction.dropped
    assert isinstance(dropped.command, do.Magic)
    assert "no wounds" in why
    campaign.accept(correction)
    assert campaign.state.member("Ada").hp == 40 - 7 + (5 - 2 + 1)
    assert campaign.journal.chronicle("Ada").wounds == {}
    campaign.undo()
    assert entries(campaign) == before


def test_dice_that_one_correction_spares_come_back_with_the_next(campaign):
    blow = hit("Ada", 1)
    campaign.do(blow)
    original = campaign.do(do.March(SWAMP, weather=BLIZZARD), dice=seeded(7)).after
    campaign.accept(corrected(campaign, 3, replace(blow, damage=25, can_wound=False)))
    back = corrected(campaign, 3, blow, always(6))
    assert (back.state, back.new_dice) == (original, 0)


def test_a_correction_is_not_completed_if_the_gm_gives_up_its_dice(campaign):
    campaign.do(blow := hit("Ada", 1))
    correction = campaign.correction(3, replace(blow, damage=2))
    assert finish(correction.replay(seeded(), lambda _attempt, _state: None)) is False
    assert finish(correction.replay(seeded(), lambda _attempt, _state: seeded())) is True


def test_points_lost_are_set_to_the_figure_typed_across_several_wounds(campaign):
    def wounds_after(**changes):
        ada = campaign.do(edit("Ada", **changes)).after.member("Ada")
        return [wound.points for wound in ada.wounds]

    assert [wounds_after(str_lost=n) for n in (2, 5, 9, 3)] == [[2], [2, 3], [2, 3, 4], [3]]
    assert (wounds_after(str=2), wounds_after(str=None)) == ([2], [])


def test_only_stats_that_have_lost_the_same_are_tied_to_heal(campaign):
    def tied(**lost):
        return tied_to_heal(campaign.do(edit("Ada", level=5, **lost)).after.member("Ada"))

    assert (tied(), tied(str_lost=1), tied(con_lost=1)) == ([], [], [Stat.STR, Stat.CON])


def test_a_chronicle_remembers_how_and_when_a_wound_healed(campaign):
    campaign.do(hit("Ada", 14, "str", critical=True, cause="ogre"))
    [wound] = campaign.state.member("Ada").wounds
    campaign.do(do.Magic("Ada", do.Source.CURE_LIGHT_WOUNDS))
    resolve(campaign, activity=Activity.REST, days=3)
    campaign.do(do.DescribeWound("Ada", wound.id, "a bent arm", scar=True))
    [record] = campaign.journal.chronicle("Ada").wounds.values()
    assert (record.wound.stat, record.wound.points, record.wound.cause) == (Stat.STR, 2, "ogre")
    assert (record.healed_day, record.healed_by) == (3, ["cure light wounds", "bed rest"])
    assert (record.description, record.scar) == ("a bent arm", True)


def test_a_blast_still_catches_the_others_when_one_target_is_corrected_away(campaign):
    campaign.do(do.Hit("blast", (do.Target("Ada"), do.Target("Mule")), 5))
    correction = corrected(campaign, 2, None)
    assert correction.state.member("Ada").hp == 35
    assert [why for _, why in correction.dropped] == [
        "Only in part: it no longer reaches everyone that it named."
    ]


def test_a_correction_that_takes_a_scar_away_says_so(campaign):
    blow = hit("Ada", 17, "dex")
    campaign.do(blow)
    campaign.do(do.DescribeWound("Ada", campaign.state.members[0].wounds[0].id, "one ear", True))
    assert not corrected(campaign, 3, replace(blow, damage=18)).dropped
    [(entry, why)] = corrected(campaign, 3, replace(blow, damage=7)).dropped
    assert (entry.command.description, why) == (
        "one ear",
        "The DEX wound that this describes is no longer dealt.",
    )


def test_undo_does_not_bring_back_a_terrains_old_category(campaign):
    resolve(campaign, terrain=WOODS)
    jungle = replace(SWAMP, name="Jungle")
    campaign.set_land(replace(campaign.land, terrains=(jungle,)), {WOODS: jungle}, {})
    campaign.undo()
    assert campaign.choices.terrain == jungle


def test_back_to_last_night_takes_the_mornings_weather_roll_with_it(campaign):
    march = resolve(campaign).entries[0]
    campaign.do(do.RollWeather())
    assert campaign.take_back_night().after == march.state


def test_the_party_does_not_rest_on_for_someone_left_in_town(campaign):
    campaign.do(edit("Ada", str_lost=1), edit("Bram", con_lost=8, status="in_town"))
    assert resolve(campaign, activity=Activity.REST, until_whole=True).label.text == "Days 1–3"


def test_someone_waiting_in_camp_can_be_up_while_the_others_march(campaign):
    campaign.do(edit("Ada", str_lost=1, status="in_camp"))
    assert resolve(campaign).after.member("Ada").mending == 2
    assert resolve(campaign, up=("Ada",)).after.member("Ada").mending == 0


@pytest.mark.parametrize("next_morning", Activity)
@pytest.mark.parametrize("activity", Activity)
def test_a_night_taken_back_resolves_as_the_same_kind_of_day(campaign, activity, next_morning):
    day = resolve(campaign, activity=activity)
    campaign.choose(campaign.choices_for(next_morning))
    campaign.take_back_night()
    assert resolve(campaign).entries == day.entries[-1:]


def test_removing_last_night_from_under_a_hit_offers_that_night_again(campaign):
    night = resolve(campaign, weather=BLIZZARD, camp=Camp.EXPOSED).entries[-1]
    campaign.do(hit("Bram", 1))
    campaign.accept(corrected(campaign, campaign.journal.end - 2, None))
    [again] = resolve(campaign, always(6)).entries
    assert (again.command, again.dice) == (night.command, night.dice)


def test_a_long_step_is_named_rightly_after_a_restart(campaign):
    resolve(campaign, activity=Activity.REST, days=30)
    campaign.close()
    with closing(Campaign(campaign.path)) as reopened:
        assert reopened.last_change().label.text == "Days 1–30"


def test_words_stay_with_the_wound_that_they_describe(campaign):
    blow = hit("Ada", 20, "con", "str", critical=True)
    campaign.do(blow)
    for wound, words in zip(campaign.state.members[0].wounds, ("lung", "arm"), strict=True):
        campaign.do(do.DescribeWound("Ada", wound.id, words, True))
    correction = corrected(
        campaign, 3, replace(hit("Ada", 20, "dex", "con", critical=True), id=blow.id)
    )
    [(entry, why)] = correction.dropped
    assert (entry.command.description, "STR wound" in why) == ("arm", True)
    campaign.accept(correction)
    records = campaign.journal.chronicle("Ada").wounds.values()
    assert {r.wound.stat: r.description for r in records} == {Stat.DEX: "", Stat.CON: "lung"}
    assert [unsaved.text for unsaved in unsaved_words().newest_first()] == ["arm"]


def test_a_scar_described_long_after_its_wound_healed_is_named_when_the_wound_goes(campaign):
    blow = hit("Ada", 17, "dex")
    campaign.do(blow)
    [wound] = campaign.state.members[0].wounds
    resolve(campaign, activity=Activity.REST, days=30)
    campaign.do(do.DescribeWound("Ada", wound.id, "one ear", True), hit("Bram", 1))
    before = entries(campaign)
    correction = corrected(campaign, 3, replace(blow, damage=7))
    assert correction.replayed == 3
    assert [entry.command.description for entry, _ in correction.dropped] == ["one ear"]
    campaign.accept(correction)
    assert entries(campaign)[7:] == before[7:-2] + before[-1:]
    campaign.undo()
    assert entries(campaign) == before


@pytest.mark.parametrize(
    ("position", "command", "entries_and_states"),
    [
        (3, do.AddNote("the ford is dry"), [1, 1]),
        (3, None, [0, 0]),
        (4, hit("Ada", 6), [2, 3]),  # the hit and the night, and the state between them too
    ],
)
def test_a_correction_stores_only_what_it_changes(campaign, position, command, entries_and_states):
    def stored():
        return [
            campaign._database.value(f"SELECT count(*) FROM {t}") for t in ("entries", "states")
        ]

    campaign.do(do.AddNote("the ford is deep"), hit("Ada", 5), hit("Bram", 1))
    resolve(campaign, activity=Activity.REST, days=50)
    before = stored()
    campaign.accept(corrected(campaign, position, command))
    assert [now - was for now, was in zip(stored(), before, strict=True)] == entries_and_states


def test_a_corrected_name_is_found_by_search_in_later_entries(campaign):
    campaign.do(hit("Ada", 1))
    joining = entries(campaign)[0].command
    campaign.accept(corrected(campaign, 0, replace(joining, sheet=joining.sheet | {"name": "Ida"})))
    found = [campaign.journal.position_before(stop, Filter(text="ida")) for stop in (9, 3, 0)]
    assert found == [3, 0, None]


def test_an_early_corrected_wound_does_not_pass_for_a_recent_one(campaign):
    blows = [hit("Ada", 1, "str", critical=True, cause=cause) for cause in "abc"]
    for blow in blows:
        campaign.do(blow, do.Magic("Ada", do.Source.HEAL), do.Sleep())
    campaign.accept(corrected(campaign, 3, replace(blows[0], damage=2)))
    [record] = campaign.journal.recent_wounds(campaign.state.members[0], 1).wounds.values()
    assert record.wound.cause == "c"


def test_words_that_only_redo_held_are_kept_when_play_moves_on(campaign):
    campaign.do(hit("Ada", 3, cause="pike"))
    campaign.do(do.AddNote("the ferryman lies"))
    campaign.undo()
    campaign.undo()
    assert unsaved_words().newest_first() == []
    campaign.do(hit("Ada", 4, cause="pike"))
    [unsaved] = unsaved_words().newest_first()
    assert (unsaved.about, unsaved.text) == ("Note", "the ferryman lies")


def test_a_campaign_is_named_by_its_name_or_by_its_file(tmp_path):
    assert files.name_meant(" Dr. Salt ") == "Dr. Salt"
    assert files.name_meant(str(tmp_path / "Salt.wayworn")) == "Salt"


def test_each_replaced_calendar_is_kept_once(campaign):
    short = replace(GREGORIAN, week=("Work", "Play"))
    for calendar in (GREGORIAN, short, GREGORIAN.with_date(1, Date(900, 1, 1)), None):
        campaign.set_calendar(calendar)
    assert [len(each.calendar.week) for each in campaign.earlier_calendars] == [7, 2]


def test_a_sleep_is_48_turns_of_a_condition(campaign):
    campaign.do(do.GiveCondition(("Ada",), "cursed", 50, do.TimeUnit.TURNS), do.Sleep())
    assert [each.left for each in campaign.state.member("Ada").conditions] == [2]


def test_a_condition_is_refused_before_any_dice_are_asked_for(campaign):
    drain = do.GiveCondition(("Mule",), "", drain=((Stat.STR, do.Throw(1, 4)),))
    with pytest.raises(Refused, match="no STR score"):
        campaign.do(drain, dice=SimpleNamespace(roll=lambda asks: pytest.fail(f"asked for {asks}")))


def test_exceptional_strength_goes_only_with_the_18(campaign):
    campaign.do(edit("Ada", str=18, str_percentile=76), edit("Ada", dex=9))
    assert campaign.state.member("Ada").percentile == 76
    campaign.do(edit("Ada", str=17))
    assert campaign.state.member("Ada").percentile is None
