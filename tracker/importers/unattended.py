"""Importing with no GM to ask: whatever the preview would have needed them for is refused."""

from collections.abc import Sequence

from tracker.engine.errors import Refused
from tracker.engine.model.member_sheet import Field, Value
from tracker.engine.model.state import State
from tracker.importers.batch import Batch
from tracker.importers.drafts import Draft, judge, tables_in_use
from tracker.importers.headers import key_of


def ignore_columns(batch: Batch, headers: Sequence[str]) -> None:
    """Leave out the columns with these headers. One with no header is named as "column 5"."""
    for header in headers:
        found = [
            (table, column)
            for table in batch.tables
            for column in range(len(table.roles))
            if (key_of(table.heading(column)) or table.heading(column))
            == (key_of(header) or header)
        ]
        if not found:
            raise Refused(f"There is no column “{header}” to ignore.")
        for table, column in found:
            table.settle(column, None)


def check_settled(batch: Batch) -> None:
    """Raise `Refused` if nobody is ticked, or if a table's columns need the GM's decision."""
    wanted = [draft for draft in batch.drafts if draft.wanted]
    if not wanted:
        raise Refused("No member is left to import. File > Import can tick those left out.")
    for table in tables_in_use(wanted):
        if table.doubts and Field.NAME in table.roles:
            doubts = " ".join(dict.fromkeys(table.doubts.values()))
            where = table.place(table.header, next(iter(table.doubts)))
            titles = map(table.heading, table.doubts)
            options = " ".join(f'--ignore-column "{title}"' for title in titles)
            faults = [d.complaint(p) for d in wanted if d.table is table and (p := d.read()[1])]
            advice = f"Settle it in File > Import, or if it is harmless add {options}"
            raise Refused("\n".join([*faults[:1], f"{where}: {doubts} {advice}"]))
        if table.problem:
            raise Refused(table.problem)


def as_read(drafts: Sequence[Draft]) -> list[dict[Field, Value]]:
    """Return every field of each ticked draft, with None for what its file lacks."""
    members, wanted = [], [draft for draft in drafts if draft.wanted]
    for draft, verdict in zip(wanted, judge(State(), wanted, str), strict=True):
        sheet, problems = draft.read()
        if Field.MAX_HP in sheet:
            sheet.setdefault(Field.HP, sheet[Field.MAX_HP])
            problems = verdict.problems
        if problems:
            raise Refused(draft.complaint(problems))
        members.append({field: sheet.get(field) for field in Field})
    return members
