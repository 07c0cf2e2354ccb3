"""The roster's columns, and the words in each of a member's cells."""

from enum import IntEnum
from typing import NamedTuple

from tracker.engine.bidi import isolated
from tracker.engine.model.lineup import RosterGroup
from tracker.engine.model.state import Member, Stat, State, Status
from tracker.text import vocabulary
from tracker.text.conditions import condition_pill
from tracker.text.spans import Span, Style
from tracker.ui.roster.folding import FoldLine, MemberLine

Cell = tuple[Span, ...]


class Column(IntEnum):
    NAME = 0
    HP = 1
    STR = 2
    DEX = 3
    CON = 4
    AC = 5
    PLAYER = 6
    GEAR = 7
    DICE = 8
    NOTES = 9


STAT_COLUMNS = {Column.STR: Stat.STR, Column.DEX: Stat.DEX, Column.CON: Stat.CON}
HEADINGS = (
    "Party",
    "Hit points",
    "STR",
    "DEX",
    "CON",
    "AC",
    "Player",
    "Cloak",
    "Today's dice",
    "Notes",
)


class Row(NamedTuple):
    member: Member
    number: int | None  # None inside a fold
    cells: tuple[Cell, ...]  # by column
    # The notes, in parts:
    urgent: Cell
    remarks: Cell
    wounded_scores: Cell  # which join them where the stats have no columns


def row_of(line: MemberLine, dice: str, risk: str, today: int) -> Row:
    """Write a member's row, with today's dice and today's risk, either of which may be blank."""
    member = line.member
    strong = Style.STRONG if member.alive else Style.MUTED
    calling = vocabulary.class_and_level(member)
    urgent, remarks = _urgent(member), _remarks(member, risk, today)
    cells = (
        (Span(member.label, strong), Span(f" {calling}" if calling else "", Style.MUTED)),
        (Span(vocabulary.number(member.hp), strong), Span(f"/{member.max_hp}", Style.MUTED)),
        *(_score(member, stat) for stat in Stat),
        (Span(isolated(member.ac)),),
        (Span(isolated(member.player), Style.MUTED),),
        (),
        (Span(dice),),
        (*urgent, *remarks),
    )
    wounded = (stat for stat in Stat if member.is_lowered(stat))
    scores = (Span(f"{s.name} {vocabulary.score(member, s)}", Style.HARM) for s in wounded)
    return Row(member, line.number, cells, urgent, remarks, tuple(scores))


def columns_in_use(state: State, has_dice: bool) -> frozenset[Column]:
    """Return the columns that this campaign has a use for."""
    members, rules = state.members, state.rules
    has_scores = rules.wounds or any(m.is_lowered(stat) for m in members for stat in Stat)
    unused = {
        **dict.fromkeys(STAT_COLUMNS, not has_scores),
        Column.AC: not any(member.ac for member in members),
        Column.PLAYER: not any(member.player for member in members),
        Column.GEAR: not rules.travel_damage,
        Column.DICE: not (has_dice and rules.travel_damage),
    }
    return frozenset(column for column in Column if not unused.get(column))


def fold_cell(line: FoldLine) -> Cell:
    """Count the members in a fold, and name any in camp, who wait to be collected."""
    is_camp = line.fold is RosterGroup.IN_CAMP
    who = vocabulary.listed(line.names, 3) if is_camp else len(line.names)
    return Span(vocabulary.ROSTER_GROUPS[line.fold]), Span(f" · {who}", Style.MUTED)


def _score(member: Member, stat: Stat) -> Cell:
    if not member.is_lowered(stat):
        return (Span("" if member.base(stat) is None else vocabulary.score(member, stat)),)
    return Span(str(member.score(stat)), Style.HARM), Span(f"/{member.base(stat)}", Style.MUTED)


def _urgent(member: Member) -> Cell:
    spent = [stat.name for stat in Stat if member.alive and member.score(stat) == 0]
    alarms = member.laid_out and "Laid out", spent and f"No {', '.join(spent)} left"
    labels = (Span(str(text), Style.ALARM) for text in alarms if text)
    return *labels, *map(condition_pill, member.conditions)


def _remarks(member: Member, risk: str, today: int) -> Cell:
    place = isolated(member.away_reason) or vocabulary.STATUSES[member.status]
    place = place if member.alive else vocabulary.dead_for(member, today)
    is_elsewhere = member.status is not Status.TRAVELLING
    remarks = Span(risk, Style.HARM), Span(place if is_elsewhere else "", Style.MUTED)
    return tuple(remark for remark in remarks if remark.text)
