"""A journal entry as lines that players can check."""

from collections import defaultdict
from typing import assert_never

from tracker.engine.bidi import isolated
from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import place_given
from tracker.engine.model.land import Camp
from tracker.engine.play import Entry
from tracker.engine.rules.magic import POWERS
from tracker.engine.rules.night import has_physician
from tracker.engine.travel.stops import Stop, stops_in
from tracker.text import vocabulary
from tracker.text.dates import day_title
from tracker.text.event_text import TYPED_MARK, dice, phrase, quoted, result_in_brief
from tracker.text.life_changes import life_change
from tracker.text.spans import Line, Span, Spans, Style, as_text, joined
from tracker.text.turns import stopped_early, time_passes, turn_name
from tracker.text.undo_labels import member_label

NIGHTS = {
    Camp.SECURE: "in a secure place",
    Camp.SHELTERED: "in a sheltered camp",
    Camp.EXPOSED: "in an exposed camp",
}


def entry_lines(
    entry: Entry, calendar: Calendar | None, kilometres: bool, *, dated: bool = True
) -> list[Line]:
    """Write an entry as a heading and a line for each member. A lone member shares the heading."""
    where = isolated(_untold_place(entry))
    heading = [
        [Span(day_title(entry.day, calendar), Style.STRONG)] if dated else [],
        ([Span(where, Style.STRONG)] if where else []),
    ]
    if isinstance(entry.command, do.EditMember | do.ChangeLevel):
        change, others = life_change(entry.events)
        if change:
            name = Span(f"{member_label(entry, entry.command.member)} ", Style.STRONG)
            details = (phrase(event, calendar, kilometres) for event in others)
            return [Line(joined([*heading, [name, *change], *details, _typed_dice_note(entry)]))]
    of_the_party = (event for event in entry.events if not isinstance(event, ev.MemberEvent))
    arrivals_first = sorted(of_the_party, key=lambda event: not isinstance(event, ev.Arrived))
    heading += [_title(entry), *(phrase(event, calendar, kilometres) for event in arrivals_first)]
    if not entry.events:  # a correction has left it nothing to do
        heading.append([Span("no change", Style.MUTED)])
    lines = _member_lines(entry, calendar, kilometres)
    if len(lines) == 1 and not isinstance(entry.command, do.March | do.Night | do.Meanwhile):
        name, told = Span(f"{lines[0].label}: ", Style.STRONG), lines[0]
        whole = joined([*heading, [name, *told.spans], _typed_dice_note(entry)])
        return [Line(whole, brief=joined([*heading, [name, *(told.brief or told.spans)]]))]
    return [Line(joined([*heading, _typed_dice_note(entry)])), *lines]


def entry_text(entry: Entry) -> str:
    """Return the text by which an entry is searched. It has no dates, which may change."""
    return as_text(entry_lines(entry, None, entry.state.journey.kilometres))


def _untold_place(entry: Entry) -> str:
    """Return the place that an entry puts the party at, unless an arrival tells of it."""
    is_told = any(isinstance(event, ev.Arrived) for event in entry.events)
    is_there = place_given(entry.command) == entry.state.whereabouts.place
    return entry.state.whereabouts.place if is_there and not is_told else ""


def _typed_dice_note(entry: Entry) -> Spans:
    rolled = (event for event in entry.events if isinstance(event, ev.DiceEvent))
    has_any = any(die.typed for event in rolled for die in event.dice)
    return [Span(f"{TYPED_MARK} typed from real dice", Style.MUTED)] if has_any else []


def _member_lines(entry: Entry, calendar: Calendar | None, kilometres: bool) -> list[Line]:
    phrases, results = defaultdict[str, list[Spans]](list), defaultdict[str, list[Spans]](list)
    unharmed = []
    for event in entry.events:
        if isinstance(event, ev.Checked) and not event.damage:
            unharmed.append([Span(f"{member_label(entry, event.member)} "), *dice(event.dice)])
        elif isinstance(event, ev.MemberEvent) and (spans := phrase(event, calendar, kilometres)):
            phrases[event.member].append(spans)
            results[event.member].append(result_in_brief(event) or spans)
    fallen = entry.laid_out
    order = sorted(phrases, key=lambda member: member not in fallen)
    lines = [
        Line(joined(phrases[who]), member_label(entry, who), brief=joined(results[who], "  "))
        for who in order
    ]
    return [*lines, Line(joined(unharmed, ",  "), "Unharmed")] if unharmed else lines


def _title(entry: Entry) -> Spans:
    command = entry.command
    match command:
        case do.March():
            to = isolated(entry.state.destination)
            towards = [Span(" towards "), Span(to, Style.STRONG)] if to else []
            counted = Stop.LOST in stops_in([entry]) and not entry.state.lost
            return [Span("Marched"), *towards, Span(", and the day counts" if counted else "")]
        case do.Night():
            return [Span(_night(entry, command))]
        case do.Meanwhile():
            names = vocabulary.listed([member_label(entry, who) for who in command.members])
            day = ("Marched · " if command.march else "") + _night(entry, command.night)
            return [Span(f"Meanwhile, {names}", Style.STRONG), Span(f" · {day}")]
        case do.ChangeRations():
            return quoted(command.cause)
        case do.SortParty():
            return [Span(f"The party is sorted by {vocabulary.SORT_KEYS[command.by].lower()}")]
        case do.ChangeJourney() | do.AddReminder() | do.AddTurnReminder() | do.DropReminder():
            return []
        case do.Hit():
            kind = "Critical hit" if command.critical else "Hit"
            harmless = (
                " as wear" if command.wear else "" if command.wounds else " that cannot wound"
            )
            title = [Span(f"{kind} for {vocabulary.amount(command.damage)}{harmless}")]
            return joined([title, quoted(command.cause)], " ")
        case do.GiveBack():
            title = [Span(f"The GM gives back {vocabulary.amount(command.hit_points)}")]
            return joined([title, quoted(command.cause)], " ")
        case do.PassTime():
            length = stopped_early(command) or (command.in_turns > 1 and time_passes(command))
            return joined([Span(text)] for text in (turn_name(entry.state.turn), length) if text)
        case do.Magic():
            power = POWERS[command.source]
            rounds = power.per_round and command.wear is None
            return [
                Span(
                    power.title
                    + (f", {vocabulary.counted(command.rounds, 'round')}" if rounds else "")
                )
            ]
        case do.AddMember():
            member = entry.state.member(command.member)
            facts = filter(
                None, (vocabulary.class_and_level(member), f"{vocabulary.hit_points(member)} hp")
            )
            return [Span(member.label, Style.STRONG), Span(f" joins: {', '.join(facts)}")]
        case do.RemoveMember():
            return [Span(member_label(entry, command.member), Style.STRONG), Span(" leaves")]
        case do.WritePrivateNote():
            return [Span(f"GM note on {member_label(entry, command.member)} changed", Style.MUTED)]
        case do.EndFight():
            return [Span("The fight ends")]
        case do.Sleep():
            return [Span("Eight hours' sleep")]
        case do.ChangeRules():
            return [Span("House rules")]
        case do.EditMember():
            return [Span("GM's edit")]
        case do.MoveMember():
            return [Span("Marching order")]
        case do.DescribeWound():
            return [Span("Wound described")]
        case do.WriteEpitaph():
            return [Span("Epitaph")]
        case do.RollWeather() | do.Aid() | do.SetDay() | do.AddNote() | do.BeginEvening():
            return []  # their events say it all
        case do.ChangeLevel() | do.Arrive() | do.GiveCondition() | do.EndCondition():
            return []
        case do.GiveUpDestination():
            return []
    assert_never(command)


def _night(entry: Entry, night: do.Night) -> str:
    up = ", ".join(member.label for member in entry.state.members if member.id in night.up)
    details = {
        "with a physician": has_physician(night),
        f"up and about: {up}": up,
        "with no sleep": night.broken,
        "after a safe day": night.safe_day,
    }
    kind = "Rest day" if night.rest else "Night"
    return ", ".join([f"{kind} {NIGHTS[night.camp]}", *(k for k, on in details.items() if on)])
