"""A journal entry as lines that players can check."""

from collections import defaultdict

from tracker.engine import commands as do
from tracker.engine import events as ev
from tracker.engine.bidi import isolated
from tracker.engine.dice import total
from tracker.engine.land import Camp
from tracker.engine.magic import POWERS
from tracker.engine.night import has_physician
from tracker.engine.play import Entry
from tracker.reports import words
from tracker.reports.labels import member_label
from tracker.reports.phrases import TYPED_MARK, dice, phrase, quoted, rolled_amount
from tracker.reports.spans import Line, Span, Spans, Style, as_text, joined

_NIGHTS = {
    Camp.SECURE: "in a secure place",
    Camp.SHELTERED: "in a sheltered camp",
    Camp.EXPOSED: "in an exposed camp",
}
_TITLES: dict[type, str] = {
    do.EndFight: "The fight ends",
    do.Sleep: "Eight hours' sleep",
    do.ChangeRules: "House rules",
    do.EditMember: "GM's edit",
    do.MoveMember: "Marching order",
    do.DescribeWound: "Wound described",
    do.WriteEpitaph: "Epitaph",
}


def entry_lines(entry: Entry) -> list[Line]:
    """A heading, then a line for each member. A lone member shares the heading."""
    where = isolated(getattr(entry.command, "where", ""))
    heading = [
        [Span(f"Day {entry.day}", Style.STRONG)],
        ([Span(where, Style.STRONG)] if where else []),
    ]
    heading += [_title(entry), *map(_party_phrase, entry.events)]
    if not entry.events:  # a correction has left it nothing to do
        heading.append([Span("no change", Style.MUTED)])
    lines = _member_lines(entry)
    if len(lines) == 1 and not isinstance(entry.command, do.March | do.Night):
        heading.append([Span(f"{lines[0].label}: ", Style.STRONG), *lines.pop().spans])
    if any(die.typed for event in entry.events for die in getattr(event, "dice", ())):
        heading.append([Span(f"{TYPED_MARK} typed from real dice", Style.MUTED)])
    return [Line(joined(heading)), *lines]


def entry_text(entry: Entry) -> str:
    return as_text(entry_lines(entry))


def _member_lines(entry: Entry) -> list[Line]:
    phrases: dict[str, list[Spans]] = defaultdict(list)
    unharmed = []
    for event in entry.events:
        if isinstance(event, ev.Checked) and not event.damage:
            unharmed.append([Span(f"{member_label(entry, event.member)} "), *dice(event.dice)])
        elif isinstance(event, ev.MemberEvent) and (spans := phrase(event)):
            phrases[event.member].append(spans)
    fallen = entry.laid_out
    order = sorted(phrases, key=lambda member: member not in fallen)
    lines = [Line(joined(phrases[member]), member_label(entry, member)) for member in order]
    return [*lines, Line(joined(unharmed, ",  "), "Unharmed")] if unharmed else lines


def _title(entry: Entry) -> Spans:
    command = entry.command
    match command:
        case do.March():
            return [Span("March")]
        case do.Night():
            return [Span(_night(entry, command))]
        case do.Hit():
            kind = "Critical hit" if command.critical else "Hit"
            harmless = (
                " as wear" if command.wear else "" if command.wounds else " that cannot wound"
            )
            title = [Span(f"{kind} for {words.amount(command.damage)}{harmless}")]
            return joined([title, quoted(command.cause)], " ")
        case do.GiveBack():
            title = [Span(f"The GM gives back {words.amount(command.hit_points)}")]
            return joined([title, quoted(command.cause)], " ")
        case do.PassHours():
            return [Span(words.counted(command.hours, "hour passes", "hours pass"))]
        case do.Magic():
            power = POWERS[command.source]
            rounds = power.per_round and command.wear is None
            return [
                Span(
                    power.title + (f", {words.counted(command.rounds, 'round')}" if rounds else "")
                )
            ]
        case do.AddMember():
            member = entry.state.member(command.member)
            facts = filter(None, (words.calling(member), f"{words.hit_points(member)} hp"))
            return [Span(member.label, Style.STRONG), Span(f" joins: {', '.join(facts)}")]
        case do.RemoveMember():
            return [Span(member_label(entry, command.member), Style.STRONG), Span(" leaves")]
        case do.WritePrivateNote():
            return [Span(f"GM note on {member_label(entry, command.member)} changed", Style.MUTED)]
    title_text = _TITLES.get(type(command))
    return [Span(title_text)] if title_text else []


def _night(entry: Entry, night: do.Night) -> str:
    up = ", ".join(member.label for member in entry.state.members if member.id in night.up)
    details = {
        "with a physician": has_physician(night),
        f"up and about: {up}": up,
        "with no sleep": night.broken,
        "after a safe day": night.safe_day,
    }
    kind = "Rest day" if night.rest else "Night"
    return ", ".join([f"{kind} {_NIGHTS[night.camp]}", *(k for k, on in details.items() if on)])


def _party_phrase(event: ev.Event) -> Spans:
    match event:
        case ev.WeatherRolled():
            result = f" = {total(event.dice)}, {event.weather.label.lower()}"
            return [Span("weather "), *dice(event.dice), Span(result)]
        case ev.AmountRolled():
            return rolled_amount(event)
        case ev.HazardFaced(hazard=hazard):
            gear = f", {event.with_gear} with a cloak" if event.with_gear != hazard.number else ""
            outcome = gear if hazard.number else ", no check"
            return [
                Span(f"{words.hazard_sum(hazard)} = "),
                Span(f"Hazard {hazard.number}{outcome}"),
            ]
        case ev.FightClosed(breath=False):
            return [Span("the fight closes without a breath", Style.MUTED)]
        case ev.MagicWasted():
            return [Span(f"{words.counted(event.amount, 'point')} wasted", Style.MUTED)]
        case ev.RuleChanged():
            old, new = (words.SETTING_VALUES[value] for value in (event.before, event.after))
            return [Span(f"{words.SETTINGS[event.setting]}: {old} → {new}")]
        case ev.DaySet():
            return [Span(f"The GM sets the day from {event.before} to {event.after}")]
        case ev.Noted():
            return [Span("Note: "), Span(isolated(event.text), Style.QUOTE)]
    return []
