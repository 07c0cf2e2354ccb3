"""What happened, an event at a time, with dice and arithmetic."""

from collections.abc import Sequence
from functools import cache
from typing import assert_never

from tracker.engine.bidi import isolated
from tracker.engine.dice import Die, Faces, Purpose, total
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.member_sheet import Field
from tracker.engine.rule_numbers import SECRET_CHECK_DIE
from tracker.text import journey, vocabulary
from tracker.text.conditions import condition_change
from tracker.text.dates import day_name
from tracker.text.places import arrival_phrase
from tracker.text.spans import Span, Spans, Style, joined
from tracker.text.vocabulary import counted, number, signed

TYPED_MARK = "*"


def dice(faces: Faces, harms: Sequence[int] = ()) -> Spans:
    pairs = zip(faces, harms or [0] * len(faces), strict=True)
    return [span for die, harm in pairs for span in _chip(die, harm)][1:]


@cache
def _chip(die: Die, harm: int) -> tuple[Span, Span]:
    """Return the spans for one die: a space, and then its face."""
    style = Style.HARMING_DIE if harm else Style.DIE
    return Span(" ", Style.MUTED), Span(f"{die.face}{TYPED_MARK if die.typed else ''}", style)


def quoted(text: str) -> Spans:
    return [Span(f"“{isolated(text)}”", Style.QUOTE)] if text else []


def rolled_amount(event: ev.AmountRolled) -> Spans:
    bonus = f" {signed(event.bonus)}" if event.bonus else ""
    is_least = event.result > total(event.dice) + event.bonus
    result = f", counts as {event.result}" if is_least else f" = {event.result}"
    score = [Span(f"{event.drains.name} ")] if event.drains else []
    return [*score, *dice(event.dice), Span(bonus + result if bonus or event.dice[1:] else "")]


def phrase(event: ev.Event, calendar: Calendar | None, kilometres: bool) -> Spans:
    """Describe one event. It is empty if the entry's heading or another event tells it."""
    match event:
        case ev.Checked():
            return _checked(event)
        case ev.Struck():
            return _struck(event)
        case ev.Wounded():
            return joined([dice(event.dice), _score(event.change, Style.HARM)], " ")
        case ev.PointsLost():
            return [Span(f"{counted(event.points, 'point')} lost: a score stops at 0", Style.HARM)]
        case ev.WoundHealed():
            return _score(event.change, Style.GOOD)
        case ev.Recovered():
            return _recovered(event)
        case ev.AidUnused():
            remedy = vocabulary.REMEDIES[event.aid.remedy].lower()
            return [Span(f"{remedy} not used: {event.reason.removesuffix('.')}", Style.MUTED)]
        case ev.Restored():
            return _restored(event)
        case ev.Mended():
            return [Span(vocabulary.mending(event.sixths), Style.MUTED)]
        case ev.LaidOut():
            return [Span("LAID OUT", Style.ALARM)]
        case ev.BackUp():
            return [Span("up again", Style.GOOD)]
        case ev.Edited(field=Field.AWAY_REASON):
            return quoted(str(event.after))
        case ev.Edited(field=field):
            old, new = (
                vocabulary.field_value(field, value) for value in (event.before, event.after)
            )
            return [Span(f"{vocabulary.FIELDS[field]} {old} → {new}")]
        case ev.LevelGained():
            return [Span(f"reaches level {event.level}", Style.GOOD)]
        case ev.LevelLost():
            dropped = [Span(f"drops to level {event.level}", Style.HARM)]
            return joined([dropped, quoted(event.cause)], " ")
        case ev.ConditionGiven() | ev.ConditionEnded():
            return condition_change(event)
        case ev.Moved():
            return [Span(f"moves to place {event.index + 1}")]
        case ev.WoundDescribed():
            return joined(
                [quoted(event.description), ([Span("leaves a scar")] if event.scar else [])]
            )
        case ev.EpitaphWritten():
            return quoted(event.text)
        case ev.WeatherRolled():
            season = f" {signed(event.modifier)} for the season" if event.modifier else ""
            result = (
                f"{season} = {total(event.dice) + event.modifier}, {event.weather.label.lower()}"
            )
            return [Span("weather "), *dice(event.dice), Span(result)]
        case ev.AmountRolled():
            return rolled_amount(event)
        case ev.HazardFaced(hazard=hazard):
            gear = f", {event.with_gear} with a cloak" if event.with_gear != hazard.number else ""
            outcome = gear if hazard.number else ", no check"
            return [
                Span(f"{vocabulary.hazard_sum(hazard)} = "),
                Span(f"Hazard {hazard.number}{outcome}"),
            ]
        case ev.FightClosed():
            return [] if event.breath else [Span("the fight ends with no healing", Style.MUTED)]
        case ev.MagicWasted():
            return [Span(f"{vocabulary.counted(event.amount, 'point')} wasted", Style.MUTED)]
        case ev.RuleChanged():
            old, new = (vocabulary.setting_text(value) for value in (event.before, event.after))
            return [Span(f"{vocabulary.SETTINGS[event.setting]}: {old} → {new}")]
        case ev.DaySet():
            old, new = (day_name(day, calendar) for day in (event.before, event.after))
            return [Span(f"The GM moves today from {old} to {new}")]
        case ev.JourneyChanged():
            old, new = map(journey.setting_value, (event.before, event.after))
            return [Span(f"{journey.JOURNEY_SETTINGS[event.setting]} {old} → {new}")]
        case ev.Travelled():
            return [Span(journey.distance(event.miles, kilometres))]
        case ev.Arrived():
            return [Span(f"the party {arrival_phrase(event)}", Style.GOOD)]
        case ev.DestinationGivenUp():
            return [Span(f"The party gives up the way to {isolated(event.place)}")]
        case ev.RationsEaten():
            eaten = Span(
                f"{counted(event.eaten, 'ration')} eaten, {event.left:,} left", Style.MUTED
            )
            return joined([[eaten] if event.eaten else [], journey.announcement(event)])
        case ev.SecretCheckRolled():
            quiet = [Span(journey.SECRET_CHECKS[event.purpose][False], Style.MUTED)]
            odds = Span(f" ({event.chance} in {SECRET_CHECK_DIE})", Style.MUTED)
            return [*(journey.announcement(event) or quiet), Span(" "), *dice(event.dice), odds]
        case ev.ReminderSet():
            again = f", and {journey.how_often(event.every)}" if event.every else ""
            when = Span(f"Reminder for {day_name(event.day, calendar)}{again}: ")
            return [when, *quoted(event.text)]
        case ev.TurnReminderSet():
            again = f", and {journey.how_often(event.every, 'turn')}" if event.every else ""
            return [Span(f"Reminder for turn {event.turn:,}{again}: "), *quoted(event.text)]
        case ev.ReminderDropped():
            return [Span("Reminder dropped: "), *quoted(event.text)]
        case ev.ReminderDue():
            due = Span(f", for {day_name(event.day, calendar, year=False)}", Style.MUTED)
            return [*journey.announcement(event), *([] if event.turn else [due])]
        case ev.Noted():
            kind = "Shared note: " if event.shared else "Note: "
            return [Span(kind), Span(isolated(event.text), Style.QUOTE)]
        case ev.EveningBegun():
            return [Span("A new evening begins", Style.MUTED)]
        case ev.Joined() | ev.Left() | ev.Died() | ev.Revived() | ev.PrivateNoteWritten():
            return []
        case ev.DayEnded() | ev.TimePassed() | ev.Sorted():
            return []
    assert_never(event)


def result_in_brief(event: ev.Event) -> Spans | None:
    """Give an event's result without its working. None if it has no shorter form."""
    match event:
        case ev.Struck() | ev.Checked():
            return [Span(f"{number(event.hp + event.damage)} → {number(event.hp)}")]
        case ev.Recovered():
            gain = Span(signed(event.gained), Style.GOOD)
            return [Span(f"{vocabulary.PURPOSES[event.purpose]} "), gain]
        case ev.Restored():
            before = event.hp - event.superficial - event.wear
            return [Span(f"{number(before)} → {number(event.hp)}", Style.GOOD)]
        case ev.Wounded() | ev.WoundHealed():
            points = event.change.after - event.change.before
            style = Style.GOOD if points > 0 else Style.HARM
            return [Span(f"{event.change.stat.name} {signed(points)}", style)]
    return None


def _now(hp: int) -> Span:
    return Span(f", now {number(hp)} hp", Style.MUTED)


def _checked(event: ev.Checked) -> Spans:
    harms = [harm for harm in event.harms if harm]
    steps = [f"deal {' + '.join(map(str, harms))}"] if len(harms) > 1 else []
    steps += ["halved"] if event.halved else []
    working = f"{', '.join(steps)}: " if steps else ""
    damage = Span(signed(-event.damage), Style.HARM)
    return [*dice(event.dice, event.harms), Span(f" {working}"), damage, _now(event.hp)]


def _struck(event: ev.Struck) -> Spans:
    saves = f"saves, takes {event.damage}: " if event.saved else ""
    spans = [Span(f"{saves}{number(event.hp + event.damage)} → {number(event.hp)} hp")]
    if event.over_threshold:
        spans.append(Span(f", over threshold {event.threshold}"))
    return spans


def _score(change: ev.ScoreChange, style: Style) -> Spans:
    before, after = (max(0, each - change.drained) for each in (change.before, change.after))
    spans = [Span(f"{change.stat.name} {before} → {after}", style)]
    if change.modifier_after is not None and change.modifier_after != change.modifier_before:
        spans.append(Span(f", modifier now {signed(change.modifier_after)}"))
    return spans


def _recovered(event: ev.Recovered) -> Spans:
    shown = " ".join(signed(modifier) for modifier in event.modifiers if modifier)
    if event.purpose is Purpose.BREATH:
        shown = vocabulary.breath_working(event.modifiers)
    working = f" {shown} = {number(event.offered)}" if shown else ""
    limit = " (all there was)" if 0 < event.gained < event.offered else ""
    gain = Span(signed(event.gained), Style.GOOD) if event.gained else Span("nothing")
    purpose = Span(f"{vocabulary.PURPOSES[event.purpose]} ")
    return [purpose, *dice(event.dice), Span(f"{working}: "), gain, Span(limit), _now(event.hp)]


def _restored(event: ev.Restored) -> Spans:
    kinds = {"superficial": event.superficial, "wear": event.wear}
    healed = " and ".join(f"{n} {kind}" for kind, n in kinds.items() if n)
    gain = Span(signed(event.superficial + event.wear), Style.GOOD)
    return [Span(f"{healed} healed: "), gain, _now(event.hp)]
