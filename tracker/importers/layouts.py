"""How a grid is laid out: a member to a row, a member to a column, or one character's labels."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tracker.engine.model.member_sheet import Field
from tracker.importers import headers as known
from tracker.importers import status_words
from tracker.importers.columns import roles_of
from tracker.importers.headers import HIT_POINTS, SCORES, Topic, is_label, key_of, role_of, words_of
from tracker.importers.table import KEPT_ROWS, Grid, Heading, Labelled, Row, RowKind, Table

_NUMBER = re.compile(r"-?\d[\d/.,() +-]*")
_OVER_SCORES = {"score", "value", "total", "base"}
_OVER_VALUES = {*_OVER_SCORES, "stat", "ability", "attribute"}
_NO_SCORE = re.compile(r"[-+−]|\d*d\d|[^\W\d]")


def grids_in(rows: Iterable[Row]) -> Iterator[Grid | Heading]:
    """Split one worksheet's rows into grids, with headings between them.

    Each grid starts at its header, or at the row that groups its headers.
    """
    grid: Grid = []
    header: Row | None = None
    for row in filter(None, map(_trimmed, rows)):
        if header and row.cells == header.cells:
            continue
        if _starts_a_grid(row, header, grid[-1] if grid else None):
            groups = [grid.pop()] if grid and not header and _groups(grid[-1], row) else []
            title = grid.pop() if grid and _is_a_topic(grid[-1]) else None
            if grid:
                yield grid
            if title or header:  # "Sheet" is a heading that continues the same character
                yield Heading(row.number, 2, title.cells[-1] if title else "Sheet")
            grid, header = groups, row
        if len(grid) < KEPT_ROWS:
            grid.append(row)
        elif not header:  # a long preamble: only its last row may matter
            grid[-1] = row
    if grid:
        yield grid


def _is_a_topic(row: Row) -> bool:
    """Return whether the row is a single cell that names a topic, such as "Retainers"."""
    return len(row.filled) == 1 and known.topic_of(row.cells[-1]) is not None


def _trimmed(row: Row) -> Row | None:
    """Return the row without spare spaces or empty last cells, or None if it is blank or a rule."""
    if not any(map(str.isalnum, "".join(row.cells))):
        return None
    cells = [cell.strip() for cell in row.cells]
    while not cells[-1]:
        cells.pop()
    return row._replace(cells=cells)


def _starts_a_grid(row: Row, header: Row | None, last: Row | None) -> bool:
    """Return whether the row is the header of a new grid.

    Below a first header the test is stricter, since a member's own cells can say "PC" or "STR".
    """
    if len(row.cells) < 2 or any(_NUMBER.fullmatch(cell) for cell in row.cells):
        return False
    roles = roles_of(row.cells)
    if header is None:
        return _is_header(row) or (Field.NAME in roles and not (last and role_of(last.at(0))))
    above = roles_of(header.cells)
    if Field.STR_LOST in above or last is None:
        return False
    is_under_name = any(a is b is Field.NAME for a, b in zip(above, roles, strict=False))
    if is_under_name or (Field.NAME in roles and _is_header(row)):
        return True
    has_label = any(len(cell) > 1 and is_label(cell) for cell in row.cells[1:])
    has_value = any(cell.casefold() == "max" or status_words.says_dead(cell) for cell in row.cells)
    return row.number > last.number + 1 and has_label and not has_value


def _is_header(row: Row) -> bool:
    roles = set(roles_of(row.cells)) - {None}
    return len(roles) > 1 and Field.NAME in roles and not _alternates(row)


def _alternates(row: Row) -> bool:
    """Return whether labels and values take turns in the row: "Name:, Odo, Class:, Fighter"."""
    return row.at(0).endswith(":") and not row.at(1).endswith(":") and row.at(2)[-1:] in ("", ":")


def _groups(upper: Row, lower: Row) -> bool:
    """Return whether the upper row groups the lower's headers, as "HP" over "Cur" and "Max"."""
    is_spaced = not upper.at(0) or len(upper.filled) > 1
    is_next = upper.number + 1 == lower.number
    return is_next and is_spaced and not any(map(_NUMBER.fullmatch, upper.cells))


def roster_in(source: str, grid: Grid) -> Table | None:
    """Return the grid as a table of named members, or None if it is not one."""
    if _runs_across(grid):
        if any(role_of(row.at(0)) is Field.NAME and len(row.cells) == 2 for row in grid):
            return None  # one character, whose other columns hold such things as modifiers
        width = max(len(row.cells) for row in grid)
        columns = [Row(n + 1, [row.at(n) for row in grid]) for n in range(width)]
        labels = list(columns[0].cells)
        if Field.NAME not in roles_of(labels):
            labels[0] = "Name"
        table = _table(source, [Row(1, labels), *filter(None, map(_trimmed, columns[1:]))])
        table.row_kind, table.lines = RowKind.COLUMN, [row.number for row in grid]
        return table
    table = _table(source, grid)
    return table if Field.NAME in table.roles and table.rows and not _alternates(grid[0]) else None


def unheaded(source: str, grid: Grid) -> Table:
    """Return a grid with no name column as a table, for the GM to say what its columns hold."""
    header = max(grid, key=lambda row: sum(map(bool, roles_of(row.cells))))
    if any(roles_of(header.cells)) and header is not grid[-1]:
        return _table(source, grid[grid.index(header) :])
    width = max(len(row.cells) for row in grid)
    return _table(source, [Row(grid[0].number, [f"Column {n + 1}" for n in range(width)]), *grid])


def is_bare_header(grid: Grid) -> bool:
    """Return whether the grid is a header with no rows under it."""
    return len(grid) == 1 and _is_header(grid[0])


def _runs_across(grid: Grid) -> bool:
    """Return whether the grid has a member to a column, with its labels down the side."""
    top, roles = grid[0], roles_of([row.at(0) for row in grid])
    if len(set(roles[1:]) - {None}) < 1 or len(top.cells) < 2 or _alternates(top):
        return False
    headers = sum(is_label(cell) or key_of(cell) in _OVER_VALUES for cell in top.cells[1:])
    if 2 * headers >= len(top.cells) or any(map(_is_header, grid[:2])):
        return False
    has_names = roles[0] is None and len(top.cells) > 2 and not HIT_POINTS.isdisjoint(roles)
    return Field.NAME in roles or has_names


def _table(source: str, grid: Grid) -> Table:
    """Build a table from a grid whose first row, or first two, hold the headers."""
    header, *rows = grid
    if rows and _is_second_header(header, rows[0]):
        header = header._replace(cells=_combined(header, rows.pop(0)))
    names = next((n for n, role in enumerate(roles_of(header.cells)) if role is Field.NAME), 0)
    header, rows = _with_scores_apart(header, [_filled_down(row, names) for row in rows])
    roles = roles_of(header.cells)
    if Field.NAME not in roles and not header.at(0) and not HIT_POINTS.isdisjoint(roles):
        roles[0] = Field.NAME  # a corner left blank
    table = Table(source, header, roles, verbatim=Field.STR_LOST in roles)
    table.rows = rows if table.verbatim else list(_in_sections(rows))
    return table


def _filled_down(row: Row, names: int) -> Row:
    """Give a row with a name of its own the cells that are merged down into it."""
    above = dict(row.from_above if row.at(names) else ())
    width = max(len(row.cells), max(above, default=0) + 1)
    return row._replace(cells=[above.get(n) or row.at(n) for n in range(width)])


def _is_second_header(upper: Row, lower: Row) -> bool:
    """Return whether the lower row is a second line of headers, rather than a member."""
    if any(map(_NUMBER.fullmatch, lower.cells)):
        return False
    roles = roles_of(upper.cells)
    if Field.NAME not in roles:
        return Field.NAME in roles_of(lower.cells)
    return not lower.at(roles.index(Field.NAME)) and any(map(is_label, lower.cells))


def _combined(upper: Row, lower: Row) -> list[str]:
    """Merge two rows of headers into one, keeping a group's name where it is needed."""
    width = max(len(upper.cells), len(lower.cells))
    headers, group = [], ""
    for n in range(width):
        group = upper.at(n) or group
        own, both = lower.at(n), f"{group} {lower.at(n)}".strip()
        is_no_score = role_of(own) in SCORES and not known.NOT_A_SCORE.isdisjoint(words_of(group))
        needs_group = role_of(both) or is_no_score or key_of(own) in known.CURRENT_OR_MAX
        headers.append(upper.at(n) if not own else both if needs_group else own)
    return headers


def _with_scores_apart(header: Row, rows: Grid) -> tuple[Row, Grid]:
    """Split a column headed "Str/Dex/Con" into three. A cell that will not split is reported."""
    for n, title in enumerate(header.cells):
        parts = title.split("/")
        if len(parts) > 1 and SCORES.intersection(roles_of(parts)) and all(map(is_label, parts)):
            header, *rows = (_split_at(row, n, len(parts)) for row in (header, *rows))
            break
    return header, rows


def _split_at(row: Row, column: int, count: int) -> Row:
    """Split one cell into `count` cells, or repeat it if it has the wrong number of parts."""
    parts = re.split(r" ?[/,] ?| ", row.at(column))
    cells = parts if len(parts) == count else [row.at(column)] * count
    return row._replace(cells=[*map(row.at, range(column)), *cells, *row.cells[column + 1 :]])


def _in_sections(rows: Grid) -> Iterator[Row]:
    """Yield the rows, marking headings and all under "Dead" or "Monsters" to start unticked."""
    apart = ""
    for row in rows:
        title = row.cells[-1]
        is_dead = len(row.filled) == 1 and status_words.says_dead(title.partition("(")[0])
        if is_dead or _is_a_topic(row):
            apart = title if is_dead or known.topic_of(title) in (Topic.GONE, Topic.FOES) else ""
            row = row._replace(unticked_reason="it is a heading")
        yield under(apart, row) if apart and not row.unticked_reason else row


def under(heading: str, row: Row) -> Row:
    return row._replace(unticked_reason=f"it stands under “{heading}”")


def labels_in(grid: Grid) -> list[Labelled]:
    """List one character's labels from a grid, where they stand over or beside their values."""
    if _lists_several(*grid):
        return []
    found: list[Labelled] = []
    over = Row(0, ())  # headers such as "Score" and "Mod", or "Current" and "Max"
    rows = iter(pairwise([*grid, Row(0, ())]))
    for row, below in rows:
        has_roles, is_over_a_label = any(roles_of(row.filled)), role_of(below.at(0))
        are_labels = has_roles and 2 * sum(map(is_label, row.filled)) > len(row.filled)
        are_labels &= all(is_label(cell) for cell in row.cells if re.search(r"\d", cell))
        names_values = {*_OVER_VALUES, *known.CURRENT_OR_MAX} & set(map(key_of, row.cells[1:]))
        if names_values and (is_over_a_label or not has_roles):
            over = row
        elif are_labels and below.cells and not is_over_a_label:
            pairs = ((label, below.at(n)) for n, label in enumerate(row.cells) if label)
            found += (Labelled(below.number, *pair) for pair in pairs)
            next(rows)
        else:
            found += _beside(row, over)
    return found


def _lists_several(header: Row, *rows: Row) -> bool:
    """Return whether a grid has several rows of figures, or a first column that names its rows."""
    columns = [n for n, role in enumerate(roles_of(header.cells)) if role in HIT_POINTS | SCORES]
    if not columns or any(role_of(row.at(0)) for row in rows):
        return False
    filled = [row for row in rows if all(row.at(n)[:1].isdigit() for n in columns)]
    first = header.at(0)
    return len(filled) > 1 or key_of(first) == "player" or bool(first and not is_label(first))


def _beside(row: Row, over: Row) -> list[Labelled]:
    """List the labels in a row, each of which owns the cells up to the next."""
    found: list[Labelled] = []
    label, has_value, first = "", False, "".join(row.filled[:1])
    scored = [n for n, kind in enumerate(over.cells) if key_of(kind) in _OVER_SCORES and row.at(n)]
    is_about_scores = role_of(first) or key_of(first) in known.OTHER_SCORES
    for n, cell in enumerate(row.cells):
        kind, role = over.at(n), role_of(label)
        is_a_short_name = role in (Field.NAME, Field.CLASS) and not has_value and len(cell) < 4
        is_working = role in SCORES and n not in scored and n < max(scored, default=0)
        if is_label(cell) and not is_a_short_name:
            label, has_value = cell, False
        elif not (label and cell and known.NOT_A_SCORE.isdisjoint(words_of(kind))):
            continue
        elif key_of(kind) in known.CURRENT_OR_MAX:
            found.append(Labelled(row.number, f"{label} {kind}", cell))
        elif role in SCORES and not is_about_scores and _NO_SCORE.match(cell):
            label = ""  # the score that an attack or a skill uses
        elif not (has_value or is_working):
            found.append(Labelled(row.number, label, cell))
            has_value = True
        elif role in HIT_POINTS and not cell.isalpha():  # "4", "/" and "9" in a cell each
            found[-1] = found[-1]._replace(value=f"{found[-1].value} {cell}")
    return found
