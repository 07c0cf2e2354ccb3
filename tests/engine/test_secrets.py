import msgspec

from tests.helpers import SWAMP, always, corrected, entries
from tracker.engine.history.secrets import for_players, state_for_players
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp
from tracker.engine.model.state import State


def test_no_part_of_an_entry_keeps_a_secret(campaign):
    campaign.do(do.ChangeJourney({"pace": 24, "encounters": True, "lost": True}))
    campaign.do(do.AddReminder("a", 2, "ransom"), do.AddReminder("b", 9, "ransom"))
    campaign.do(do.March(SWAMP), do.Night(Camp.SECURE), do.SetDay(1), dice=always(1))
    campaign.do(do.DropReminder("b"), do.AddNote("ransom"), do.WritePrivateNote("Ada", "ransom"))
    whole = msgspec.json.encode(entries(campaign)).decode()
    public = msgspec.json.encode([for_players(entry) for entry in entries(campaign)]).decode()
    for secret in ("ransom", "encounter", '"lost"'):
        assert (secret in whole, secret in public) == (True, False)


def test_each_field_of_the_state_is_either_public_or_known_to_be_left_out():
    marked = State(
        **{name: name for name in State.__struct_fields__ if name not in ("journey", "members")}
    )
    shown = state_for_players(marked)
    left_out = {
        name for name in State.__struct_fields__ if getattr(shown, name) != getattr(marked, name)
    }
    assert left_out == {
        *("reminders", "turn_reminders", "due", "trip_days", "lost"),
        *("camp_encounter", "fighters", "fight_victims"),
    }


def test_a_secret_setting_that_a_correction_made_idle_leaves_no_row(campaign):
    campaign.do(do.ChangeJourney({"pace": 24}))
    campaign.do(do.ChangeJourney({"lost": True}))
    campaign.accept(corrected(campaign, 3, do.ChangeJourney({"pace": 24, "lost": True})))
    assert (campaign.latest.events, for_players(campaign.latest)) == ((), None)
