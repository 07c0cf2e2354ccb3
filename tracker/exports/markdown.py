"""The summary as a Markdown note."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tracker.exports.summary import Summary
from tracker.text.spans import Line, Span, Style

# CommonMark's inline marks and Obsidian's: tags, highlights, comments, maths, block ids.
_MARKS = re.compile(
    r"[\\`*_\[\]<>|&#~$^{}]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|(?<=\w)[:@](?=[/\w])|(?<=www)\."
)
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+.)])")
_ESCAPED = r"\1\\\2"
_BOLD = (Style.STRONG, Style.HARM, Style.ALARM, Style.HARMING_DIE)


def escape(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", " ".join(text.splitlines()))


def markdown(summary: Summary) -> Iterator[str]:
    lines = [
        f"# {escape(summary.campaign)}",
        "",
        _STARTS_A_BLOCK.sub(_ESCAPED, escape(summary.dateline)),
        "",
        "| Name | Class and level | Hit points | STR | DEX | CON | Status | Recovery |",
        "|---|---|---|---|---|---|---|---|",
    ]
    for profile in summary.profiles:
        wear = f" ({profile.member.wear} wear)" if profile.member.wear else ""
        cells = [escape(profile.member.label), escape(profile.calling), profile.hit_points + wear]
        cells += [f"**{s.text}**" if s.lowered else s.text for s in profile.scores]
        lines.append(f"| {' | '.join([*cells, escape(profile.condition), escape(profile.fit)])} |")
    for profile in summary.profiles:
        if profile.story:
            lines += ["", f"## {escape(profile.member.label)}", ""]
            lines += [f"- **{heading}:** {escape(text)}" for heading, text in profile.story]
    if summary.journal:
        lines += ["", "## Journal", ""]
    yield "\n".join(lines) + "\n"
    for line in summary.journal or ():
        yield f"{_journal_line(line)}\n" if line else ""


def _journal_line(line: Line) -> str:
    text = "".join(map(_span, line.spans))
    if not line.label:
        return f"- {_STARTS_A_BLOCK.sub(_ESCAPED, text)}"
    label = _STARTS_A_BLOCK.sub(_ESCAPED, escape(line.label))
    return f"    - {label}: {text}"


@lru_cache(maxsize=512)  # dice, above all, come again and again
def _span(span: Span) -> str:
    text = escape(span.plain)
    # Bold must begin and end on a letter or digit, or some readers show the asterisks.
    if span.style in _BOLD and re.fullmatch(r"[^\W_](.*[^\W_])?", text):
        return f"**{text}**"
    return text
