"""What a row of headers means as a whole, and which columns the GM must settle."""

import re
from collections.abc import Sequence

from tracker.engine.model.member_sheet import Field
from tracker.importers import cells, status_words
from tracker.importers import headers as known
from tracker.importers.headers import HIT_POINTS, SCORES, Mixed, Role, key_of, role_of, words_of
from tracker.importers.table import Row, RowKind, Table
from tracker.text.vocabulary import listed

Roles = list[Role | None]
_NUMBER = re.compile(r"[-+−]?\d{1,3}([.,]0+)?( ?/ ?\d+)?%?")
_DICE = re.compile(r"\d*d\d|\d+ ?[-–] ?\d+$", re.IGNORECASE)
_FEWEST_INITIALS = 3
_HIGHEST_MODIFIER = 5


def roles_of(headers: Sequence[str]) -> Roles:
    """Return what each header in a row means, judging it by the others too. None is unknown."""
    roles, keys = [role_of(header) for header in headers], [key_of(header) for header in headers]
    initials = known.INITIALS.keys() & keys
    if len(initials) >= _FEWEST_INITIALS and "s" in initials and SCORES.isdisjoint(roles):
        roles = [role or known.INITIALS.get(key) for role, key in zip(roles, keys, strict=True)]
    _assign_current_and_max(roles, keys)
    for role, words in known.FALLBACK_HEADERS.items():
        fits_the_others = Field.STR in roles if role in SCORES else any(roles)
        if role not in roles and fits_the_others and not words.isdisjoint(keys):
            roles[next(n for n, key in enumerate(keys) if key in words)] = role
    return roles


def _assign_current_and_max(roles: Roles, keys: Sequence[str]) -> None:
    """Give a bare "Current" or "Max" its hit point role, if it could be about nothing else."""
    bare_roles = [known.CURRENT_OR_MAX.get(key) for key in keys]
    has_no_other = HIT_POINTS.isdisjoint(roles)
    for n, bare_role in enumerate(bare_roles):
        before = roles[n - 1] if n else Field.NAME
        if (
            bare_role is None or bare_role in roles or before is None
        ):  # may belong to an unknown column
            continue
        in_a_pair = any(
            other not in (None, bare_role) for other in bare_roles[max(0, n - 1) : n + 2]
        )
        is_beside = not HIT_POINTS.isdisjoint([before, *roles[n + 1 : n + 2]])
        is_in_full = bare_role is Field.MAX_HP or keys[n] == "current"
        if (is_beside and (in_a_pair or is_in_full)) or (in_a_pair and has_no_other):
            roles[n] = bare_role


def add_extras(table: Table) -> None:
    """Read the first unread column of each extra, such as AC, now that the others are settled."""
    for role, keys in known.EXTRA_HEADERS.items():
        unread = (n for n in table.unread if n not in table.doubts)
        column = next((n for n in unread if key_of(table.header.at(n)) in keys), None)
        if column is not None and role not in table.roles:
            table.roles[column] = role


def doubts_about(table: Table) -> dict[int, str]:
    """Return a warning, by column, for each unclear column that could change a member's numbers."""
    if table.verbatim:
        return {}
    unread = table.unread
    if set(table.roles) - {None} == {Field.NAME} and unread:
        titles = listed([table.title(column) for column in unread])
        why = f"no table holds members. Beside the names, these headers are not known: {titles}."
        return dict.fromkeys([n for n in unread if _has_numbers(table, n)] or unread[:1], why)
    return (
        {n: doubt for n in unread if (doubt := _doubt(table, n))}
        | _modifiers(table)
        | _deaths(table)
    )


def _doubt(table: Table, column: int) -> str | None:
    """Return a warning if this unread column may hold a death, scores or hit points."""
    header, title = table.header.at(column), table.title(column)
    if death := next(filter(status_words.says_dead, table.values(column)), None):
        return f"{title} is not read, and says “{death[:40]}”."
    if known.is_harmless(header):
        return None
    words = set(words_of(header))
    figures = [cell for cell in table.values(column) if not _DICE.match(cell)]
    has_figures = any(re.search(r"[1-9]", cell) or cells.is_error(cell) for cell in figures)
    if words & known.ABOUT_SCORES and has_figures and _could_be_scores(table, column):
        return f"{title} is not read, and may hold scores."
    is_beside = table.row_kind is not RowKind.LINE and not HIT_POINTS.isdisjoint(
        table.roles[max(0, column - 1) : column + 2]
    )
    is_about = words & known.ABOUT_HIT_POINTS or (words and words <= known.CURRENT_OR_MAX.keys())
    is_damage = bool(words & known.ABOUT_DAMAGE)
    if is_damage:
        matters = has_figures
    else:
        matters = bool(is_about or is_beside) and _has_numbers(table, column)
        matters |= bool(is_about) and has_figures
    if matters and not all(_is_settled(table, row, column, is_damage) for row in table.rows):
        return f"{title} is not read, and may be about hit points."
    return None


def _could_be_scores(table: Table, column: int) -> bool:
    """Return whether an unread column may hold a score, and not a remark on one that is read."""
    named = SCORES.intersection(map(role_of, words_of(table.header.at(column))))
    has_a_score = any(cell[:1].isdigit() for cell in table.values(column))
    return not (named or SCORES).issubset(table.roles) or (bool(named) and has_a_score)


def _has_numbers(table: Table, column: int) -> bool:
    return any(_NUMBER.fullmatch(cell) or cells.is_error(cell) for cell in table.values(column))


def _is_settled(table: Table, row: Row, column: int, is_damage: bool) -> bool:
    """Return whether this unread cell can safely be ignored.

    It can if it is empty, or if the row gives both hit point figures and it does not contradict
    them.
    """
    given = {role: row.at(n) for n, role in enumerate(table.roles) if role and role in HIT_POINTS}
    texts = cells.texts_of(given, verbatim=False)
    has_both = bool(texts.get(Field.HP) and texts.get(Field.MAX_HP))
    if not row.at(column) or not (has_both or any(map(cells.gives_both, texts.values()))):
        return not row.at(column)
    if not is_damage:
        return True
    less = cells.texts_of({**given, Mixed.DAMAGE: row.at(column)}, verbatim=False)
    return cells.settle_hit_points(less) == cells.settle_hit_points(texts)


def _deaths(table: Table) -> dict[int, str]:
    """Return a warning for each "Dead" or "Alive" column that has an unclear cell."""
    return {
        n: f"{table.title(n)} says “{unclear[:40]}”, which may or may not be a death."
        for n, role in enumerate(table.roles)
        if role in (Mixed.DEAD, Mixed.ALIVE) and not known.tells_how_they_died(table.header.at(n))
        for unclear in [c for c in table.values(n) if not cells.is_clear_about_death(c)][:1]
    }


def _modifiers(table: Table) -> dict[int, str]:
    """Return a warning for the score columns, if a row's scores are low enough to be modifiers."""
    columns = [n for n, role in enumerate(table.roles) if role in SCORES]
    for row in table.rows:
        scores = [row.at(n) for n in columns if row.at(n)]
        if len(scores) > 1 and all(re.fullmatch(rf"[0-{_HIGHEST_MODIFIER}]", s) for s in scores):
            number = table.lines[columns[0]] if table.row_kind is RowKind.LINE else row.number
            where = f"{table.row_kind} {number}"
            why = f"the scores look like modifiers: {', '.join(scores)} in {where}."
            return {column: why for column in columns if row.at(column)}
    return {}
