"""Finds the tables in a document. A character described by labels becomes a table of one row."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.model.member_sheet import Field
from tracker.importers import cells, class_level, layouts, naming
from tracker.importers import headers as known
from tracker.importers.class_level import split_title
from tracker.importers.columns import add_extras, doubts_about, roles_of
from tracker.importers.headers import (
    HIT_POINTS,
    SCORES,
    Mixed,
    Role,
    Topic,
    names_a_companion,
    role_of,
    topic_of,
)
from tracker.importers.labels import StatLine, has_figures, is_name_and_class, read_line
from tracker.importers.naming import Clue, Origin
from tracker.importers.status_words import says_dead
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

_FACTS = known.CLASS_OR_LEVEL | HIT_POINTS | SCORES
_ONCE_EACH = {Field.NAME, *_FACTS} - {Field.LEVEL}  # a spell has a level too
_STATUS_ROLES = (Field.STATUS, Mixed.DEAD, Mixed.ALIVE)
_IN_A_NOTE = {Field.NAME, Field.STATUS, Field.PERCENTILE, *Mixed, *_FACTS}  # "Mending" is a spell
_MOST_TABLES, _MOST_LABELS = 4 * limits.MOST_MEMBERS, 30 * limits.MOST_MEMBERS
_LISTS = (Topic.MEMBERS, Topic.GONE, Topic.FOES)
_INFORMAL = 8  # the heading depth given to a name on a line of its own
_NO_LINE = Text(0, "")


@dataclass(eq=False)
class _Section:
    """A heading, with the labels found under it."""

    heading: Heading
    context: str  # the nearest heading above that says what is listed under it
    parent: "_Section | None" = None
    clues: list[Clue] = field(default_factory=list)  # to the name of whoever it is about
    labels: list[Labelled] = field(default_factory=list)

    @property
    def topic(self) -> Topic | None:
        return topic_of(self.heading.text)

    @property
    def roles(self) -> set[Role | None]:
        return set(roles_of([each.label for each in self.labels]))

    @property
    def is_a_character(self) -> bool:
        return bool(self.roles & (_FACTS - {Field.LEVEL}))

    @property
    def names(self) -> list[Clue]:
        """List the names that its labels and headings give, the best first."""
        return naming.ranked(self.labels, self.clues)

    def gives(self, new: Labelled, is_named: bool) -> bool:
        """Return whether the section has this label already, so that another member has begun.

        The same value again is no sign of that, unless it `is_named` by a line above it.
        """
        role, alike = role_of(new.label), new.is_front_matter
        given = {
            e.value for e in self.labels if (role_of(e.label), e.is_front_matter) == (role, alike)
        }
        if role in SCORES:  # "STR: +1 to hit" and "STR 17 (+1)" are remarks
            scores = {
                found[0] for value in (*given, new.value) if (found := re.match(r"\d+", value))
            }
            return len(scores) > 1
        return bool(given) and (is_named or role is Field.NAME or new.value not in given)

    def repeats(self, others: Iterable["_Section"]) -> bool:
        """Return whether another also gives its hit points, class or a score, as two people do."""
        figures = {role_of(each.label) for each in self.labels if each.value[:1].isdigit()}
        own = self.roles & _FACTS - {Field.LEVEL} - (SCORES - figures)  # "STR: +2" is a remark
        own = own.union(*(alike for alike in (HIT_POINTS, known.CLASS_OR_LEVEL) if own & alike))
        return any(own & other.roles for other in others if other.labels and other is not self)


class Document:
    """The member tables found in a note or a worksheet, and what was left out.

    `stem` is used as the name of a character who is given none. `context` is the folder's name.
    """

    def __init__(self, source: str, stem: str, blocks: Iterable[Block], context: str = "") -> None:
        self.tables: list[Table] = []
        self.other_grids: list[Grid] = []
        self.left_out: list[str] = []
        self._mentions: dict[int, str] = {}  # unread lines with only a class or level, by number
        self._source, self._labels = source, 0
        self._root = _Section(Heading(1, 0, ""), context, clues=naming.clues_in(stem, Origin.FILE))
        self._sections, self._open = [self._root], [self._root]  # all, and those not yet ended
        self._before = _NO_LINE  # the last line or heading, if it gave no label
        self._lines: list[Text] = []  # since the last label or heading
        self._name_line = _NO_LINE  # what may name the labels under it
        for block in blocks:
            if isinstance(block, Heading):
                self._begin(block, Origin.HEADING if block.number else Origin.FILE)
                self._before, self._name_line = Text(block.number, block.text), _NO_LINE
                self._lines = []
            elif isinstance(block, Labelled):
                self._label(block)
            elif isinstance(block, list):
                self._grid(block)
            elif block.text:
                self._line(block)
        for section in reversed(self._sections):  # inner ones first: they pass labels outwards
            self._close(section)
        self.tables.sort(key=lambda table: table.header.number)
        self._put_tables_first()
        self.left_out += self._mentions.values()  # last, so that they are the first to be cut

    @property
    def _owner(self) -> _Section:
        """Return the section that the next labels belong to."""
        return next(s for s in self._open[::-1] if not known.is_part_of_a_sheet(s.heading.text))

    @property
    def _context(self) -> str:
        """Return the nearest heading that says what is listed here, such as "Retainers"."""
        inner = self._open[-1]
        return inner.heading.text if inner.topic in _LISTS else inner.context

    def _begin(self, heading: Heading, origin: Origin) -> None:
        """Open a section for the heading, unless it titles the file's own character."""
        root, clues = self._root, naming.clues_in(heading.text, origin)
        if clues and len(self._sections) == 1 and not (root.heading.text or topic_of(heading.text)):
            is_theirs = heading.depth == 1 and root.roles & (_IN_A_NOTE - {Field.STATUS})
            if is_theirs or any(clues[0].name == best.name for best in root.names[:1]):
                root.heading, root.clues = heading._replace(depth=0), root.clues + clues
                return
        self._open = [section for section in self._open if section.heading.depth < heading.depth]
        self._open.append(_Section(heading, self._context, self._owner, clues))
        self._sections.append(self._open[-1])

    def _label(self, labelled: Labelled) -> None:
        """Add a label to the present character or, if they have it already, to a new one."""
        role, owner, lines, self._lines = role_of(labelled.label), self._owner, self._lines, []
        self._labels += role is not None
        if self._labels > _MOST_LABELS:
            raise too_many(self._source)
        line, is_first = naming.name_among(lines, owner.labels, labelled)
        self._name_line = line if line.number else self._name_line
        is_listed = owner.heading.depth == _INFORMAL
        starts = (is_first or split_title(line.text)[1]) if is_listed else not owner.is_a_character
        is_again = role in _ONCE_EACH and owner.gives(labelled, bool(self._name_line.number))
        if is_again or (line.number and (starts or names_a_companion(line.text))):
            self._begin_another(labelled)
        else:
            owner.clues += naming.clues_in(line.text, Origin.SUBHEADING)
        if labelled.value and len(self._owner.labels) < MOST_COLUMNS:
            self._owner.labels.append(labelled)

    def _begin_another(self, first: Labelled) -> None:
        """Open a section under the name line, if any. The labels just above go with it."""
        last, line = self._owner, self._name_line
        start, number = len(last.labels), first.number
        while start and last.labels[start - 1].number >= number - 1:
            start, number = start - 1, last.labels[start - 1].number
        self._name_line = _NO_LINE
        line = _NO_LINE if start and last.labels[start - 1].number > line.number else line
        last.clues = [clue for clue in last.clues if clue.name != line.text]
        del self._open[self._open.index(last) + 1 :]
        self._begin(Heading(line.number or first.number, _INFORMAL, line.text), Origin.LINE)
        self._mentions.pop(line.number, None)
        if all(role_of(each.label) is not role_of(first.label) for each in last.labels[start:]):
            self._owner.labels, last.labels = last.labels[start:], last.labels[:start]

    def _line(self, line: Text) -> None:
        """Take a line of text as labels, as a whole character, as a name, or as prose to skip."""
        (number, text), before, self._before = line, self._before, _NO_LINE
        is_struck = text.startswith("~~") and text.endswith("~~")
        found = None if is_name_and_class(text) else read_line(text.strip("~"))
        if role_of(before.text) and text[:1].isdigit() and found is None:
            self._label(Labelled(number, before.text, text))
        elif found is None or (is_struck and not found.title):
            self._before = line
            self._pass_over(number, text)
            self._lines.append(line)
        elif found.title and topic_of(found.title) is not Topic.SHEET:
            title = cells.struck(found.title) if is_struck else found.title
            section = _Section(Heading(number, 0, title), self._context, self._owner)
            section.clues = naming.clues_in(title, Origin.HEADING)
            section.labels, self._lines = self._labels_of(number, found), []
            self._sections.append(section)
            is_in_a_character = any(clue.is_sure for clue in self._open[-1].names)
            if section.roles & HIT_POINTS and (
                self._open[-1].heading.depth == _INFORMAL or not is_in_a_character
            ):
                self._open = [each for each in self._open if each.heading.depth < _INFORMAL]
                section.heading, section.parent = Heading(number, _INFORMAL, title), self._owner
                self._open.append(section)  # the lines under it go on with it
        else:
            for labelled in self._labels_of(number, found):
                self._label(labelled)

    def _labels_of(self, number: int, line: StatLine) -> list[Labelled]:
        """Return a line's labels, and report what matters among the rest of it."""
        has_hit_points = any(role_of(label) in HIT_POINTS for label, _ in line.pairs)
        unclear = [p for p in line.rest if has_hit_points and cells.gives_another_figure(p)]
        unknown = [": ".join(pair) for pair in line.pairs if not known.is_label(pair[0])]
        for part in (part for part in line.rest + unknown if part not in unclear):
            self._pass_over(number, part)
        labels = [Labelled(number, *pair) for pair in line.pairs]
        return labels + [Labelled(number, part, part, is_unclear=True) for part in unclear]

    def _pass_over(self, number: int, text: str) -> None:
        """Report skipped text as not read, if it gives any of a member's values."""
        start = isolated(f"{text[:60]}…" if len(text) > 60 else text)
        remark = f"{self._source}, line {number} is not read: “{start}”."
        if has_figures(text):
            self.left_out.append(remark)
        elif class_level.names_class_or_level(text):
            self._mentions[number] = remark

    def _grid(self, grid: Grid) -> None:
        """Take a grid as a roster or as one character's labels, or else set it aside."""
        table, labels = layouts.roster_in(self._source, grid), list[Labelled]()
        if table is None:
            labels = layouts.labels_in(grid)
            if not any(roles_of([each.label for each in labels])):
                self.other_grids.append(grid)
        elif len(table.rows) == 1 and _ONCE_EACH & set(table.roles) == {Field.NAME, Field.CLASS}:
            pairs = zip(table.header.cells, table.rows[0].cells, strict=False)  # a sheet's head
            labels = [Labelled(table.rows[0].number, *pair) for pair in pairs]
        else:
            self._add(table, self._context)
        for labelled in labels:
            self._label(labelled)

    def _close(self, section: _Section) -> None:
        """Turn a finished section into a character, or report the facts that are nobody's."""
        heading, is_inner = section.heading, section.heading.depth > 1
        above = None if is_inner and names_a_companion(heading.text) else section.parent
        if section.is_a_character and (Field.NAME in section.roles or not section.topic):
            if not (above and self._join(section, above)):
                self._add_character(section)
            return
        if heading.number and split_title(heading.text)[1]:
            self._pass_over(heading.number, heading.text)
        for each in section.labels:
            role, text = role_of(each.label), f"{each.label}: {each.value[:40]}"
            where = f"{self._source}, line {each.number}: “{text}”"
            if above and heading.depth and role in _STATUS_ROLES:
                above.labels.append(each)
                self.left_out.append(f"{where} is taken to be about the character above it.")
            elif above and heading.depth and role in (Field.HP, Mixed.DAMAGE):
                unclear = f"{each.label}, in line {each.number}"
                above.labels.append(each._replace(label=unclear, is_unclear=True))
            elif role in _IN_A_NOTE or has_figures(text) or says_dead(each.value):
                self.left_out.append(f"{where} is nobody's.")

    def _join(self, section: _Section, above: _Section) -> bool:
        """Return whether a section is inside the character above, who then gets its labels."""
        kin = (s for s in self._sections if s is above or (s.parent is above and s.clues))
        have_names = section.clues and above.names and not (section.topic or above.topic)
        if not have_names or section.repeats(kin):
            return False
        own, best, depth = section.names[0], above.names[0], section.heading.depth
        if own.is_labelled or own.class_level:
            if not own.agrees_with(best):
                return False
        elif not (
            above.is_a_character or best.is_sure or (depth and best.is_plain and not own.is_plain)
        ):
            return False
        elif not depth and len(section.roles & SCORES) < 2:  # as in "Wolf: AC 7, hp 9"
            for each in section.labels if above.is_a_character else ():
                self._pass_over(each.number, f"{own.name}: {each.label} {each.value}")
            return above.is_a_character
        else:
            # A title with no labels of its own may as well be that of a place or a party.
            signs = best.is_labelled, best.class_level, *map(best.agrees_with, above.names[1:])
            if any(signs) or above.is_a_character or above.heading.depth > 1 or not own.is_sure:
                section.clues[0] = section.clues[0]._replace(origin=Origin.SUBHEADING)
        above.labels, above.clues = above.labels + section.labels, above.clues + section.clues
        return True

    def _add_character(self, section: _Section) -> None:
        """Add a table of one row, made from the section's labels."""
        names, number = section.names, section.heading.text and section.heading.number
        number = number or section.labels[0].number
        name, name_doubt = naming.chosen(names) if names else ("", "")
        given = dict[object, Labelled]()
        for each in (each for each in section.labels if not naming.origin_of(each)):
            role = role_of(each.label)
            key = role if role in SCORES else (role or each.label, each.value.casefold())
            if given.setdefault(key, each).value.casefold() != each.value.casefold():
                self._pass_over(each.number, f"{each.label} {each.value}")  # a remark on a score
        found = [Labelled(number, "Name", name), *given.values()]
        titled = next(
            (c.class_level for c in names if c.class_level and c.agrees_with(names[0])), ""
        )
        if titled and Mixed.CLASS_AND_LEVEL not in section.roles:
            found.append(Labelled(number, "Class and level", titled))
        labels, values = [each.label for each in found], [each.value for each in found]
        roles = [role if role in _IN_A_NOTE else None for role in roles_of(labels)]
        table = Table(self._source, Row(number, labels), roles, [Row(number, values)])
        table.row_kind, table.lines = RowKind.LINE, [each.number for each in found]
        table.name_doubt = name_doubt
        is_whole_file = section is self._root and all(c.origin != Origin.SUBHEADING for c in names)
        is_whole_file = is_whole_file and all(s.heading.text for s in self._sections[1:])
        self._add(table, section.context, is_whole_file)
        for n in (n for n, each in enumerate(found) if each.is_unclear):
            table.doubts[n] = f"{table.title(n)} is not read, and may be about hit points."

    def _add(self, table: Table, context: str, is_whole_file: bool = False) -> None:
        """Add a table, and rate how like a roster it is from its columns and its heading."""
        if len(self.tables) >= _MOST_TABLES:
            raise too_many(self._source)
        topic, keys = topic_of(context), set(map(known.key_of, table.header.cells))
        has_hit_dice = keys & {"hd", "hitdice"} and (_FACTS - HIT_POINTS).isdisjoint(table.roles)
        table.likeness, table.doubts = likeness_of(table.roles), doubts_about(table)
        add_extras(table)
        is_listed = is_whole_file or topic is Topic.MEMBERS
        if topic is Topic.FOES or (has_hit_dice and topic is not Topic.MEMBERS):
            table.likeness = min(table.likeness, Likeness.FOES)
        elif topic is Topic.GONE:
            table.rows = [layouts.under(context, row) for row in table.rows]
        elif table.likeness is Likeness.ONLY_HIT_POINTS and is_listed:
            table.likeness = Likeness.ROSTER
        elif table.row_kind is RowKind.LINE and len(SCORES.intersection(table.roles)) > 1:
            table.likeness = Likeness.ROSTER  # a character, though with no hit points
        self.tables.append(table)

    def _put_tables_first(self) -> None:
        """Rate lower a heading with only hit points, which beside a real table is likely a foe."""
        lines = [table for table in self.tables if table.row_kind is RowKind.LINE]
        if any(t.likeness >= Likeness.ONLY_HIT_POINTS for t in self.tables if t not in lines):
            for table in (t for t in lines if t.likeness is Likeness.ONLY_HIT_POINTS):
                table.likeness = Likeness.SOME_FACTS
