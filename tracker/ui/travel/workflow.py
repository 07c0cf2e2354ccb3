"""Playing the day that the campaign's choices describe, with the questions that come first."""

from functools import partial

from tracker.engine.commands import RollWeather
from tracker.engine.day_choices import Activity, Choices
from tracker.engine.errors import Refused
from tracker.ui.bridge import Bridge
from tracker.ui.fight.end_fight_dialog import ready_for_time_to_pass
from tracker.ui.travel.guide_days_dialog import GuideDaysDialog


def choose(bridge: Bridge, choices: Choices) -> bool:
    """False if they could not be saved."""
    campaign = bridge.campaign
    return choices == campaign.choices or bridge.save(partial(campaign.choose, choices))


def choose_activity(bridge: Bridge, activity: Activity) -> None:
    if bridge.state.marched:
        raise Refused("Today's march is made. Resolve the night first.")
    choose(bridge, bridge.campaign.choices_for(activity))


def roll_weather(bridge: Bridge) -> None:
    bridge.do_or_tell(RollWeather())


def resolve_days(bridge: Bridge) -> str:
    """Why it stopped early, if it did."""
    choices, guided = bridge.campaign.choices, None
    days = choices.days_to_play(bridge.state)
    if days > 1 and choices.guide and choices.activity is Activity.MARCH:
        dialog = GuideDaysDialog(bridge.window, bridge.state.day, days)
        if not dialog.run():
            return ""
        guided = dialog.guided_days
    if not ready_for_time_to_pass(bridge):
        return ""
    # Counted again, since a rest until whole is shorter if the fight's end left someone dead.
    first, days = bridge.state.day, choices.days_to_play(bridge.state)
    if bridge.run(bridge.campaign.travel_plan(guided)) and bridge.state.day - first < days:
        return f"Stopped after {bridge.state.day - first} of {days} days: someone is laid out."
    return ""


def march_only(bridge: Bridge) -> None:
    choices = bridge.campaign.choices
    if bridge.state.marched:
        bridge.do(choices.march())  # the engine says why not
    elif not choices.can_stop_before_night(bridge.state):
        raise Refused("March only is for a single day, with March chosen.")
    elif ready_for_time_to_pass(bridge):
        bridge.do(choices.march())
