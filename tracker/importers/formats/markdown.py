"""A note as headings, lines and grids, without its markup."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt

from tracker.engine.bidi import isolated
from tracker.importers.formats.front_matter import front_matter
from tracker.importers.headers import is_label, key_of, topic_of
from tracker.importers.labels import LONGEST_LINE
from tracker.importers.table import (
    KEPT_ROWS,
    MOST_COLUMNS,
    MOST_ROWS,
    Block,
    Grid,
    Heading,
    Labelled,
    Row,
    Text,
)

_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_COMMENT = re.compile(r"<!--.{0,5000}?-->|%%.{0,5000}?%%", re.DOTALL)
_MARKUP = re.compile(r"[*_`\[<&\\]")
_EMBED = re.compile(r"!\[\[[^\[\]]*\]\]")
_WIKI_LINK = re.compile(r"(?<!\\)\[\[(?:[^\[\]|]*[|/])?([^\[\]|/]*)\]\]")
_QUERY = re.compile(r"`(\$?= ?\w[^`]*)`")  # Obsidian's Dataview works these out
_STRIKING_TAGS = ("s", "del", "strike")
_STYLING_TAGS = ("b", "big", "em", "font", "i", "ins", "mark", "small", "span", "strong", "u")
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_RULE = re.compile(r"[\s|:+]*[-=][-=\s|:+]*")
_BULLET = re.compile(r"(?:[-*+•]|\d{1,3}[.)]) +(?:\[[ xX]\] +)?")
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?")
_CELL_WALL = re.compile(r"(?<!\\)\|")
_INFORMAL = 7  # the heading depth given to a line that only acts as a heading
_MOST_TEXT_LINES = 3_000  # how many lines are searched for labels
_MOST_MARKUP = 150_000  # letters; parsing markup is slow


class Note:
    """Reads Markdown or plain text as blocks, and lists in `left_out` what it cannot read."""

    def __init__(self, source: str, text: str) -> None:
        self.left_out: list[str] = []
        self._skips_text = False
        self._source, self._text = source, re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
        self._markup_left, self._lines_left = _MOST_MARKUP, _MOST_TEXT_LINES

    def blocks(self) -> Iterator[Block]:
        text, skipped = self._text, 0
        if found := _FRONT_MATTER.match(text):
            for block in front_matter(self._source, found[1], self.left_out):
                yield self._property(block) if isinstance(block, Labelled) else block
            text, skipped = text[found.end() :], found[0].count("\n")
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        if query := _QUERY.search(text):
            number = skipped + 1 + text.count("\n", 0, query.start())
            self.left_out.append(
                f"{self._source}, line {number}: lines and cells with a formula, such as"
                f" “{isolated(query[1][:40])}”, are not read."
            )
        lines = text.split("\n", MOST_ROWS)
        if len(lines) > MOST_ROWS and lines.pop().strip():
            self.left_out.append(f"{self._source}: all past line {MOST_ROWS:,} is left out.")
        yield from self._body([line.rstrip().lstrip(">") for line in lines], skipped + 1)

    def _property(self, labelled: Labelled) -> Labelled:
        """Return a label of the front matter, without markup if its value may be read."""
        value = _unlinked(labelled.value)
        if (
            is_label(labelled.label) or key_of(labelled.label) == "title"
        ) and self._markup_left > 0:
            value = self._shown(value)
        return labelled._replace(value=value, is_front_matter=True)

    def _body(self, lines: Sequence[str], first: int) -> Iterator[Block]:
        """Yield the blocks after the front matter. `first` is the number of the first line."""
        grid: Grid = []  # it continues past blank lines, and past headings such as "Dead"
        held: list[Heading] = []
        for number, (line, following) in enumerate(
            zip(lines, [*lines[1:], ""], strict=True), first
        ):
            text = line.strip()
            if not text or _RULE.fullmatch(text) or text.startswith(("```", "~~~ ")):
                continue
            if self._markup_left < 0:
                self.left_out.append(f"{self._source}: all from line {number:,} is left out.")
                break
            is_header = "|" in text and "|" in following and bool(_RULE.fullmatch(following))
            is_next_row = "|" in text and bool(grid) and grid[-1].number >= number - 2
            is_row = is_header or is_next_row or text.startswith("|")
            block = self._row(number, text) if is_row else self._line(number, line, following)
            if grid and isinstance(block, Heading) and topic_of(block.text):
                held.append(block)
            elif grid and isinstance(block, Row) and not is_header:
                grid += [*(Row(each.number, [each.text]) for each in held), block]
                del grid[KEPT_ROWS:], held[:]
            else:
                yield from _if_any(grid, held)
                grid, held = [block] if isinstance(block, Row) else [], []
                yield from () if isinstance(block, Row) else [block]
        yield from _if_any(grid, held)

    def _row(self, number: int, text: str) -> Row:
        inner = re.sub(r"(?<!\\)\|$", "", _unlinked(text[: 10 * LONGEST_LINE]).removeprefix("|"))
        cells = _CELL_WALL.split(inner)[:MOST_COLUMNS]
        return Row(number, [self._shown(cell.replace("\\|", "|")) for cell in cells])

    def _line(self, number: int, line: str, following: str) -> Heading | Text | Grid:
        """Read a line outside a table as a heading, as text, or as labels over the next line."""
        text = line.strip()
        if found := _HEADING.match(text):
            title = self._shown(_unlinked(found[2][:300].rstrip("# ")))
            return Heading(number, len(found[1]), title)
        is_short = len(text) < 80
        if len(text) > LONGEST_LINE or not (is_short or re.search(r"\d|^.{0,40}:", text)):
            return Text(number, text[: 2 * LONGEST_LINE])  # prose, whose markup does not matter
        self._lines_left -= 1 + len(text) // 100
        if self._lines_left < 0 or self._markup_left < _MOST_MARKUP // 2:  # save half for tables
            if not self._skips_text:
                self.left_out.append(f"{self._source}: from line {number:,}, only tables are read.")
            self._skips_text = True
            return Text(number, "")
        labels, values = text.split(), following.split()
        if len(labels) == len(values) > 2 and all(map(is_label, labels)) and values[0].isdigit():
            return [Row(number, labels), Row(number + 1, values)]
        bare = _BULLET.sub("", text, count=1) if _BULLET.match(text) else text
        shown = self._shown(_unlinked(bare))
        if is_short and re.fullmatch(r"\s*(=+|-{3,})", following) and ":" not in shown:
            return Heading(number, 1 if "=" in following else 2, shown)
        if (shown.endswith(":") or _BOLD.fullmatch(bare)) and topic_of(shown):  # as "Retainers:"
            return Heading(number, _INFORMAL, shown.rstrip(":"))
        return Text(number, shown)

    def _shown(self, markup: str) -> str:
        """Return the text without its markup. What is struck out keeps its "~~" marks."""
        markup = markup.strip()[:LONGEST_LINE]
        if not _MARKUP.search(markup):
            return markup
        if _QUERY.search(markup):
            return ""
        self._markup_left -= len(markup)
        text = ""
        for token in _INLINE.parseInline(markup)[0].children or ():
            if token.type in ("s_open", "s_close"):
                text += "~~"
            elif token.type == "html_inline":
                text += _html_text(token.content)
            elif token.type in ("text", "text_special", "code_inline"):
                text += token.content
        return text.strip()


def _if_any(grid: Grid, headings: Sequence[Heading]) -> list[Block]:
    """Return the grid and the headings that followed it, or nothing if the grid is empty."""
    return [grid, *headings] if grid else []


def _html_text(tag: str) -> str:
    """Return what a tag shows: a space for a line break, "~~" for striking, nothing for a style."""
    name = tag.strip("</> ").lower().partition(" ")[0]
    if name in _STYLING_TAGS:
        return ""
    return " " if name == "br" else "~~" if name in _STRIKING_TAGS else tag


def _unlinked(text: str) -> str:
    """Replace each wiki link with its text, and remove embedded files."""
    return _WIKI_LINK.sub(r"\1", _EMBED.sub("", text)) if "[[" in text else text
