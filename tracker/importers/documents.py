"""Finds the tables in a document. A character described by labels becomes a table of one row."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.model.member_sheet import Field
from tracker.importers import cells, layouts, status_words
from tracker.importers.class_level import is_name_like, split_title
from tracker.importers.columns import add_extras, doubts_about, roles_of
from tracker.importers.headers import (
    CLASS_OR_LEVEL,
    HIT_POINTS,
    SCORES,
    Mixed,
    Role,
    Topic,
    is_label,
    key_of,
    role_of,
    topic_of,
)
from tracker.importers.labels import StatLine, has_figures, may_change_hit_points, read_line
from tracker.importers.table import (
    MOST_COLUMNS,
    Block,
    Grid,
    Heading,
    Labelled,
    Likeness,
    Row,
    RowKind,
    Table,
    Text,
    likeness_of,
    too_many,
)

# In a note, "Gear" is a list and "Mending" is a spell.
_IN_A_NOTE = {
    Field.NAME,
    Field.STATUS,
    Field.PERCENTILE,
    *Mixed,
    *CLASS_OR_LEVEL,
    *HIT_POINTS,
    *SCORES,
}
_MOST_TABLES, _MOST_LABELS = 4 * limits.MOST_MEMBERS, 30 * limits.MOST_MEMBERS
_STATUS_ROLES = (Field.STATUS, Mixed.DEAD, Mixed.ALIVE)
_LISTS = (Topic.MEMBERS, Topic.GONE, Topic.FOES)
_INFORMAL = 8  # the heading depth given to a name on a line of its own


@dataclass(eq=False)
class _Section:
    """A heading, with the labels found under it."""

    heading: Heading
    context: str  # the nearest heading above that says what is listed under it
    parent: "_Section | None" = None
    labels: list[Labelled] = field(default_factory=list)
    lone_rows: list[Table] = field(default_factory=list)  # one-row tables with no hit points

    @property
    def roles(self) -> set[Role | None]:
        return set(roles_of([each.label for each in self.labels]))

    @property
    def has_numbers(self) -> bool:
        """Return whether the labels give hit points or a score."""
        return bool(self.roles & (HIT_POINTS | SCORES))

    @property
    def is_a_character(self) -> bool:
        return self.has_numbers or not self.roles.isdisjoint({Field.CLASS, Mixed.CLASS_AND_LEVEL})


class Document:
    """The member tables found in a note or a worksheet, and what was left out.

    `stem` is used as the name of a character who is given none. `context` is the folder's name.
    """

    def __init__(self, source: str, stem: str, blocks: Iterable[Block], context: str = "") -> None:
        self.tables: list[Table] = []
        self.other_grids: list[Grid] = []
        self.left_out: list[str] = []
        self._source, self._stem = source, stem
        self._sections = [_Section(Heading(1, 0, ""), context)]
        self._open = self._sections[:]  # from the whole document inwards
        self._before = Text(0, "")  # the last line or heading, if it gave no label
        self._labels = 0
        for block in blocks:
            self._take(block)
        for section in reversed(self._sections):  # inner ones first: they pass labels outwards
            self._close(section)
        self.tables.sort(key=lambda table: table.header.number)
        self._put_tables_first()

    @property
    def _owner(self) -> _Section:
        """Return the section that the next labels belong to."""
        return next(s for s in self._open[::-1] if not _is_part_of_a_sheet(s.heading.text))

    @property
    def _context(self) -> str:
        """Return the nearest heading that says what is listed here, such as "Retainers"."""
        inner = self._open[-1]
        return inner.heading.text if topic_of(inner.heading.text) in _LISTS else inner.context

    def _take(self, block: Block) -> None:
        match block:
            case Heading():
                self._begin(block)
                self._before = Text(block.number, block.text)
            case Labelled():
                self._label(block)
            case Text():
                if block.text:
                    self._line(block)
            case _:
                self._grid(block)

    def _begin(self, heading: Heading) -> None:
        """Open a section for the heading, and end any open ones at its depth or deeper."""
        root = self._sections[0]
        if len(self._sections) == 1 and self._is_about_root(root, heading):
            root.heading = Heading(
                heading.number, 0, heading.text if is_name_like(heading.text) else ""
            )
            return
        self._open = [section for section in self._open if section.heading.depth < heading.depth]
        self._open.append(_Section(heading, self._context, self._owner))
        self._sections.append(self._open[-1])

    def _is_about_root(self, root: _Section, heading: Heading) -> bool:
        """Return whether the first heading is about the character of the file or front matter."""
        if root.heading.text or topic_of(heading.text) or not heading.text:
            return False
        is_named = split_title(heading.text)[0] == self._title(root)[0]
        return is_named or (heading.depth == 1 and bool(root.roles & (_IN_A_NOTE - {Field.STATUS})))

    def _label(self, labelled: Labelled) -> None:
        """Add a label to the present section. A second name starts a new character."""
        if role_of(labelled.label) is not None:
            self._labels += 1
        if self._labels > _MOST_LABELS:
            raise too_many(self._source)
        if role_of(labelled.label) is Field.NAME and Field.NAME in self._owner.roles:
            self._next_character(labelled.number)
        if labelled.value and len(self._owner.labels) < MOST_COLUMNS:
            self._owner.labels.append(labelled)

    def _next_character(self, number: int) -> None:
        """Start a section for the character who is named on this line.

        Labels that stand just above the name, after a gap, move to the new character.
        """
        last = self._owner
        self._begin(Heading(number, max(1, last.heading.depth), ""))
        start = len(last.labels)
        while start and last.labels[start - 1].number >= number - 1:
            start -= 1
            number = last.labels[start].number
        if not any(role_of(each.label) is Field.NAME for each in last.labels[start:]):
            self._owner.labels, last.labels = last.labels[start:], last.labels[:start]

    def _line(self, line: Text) -> None:
        """Take a line of text as labels, as a whole character, or as prose to skip."""
        (number, text), before, self._before = line, self._before, Text(0, "")
        is_struck = text.startswith("~~") and text.endswith("~~")
        found = read_line(text.strip("~") if is_struck else text)
        if role_of(before.text) and text[:1].isdigit() and found is None:
            self._label(Labelled(number, before.text, text))
        elif found is None or (is_struck and not found.title):
            self._before = line
            self._pass_over(number, text)
        elif found.title and topic_of(found.title) is not Topic.SHEET:
            title = cells.struck(found.title) if is_struck else found.title
            section = _Section(Heading(number, 0, title), self._context)
            section.labels = self._labels_of(number, found)
            self._sections.append(section)
            if len(self._sections) > _MOST_LABELS:
                raise too_many(self._source)
        else:
            if before.number == number - 1 and self._could_name(before.text):
                self._begin(Heading(before.number, _INFORMAL, before.text))
            for labelled in self._labels_of(number, found):
                self._label(labelled)

    def _could_name(self, text: str) -> bool:
        """Return whether a plain line above some labels could be their owner's name."""
        heading = self._owner.heading
        is_nobodys = topic_of(heading.text) in _LISTS or not (heading.text or self._owner.labels)
        return (
            is_name_like(text) and not topic_of(text) and (is_nobodys or heading.depth == _INFORMAL)
        )

    def _labels_of(self, number: int, line: StatLine) -> list[Labelled]:
        """Return a line's labels, and note any figures in it that are not read."""
        labels = [Labelled(number, *pair) for pair in line.pairs]
        has_hit_points = any(role_of(each.label) in HIT_POINTS for each in labels)
        for part in line.rest:
            if has_hit_points and may_change_hit_points(part):
                labels.append(Labelled(number, part, part, is_unclear=True))
            else:
                self._pass_over(number, part)
        for label, value in line.pairs:
            if not is_label(label):
                self._pass_over(number, f"{label}: {value}")
        return labels

    def _pass_over(self, number: int, text: str) -> None:
        """Report skipped text as not read, if it gives hit points or a score."""
        if has_figures(text):
            start = f"{text[:60]}…" if len(text) > 60 else text
            self.left_out.append(f"{self._source}, line {number} is not read: “{isolated(start)}”.")

    def _grid(self, grid: Grid) -> None:
        """Take a grid as a roster or as one character's labels, or else set it aside."""
        table = layouts.roster_in(self._source, grid)
        if table and len(table.rows) == 1 and HIT_POINTS.isdisjoint(table.roles):
            self._owner.lone_rows.append(table)
        elif table:
            self._add(table, self._context)
        else:
            labels = [] if _lists_several(grid) else layouts.labels_in(grid)
            for labelled in labels:
                self._label(labelled)
            if not any(roles_of([each.label for each in labels])):
                self.other_grids.append(grid)

    def _close(self, section: _Section) -> None:
        """Turn a finished section into a character, or pass its labels to the section above.

        Figures and deaths that belong to nobody are reported as left out.
        """
        self._place_lone_rows(section)
        is_nameless = topic_of(section.heading.text) and Field.NAME not in section.roles
        if section.is_a_character and not is_nameless and not self._adds_scores(section):
            self._add_character(section)
            return
        for each in section.labels:
            role = role_of(each.label)
            if section.parent and (role in _STATUS_ROLES or (role in SCORES and not is_nameless)):
                section.parent.labels.append(each)
            elif section.parent and role in (Field.HP, Mixed.DAMAGE):
                unclear = f"{each.label}, in line {each.number}"
                section.parent.labels.append(each._replace(label=unclear, is_unclear=True))
            elif (
                role in HIT_POINTS | SCORES
                or has_figures(f"{each.label} {each.value}")
                or status_words.says_dead(each.value)
            ):
                where = f"{self._source}, line {each.number}"
                self.left_out.append(f"{where}: “{each.label}: {each.value[:40]}” is nobody's.")

    def _adds_scores(self, section: _Section) -> bool:
        """Return whether the section has only scores, which the character above it lacks."""
        above = section.parent
        has_only_scores = (section.roles & _IN_A_NOTE) <= SCORES and not split_title(
            section.heading.text
        )[1]
        return bool(has_only_scores and above and above.is_a_character and not above.roles & SCORES)

    def _place_lone_rows(self, section: _Section) -> None:
        """Add each one-row table to the section's labels if it heads that character's sheet.

        Otherwise it becomes a table of its own.
        """
        for table in section.lone_rows:
            [row] = table.rows
            is_theirs = (
                not section.heading.text
                or row.at(table.roles.index(Field.NAME)) == section.heading.text
            )
            gives_class = Field.CLASS in set(table.roles) - section.roles
            if (
                section.has_numbers
                and Field.NAME not in section.roles
                and (gives_class or is_theirs)
            ):
                pairs = zip(table.header.cells, row.cells, strict=False)
                section.labels[:0] = (Labelled(row.number, *pair) for pair in pairs if pair[1])
            else:
                self._add(table, section.context)

    def _title(self, section: _Section) -> tuple[str, str]:
        """Return the section's character name, and any class and level written with it."""
        named = (each.value for each in section.labels if role_of(each.label) is Field.NAME)
        titled = (each.value for each in section.labels if key_of(each.label) == "title")
        texts = [*named, section.heading.text, *titled, self._stem]
        titles = [_split_maybe_struck(text) for text in texts if text]
        class_level = next((class_level for _, class_level in titles if class_level), "")
        return titles[0][0] if titles else "", class_level

    def _add_character(self, section: _Section) -> None:
        """Add a table of one row, made from the section's labels."""
        name, class_level = self._title(section)
        given = {
            (role_of(each.label) or each.label, each.value.casefold()): each
            for each in section.labels
            if role_of(each.label) is not Field.NAME and key_of(each.label) != "title"
        }
        number = section.heading.number if section.heading.text else section.labels[0].number
        found = [Labelled(number, "Name", name), *given.values()]
        if class_level and Mixed.CLASS_AND_LEVEL not in section.roles:
            found.append(Labelled(number, "Class and level", class_level))
        labels, values = [each.label for each in found], [each.value for each in found]
        roles = [role if role in _IN_A_NOTE else None for role in roles_of(labels)]
        table = Table(
            self._source, Row(number, labels), roles, [Row(number, values)], row_kind=RowKind.LINE
        )
        self._add(table, section.context, is_whole_file=section is self._sections[0])
        for n, each in enumerate(found):
            if each.is_unclear:
                table.doubts[n] = f"{table.title(n)} is not read, and may be about hit points."

    def _add(self, table: Table, context: str, is_whole_file: bool = False) -> None:
        """Add a table, and rate how like a roster it is from its columns and its heading."""
        if len(self.tables) >= _MOST_TABLES:
            raise too_many(self._source)
        topic, keys = topic_of(context), set(map(key_of, table.header.cells))
        has_hit_dice = keys & {"hd", "hitdice"} and (CLASS_OR_LEVEL | SCORES).isdisjoint(
            table.roles
        )
        table.likeness, table.doubts = likeness_of(table.roles), doubts_about(table)
        add_extras(table)
        if topic is Topic.FOES or (has_hit_dice and topic is not Topic.MEMBERS):
            table.likeness = min(table.likeness, Likeness.SOME_FACTS)
        elif topic is Topic.GONE:
            table.rows = [
                row._replace(unticked_reason=layouts.under(context)) for row in table.rows
            ]
        elif table.likeness is Likeness.ONLY_HIT_POINTS and (
            is_whole_file or topic is Topic.MEMBERS
        ):
            table.likeness = Likeness.ROSTER
        elif table.row_kind is RowKind.LINE and len(SCORES.intersection(table.roles)) > 1:
            table.likeness = Likeness.ROSTER  # a character, though with no hit points
        self.tables.append(table)

    def _put_tables_first(self) -> None:
        """Rate characters with only hit points lower, if a real table also gives hit points.

        Beside such a table, a heading with nothing more is likely to be a foe or a room.
        """
        lines = [table for table in self.tables if table.row_kind is RowKind.LINE]
        if any(t.likeness >= Likeness.ONLY_HIT_POINTS for t in self.tables if t not in lines):
            for table in lines:
                if table.likeness is Likeness.ONLY_HIT_POINTS:
                    table.likeness = Likeness.SOME_FACTS


def _is_part_of_a_sheet(heading: str) -> bool:
    """Return whether a heading, such as "Abilities", continues the same character."""
    return topic_of(heading) is Topic.SHEET or role_of(heading) in SCORES | CLASS_OR_LEVEL


def _split_maybe_struck(title: str) -> tuple[str, str]:
    """Split a title as `split_title` does, keeping a struck-out name marked."""
    name, class_level = split_title(title.replace("~~", ""))
    return (cells.struck(name), class_level) if cells.is_struck_name(title) else split_title(title)


def _lists_several(grid: Grid) -> bool:
    """Return whether the grid is a list under headers, rather than one character's labels.

    It is if it has several rows of figures, or a first column that names its rows.
    """
    header, *rows = grid
    columns = [n for n, role in enumerate(roles_of(header.cells)) if role in HIT_POINTS | SCORES]
    if not columns or any(role_of(row.at(0)) for row in rows):
        return False
    filled = [row for row in rows if all(row.at(n)[:1].isdigit() for n in columns)]
    first = header.at(0)
    return len(filled) > 1 or key_of(first) == "player" or bool(first and not is_label(first))
