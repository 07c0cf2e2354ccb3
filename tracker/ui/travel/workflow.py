"""Playing the day that the campaign's choices describe, with the questions that come first."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from tracker.campaign.campaign import new_id
from tracker.engine.errors import Refused
from tracker.engine.model.commands import Arrive, EditMember, RollWeather
from tracker.engine.model.day import Day
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.trips import Trip
from tracker.engine.rules.party import status_if_left_in_camp
from tracker.engine.step import Plan, after
from tracker.engine.travel import playing_days
from tracker.engine.travel.arrival import days_of
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.engine.travel.routes import Route
from tracker.text.dates import day_title
from tracker.text.vocabulary import listed
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.message import Message
from tracker.ui.fight.end_fight_dialog import ready_for_time_to_pass
from tracker.ui.travel.camp_dialog import CampDialog
from tracker.ui.travel.guide_days_dialog import GuideDaysDialog
from tracker.ui.travel.parts import is_doing
from tracker.ui.travel.rest_until_dialog import RestUntilDialog


def choose(bridge: Bridge, choices: TravelChoices) -> bool:
    """Save new travel choices, and return False if that failed."""
    campaign = bridge.campaign
    return choices == campaign.choices or bridge.save(partial(campaign.choose, choices))


def choose_activity(bridge: Bridge, activity: Activity) -> None:
    _check_not_marched(bridge)
    choose(bridge, bridge.campaign.choices_for(activity))


def name_the_place(bridge: Bridge, place: str) -> bool:
    """Record at once that the party is at a place, and return False if that failed."""
    is_news = place not in ("", bridge.state.whereabouts.place)
    if is_news and not bridge.do(Arrive(place)):
        return False
    return bridge.state.marched or choose(bridge, replace(bridge.campaign.choices, where=""))


def roll_weather(bridge: Bridge) -> None:
    """Roll today's weather ahead of the march, in place of any that was chosen."""
    if bridge.do_or_tell(RollWeather(bridge.campaign.season)):
        choose(bridge, replace(bridge.campaign.choices, weather=None))


def resolve_days(bridge: Bridge, until: int | None = None) -> None:
    campaign, choices = bridge.campaign, bridge.campaign.choices
    days = _with_the_guides_luck(bridge, playing_days.chosen_days(choices, bridge.state))
    if days and ready_for_time_to_pass(bridge):
        # Counted again, since a rest until whole is shorter if the fight's end left someone dead.
        trip = Trip.of(new_id(), days[: choices.days_to_play(bridge.state)], until=until)
        _run(
            bridge, trip.days, playing_days.resolve(choices, bridge.state, trip, campaign.calendar)
        )


def camp_for_the_night(bridge: Bridge) -> None:
    """End today where the party stands, whatever number of days or march the panel has set."""
    campaign = bridge.campaign
    was_to_march = is_doing(Activity.MARCH, campaign.choices, bridge.state)
    tonight = campaign.choices_for(Activity.STAY) if was_to_march else campaign.choices
    chosen, today = campaign.choices, bridge.state.day
    if choose(bridge, replace(tonight, days=1, until_whole=False)):
        resolve_days(bridge)
    if bridge.state.day == today:
        choose(bridge, chosen)
    elif was_to_march:
        tomorrow = replace(chosen, trips=campaign.choices.trips, weather=campaign.choices.weather)
        choose(bridge, tomorrow.without_options(bridge.state))


def stop_before_night(bridge: Bridge) -> None:
    campaign = bridge.campaign
    plan = playing_days.march_only(campaign.choices, bridge.state, new_id(), campaign.calendar)
    if ready_for_time_to_pass(bridge):
        _run(bridge, [campaign.today], plan)


def carry_on(bridge: Bridge) -> None:
    campaign = bridge.campaign
    plan = playing_days.carry_on(campaign.choices, bridge.state, campaign.calendar)
    if ready_for_time_to_pass(bridge):
        _run(bridge, campaign.choices.days_left(bridge.state), plan)


def rest_until(bridge: Bridge) -> None:
    _check_not_marched(bridge)
    dialog = RestUntilDialog(bridge)
    if dialog.run() and choose(bridge, dialog.choices):
        resolve_days(bridge, until=bridge.state.day + dialog.choices.days)


def set_out(bridge: Bridge, route: Route) -> bool:
    """Travel a planned route, and return False if nothing was played."""
    campaign, state = bridge.campaign, bridge.state
    planned = days_of(route, state, campaign.today)
    bare = [m for m in state.members if route.gear_for_all and m.with_party and not m.gear]
    if bare:
        names = listed([member.label for member in bare])
        question = f"This route is planned with cloaks for all. Give one to {names}?"
        if not Message(bridge.window, "Set out", question, "Give cloaks and set out").run():
            return False
    days = _with_the_guides_luck(bridge, planned)
    if not (days and ready_for_time_to_pass(bridge)):
        return False
    trip = Trip.of(new_id(), days, route.name)
    cloaks = [EditMember(new_id(), member.id, {Field.GEAR: True}) for member in bare]
    plan = playing_days.set_out(campaign.choices, state, trip, campaign.calendar)
    return _run(bridge, days, after(cloaks, plan))


def _run(bridge: Bridge, days: Sequence[Day], plan: Plan) -> bool:
    """Run the plan for these days. If any is a march, ask first whether those in camp come."""
    if not (bridge.state.in_camp and any(day.march for day in days)):
        return bridge.run(plan)
    dialog = CampDialog(bridge, status_if_left_in_camp(days))
    return dialog.run() and bridge.run(after(dialog.edits, plan))


def _check_not_marched(bridge: Bridge) -> None:
    if bridge.state.marched:
        raise Refused("Today's march is made. Resolve the night first.")


def _with_the_guides_luck(bridge: Bridge, days: Sequence[Day]) -> Sequence[Day]:
    """Ask on which of several days the guide succeeds, and return the days to play.

    There are none if the GM calls it off.
    """
    guided = {
        index: day_title(bridge.state.next_whole_day + index, bridge.campaign.calendar, year=False)
        for index, day in enumerate(days)
        if day.march and day.march.guide
    }
    if len(days) == 1 or not guided:
        return days
    dialog = GuideDaysDialog(bridge.window, guided, len(days))
    if not dialog.run():
        return ()
    succeeds = dialog.guided_days
    return [day.with_march(guide=index in succeeds) for index, day in enumerate(days)]
