"""Chooses a character's name from all the places where a note gives one."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from tracker.engine.bidi import isolated
from tracker.engine.model.member_sheet import Field
from tracker.importers import cells, status_words
from tracker.importers.class_level import is_name_like, split_title
from tracker.importers.headers import Topic, is_label, key_of, role_of, topic_of
from tracker.importers.table import Labelled, Text


class Origin(StrEnum):
    """Where a name is written, from the best evidence to the weakest."""

    LABEL = "a label"
    FRONT_MATTER = "the front matter"
    TITLE = "the title"
    HEADING = "a heading"
    LINE = "the line above the labels"
    FILE = "the name of the file or sheet"
    SUBHEADING = "a subheading"


class Clue(NamedTuple):
    origin: Origin
    name: str
    class_level: str
    is_dead: bool
    is_struck: bool

    @property
    def is_labelled(self) -> bool:
        return self.origin in (Origin.LABEL, Origin.FRONT_MATTER)

    @property
    def is_plain(self) -> bool:
        return is_name_like(self.name) and not re.search(r"\d", self.name)

    @property
    def is_sure(self) -> bool:
        return self.is_labelled or (self.is_plain and self.origin in (Origin.TITLE, Origin.HEADING))

    def agrees_with(self, other: "Clue") -> bool:
        return are_alike(self.name, other.name)


def are_alike(name: str, other: str) -> bool:
    """Return whether one name has all the words of the other, as "Ada" and "Ada Lee" do."""
    own, theirs = (set(re.findall(r"\w[\w'’]*", each.casefold())) for each in (name, other))
    return bool(own and theirs) and (own <= theirs or theirs <= own)


def clues_in(text: str, origin: Origin | None) -> list[Clue]:
    """Take apart a title such as "RIP Odo, Level 2 Thief". One such as "Stats" gives no clue."""
    if origin in (Origin.TITLE, Origin.HEADING):
        parts = re.split(r"( [-–—]+ |: )", text)  # "Character sheet: Odo" is about Odo
        kept = "".join(part for part in parts if topic_of(part) is not Topic.SHEET)
        text = "" if topic_of(text) else kept.strip(" -–—:")
    text, is_dead = status_words.without_death(text)
    is_struck = cells.is_struck_name(text)
    name, class_level = split_title(text.replace("~~", "") if is_struck else text)
    return [Clue(origin, name, class_level, is_dead, is_struck)] if text and origin else []


def origin_of(labelled: Labelled) -> Origin | None:
    """Return what kind of name a label gives, if any. In the text, a "Title" is only a rank."""
    if role_of(labelled.label) is Field.NAME:
        return Origin.FRONT_MATTER if labelled.is_front_matter else Origin.LABEL
    return Origin.TITLE if labelled.is_front_matter and key_of(labelled.label) == "title" else None


def ranked(labels: Iterable[Labelled], clues: list[Clue]) -> list[Clue]:
    """List the names among the labels together with the other clues, the best first."""
    clues = [c for e in labels if origin_of(e) for c in clues_in(e.value, origin_of(e))] + clues
    clues.sort(key=lambda clue: list(Origin).index(clue.origin))
    return sorted(clues, key=lambda c: (not c.is_sure, not (c.is_sure or c.is_plain)))


def chosen(names: Sequence[Clue]) -> tuple[str, str]:
    """Return the best of the ranked names, and a remark if it is a guess or another disagrees.

    Between two headings there is no telling, so the name is left blank.
    """
    best, how = names[0], "the names differ" if names[0].is_sure else "the name is a guess"
    name = cells.struck(best.name) if any(clue.is_struck for clue in names) else best.name
    name += " (dead)" if any(clue.is_dead for clue in names) else ""
    doubt = f"{how}: “{isolated(best.name[:80])}” is from {best.origin}"
    for other in names:
        if other.is_plain and other.origin is not Origin.FILE and not other.agrees_with(best):
            doubt += f", but {other.origin} says “{isolated(other.name[:80])}”"
            return "" if best.origin is other.origin is Origin.HEADING else name, doubt
    return name, "" if best.is_sure else doubt


def name_among(lines: list[Text], above: list[Labelled], below: Labelled) -> tuple[Text, bool]:
    """Return the line between two labels that may be a name, and whether it starts a paragraph.

    Its text is blank if several stand alone, with nothing to choose between them.
    """
    names = [line for line in lines if is_name_like(line.text) and not is_label(line.text)]
    filled = {line.number for line in lines} | {label.number for label in above[-1:]}
    firsts = [line for line in names if line.number - 1 not in filled]
    number, text = (firsts or names or [Text(0, "")])[-1]
    is_clear = len(firsts) < 2 or lines[-1].number == below.number - 1
    return Text(number, text.rstrip(":") if is_clear else ""), bool(firsts)
