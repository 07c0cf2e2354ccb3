"""What a typed condition, level, death or note would do."""

from collections.abc import Sequence
from typing import assert_never

from tracker.engine.bidi import isolated
from tracker.engine.model import commands as do
from tracker.engine.model.state import Member, Stat, State
from tracker.engine.step import preview, preview_at_most
from tracker.text import vocabulary
from tracker.text.conditions import UNITS, drain_text
from tracker.text.event_text import quoted
from tracker.text.report import Report, RowNews
from tracker.text.spans import Span, Spans, Style, joined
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
            having = [m for m in map(state.member, command.members) if m.condition(command.name)]
            ends = [Span("Ends "), *quoted(command.name), Span(f" for {_names(having)}")]
            return Report(ends, {m.id: _news(Span("ends", Style.GOOD)) for m in having})
        case do.ChangeLevel():
            return _levelled(state, after, command)
        case do.EditMember():
            member = state.member(command.member)
            dies = [Span(f"{member.label} dies", Style.HARM)]
            why = [Span(" from "), *quoted(command.cause)] if command.cause else []
            return Report([*dies, *why], {member.id: _news(Span("dies", Style.HARM))})
    assert_never(command)


def _given(state: State, after: State, command: do.GiveCondition) -> Report:
    members = [after.member(who) for who in command.members]
    time = "until it is ended"
    if command.time is not None:
        time = f"for {vocabulary.amount(command.time)} {UNITS[command.unit]}"
    conditions = {member: member.condition(command.name) for member in members}
    parts = (
        time,
        drain_text(command.drain),
        "with no healing" if command.no_healing else "",
        "secret" if any(each and each.secret for each in conditions.values()) else "",
    )
    name = Span(isolated(command.name), Style.CONDITION)
    sentence: Spans = [
        Span(f"{_names(members)}: "),
        name,
        Span(f", {', '.join(filter(None, parts))}"),
    ]
    rows = {}
    for member in members:
        before = state.member(member.id)
        moved = (stat for stat in Stat if member.score(stat) != before.score(stat))
        scores = [Span(f"{s.name} → {member.score(s)}", Style.HARM) for s in moved]
        rows[member.id] = _news(*scores or [Span(name.text, Style.CONDITION)])
    return Report(sentence, rows)


def _levelled(state: State, least: State, command: do.ChangeLevel) -> Report:
    member, style = state.member(command.member), Style.HARM if command.is_loss else Style.GOOD
    ends = least, preview_at_most(state, command).state
    maximums = sorted({each.member(member.id).max_hp for each in ends})
    verb = "drops to" if command.is_loss else "reaches"
    sentence = [
        Span(f"{member.label} {verb} level {command.level}", style),
        Span(f", and the maximum goes from {member.max_hp} to {'–'.join(map(str, maximums))}"),
    ]
    return Report(sentence, {member.id: _news(Span(f"level {command.level}", style))})


def _news(*notes: Span) -> RowNews:
    return RowNews(notes=notes, is_preview=True)


def _names(members: Sequence[Member]) -> str:
    return listed([member.label for member in members])
