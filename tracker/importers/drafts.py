"""Draft members: what was read, what the GM mended, and the commands that it comes to."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.model.commands import AddMember, Command, EditMember
from tracker.engine.model.member_sheet import Field, Value, sheet_of
from tracker.engine.model.state import Member, State, Status
from tracker.engine.step import preview
from tracker.importers import cells, status_words
from tracker.importers.headers import HIT_POINTS
from tracker.importers.table import Row, Table, Unit
from tracker.text.vocabulary import listed

_TOTALS = ("total", "totals", "sum", "grand total", "average")


class IfPresent(StrEnum):
    SKIP = "skip"
    UPDATE = "update"
    ADD = "add"


@dataclass(eq=False)
class Draft:
    table: Table
    row: Row
    wanted: bool = True
    aside: str = ""  # why it came unticked, if the row itself gave cause
    if_present: IfPresent = IfPresent.SKIP
    mended: cells.Texts = field(default_factory=dict)
    also: list["Draft"] = field(default_factory=list)  # the same member, in other tables

    @property
    def parts(self) -> list["Draft"]:
        return [self, *self.also]

    @property
    def where(self) -> str:
        return self.table.place(self.row)

    @property
    def name(self) -> str:
        return self.texts.get(Field.NAME) or next(filter(None, self.row.cells), "")

    @property
    def title(self) -> str:
        return f"“{isolated(self.name[:80])}”"

    @property
    def texts(self) -> cells.Texts:
        return cells.settle_hit_points(self._as_given())

    @property
    def has_details(self) -> bool:
        return any(text for name, text in self.texts.items() if name is not Field.NAME)

    def agrees_with(self, other: "Draft") -> bool:
        own, theirs = self.texts, other.texts
        return all(
            own[name].casefold() == theirs[name].casefold()
            for name in own.keys() & theirs.keys()
            if own[name] and theirs[name]
        )

    def why_unticked(self, others_have_details: bool) -> str:
        texts, roles = self.texts, self.table.roles
        name = texts.get(Field.NAME, "")
        if self.row.aside or self.table.verbatim or Field.NAME not in roles:
            return self.row.aside
        if cells.is_struck_name(self.row.at(roles.index(Field.NAME))):
            return "it is struck out"
        if not name and all(
            text in ("", "0", cells.NO_VALUE) or cells.is_error(text) for text in texts.values()
        ):
            return "it has no name and no numbers"
        is_total = name.casefold().rstrip(":").removeprefix("party ") in _TOTALS
        if is_total and not (texts.get(Field.CLASS) or texts.get(Field.STATUS)):
            return "it is a line of totals"
        if (
            others_have_details
            and sum(map(bool, self.row.cells)) == 1
            and name
            and not self.has_details
        ):
            return "it has nothing but a name"
        sheet, _ = self.read()
        if sheet.get(Field.STATUS) is Status.DEAD and Field.MAX_HP not in sheet:
            return "they are dead, and have no hit points"
        return ""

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
        # A remark beside the table is harmless; a number out there has been pushed out.
        if self.row.at(len(self.table.roles))[:1].isdigit() and not self.mended:
            problems[Field.NAME] = "The row has more cells than the header, so they may be shifted."
        if (
            any(map(status_words.says_dead, self.row.cells[len(self.table.roles) :]))
            and not self.mended
        ):
            problems[Field.STATUS] = "A cell with no header tells of a death. Type the status."
        return sheet, problems

    def remarks(self) -> Iterator[str]:
        yield from cells.liberties(self._as_given())
        if beyond := next(filter(None, self.row.cells[len(self.table.roles) :]), ""):
            yield f"“{isolated(beyond[:40])}” has no header, and is not read"

    def complaint(self, problems: dict[Field, str]) -> str:
        return f"{self.where}: {next(iter(problems.values()))}"

    def _as_given(self) -> cells.Texts:
        texts: cells.Texts = {}
        for part in self.parts[::-1]:
            found = {role: part.row.at(n) for n, role in enumerate(part.table.roles) if role}
            own = cells.texts_of(found, part.table.verbatim)
            texts |= {name: text for name, text in own.items() if text}
        return texts | self.mended


class Verdict(NamedTuple):
    present: Member | None  # the member of that name already in the party
    command: Command | None
    problems: dict[Field, str]


def judge(state: State, drafts: Iterable[Draft], new_id: Callable[[], str]) -> list[Verdict]:
    """What each draft would do to this party. The engine has the last word on its numbers."""
    seen = Counter[str]()
    verdicts, first = [], dict[str, Draft]()
    for draft in drafts:
        sheet, problems = draft.read()
        name = str(sheet.get(Field.NAME, "")).casefold()
        namesakes = [member for member in state.members if member.name.casefold() == name]
        present = namesakes[min(seen[name], len(namesakes) - 1)] if namesakes else None
        seen[name] += draft.wanted
        if not draft.wanted or (present and draft.if_present is IfPresent.SKIP):
            verdicts.append(Verdict(present, None, {}))
            continue
        if (
            name
            and not draft.table.verbatim
            and first.setdefault(name, draft).table is not draft.table
        ):
            problems[Field.NAME] = (
                f"{draft.title} is also in {first[name].where}, with other numbers. Keep one."
            )
        command: Command = AddMember(new_id(), sheet)
        if present and draft.if_present is IfPresent.UPDATE:
            command = EditMember(new_id(), present.id, _changes(present, sheet))
        elif Field.MAX_HP not in sheet and not problems:
            problems[Field.MAX_HP] = _why_no_hit_points(draft)
        verdicts.append(Verdict(present, command, problems or _refusals(state, command)))
    return verdicts


def _why_no_hit_points(draft: Draft) -> str:
    table = draft.table
    if given := [table.title(n) for n, role in enumerate(table.roles) if role in HIT_POINTS]:
        return f"Nothing is given for {listed(given)}, and a member needs hit points."
    kind = "label" if table.unit is Unit.LINE else "column"
    unread = f" Not read: {listed([table.title(n) for n in table.unread])}." if table.unread else ""
    return f"No {kind} gives hit points, and a member needs some.{unread}"


def tables_in_use(drafts: Iterable[Draft]) -> list[Table]:
    tables = (part.table for draft in drafts if draft.wanted for part in draft.parts)
    return list(dict.fromkeys(tables))


def first_problem(state: State, drafts: Sequence[Draft], verdicts: Sequence[Verdict]) -> str | None:
    for draft, verdict in zip(drafts, verdicts, strict=True):
        if problem := next(filter(None, (t.problem for t in tables_in_use([draft]))), None):
            return problem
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
