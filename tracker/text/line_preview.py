"""How a typed line was read, and what Enter would do."""

from collections.abc import Sequence
from typing import assert_never

from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.state import Member, State
from tracker.engine.play import Entry
from tracker.engine.rule_numbers import AID_DIE
from tracker.engine.rules.hits import with_any_stats
from tracker.engine.rules.magic import POWERS
from tracker.engine.step import preview, preview_at_most
from tracker.text import journey, vocabulary
from tracker.text.event_text import quoted
from tracker.text.spans import Span, Spans, Style, joined
from tracker.text.vocabulary import counted, number

_TOLD_IN_FULL, _MOST_NAMED = 4, 10  # members


def line_preview(
    state: State, commands: Sequence[do.LineCommand], passed_over: Sequence[Member]
) -> Spans:
    """Say what Enter would do. Raises `Refused` if Enter would be refused."""
    parts = [_command(state, command) for command in commands]
    if passed_over:
        names = ", ".join(member.label for member in passed_over)
        parts.append([Span(f"passed over: {names}", Style.MUTED)])
    return joined(parts)


def magic_preview(state: State, magic: do.Magic) -> str:
    """Say what the magic would heal and waste. Raises `Refused` if it would heal nothing."""
    trial = preview(state, magic)
    before, after = state.member(magic.member), trial.state.member(magic.member)
    stats = dict.fromkeys(e.change.stat for e in trial.events if isinstance(e, ev.WoundHealed))
    parts = [f"{stat.name} {before.score(stat)} → {after.score(stat)}" for stat in stats]
    parts += [f"{e.wear} wear, to {e.hp} hp" for e in trial.events if isinstance(e, ev.Restored)]
    parts += [f"{e.amount} wasted" for e in trial.events if isinstance(e, ev.MagicWasted)]
    return ", ".join(parts)


def _command(state: State, command: do.LineCommand) -> Spans:
    trial = with_any_stats(command) if isinstance(command, do.Hit) else command
    least, most = preview(state, trial), preview_at_most(state, trial)

    def hit_points(member_id: str) -> Spans:
        before = state.member(member_id)
        ends = sorted({entry.state.member(member_id).hp for entry in (least, most)})
        after = " to ".join(map(number, ends))
        return [Span(before.label, Style.STRONG), Span(f" {number(before.hp)} → {after} hp")]

    match command:
        case do.ChangeRations():
            carried = [journey.setting_value(each.journey.rations) for each in (state, least.state)]
            change = [Span("Rations ", Style.STRONG), Span(" → ".join(carried))]
            return joined([change, [Span(journey.food(least.state))], quoted(command.cause)])
        case do.Hit():
            parts, others = [], []
            for target, low, high in zip(command.targets, _blows(least), _blows(most), strict=True):
                falls = high.hp <= 0 < state.member(target.member).hp
                if len(command.targets) <= _TOLD_IN_FULL or target.saved or high.points or falls:
                    parts.append(
                        hit_points(target.member) + _effects(command, target, low, high, falls)
                    )
                else:
                    others.append(state.member(target.member).label)
            how = f"{vocabulary.amount(command.damage)} {'as wear' if command.wear else 'damage'}"
            heading = [Span(how)] if others or isinstance(command.damage, do.Throw) else []
            rest = (
                [
                    Span(vocabulary.listed(others, _MOST_NAMED), Style.STRONG),
                    Span(": no wound", Style.MUTED),
                ]
                if others
                else []
            )
            return joined([heading, *parts, rest, quoted(command.cause)])
        case do.GiveBack():
            heading = [Span(f"{vocabulary.amount(command.hit_points)} back", Style.GOOD)]
            return joined([heading, *map(hit_points, command.members), quoted(command.cause)])
        case do.Aid():
            roll = vocabulary.amount(do.Throw(1, AID_DIE, command.bonus))
            remedy = Span(f"{vocabulary.REMEDIES[command.remedy]}, {roll}: ", Style.GOOD)
            return [remedy, *hit_points(command.member)]
        case do.Magic():
            who = Span(state.member(command.member).label, Style.STRONG)
            title = Span(f"{POWERS[command.source].title}: ", Style.GOOD)
            return [title, who, Span(f" {magic_preview(state, command)}")]
    assert_never(command)


def _blows(trial: Entry) -> list[ev.Struck]:
    return [event for event in trial.events if isinstance(event, ev.Struck)]


def _effects(hit: do.Hit, target: do.Target, low: ev.Struck, high: ev.Struck, falls: bool) -> Spans:
    """Describe a blow's save, wound and fall.

    `low` and `high` are the blow at the least and the most that its dice can give.
    """
    spans = [Span(", halved by a save")] if target.saved else []
    if high.points or len(hit.targets) <= _TOLD_IN_FULL:
        spans += [Span(". "), _wounding(hit, target, low, high)]
    if falls:
        spans += [Span(" "), Span("LAID OUT" if low.hp <= 0 else "MAY FALL", Style.ALARM)]
    return spans


def _wounding(hit: do.Hit, target: do.Target, low: ev.Struck, high: ev.Struck) -> Span:
    if not hit.wounds:
        return Span("As wear, which heals slowly" if hit.wear else "Cannot wound", Style.MUTED)
    if high.threshold is None:
        return Span("No CON: cannot be wounded", Style.MUTED)
    if not high.points:
        return Span(f"No wound (threshold {high.threshold})", Style.MUTED)
    stats = " ".join(stat.name for stat in target.stats[: high.points])
    where = f" on {stats}" if stats else ""
    if not low.points:
        return Span(f"Wounds{where} if over {high.threshold}", Style.HARM)
    reasons = {"critical": hit.critical, f"over threshold {low.threshold}": low.over_threshold}
    why = ", ".join(reason for reason, applies in reasons.items() if applies).capitalize()
    more = " or more" if high.points > low.points else ""
    return Span(f"{why}: {counted(low.points, 'wound')}{more}{where}", Style.HARM)
