"""Importing with no GM to ask: whatever the preview would have needed them for is refused."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tracker.engine.errors import Refused
from tracker.engine.member_sheet import Field, Value
from tracker.engine.state import State
from tracker.importers.drafts import Draft, drafts_of, judge
from tracker.importers.files import read_file


def read_all(paths: Iterable[Path]) -> list[Draft]:
    drafts = []
    for path in paths:
        best, *others = tables = read_file(path)
        if others and others[0].known_columns == best.known_columns:
            raise Refused(
                f"{best.source}, row {best.header.number} and {others[0].source}, row"
                f" {others[0].header.number} could each head the roster. Choose in File > Import."
            )
        if best.problem:
            raise Refused(best.problem)
        drafts += drafts_of(tables)
    return drafts


def as_read(drafts: Sequence[Draft]) -> list[dict[Field, Value]]:
    """Every field of each wanted draft, with None for what its file lacks."""
    members = []
    for draft in (draft for draft in drafts if draft.wanted):
        sheet, problems = draft.read()
        if Field.MAX_HP in sheet:
            sheet.setdefault(Field.HP, sheet[Field.MAX_HP])
            problems = judge(State(), [draft], str)[0].problems
        if problems:
            raise Refused(draft.complaint(problems))
        members.append({field: sheet.get(field) for field in Field})
    return members
