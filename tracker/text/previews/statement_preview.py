"""What a typed condition, level, death or note would do."""

from collections import defaultdict
from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from tracker.engine.bidi import isolated
from tracker.engine.model import commands as do
from tracker.engine.model.state import Condition, Member, Stat, State
from tracker.engine.rules.edits import level_after
from tracker.engine.step import preview, preview_at_most
from tracker.text import vocabulary
from tracker.text.conditions import UNITS, condition_pill, drain_text, time_left
from tracker.text.event_text import quoted
from tracker.text.report import Report, RowNews
from tracker.text.spans import Span, Style, joined
from tracker.text.vocabulary import listed

_MOST_TOLD = 3  # members


def statement_preview(state: State, commands: Sequence[do.StatementCommand]) -> Report:
    """Say what the commands of one line would do, with no full stop. It may raise `Refused`."""
    told = [_told(state, command) for command in commands]
    more = [Span(f"and {len(told) - _MOST_TOLD} more")] if told[_MOST_TOLD:] else []
    rows = {who: news for each in told for who, news in each.rows.items()}
    return Report(joined([*(each.sentence for each in told[:_MOST_TOLD]), more], "; "), rows)


def _told(state: State, command: do.StatementCommand) -> Report:
    after = preview(state, command).state
    match command:
        case do.AddNote():
            return Report([Span("A note for the players" if command.shared else "A secret note")])
        case do.GiveCondition():
            return _given(state, after, command)
        case do.EndCondition():
            having = [m for m in map(state.member, command.members) if m != after.member(m.id)]
            ends = [Span("Ends "), *quoted(command.name), Span(f" for {_names(having)}")]
            return Report(ends, {m.id: _news(Span("ends", Style.GOOD)) for m in having})
        case do.ChangeLevel():
            return _levelled(state, after, command)
        case do.EditMember():
            member = state.member(command.member)
            dies = [Span(f"{member.label} dies", Style.HARM)]
            cause = member.laid_out_by if command.cause is None else command.cause
            why = [Span(" from "), *quoted(cause)] if cause else []
            return Report([*dies, *why], {member.id: _news(Span("dies", Style.HARM))})
    assert_never(command)


def _given(state: State, least: State, command: do.GiveCondition) -> Report:
    """Say what each member's condition will come to, with whatever they have of it already."""
    most = preview_at_most(state, command).state
    sharing, rows = defaultdict[tuple[str, str], list[Member]](list), {}
    for before in map(state.member, command.members):
        member = least.member(before.id)
        low, high = (each.member(before.id).condition(command.label) for each in (least, most))
        assert low and high
        details = _details(before.condition(command.label), low, high, command)
        sharing[isolated(low.name), details].append(member)
        ends = {
            s: sorted({m.score(s) or 0 for m in (member, most.member(member.id))}) for s in Stat
        }
        moved = (stat for stat in Stat if member.score(stat) != before.score(stat))
        scores = [Span(f"{s.name} → {'–'.join(map(str, ends[s]))}", Style.HARM) for s in moved]
        label = condition_pill(low if low.left == high.left else replace(low, clock=None))
        rows[member.id] = _news(*scores or [label])
    told = (
        [Span(f"{_names(members)}: "), Span(name, Style.CONDITION), Span(f", {details}")]
        for (name, details), members in sharing.items()
    )
    return Report(joined(told, "; "), rows)


def _details(
    had: Condition | None, low: Condition, high: Condition, command: do.GiveCondition
) -> str:
    """List a condition's time and effects, as they are at the least and the most of its dice."""
    time = f"for {time_left(low)}" if low.clock else "until it is ended"
    if low.left != high.left and command.time is not None:
        time = f"for {vocabulary.amount(command.time)} {UNITS[command.unit]}"
        time += f", but at least {time_left(low)}" if had and had.left == low.left else ""
    drain = drain_text(low.drain)
    if low.drain != high.drain:
        drain = drain_text(command.drain) + (" more" if had and had.drain else "")
    effects = drain, low.no_healing and "with no healing", low.secret and "secret"
    return ", ".join(part for part in (time, *effects) if part)


def _levelled(state: State, least: State, command: do.ChangeLevel) -> Report:
    member, style = state.member(command.member), Style.HARM if command.is_loss else Style.GOOD
    ends = least, preview_at_most(state, command).state
    maximums = sorted({each.member(member.id).max_hp for each in ends})
    verb, level = "drops to" if command.is_loss else "reaches", level_after(member, command)
    sentence = [
        Span(f"{member.label} {verb} level {level}", style),
        Span(f", and the maximum goes from {member.max_hp} to {'–'.join(map(str, maximums))}"),
    ]
    return Report(sentence, {member.id: _news(Span(f"level {level}", style))})


def _news(*notes: Span) -> RowNews:
    return RowNews(notes=notes, is_preview=True)


def _names(members: Sequence[Member]) -> str:
    return listed([member.label for member in members])
