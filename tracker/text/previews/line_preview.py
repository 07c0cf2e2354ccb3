"""How a typed line was read and what it would do, as one sentence and on each member's row."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tracker.engine.model import commands as do
from tracker.engine.model import events as ev
from tracker.engine.model.state import Member, Stat, State
from tracker.engine.play import Entry
from tracker.engine.rule_numbers import AID_DIE
from tracker.engine.rules.hits import with_any_stats
from tracker.engine.rules.magic import POWERS
from tracker.engine.rules.turns import until_the_gm_is_needed
from tracker.engine.step import preview, preview_at_most
from tracker.text import journey, vocabulary
from tracker.text.event_text import quoted
from tracker.text.previews.statement_preview import statement_preview
from tracker.text.report import Report, RowNews, named_or_counted, sentence_of
from tracker.text.spans import Span, Spans, Style, joined
from tracker.text.turns import time_passes
from tracker.text.vocabulary import counted, listed, number

_MOST_NAMED = 3  # members in one clause


class _Blow(NamedTuple):
    """One target's share of a hit, at the least and the most that its dice can give."""

    member: Member
    target: do.Target
    least: ev.Struck
    most: ev.Struck

    @property
    def falls(self) -> bool:
        return self.least.hp <= 0 < self.member.hp

    @property
    def may_fall(self) -> bool:
        return self.most.hp <= 0 < self.least.hp


def line_preview(
    state: State, commands: Sequence[do.LineCommand], passed_over: Sequence[Member]
) -> Report:
    """Say what a line's commands would do. Raises `Refused` if they would be refused."""
    first = commands[0]
    rows: Mapping[str, RowNews]
    match first:
        case do.Hit():
            clauses, rows = _hit(state, first)
        case do.GiveBack():
            what = f"{vocabulary.amount(first.hit_points)} back"
            subject = [Span(what, Style.GOOD), *_from(first.cause)]
            clauses, rows = _healing(state, subject, dict.fromkeys(first.members, first))
        case do.Aid():
            roll = vocabulary.amount(do.Throw(1, AID_DIE, first.bonus))
            subject = [Span(vocabulary.REMEDIES[first.remedy], Style.GOOD), Span(f" ({roll})")]
            aids = {each.member: each for each in commands if isinstance(each, do.Aid)}
            clauses, rows = _healing(state, subject, aids)
        case do.Magic():
            clauses, rows = _magic(state, first)
        case do.ChangeRations():
            clauses, rows = [_rations(state, first)], {}
        case do.PassTime():
            clauses, rows = [_time(state, first)], {}
        case _:
            statements = [each for each in commands if isinstance(each, do.StatementCommand)]
            sentence, rows = statement_preview(state, statements)
            clauses = [sentence]
    if passed_over:
        names = listed([member.label for member in passed_over])
        clauses.append([Span(f"passes over {names}", Style.MUTED)])
    return Report(sentence_of(clauses), rows)


def healing_preview(state: State, command: do.GiveBack | do.Aid | do.Magic, member_id: str) -> str:
    """Say what healing would do to a member: "36 → 41 hp" or, for dice, "1 to 3 hp back"."""
    now = state.member(member_id).hp
    least, most = (each.state.member(member_id).hp for each in _least_and_most(state, command))
    if least == most:
        return f"{number(now)} → {number(least)} hp"
    return f"{vocabulary.from_to(least - now, most - now)} hp back"


def magic_preview(state: State, magic: do.Magic) -> str:
    """Say what the magic would heal and waste. Raises `Refused` if it would heal nothing."""
    least = preview(state, magic)
    before, after = state.member(magic.member), least.state.member(magic.member)
    parts = _scores_healed(before, after)
    if magic.wear is not None:
        parts.append(healing_preview(state, magic, magic.member))
    if not isinstance(magic.wear, do.Throw):
        parts += [f"{e.amount} wasted" for e in least.events if isinstance(e, ev.MagicWasted)]
    return ", ".join(parts)


def _scores_healed(before: Member, after: Member) -> list[str]:
    healed = (stat for stat in Stat if before.lost(stat) != after.lost(stat))
    return [f"{stat.name} {before.score(stat)} → {after.score(stat)}" for stat in healed]


def _least_and_most(state: State, command: do.Command) -> tuple[Entry, Entry]:
    least = preview(state, command)
    return least, preview_at_most(state, command) if least.dice else least


def _range(one: int, other: int) -> str:
    """Write a number, or a range. One that starts below 0 has a word, as a dash would confuse."""
    low, high = sorted((one, other))
    return f"{low}–{high}" if 0 <= low < high else vocabulary.from_to(low, high)


def _takes_to(name: str, hit_points: str) -> str:
    """Say where a member ends up, without "to −6 to −4"."""
    if " to " in hit_points:
        return f"leaves {name} at {hit_points} hp"
    return f"takes {name} to {hit_points} hp"


def _from(cause: str) -> Spans:
    return [Span(" from "), *quoted(cause)] if cause else []


def _names(members: Sequence[Member]) -> str:
    names = named_or_counted([member.label for member in members], _MOST_NAMED)
    return f"{names} members" if members[_MOST_NAMED:] else names


def _hit(state: State, hit: do.Hit) -> tuple[list[Spans], dict[str, RowNews]]:
    members = {member.id: member for member in state.members}
    least, most = (
        [event for event in trial.events if isinstance(event, ev.Struck)]
        for trial in _least_and_most(state, with_any_stats(hit))
    )
    blows = [
        _Blow(members[target.member], target, low, high)
        for target, low, high in zip(hit.targets, least, most, strict=True)
    ]
    kind = " as wear" if hit.wear else "" if hit.wounds else " that cannot wound"
    amount = f"{vocabulary.amount(hit.damage)} {'critical ' if hit.critical else ''}damage{kind}"
    subject = [Span(amount, Style.STRONG), *_from(hit.cause)]
    first, *others = _one_blow(hit, blows[0]) if len(blows) == 1 else _several_blows(blows)
    clauses = [[*subject, Span(" "), *first], *others]
    if fallen := [blow.member for blow in blows if blow.falls]:
        clauses.append([Span(f"lays {_names(fallen)} out", Style.HARM)])
    if at_risk := [blow.member for blow in blows if blow.may_fall]:
        clauses.append([Span(f"may lay {_names(at_risk)} out", Style.HARM)])
    return clauses, {blow.member.id: _blow_on_the_row(blow) for blow in blows}


def _one_blow(hit: do.Hit, blow: _Blow) -> Iterator[Spans]:
    member, target, least, most = blow
    if target.saved:
        yield [Span("is halved by a save")]
    yield [Span(_takes_to(member.label, _range(least.hp, most.hp)))]
    stats = [stat.name for stat in dict.fromkeys(target.stats[: most.points])]
    where = f" on {listed(stats)}" if stats else ""
    if least.points:
        wounds = counted(least.points, "wound") + (" or more" if most.points > least.points else "")
        why = f" (it is over {least.threshold})" if least.over_threshold else ""
        yield [Span(f"deals {wounds}{where}", Style.HARM), Span(why)]
    elif most.points:
        yield [Span(f"wounds{where} if over {most.threshold}", Style.HARM)]
    elif hit.wounds and (most.threshold or member.constitution is None):
        why = "no CON" if most.threshold is None else f"it is not over {most.threshold}"
        yield [Span(f"deals no wound ({why})")]


def _several_blows(blows: Sequence[_Blow]) -> Iterator[Spans]:
    yield [Span(f"hits {_names([blow.member for blow in blows])}")]
    if savers := [blow.member for blow in blows if blow.target.saved]:
        yield [Span(f"is halved for {'all' if len(savers) == len(blows) else _names(savers)}")]
    if wounded := [blow.member for blow in blows if blow.least.points]:
        yield [Span(f"wounds {_names(wounded)}")]
    if at_risk := [blow.member for blow in blows if blow.most.points and not blow.least.points]:
        yield [Span(f"may wound {_names(at_risk)}")]


def _blow_on_the_row(blow: _Blow) -> RowNews:
    least, most = blow.least.points, blow.most.points
    wounds = (
        "may wound" if not least else "a wound" if most == 1 else f"{_range(least, most)} wounds"
    )
    return RowNews(
        (Span(f"→ {_range(blow.least.hp, blow.most.hp)}", Style.HARM),),
        (Span(wounds, Style.HARM),) if most else (),
        blow.target.saved,
        is_preview=True,
    )


def _healing(
    state: State, subject: Spans, commands: Mapping[str, do.Command]
) -> tuple[list[Spans], dict[str, RowNews]]:
    """Tell of hit points coming back. `commands` has the one that heals each member, by id."""
    trials = {command: _least_and_most(state, command) for command in set(commands.values())}
    ends = {
        who: _range(*(trial.state.member(who).hp for trial in trials[command]))
        for who, command in commands.items()
    }
    names = _names([state.member(who) for who in ends])
    effect = f" goes to {names}" if len(ends) > 1 else f" {_takes_to(names, min(ends.values()))}"
    rows = {
        who: RowNews((Span(f"→ {hp}", Style.GOOD),), is_preview=True) for who, hp in ends.items()
    }
    return [[*subject, Span(effect)]], rows


def _magic(state: State, magic: do.Magic) -> tuple[list[Spans], dict[str, RowNews]]:
    title = Span(POWERS[magic.source].title, Style.GOOD)
    if magic.wear is not None:
        subject = [title, Span(f" on {vocabulary.amount(magic.wear)} wear")]
        return _healing(state, subject, {magic.member: magic})
    before, after = state.member(magic.member), preview(state, magic).state.member(magic.member)
    clause = [title, Span(f" heals {before.label}: {magic_preview(state, magic)}")]
    notes = tuple(Span(text, Style.GOOD) for text in _scores_healed(before, after))
    return [clause], {magic.member: RowNews(notes=notes, is_preview=True)}


def _rations(state: State, change: do.ChangeRations) -> Spans:
    ends = preview(state, change).state, preview_at_most(state, change).state
    least, most = sorted(each.journey.rations or 0 for each in ends)
    after = f"{least:,}: {journey.food(ends[0])}" if least == most else f"{least:,}–{most:,}"
    before = journey.setting_value(state.journey.rations)
    told = [Span("Rations ", Style.STRONG), Span(f"{before} → {after}")]
    return joined([told, quoted(change.cause)])


def _time(state: State, asked: do.PassTime) -> Spans:
    passing = until_the_gm_is_needed(asked, state)
    why = f" of the {asked.in_turns}, since a reminder is then due or a condition ends"
    return [Span(time_passes(passing), Style.STRONG), Span(why if passing.cut_short_by else "")]
