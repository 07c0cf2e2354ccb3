"""What is about to happen, in words: today's checks, and recovery."""

from typing import NamedTuple

from tracker.engine.errors import Refused
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import Night
from tracker.engine.model.day import Day
from tracker.engine.model.events import Hazard
from tracker.engine.model.land import Camp, Land
from tracker.engine.model.state import Clock, Member, State
from tracker.engine.rule_numbers import HAZARD_DIE
from tracker.engine.rules.checks import HazardCheck, checks_ahead, so_far
from tracker.engine.rules.hazard import dice_for, going_part, hazard, is_halved, modifier_part
from tracker.engine.rules.hits import threshold
from tracker.engine.rules.miles import miles_of
from tracker.engine.rules.night import has_physician, left_unhealed
from tracker.engine.rules.time_to_heal import (
    Lodging,
    days_to_next_point,
    days_until_whole,
    fit_on,
    never_heals,
    rest_needed,
)
from tracker.engine.rules.weather import is_unnamed, weather_chances
from tracker.engine.rules.wounds import next_to_heal
from tracker.engine.travel.day_choices import Activity, TravelChoices
from tracker.text import vocabulary
from tracker.text.dates import day_ahead
from tracker.text.journey import distance, reminder
from tracker.text.spans import Span, Spans, Style
from tracker.text.vocabulary import counted

_VERBS = {Activity.MARCH: "March", Activity.REST: "Rest", Activity.STAY: "Stay"}


def resolve_text(state: State, choices: TravelChoices, has_days: bool) -> str:
    """Return the text for the Resolve button. `has_days` is False while Days holds no number."""
    if state.marched:
        return "Resolve night"
    if not has_days:
        return f"{_VERBS[choices.activity]}…"
    try:
        days = choices.days_to_play(state)
    except Refused:
        return "Rest until fit"
    if days == 1 and choices.activity is not Activity.REST:
        return "Resolve day"
    return f"{_VERBS[choices.activity]} {counted(days, 'day')}"


class HazardOutlook(NamedTuple):
    figure: str  # the Hazard Number, which is a range until the weather is known
    title: Spans
    working: str  # how the figure adds up
    remarks: list[Spans]  # whatever else the GM should know of today
    distance: str = ""  # of today's march


def hazard_outlook(state: State, today: Day, land: Land) -> HazardOutlook:
    """Describe today's hazard check. A second one, at night, is among the remarks."""
    checks = checks_ahead(so_far(state), *today)
    first, *later = [_outlook_of(check) for check in checks if check.hurts] or [
        HazardOutlook(vocabulary.BLANK, [Span("No hazard check", Style.STRONG)], "", [])
    ]
    remarks = [
        [each.title[0], Span(f" {each.figure}"), *each.title[1:], Span(f": {each.working}")]
        for each in later
    ]
    if state.weather and is_unnamed(state.weather) and today.march and not today.march.weather:
        names = [w.label.lower() for w in land.weathers if w.category is state.weather.category]
        remarks += [[Span(f"Such as: {', '.join(names)}", Style.MUTED)]] if names else []
    if today.march is None and not state.marched:
        remarks += _healing_outlook(state, today.night)
    if today.march and state.journey.pace:
        far = distance(miles_of(today.march, state.journey.pace), state.journey.kilometres)
        first = first._replace(distance=far)
    return first._replace(remarks=[*remarks, *(reminder(each.text) for each in state.due)])


def _outlook_of(check: HazardCheck) -> HazardOutlook:
    march, known = check.march, check.weather
    figure, geared = (_hazard_range(check, gear) for gear in (False, True))
    if known is None:
        fixed = (going_part(march), *modifier_part(march)) if march else ()
        going = [vocabulary.hazard_sum(Hazard(fixed))] if fixed else []
        weather = _hazard_range(check._replace(march=None), gear=False)
        working = " + ".join([*going, f"weather {weather}"])
    else:
        working = vocabulary.hazard_sum(hazard(march, known, gear=False))
    title = Span("Hazard" if march else "Night hazard", Style.STRONG)
    cloak = Span(f", {geared} with a cloak" if geared != figure else "")
    return HazardOutlook(figure, [title, cloak], working, [])


def _healing_outlook(state: State, night: Night) -> list[Spans]:
    """Say who will and will not heal on a day without a march, since the GM may expect it."""
    lines = []
    is_sheltered = night.camp is not Camp.EXPOSED
    stuck = [member.label for member in state.in_play if never_heals(member) and night.rest]
    if stuck:
        lines.append([Span(f"A condition stops {vocabulary.listed(stuck)} from healing.")])
    if night.rest and is_sheltered and (days := days_until_whole(state, night)):
        who = "The others" if stuck else "Those resting"
        lines.append([Span(f"{who} are fit after {counted(days, 'day')}.", Style.MUTED)])
    if night.physician and not has_physician(night):
        lines.append([Span("A physician helps only in a secure place.", Style.STRONG)])
    if unhealed := left_unhealed(state, night):
        names = vocabulary.listed([member.label for member in unhealed])
        cure = "Bed rest" if is_sheltered and not night.rest else "Unbroken bed rest under cover"
        lines.append([Span(f"{cure} would heal the wounds of {names}.", Style.MUTED)])
    return lines


def _best_and_worst(check: HazardCheck, gear: bool) -> tuple[int, int]:
    """Return the lowest and highest Hazard Numbers that the weather may yet give."""
    numbers = [
        hazard(check.march, each, gear).number
        for each in weather_chances(check.weather, check.season)
    ]
    return min(numbers), max(numbers)


def _hazard_range(check: HazardCheck, gear: bool) -> str:
    best, worst = _best_and_worst(check, gear)
    return f"{best}–{worst}" if worst > best else str(best)


def todays_dice(state: State, member: Member, today: Day) -> str:
    """Describe a member's next check under the present choices, as in "2d6, hurt on 1–3"."""
    if not member.in_play:
        return vocabulary.BLANK
    count = dice_for(state.rules, member.hp, member.days_out)
    checks = [check for check in checks_ahead(so_far(state), *today) if check.falls_on(member)]
    if checks and not count:
        return "Carried"
    odds = [_best_and_worst(check, member.gear) for check in checks]
    if not any(worst for _, worst in odds):
        return "No check"
    first, *night = (_hurt_on(best, worst) for best, worst in odds)
    dice = f"{count}d{HAZARD_DIE}{' halved' if is_halved(member.hp) else ''}"
    return dice + first + "".join(f"; at night{each}" for each in night)


def todays_dice_heading(state: State, today: Day) -> str:
    is_unrolled = any(c.march and not c.weather for c in checks_ahead(so_far(state), *today))
    return "Today's dice, if fair" if is_unrolled else "Today's dice"


def _hurt_on(best: int, worst: int) -> str:
    if not best:
        return " only in foul weather" if worst else ", unhurt"
    faces = "any" if best >= HAZARD_DIE else "1" if best == 1 else f"1–{best}"
    return f", hurt on {faces}"


def fit_sentence(
    member: Member, state: State, calendar: Calendar | None, *, briefly: bool = False
) -> str:
    """Say when rest would make a member whole. Nobody is called fit who would have a condition.

    Said `briefly`, it has no date and no physician, and is blank unless rest would do them good.
    """
    if not member.alive:
        return ""
    if never_heals(member):
        return "" if briefly else "Rest heals nothing while the condition lasts"
    inn = rest_needed(state, member, Lodging.INN.value).whole
    if not inn:
        return "" if briefly else "No hurts to heal" if member.public_conditions else "Fit"
    lasting = [each for each in member.public_conditions if not each.clock or each.left > inn]
    word = "Healed" if any(each.clock is not Clock.TURNS for each in lasting) else "Fit"
    after = f"{word} after {counted(inn, 'day')} of rest"
    if briefly:
        return after
    care = rest_needed(state, member, Lodging.PHYSICIAN.value).whole
    day = fit_on(state, member, Lodging.INN.value).whole
    date = f" ({day_ahead(day, state.day, calendar)})" if calendar and member.in_play else ""
    return after + date + (f", {care} with a physician" if care < inn else "")


def wound_outlook(member: Member, state: State, calendar: Calendar | None) -> str:
    """Say what it takes to wound a member, and when they will be fit, for their card."""
    if not member.alive:
        return f"{vocabulary.dead_for(member, state.day)}."
    sentences = []
    if limit := threshold(member, state.rules):
        sentences.append(f"A blow over {limit} leaves a wound")
    elif state.rules.wounds:
        sentences.append("With no CON, no blow can wound")
    if member.points_lost > 1 and not never_heals(member):
        days = counted(days_to_next_point(state, member, Lodging.INN.value), "day")
        sentences.append(f"{next_to_heal(member).name} heals next, in {days} of bed rest")
    return ". ".join([*sentences, fit_sentence(member, state, calendar)]) + "."
