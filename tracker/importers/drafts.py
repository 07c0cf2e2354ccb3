"""Draft members: what was read, what the GM mended, and the commands that it comes to."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.commands import AddMember, Command, EditMember
from tracker.engine.errors import Refused
from tracker.engine.member_sheet import Field, Value, sheet_of
from tracker.engine.state import Member, State
from tracker.engine.step import preview
from tracker.importers import cells
from tracker.importers.table import Row, Table, too_many

_TOTALS = ("total", "totals", "sum", "grand total", "average")


class IfPresent(StrEnum):
    SKIP = "skip"
    UPDATE = "update"
    ADD = "add"


@dataclass
class Draft:
    table: Table
    row: Row
    wanted: bool = True
    if_present: IfPresent = IfPresent.SKIP
    mended: cells.Texts = field(default_factory=dict)

    @property
    def where(self) -> str:
        return f"{isolated(self.table.source)}, row {self.row.number}"

    @property
    def texts(self) -> cells.Texts:
        padded = [*self.row.cells, *[""] * len(self.table.roles)]
        found = {role: cell for role, cell in zip(self.table.roles, padded, strict=False) if role}
        return cells.settle_hit_points(cells.texts_of(found, self.table.verbatim) | self.mended)

    def read(self) -> tuple[dict[Field, Value], dict[Field, str]]:
        """The values that the row gives, and a problem for each cell that cannot be read."""
        sheet: dict[Field, Value] = {}
        problems = {}
        for name, text in self.texts.items():
            try:
                sheet |= cells.read(name, text)
            except Refused as refusal:
                problems[name] = str(refusal)
        if Field.NAME not in sheet:
            problems.setdefault(Field.NAME, "There is no name.")
        if len(self.row.cells) > len(self.table.roles) and self._spills() and not self.mended:
            problems[Field.NAME] = "The row has more cells than the header, so they may be shifted."
        return sheet, problems

    def complaint(self, problems: dict[Field, str]) -> str:
        return f"{self.where}: {next(iter(problems.values()))}"

    def _spills(self) -> bool:
        """A remark beside the table is harmless; a number out there has been pushed out."""
        return self.row.cells[len(self.table.roles)][:1].isdigit()


class Verdict(NamedTuple):
    present: Member | None  # the member of that name already in the party
    command: Command | None
    problems: dict[Field, str]


def drafts_of(tables: Sequence[Table]) -> list[Draft]:
    """One file's drafts. Rows of its less likely tables start unticked."""
    drafts = [
        Draft(table, row, wanted=table.known_columns == tables[0].known_columns)
        for table in tables
        for row in table.rows[: limits.MOST_MEMBERS + 2]
    ]
    for draft in drafts:
        texts = draft.texts
        is_total = texts.get(Field.NAME, "").casefold().rstrip(":") in _TOTALS
        is_remark = Field.NAME in draft.table.roles and not any(texts.values())
        if is_remark or (is_total and not texts.get(Field.CLASS) and not texts.get(Field.STATUS)):
            draft.wanted = False
    if sum(draft.wanted for draft in drafts) > limits.MOST_MEMBERS:
        raise too_many(tables[0].source)
    return drafts


def judge(state: State, drafts: Iterable[Draft], new_id: Callable[[], str]) -> list[Verdict]:
    """What each draft would do to this party. The engine has the last word on its numbers."""
    seen = Counter[str]()
    verdicts = []
    for draft in drafts:
        sheet, problems = draft.read()
        name = str(sheet.get(Field.NAME, "")).casefold()
        namesakes = [member for member in state.members if member.name.casefold() == name]
        present = namesakes[min(seen[name], len(namesakes) - 1)] if namesakes else None
        seen[name] += draft.wanted
        if not draft.wanted or (present and draft.if_present is IfPresent.SKIP):
            verdicts.append(Verdict(present, None, {}))
            continue
        command: Command = AddMember(new_id(), sheet)
        if present and draft.if_present is IfPresent.UPDATE:
            command = EditMember(new_id(), present.id, _changes(present, sheet))
        elif Field.MAX_HP not in sheet:
            problems.setdefault(Field.MAX_HP, "It gives no hit points, and a member needs some.")
        verdicts.append(Verdict(present, command, problems or _refusals(state, command)))
    return verdicts


def first_problem(state: State, drafts: Sequence[Draft], verdicts: Sequence[Verdict]) -> str | None:
    for draft, verdict in zip(drafts, verdicts, strict=True):
        if draft.wanted and draft.table.problem:
            return draft.table.problem
        if verdict.problems:
            return draft.complaint(verdict.problems)
    size = len(state.members) + sum(isinstance(each.command, AddMember) for each in verdicts)
    if size > limits.MOST_MEMBERS:
        return f"That would make {size} members, and a party may hold {limits.MOST_MEMBERS}."
    return None


def _changes(member: Member, sheet: dict[Field, Value]) -> dict[Field, Value]:
    """Hit points count as changed whenever they are given, since a new maximum moves them."""
    old = sheet_of(member)
    return {name: value for name, value in sheet.items() if value != old[name] or name is Field.HP}


def _refusals(state: State, command: Command) -> dict[Field, str]:
    try:
        preview(state, command)
    except Refused as refusal:
        return {Field(refusal.field or Field.NAME): str(refusal)}
    return {}


def commands_for(state: State, drafts: Sequence[Draft], new_id: Callable[[], str]) -> list[Command]:
    verdicts = judge(state, drafts, new_id)
    if problem := first_problem(state, drafts, verdicts):
        raise Refused(problem)
    return [verdict.command for verdict in verdicts if verdict.command]
