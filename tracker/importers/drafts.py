"""Draft members: what was read, what the GM edited, and the commands that result."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused, why_refused
from tracker.engine.model.commands import AddMember, Command, EditMember
from tracker.engine.model.member_sheet import Field, Value, sheet_of
from tracker.engine.model.state import Member, State, Status
from tracker.engine.step import preview
from tracker.importers import cells, status_words
from tracker.importers.headers import EXTRA_HEADERS, HIT_POINTS, Mixed, Role
from tracker.importers.table import Row, RowKind, Table
from tracker.text.vocabulary import FIELDS, listed

_TOTALS = ("total", "totals", "sum", "grand total", "average")
_OPTIONAL = frozenset(EXTRA_HEADERS)
# Where a field's text may have come from, if no column of its own gave it.
_ALSO_FROM: dict[Role, tuple[Role, ...]] = {
    Field.CLASS: (Mixed.CLASS_AND_LEVEL,),
    Field.LEVEL: (Mixed.CLASS_AND_LEVEL, Field.CLASS),
    Field.HP: (Mixed.DAMAGE, Mixed.HIT_POINTS, Field.MAX_HP),
    Field.MAX_HP: (Mixed.HIT_POINTS, Field.HP),
    Field.STATUS: (Mixed.DEAD, Mixed.ALIVE),
}


class IfPresent(StrEnum):
    """What to do with a draft whose name is already in the party."""

    SKIP = "skip"
    UPDATE = "update"
    ADD = "add"


@dataclass(eq=False)
class Draft:
    """One row of an import, which becomes a member if it is ticked (`wanted`)."""

    table: Table
    row: Row
    wanted: bool = True
    unticked_reason: str = ""  # set if the row itself is why it starts unticked
    if_present: IfPresent = IfPresent.SKIP
    edits: cells.Texts = field(default_factory=dict)
    merged: list["Draft"] = field(default_factory=list)  # the same member, in other tables
    # One who may be the same member, with other hit points, and whether they started ticked.
    lookalike: tuple["Draft", bool] | None = None

    @property
    def parts(self) -> list["Draft"]:
        """List this draft and those merged into it from other tables."""
        return [self, *self.merged]

    @property
    def where(self) -> str:
        return self.table.place(self.row)

    @property
    def name(self) -> str:
        return self.texts.get(Field.NAME) or next(filter(None, self.row.cells), "")

    @property
    def title(self) -> str:
        """Return the name in quotation marks, for a message."""
        return f"“{isolated(self.name[:80])}”"

    @property
    def texts(self) -> cells.Texts:
        """Return the text of each field, with the GM's edits."""
        return cells.settle_hit_points(cells.settle_hit_points(self._as_given()) | self.edits)

    @property
    def name_doubt(self) -> str:
        """Return why the name may be wrong, or "" if it is sure or the GM has typed one."""
        return "" if Field.NAME in self.edits else self.table.name_doubt

    @property
    def has_details(self) -> bool:
        """Return whether the row gives anything besides a name."""
        return any(text for name, text in self._core_texts.items() if name is not Field.NAME)

    @property
    def _core_texts(self) -> cells.Texts:
        return {name: text for name, text in self.texts.items() if name not in _OPTIONAL}

    def agrees_with(self, other: "Draft") -> bool:
        """Return whether the two drafts match in every field that both give."""
        own, theirs = self._core_texts, other._core_texts
        return all(
            own[name].casefold() == theirs[name].casefold()
            for name in own.keys() & theirs.keys()
            if own[name] and theirs[name]
        )

    def may_be(self, other: "Draft") -> bool:
        """Return whether the two may be one member, although their numbers differ."""
        own, theirs = (
            (texts.get(Field.HP) or texts.get(Field.MAX_HP), texts.get(Field.MAX_HP))
            for texts in (self.texts, other.texts)
        )
        is_twice = other.wanted and self.name.casefold() == other.name.casefold()
        return is_twice or (all((*own, *theirs)) and own != theirs)

    def why_unticked(self, others_have_details: bool) -> str:
        """Return why this row should start unticked, or "" if there is no reason."""
        texts, roles = self._core_texts, self.table.roles
        name = texts.get(Field.NAME, "")
        if self.row.unticked_reason or self.table.verbatim or Field.NAME not in roles:
            return self.row.unticked_reason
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
        """Return the row's values, and a problem for each cell that cannot be read."""
        sheet: dict[Field, Value] = {}
        problems = {}
        for name, text in self.texts.items():
            try:
                sheet |= cells.read(name, text)
            except Refused as refusal:
                if name not in _OPTIONAL:  # which are among the remarks instead
                    problems[name] = str(refusal)
        if Field.NAME not in sheet:
            why = f" ({self.name_doubt})" if self.name_doubt else ""
            problems.setdefault(Field.NAME, f"There is no name{why}. Type one.")
        if self.lookalike and (advice := self._how_to_settle(*self.lookalike)):
            both = f"{self.title} and {self.lookalike[0].title} ({self.lookalike[0].where})"
            problems[Field.HP] = f"{both} may be one member, with different numbers. {advice}"
        # Words past the last header are harmless, but a number there suggests shifted cells.
        if self.row.at(len(self.table.roles))[:1].isdigit() and not self.edits:
            problems[Field.NAME] = "The row has more cells than the header, so they may be shifted."
        if (
            any(map(status_words.says_dead, self.row.cells[len(self.table.roles) :]))
            and not self.edits
        ):
            problems[Field.STATUS] = "A cell with no header tells of a death. Type the status."
        return sheet, problems

    def _how_to_settle(self, other: "Draft", was_ticked: bool) -> str:
        """Say what the GM must still do about a lookalike, or nothing if they have decided."""
        if not other.wanted:
            is_settled = was_ticked or Field.HP in self.edits or Field.MAX_HP in self.edits
            return "" if is_settled else "Type the right hit points."
        if self.name.casefold() == other.name.casefold():
            return "Untick one, or rename it."
        is_settled = not was_ticked or Field.NAME in self.edits | other.edits
        return "" if is_settled else "Untick one or, if they are two, type either name again."

    def remarks(self) -> Iterator[str]:
        """Yield what was assumed or skipped in reading the row, each after its place."""
        found: list[tuple[Role, str]] = [(Field.NAME, self.name_doubt)] if self.name_doubt else []
        found += cells.assumptions(self._as_given() | self.edits)
        found += (remark for part in self.parts for remark in cells.unread_remarks(part._cells))
        for name, text in self.texts.items():
            if name in _OPTIONAL and why_refused(partial(cells.read, name, text)):
                value = f"the {FIELDS[name]} “{isolated(text[:40])}”"
                found.append((name, f"{value} cannot be used, and is left out"))
        yield from (f"{self._place_of(role)}: {remark}." for role, remark in found)
        if beyond := next(filter(None, self.row.cells[len(self.table.roles) :]), ""):
            yield f"{self.where}: “{isolated(beyond[:40])}” has no header, and is not read."

    def complaint(self, problems: dict[Field, str]) -> str:
        """Return the first of the problems, after the place of its value in the file."""
        name, problem = next(iter(problems.items()))
        return f"{self._place_of(name)}: {problem}"

    def _place_of(self, role: Role) -> str:
        """Return where this value is written, or where the row is if it is not."""
        places = (
            part.table.place(part.row, part.table.roles.index(each))
            for each in (role, *_ALSO_FROM.get(role, ()))
            for part in self.parts
            if part._cells.get(each)
        )
        return next(places, self.where)

    @property
    def _cells(self) -> dict[Role, str]:
        return {role: self.row.at(n) for n, role in enumerate(self.table.roles) if role}

    def _as_given(self) -> cells.Texts:
        """Return the text of each field from all parts, before hit points are split."""
        texts: cells.Texts = {}
        for part in self.parts[::-1]:
            own = cells.texts_of(part._cells, part.table.verbatim)
            texts |= {name: text for name, text in own.items() if text}
        return texts


class Verdict(NamedTuple):
    """What importing one draft would do, and the problems that prevent it."""

    present: Member | None  # the member of that name already in the party
    command: Command | None
    problems: dict[Field, str]


def judge(state: State, drafts: Iterable[Draft], new_id: Callable[[], str]) -> list[Verdict]:
    """Return what each draft would do to this party. The engine itself checks the numbers."""
    seen = Counter[str]()
    verdicts = []
    for draft in drafts:
        sheet, problems = draft.read()
        name = str(sheet.get(Field.NAME, "")).casefold()
        namesakes = [member for member in state.members if member.name.casefold() == name]
        present = namesakes[min(seen[name], len(namesakes) - 1)] if namesakes else None
        if draft.wanted:
            seen[name] += 1
        if not draft.wanted or (present and draft.if_present is IfPresent.SKIP):
            verdicts.append(Verdict(present, None, {}))
            continue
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
    kind = "label" if table.row_kind is RowKind.LINE else "column"
    unread = f" Not read: {listed([table.title(n) for n in table.unread])}." if table.unread else ""
    return f"No {kind} gives hit points, and a member needs some.{unread}"


def tables_in_use(drafts: Iterable[Draft]) -> list[Table]:
    """List the tables that the ticked drafts come from."""
    tables = (part.table for draft in drafts if draft.wanted for part in draft.parts)
    return list(dict.fromkeys(tables))


def first_problem(state: State, drafts: Sequence[Draft], verdicts: Sequence[Verdict]) -> str | None:
    """Return the first thing that prevents the import, or None."""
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
    """Return the values that differ from the member's.

    Current hit points are included whenever they are given, since a new maximum would move them.
    """
    old = sheet_of(member)
    return {name: value for name, value in sheet.items() if value != old[name] or name is Field.HP}


def _refusals(state: State, command: Command) -> dict[Field, str]:
    """Return the engine's reason for refusing the command, under the field at fault, if any."""
    try:
        preview(state, command)
    except Refused as refusal:
        return {Field(refusal.field or Field.NAME): str(refusal)}
    return {}


def commands_for(state: State, drafts: Sequence[Draft], new_id: Callable[[], str]) -> list[Command]:
    """Return the commands that import the ticked drafts, or raise `Refused` with a problem."""
    verdicts = judge(state, drafts, new_id)
    if problem := first_problem(state, drafts, verdicts):
        raise Refused(problem)
    return [verdict.command for verdict in verdicts if verdict.command]
