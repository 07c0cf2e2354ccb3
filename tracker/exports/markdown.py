"""The summary as a Markdown note."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from tracker.exports.excerpt import row_of
from tracker.exports.profile import Profile
from tracker.exports.sheet import named_in_lines
from tracker.exports.summary import Summary
from tracker.text.cards import Score
from tracker.text.spans import Line, Span, Style

# CommonMark's inline marks and Obsidian's: tags, highlights, comments, maths, block ids.
_MARKS = re.compile(
    r"[\\`*_\[\]<>|&#~$^{}]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|(?<=\w)[:@](?=[/\w])|(?<=www)\."
)
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+.)])")
_ESCAPED = r"\1\\\2"
_BOLD = (Style.STRONG, Style.HARM, Style.ALARM, Style.CONDITION, Style.HARMING_DIE)


def escape(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", " ".join(text.splitlines()))


def markdown(summary: Summary) -> Iterator[str]:
    yield f"# {escape(summary.campaign)}\n\n{_paragraph(escape(summary.dateline))}\n"
    for line in summary.recap.lines if summary.recap else ():
        text = _paragraph("".join(map(_span, line.spans)))
        yield f"- {text}\n" if line.has_bullet else f"\n{text}\n\n"
    if summary.profiles is not None:
        yield from _party(summary.profiles, summary.others)
    if summary.chronicle:
        yield "\n## Chronicle\n\n"
        yield from (f"{_journal_line(each)}\n" for each in summary.chronicle)
    if summary.log:
        yield "\n## Travel log\n"
        rows = (map(escape, cells) for cells in summary.log.table())
        yield from _table(list(summary.log.headings.values()), rows)
    if summary.journal:
        yield "\n## Journal\n\n"
        for row in map(row_of, summary.journal):
            yield f"{_journal_line(row)}\n" if row else ""


def _paragraph(text: str) -> str:
    return _STARTS_A_BLOCK.sub(_ESCAPED, text)


def _table(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    yield f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|\n"
    for cells in rows:
        yield f"| {' | '.join(cells)} |\n"


def _party(profiles: Sequence[Profile], others: Sequence[Profile]) -> Iterator[str]:
    headings = ("Name", "Class and level", "Hit points", "STR", "DEX", "CON", "Status", "Recovery")
    yield from _table(headings, map(_cells, profiles))
    for line in named_in_lines(others):
        yield f"\n{_paragraph(escape(line))}\n"
    for profile in profiles:
        if profile.story:
            yield f"\n## {escape(profile.member.label)}\n\n"
            yield "".join(f"- **{heading}:** {escape(text)}\n" for heading, text in profile.story)


def _cells(profile: Profile) -> list[str]:
    wear = f" ({profile.member.wear} wear)" if profile.member.wear else ""
    cells = [
        escape(profile.member.label),
        escape(profile.particulars),
        profile.hit_points + wear,
    ]
    return [
        *cells,
        *map(_score, profile.scores),
        escape(profile.standing),
        escape(profile.recovery),
    ]


def _score(score: Score) -> str:
    return f"**{score.text}**{score.in_brackets}" if score.lowered else score.in_full


def _journal_line(line: Line) -> str:
    text = "".join(map(_span, line.spans))
    if line.is_heading:
        return f"\n### {text}\n"
    if not line.label:
        return f"- {_paragraph(text)}"
    return f"    - {_paragraph(escape(line.label))}: {text}"


@lru_cache(maxsize=512)  # dice, above all, come again and again
def _span(span: Span) -> str:
    text = escape(span.plain)
    # Bold must begin and end on a letter or digit, or some readers show the asterisks.
    if span.style in _BOLD and re.fullmatch(r"[^\W_](.*[^\W_])?", text):
        return f"**{text}**"
    return text
